# Installs the command, and lets CPack put it with the headers in an archive or a .deb.
install(TARGETS glassnet-cli)
install(FILES ${PROJECT_SOURCE_DIR}/weights/README.md # the terms of the names inside the command
    DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/glassnet RENAME weights.md)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_CONTACT "The glassnet project")
set(CPACK_PACKAGE_DESCRIPTION "The glassnet command, and the header-only C++20 library.")
set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "^${PROJECT_SOURCE_DIR}/build")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps sees only what is linked, and not what cli/frame/lazy_library.hpp opens later.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS ca-certificates
    "libarchive13t64 | libarchive13" "libcurl4t64 | libcurl4" "libssl3t64 | libssl3"
    libfontconfig1 libharfbuzz0b libheif1 libwebp7 libwebpdemux2)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core, libstb-dev")
include(CPack)
