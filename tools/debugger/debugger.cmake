# Visual Studio finds the natvis file inside each program's debug information.
if(MSVC)
    add_link_options("$<$<CONFIG:Debug>:/NATVIS:${CMAKE_CURRENT_LIST_DIR}/glassnet.natvis>")
endif()

# Neither GDB nor LLDB loads scripts from a build folder unasked. So a debug build has programs
# `gdb` and `lldb` of its own, which start the real ones with the printers.
function(glassnet_launcher name options)
    find_program(GLASSNET_DEBUGGER_${name} NAMES ${name} ${name}-19)
    set(program ${name})
    if(GLASSNET_DEBUGGER_${name})
        set(program ${GLASSNET_DEBUGGER_${name}})
    endif()
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/${name}
        CONTENT "#!/bin/sh\nexec \"${program}\" ${options} \"$@\"\n"
        FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE)
endfunction()

if(UNIX AND CMAKE_BUILD_TYPE STREQUAL "Debug")
    set(here ${CMAKE_CURRENT_LIST_DIR})
    glassnet_launcher(gdb "-q -x \"${here}/glassnet_gdb.py\"")
    glassnet_launcher(lldb "-O \"command script import \\\"${here}/glassnet_lldb.py\\\"\"")
endif()
