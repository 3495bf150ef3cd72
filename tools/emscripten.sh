# shellcheck shell=bash disable=SC2154
# Gets the tools that the web page needs from conda-forge. Source common.sh first.

# conda_install NAME PACKAGE PROGRAM: into a folder of its own, unless that has the program.
conda_install() {
    [ ! -x "$dev_cache/$1/bin/$3" ] || return 0
    have micromamba || fail "$3 is missing. Put micromamba on PATH, and this script installs it."
    agreed "Install $2 in $dev_cache/$1" || exit 1
    micromamba create --quiet --yes --prefix "$dev_cache/$1" --override-channels \
        --channel conda-forge "$2" >&2
}

# conda-forge ships this Emscripten with Binaryen 117, which is too old to optimise its output.
# 121 does, though Emscripten would like 123 and warns of it.
set_up_emscripten() {
    ! have em++ || return 0
    conda_install emscripten emscripten=4.0.9 em++
    conda_install binaryen binaryen=121 wasm-opt
    export PATH=$dev_cache/emscripten/bin:$PATH EM_BINARYEN_ROOT=$dev_cache/binaryen
    export LDFLAGS=-Wno-version-check
}
