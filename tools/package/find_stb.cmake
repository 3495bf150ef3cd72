# Only io/image_file.hpp needs stb_image, and it says so itself if the file is missing. Debian and
# Fedora keep stb's headers in a folder, and vcpkg does not.
function(glassnet_find_stb target)
    find_path(GLASSNET_STB_DIR stb_image.h PATH_SUFFIXES stb DOC "The folder of stb_image.h" ${ARGN})
    if(GLASSNET_STB_DIR)
        target_include_directories(${target} SYSTEM INTERFACE $<BUILD_INTERFACE:${GLASSNET_STB_DIR}>)
    else()
        message(STATUS "glassnet: no stb_image.h was found. To read picture files, install it "
            "(Debian: libstb-dev) or set GLASSNET_STB_DIR to its folder")
    endif()
endfunction()
