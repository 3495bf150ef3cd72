# shellcheck shell=bash disable=SC2034,SC2154
# The other ways to build the project. .ci/run describes them.

needs[meson]=meson
stage_meson() {
    local folder=$build/ci/meson
    rm -rf "$folder" # Meson looks for new source files only as it sets a folder up
    meson setup --werror -Doptimization=0 "$folder"
    if [ $# = 0 ]; then
        meson compile -C "$folder" -j "$jobs"
        set -- core cli
    fi
    prepare_test_data
    meson test -C "$folder" --print-errorlogs --num-processes "$jobs" "$@"
}

stage_clang() {
    [ $# -gt 0 ] || set -- fast classifier
    configure "$build/ci/clang" -DCMAKE_CXX_COMPILER=clang++-19
    compile_tests "$build/ci/clang" "$@"
    run_tests "$build/ci/clang" "$@"
}

needs[debuggers]="gdb lldb-19"
stage_debuggers() {
    local folder=$build/ci/debug model
    [ -x "$build/glassnet" ] || build_command
    model=$(GLASSNET_CACHE=$dev_cache "$build/glassnet" fetch mobilenet_v2)
    configure "$folder" --preset debug
    compile "$folder" example-05_neuron example-07_one_step example-lab
    python3 tests/debugger/test_tensor_text.py
    python3 tests/debugger/replay.py "$folder" "$model" "$@"
}

# No shell, pkg-config or Python is on the path, and nothing may be read from stb or from tests/.
needs[student]="make"
stage_student() {
    go_beside_a_copy
    mkdir bin
    local tool bare=(env -i "PATH=$scratch/bin")
    for tool in cmake make c++ as ld ar ranlib; do ln -s "$(command -v "$tool")" bin; done
    if unshare --map-root-user --net true; then
        bare=(unshare --map-root-user --net "${bare[@]}")
    else
        say "This system does not let a process give up the network, so the build keeps it."
    fi
    cd "a copy" || exit
    rm -r tests
    "${bare[@]}" cmake --preset student -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
    "${bare[@]}" cmake --build --preset student --parallel "$jobs" --target "${@:-all}"
    if grep -rE --include=CMakeCache.txt --include='*.d' 'STB_|PKG_CONFIG|/stb_image' build; then
        fail "The student preset uses a package."
    fi
    build/student/examples/05_neuron | grep 'The loss fell'
    { build/student/examples/lab || true; } | grep '0 of 10 solved'
}

stage_clean_copy() {
    go_beside_a_copy
    unset CI GLASSNET_BUILD GLASSNET_CACHE "${!GLASSNET_TEST_@}"
    export XDG_CACHE_HOME=$scratch/cache
    "a copy/tools/demo" | grep espresso
    "a copy/tools/test" "${@:-classifier}"
}
