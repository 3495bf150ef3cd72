file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(glassnet-test-support STATIC ${sources})
target_link_libraries(glassnet-test-support PUBLIC glassnet-with-stb doctest::doctest)
target_compile_definitions(glassnet-test-support PUBLIC GLASSNET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Each folder is one program, and one translation unit.
file(GLOB areas CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
list(TRANSFORM areas REPLACE "/.*" "")
list(REMOVE_DUPLICATES areas)
list(REMOVE_ITEM areas support reference fuzz)
if(NOT GLASSNET_EXAMPLES)
    list(FILTER areas EXCLUDE REGEX "^examples")
endif()

foreach(area IN LISTS areas)
    file(GLOB sources CONFIGURE_DEPENDS ${area}/*.cpp)
    add_executable(test-${area} ${sources})
    set_target_properties(test-${area} PROPERTIES UNITY_BUILD ON)
    target_link_libraries(test-${area} PRIVATE glassnet-test-support)
    if(area MATCHES "^cli")
        target_link_libraries(test-${area} PRIVATE glassnet-command)
        target_compile_definitions(test-${area} PRIVATE
            GLASSNET_COMMAND="$<TARGET_FILE:glassnet-cli>")
        add_dependencies(test-${area} glassnet-cli)
    elseif(area MATCHES "^examples")
        target_compile_definitions(test-${area} PRIVATE
            GLASSNET_EXAMPLES_DIR="${PROJECT_BINARY_DIR}/examples")
        add_dependencies(test-${area} glassnet-examples)
    endif()
    if(GLASSNET_SANITIZE)
        add_test(NAME ${area} COMMAND test-${area} --test-suite-exclude=slow)
    else()
        add_test(NAME ${area} COMMAND test-${area})
    endif()
endforeach()

# These take longest, so they start first and no core idles at the end.
set_tests_properties(ten_steps fast learn PROPERTIES COST 1)

# Its sweeps against the plain path would take minutes under sanitisers without optimisation.
if(GLASSNET_SANITIZE AND NOT MSVC)
    target_compile_options(test-fast PRIVATE $<$<CONFIG:Debug>:-O1>)
endif()

# Fuzz harnesses get their main from libFuzzer. Other builds only tell the linter about them.
file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
if(GLASSNET_SANITIZE MATCHES "fuzzer-no-link")
    glassnet_programs(glassnet-fuzzers fuzz fuzz glassnet-command -fsanitize=fuzzer)
elseif(sources)
    add_library(glassnet-fuzzers OBJECT EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(glassnet-fuzzers PRIVATE glassnet-command)
endif()
