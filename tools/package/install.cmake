# Installs the headers, and what find_package and pkg-config read. The result can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/glassnet TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/glassnet)

set(cmake_folder ${CMAKE_INSTALL_DATADIR}/cmake/glassnet)
install(TARGETS glassnet EXPORT glassnet-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT glassnet-targets NAMESPACE glassnet:: DESTINATION ${cmake_folder})
write_basic_package_version_file(package/glassnet-config-version.cmake
    COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES
    ${CMAKE_CURRENT_LIST_DIR}/glassnet-config.cmake
    ${CMAKE_CURRENT_LIST_DIR}/find_stb.cmake
    ${PROJECT_BINARY_DIR}/package/glassnet-config-version.cmake
    DESTINATION ${cmake_folder})

file(RELATIVE_PATH pkgconfig_to_include
    ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/glassnet.pc.in package/glassnet.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/glassnet.pc
    DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
