# shellcheck shell=bash disable=SC2034,SC2154
# The page of examples/web. .ci/run describes the stage.

# shellcheck source=tools/emscripten.sh
source "$root/tools/emscripten.sh"

needs[web]="chromium procps"
stage_web() {
    conda_install biome biome=2.4 biome
    (cd examples/web && "$dev_cache/biome/bin/biome" ci --error-on-warnings --colors=off)

    (hold_the_build && build_command)
    tools/web --test -q ${1:+-k "$1"}

    # The lint stage cannot read the bindings, or the WebAssembly kernels, without these flags.
    set_up_emscripten
    local unity=$build/web/unity.cpp sysroot
    sysroot=$(em-config CACHE)/sysroot
    printf '#include "%s"\n' "$root"/examples/web/bindings/*.cpp >"$unity"
    # On a target without threads, one check takes constexpr members for dynamic ones.
    clang-tidy-19 --quiet --config-file .clang-tidy --checks=-bugprone-dynamic-static-initializers \
        "$unity" -- -std=c++20 -I "$root/include" \
        --target=wasm32-unknown-emscripten --sysroot "$sysroot" -isystem "$sysroot/include/compat" \
        -msimd128 -fwasm-exceptions
}
