# shellcheck shell=bash disable=SC2034,SC2154
# The stages that compile the headers and run nothing. .ci/run describes them.

strict=(-std=c++20 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Werror
    -I include -isystem "$build/ci/borrowed")

# A file without "#pragma once" is kernel source, included once for each instruction set.
every_header() { grep -rl '^#pragma once' include | sort; }

# Cross compilers get these two header-only libraries, and nothing else of this system.
borrow_headers() {
    mkdir -p "$build/ci/borrowed"
    ln -sf /usr/include/{stb,doctest} "$build/ci/borrowed"
}

# with_every_header COMMAND...: ends the command with a source file that uses the whole library.
with_every_header() {
    local includes
    borrow_headers
    mapfile -t includes < <(every_header | sed 's/^/--include=/')
    "$@" "${strict[@]}" "${includes[@]}" -fsyntax-only .ci/programs/instances.cpp
}

# To save time, a header starts from a precompiled one, but only from one that it includes anyway.
# Windows' standard library copes with min and max as macros and GCC's does not, so it comes first.
stage_headers() {
    local folder=$build/ci/headers headers=("$@") header includes base start
    local bases=(fast/runtime/engine.hpp io/model_file.hpp io/file.hpp core/tensor.hpp core/error.hpp)
    borrow_headers
    rm -rf "$folder" && mkdir -p "$folder"
    [ $# -gt 0 ] || mapfile -t headers < <(every_header)
    for header in "${headers[@]}"; do
        includes=$(includes_of "$header") start=/dev/null
        for base in "${bases[@]}"; do
            grep -qx "include/glassnet/$base" <<<"$includes" || continue
            start=$folder/${base##*/}
            if [ ! -f "$start" ]; then
                echo "#include <glassnet/$base>" >"$start"
                g++ "${strict[@]}" "$start"
            fi
            break
        done
        printf '%s\0' "--include=$start" "--include=$header" >>"$folder/list"
    done
    xargs -0 -a "$folder/list" -P "$jobs" -n 2 \
        g++ "${strict[@]}" -Winvalid-pch -fsyntax-only -x c++ /dev/null
    {
        printf '#include <bits/stdc++.h>\n'
        printf '#define %s(a, b) a macro of windows.h\n' min max
        printf '#include "%s"\n' "${headers[@]}"
    } | g++ -std=c++20 -fsyntax-only -isystem /usr/include/stb -I . -x c++ -
}

# libc++ is Apple's library. These settings make it as unforgiving as Microsoft's: headers include
# no more than they must, and no iterator is a pointer.
libcxx=(-stdlib=libc++ -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
    -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW)

needs[compilers]="clang-16 clang-tools-19 libc++-19-dev libc++abi-19-dev"
stage_compilers() {
    local found
    with_every_header g++-12
    with_every_header clang++-16
    with_every_header clang++-19
    with_every_header clang++-19 "${libcxx[@]}"
    found=$(with_every_header clang-query-19 -f .ci/programs/narrow_paths.query \
        .ci/programs/instances.cpp -- -Wno-everything | grep 'binds here')
    grep -q instances.cpp <<<"$found" || fail "narrow_paths.query missed the planted fault."
    if grep include/glassnet <<<"$found"; then fail "Use from_utf8 and to_utf8 for paths."; fi
}
