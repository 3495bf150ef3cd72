# The WebAssembly half of the page: glassnet.wasm and its loader, glassnet.js. tools/web runs this
# with Emscripten's toolchain file, and puts the two beside the files of page/.
cmake_minimum_required(VERSION 3.21)
project(glassnet-web LANGUAGES CXX)

set(root ${PROJECT_SOURCE_DIR}/../..)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

file(GLOB bindings CONFIGURE_DEPENDS bindings/*.cpp)
add_executable(glassnet ${bindings} ${root}/tools/kernels.cpp)
target_include_directories(glassnet PRIVATE ${root}/include)
target_compile_definitions(glassnet PRIVATE GLASSNET_SEPARATE_KERNELS NDEBUG)

# The time goes into the kernels, so all else is made small.
set_property(SOURCE ${root}/tools/kernels.cpp PROPERTY COMPILE_OPTIONS -O2)
target_compile_options(glassnet PRIVATE -Os -msimd128 -fwasm-exceptions
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)

# No threads: they would need headers that not every host can set.
target_link_options(glassnet PRIVATE -O2 -msimd128 -fwasm-exceptions -lembind
    -sENVIRONMENT=worker -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
