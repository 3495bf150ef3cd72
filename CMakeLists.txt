cmake_minimum_required(VERSION 3.21)
project(glassnet VERSION 0.2.0 LANGUAGES CXX
    DESCRIPTION "Runs and trains MobileNetV2 and SSDLite, in code that can be read")

# The library: headers and nothing else. A project that depends on glassnet gets only this.
find_package(Threads REQUIRED)
add_library(glassnet INTERFACE)
add_library(glassnet::glassnet ALIAS glassnet)
set(system "")
if(NOT PROJECT_IS_TOP_LEVEL) # its warning flags are not meant for our headers
    set(system SYSTEM)
endif()
target_include_directories(glassnet ${system} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(glassnet INTERFACE cxx_std_20)
target_link_libraries(glassnet INTERFACE Threads::Threads)
# An unoptimised source file that trains can have more functions than Windows' usual objects can hold.
target_compile_options(glassnet INTERFACE
    $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/bigobj>
    $<$<AND:$<PLATFORM_ID:Windows>,$<COMPILE_LANG_AND_ID:CXX,GNU>>:-Wa,-mbig-obj>)

option(GLASSNET_INSTALL "Let `cmake --install` install glassnet" ${PROJECT_IS_TOP_LEVEL})
if(GLASSNET_INSTALL)
    include(tools/package/install.cmake)
endif()

include(tools/package/find_stb.cmake)
if(NOT PROJECT_IS_TOP_LEVEL)
    glassnet_find_stb(glassnet)
    return()
endif()

option(GLASSNET_HEADERS_ONLY "Build nothing, so that installing needs no package" OFF)
if(GLASSNET_HEADERS_ONLY)
    return()
endif()

option(GLASSNET_TESTS "Build the tests, which need doctest" ON)
option(GLASSNET_EXAMPLES "Build the examples" ON)
option(GLASSNET_BENCHMARKS "Build the benchmarks, which need google/benchmark" ON)
option(GLASSNET_STUDENT "Build only the lab and the examples that need no package" OFF)
set(GLASSNET_SANITIZE "" CACHE STRING "What follows -fsanitize=, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
endif()
# The kernels are chosen at run time, so plain -O2 is all that they need.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0) # a unity target is one translation unit

if(NOT MSVC)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU") # it takes the sources of a unity build for headers
    add_compile_options(-Wno-subobject-linkage)
endif()
if(GLASSNET_SANITIZE)
    add_compile_options(-fsanitize=${GLASSNET_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${GLASSNET_SANITIZE})
endif()

include(tools/debugger/debugger.cmake)

# The kernels are compiled once for all our programs, and optimised even in a debug build.
add_library(glassnet-kernels STATIC tools/kernels.cpp)
target_link_libraries(glassnet-kernels PUBLIC glassnet)
target_compile_definitions(glassnet-kernels PUBLIC GLASSNET_SEPARATE_KERNELS)
if(NOT MSVC)
    target_compile_options(glassnet-kernels PRIVATE -O2)
endif()

# The library, and stb for reading picture files.
add_library(glassnet-with-stb INTERFACE)
target_link_libraries(glassnet-with-stb INTERFACE glassnet-kernels)
if(NOT GLASSNET_STUDENT)
    glassnet_find_stb(glassnet-with-stb REQUIRED)
endif()

# Makes a program PREFIX-NAME of each NAME.cpp in a folder or in its lab, and a target of them all.
function(glassnet_programs group prefix folder)
    add_custom_target(${group})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/lab/lab.cpp)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} reads_photos REGEX "^#include .*/(image_file|photo)\\.hpp")
        if(GLASSNET_STUDENT AND reads_photos)
            continue()
        endif()
        get_filename_component(name ${source} NAME_WE)
        add_executable(${prefix}-${name} ${source})
        target_link_libraries(${prefix}-${name} PRIVATE glassnet-with-stb ${ARGN})
        set_target_properties(${prefix}-${name} PROPERTIES
            OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${folder})
        add_dependencies(${group} ${prefix}-${name})
    endforeach()
endfunction()

if(GLASSNET_EXAMPLES)
    glassnet_programs(glassnet-examples example examples)
    # The lab is for learning: quick to compile, and with every index checked.
    set_property(TARGET example-lab PROPERTY LINK_LIBRARIES glassnet)
    if(NOT MSVC)
        target_compile_options(example-lab PRIVATE -O0 -UNDEBUG)
    endif()
endif()

if(GLASSNET_STUDENT OR WIN32) # the command and the tests need POSIX
    return()
endif()

add_subdirectory(tools/cli)
if(GLASSNET_INSTALL)
    include(tools/package/packages.cmake)
endif()

if(GLASSNET_BENCHMARKS)
    find_package(benchmark QUIET)
    if(benchmark_FOUND)
        glassnet_programs(glassnet-benchmarks bench bench benchmark::benchmark_main)
    else()
        message(STATUS "google/benchmark was not found, so the benchmarks are left out")
    endif()
endif()

if(GLASSNET_TESTS)
    find_package(doctest QUIET)
    if(doctest_FOUND)
        enable_testing()
        add_subdirectory(tests)
    else()
        message(STATUS "doctest was not found, so the tests are left out")
    endif()
endif()
