# shellcheck shell=bash disable=SC2034,SC2154
# The stages that check the code itself. .ci/run describes them.

stage_format() {
    local tools=$dev_cache/lint scripts
    if [ ! -x "$tools/bin/mypy" ] || [ ! -x "$tools/bin/ruff" ]; then
        python3 -m venv "$tools"
        "$tools/bin/python" -m pip install --quiet ruff mypy
    fi
    local status=0
    files -z '*.cpp' '*.hpp' '*.inc' | xargs -0 clang-format-19 --dry-run --Werror || status=1
    "$tools/bin/ruff" check --quiet || status=1
    "$tools/bin/ruff" format --quiet --check || status=1
    files -z '*.py' ':!tests' | xargs -0 "$tools/bin/mypy" || status=1
    mapfile -t scripts < <(git grep --untracked -lE '^(#!.*[/ ](ba)?sh$|# shellcheck )' ':!*.md')
    shellcheck --external-sources "${scripts[@]}" || status=1
    return "$status"
}

needs[docs]=python3-markdown-it
stage_docs() {
    local pages=("$@")
    [ $# -gt 0 ] || mapfile -t pages < <(files '*.md')
    /usr/bin/python3 .ci/check_docs_test.py
    /usr/bin/python3 .ci/check_docs.py "${pages[@]}"
}

stage_test() { tools/test "$@"; }

# configure_sanitised NAME SANITISERS [OPTIMISATION]
configure_sanitised() {
    configure "$build/ci/$1" -DCMAKE_CXX_COMPILER=clang++-19 -DGLASSNET_SANITIZE="$2" \
        -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG="${3:--O1} -g1 -D_GLIBCXX_ASSERTIONS" \
        -DGLASSNET_EXAMPLES=OFF -DGLASSNET_BENCHMARKS=OFF
}

# Optimising instrumented code takes longer than most tests would gain by it, and -O0 keeps every
# check. The kernels and tests/fast are optimised all the same.
stage_sanitise() {
    configure_sanitised sanitise address,undefined -O0
    compile_tests "$build/ci/sanitise" "$@"
    run_tests "$build/ci/sanitise" "$@"
}

# It reads the unity files, so each header is parsed once for each folder that uses it. Unless it is
# narrowed, it reads the examples, the benchmarks and the fuzz harnesses by the folder too.
stage_lint() {
    local commands=$build
    configure "$build"
    if [ $# = 0 ]; then
        commands=$build/ci/lint
        python3 .ci/gather_programs.py "$build" "$commands"
    fi
    run-clang-tidy-19 -quiet -j "$jobs" -p "$commands" -config-file .clang-tidy \
        -extra-arg=-Wno-error "$@" 2>&1 | sed -E '/^([0-9]+ warnings? generated\.)?$/d'
}

stage_threads() {
    configure_sanitised threads thread
    compile_tests "$build/ci/threads" "${@:-fast}"
    run_tests "$build/ci/threads" "${@:-fast}"
}

# A harness's opening comment names the folder of its first inputs.
stage_fuzz() {
    local folder=$build/ci/fuzz harness harnesses seeds
    [ $# -gt 0 ] || set -- tests/fuzz/*.cpp
    mapfile -t harnesses < <(basename --multiple --suffix .cpp "$@")
    configure_sanitised fuzz fuzzer-no-link,address,undefined
    compile "$folder" "${harnesses[@]/#/fuzz-}"
    for harness in "${harnesses[@]}"; do
        mkdir -p "$folder/corpus/$harness"
        mapfile -t seeds < <(sed -n '/^#/q; p' "tests/fuzz/$harness.cpp" | grep -oE '[a-z_/]+/$' | grep -v '^//$')
        "$folder/tests/fuzz/$harness" -max_total_time=10 -verbosity=0 -max_len=20000 \
            -artifact_prefix="$folder/" "$folder/corpus/$harness" "${seeds[@]}"
    done
}

# Only the files that look for a data set, themselves or in a header, can miss it.
stage_without_data() {
    local nowhere=$build/ci/nowhere area source includes chosen
    hold_the_build
    configure "$build"
    compile_tests "$build" "$@"
    fetch_timm
    unset CI
    [ $# -gt 0 ] || set -- "$build"/tests/test-*
    for area in "${@##*/test-}"; do
        chosen=""
        for source in "tests/$area"/*.cpp; do
            mapfile -t includes < <(includes_of "$source" | grep -vx tests/support/data.hpp)
            if grep -qE 'shared_data|reference_file|find_data|GLASSNET_TEST_(DATA|REF)' "${includes[@]}"; then
                chosen+="*/$source,"
            fi
        done
        [ -n "$chosen" ] || continue
        say "$chosen"
        (cd "$build/tests" && GLASSNET_TEST_DATA=$nowhere GLASSNET_TEST_REFERENCES=$nowhere \
            "./test-$area" --no-intro --source-file="${chosen%,}")
    done
}
