include(CMakeFindDependencyMacro)
find_dependency(Threads)

if(NOT TARGET glassnet::glassnet)
    include(${CMAKE_CURRENT_LIST_DIR}/glassnet-targets.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/find_stb.cmake)
    glassnet_find_stb(glassnet::glassnet)
endif()
