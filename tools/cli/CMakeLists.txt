find_package(PkgConfig REQUIRED)
pkg_check_modules(LINKED REQUIRED IMPORTED_TARGET cxxopts nlohmann_json pugixml yaml-cpp zlib)
pkg_check_modules(LAZY REQUIRED IMPORTED_TARGET
    fontconfig harfbuzz libarchive libcrypto libcurl libheif libwebp libwebpdemux)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp REQUIRED)

# The catalogue and the class names become part of the command.
file(GLOB embedded CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/weights/*.json ${PROJECT_SOURCE_DIR}/weights/*.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${embedded})
foreach(path IN LISTS embedded)
    get_filename_component(name ${path} NAME)
    file(READ ${path} text)
    string(APPEND EMBEDDED_FILES "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
configure_file(weights/embedded_files.inc.in embedded_files.inc @ONLY)

# Everything but main, so that tests can link it. Each folder is one translation unit.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM sources main.cpp)
if(GLASSNET_SANITIZE MATCHES "fuzzer-no-link") # harnesses call the readers, and run no network
    list(FILTER sources EXCLUDE REGEX "^commands/")
endif()
foreach(source IN LISTS sources)
    string(REGEX REPLACE "[/.].*" "" folder ${source})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()
add_library(glassnet-command STATIC ${sources})
set_target_properties(glassnet-command PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_compile_definitions(glassnet-command PRIVATE GLASSNET_VERSION="${PROJECT_VERSION}")
target_include_directories(glassnet-command PUBLIC .. PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(glassnet-command SYSTEM PUBLIC
    ${PROTOZERO_INCLUDE_DIR} ${LAZY_INCLUDE_DIRS})
target_link_libraries(glassnet-command PUBLIC glassnet-with-stb PkgConfig::LINKED ${CMAKE_DL_LIBS})
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux") # see frame/lazy_library.hpp
    target_link_libraries(glassnet-command PUBLIC PkgConfig::LAZY)
endif()

add_executable(glassnet-cli main.cpp)
target_link_libraries(glassnet-cli PRIVATE glassnet-command)
set_target_properties(glassnet-cli PROPERTIES
    OUTPUT_NAME glassnet RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
