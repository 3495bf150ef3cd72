# shellcheck shell=bash disable=SC2034,SC2154
# Builds the first example outside the checkout in each way that docs/install.md gives, with that
# page's own lines. Each way starts in a new folder that holds main.cpp, and leaves `classify`.

# manual LANGUAGE WORDS: the page's block of code that has these words in it.
manual() {
    awk -v fence="\`\`\`$1" -v words="$2" '
        inside && /^```/ { if (index(block, words)) { printf "%s", block; found = 1 }; inside = 0 }
        inside { block = block $0 "\n" }
        $0 == fence { inside = 1; block = "" }
        END { exit !found }' "$root/docs/install.md"
}

classifies() { "$@" "$root/examples/photos/coffee.png" | grep '92.3%  *espresso'; }

# The page's CMake project, with other lines in place of its add_subdirectory.
build_with_cmake() {
    echo "$1" >lines.cmake
    shift
    manual cmake add_subdirectory | sed -e '/add_subdirectory/{r lines.cmake' -e 'd}' >CMakeLists.txt
    cmake -B out -G Ninja -DCMAKE_RUNTIME_OUTPUT_DIRECTORY="$PWD" "$@"
    cmake --build out
    [ "$(find out -name '*.o' | wc -l)" = 1 ] || fail "More than main.cpp was compiled."
    if grep -E '^(PKG_CONFIG|doctest|benchmark)' out/CMakeCache.txt; then
        fail "As a dependency, glassnet looked for a package."
    fi
}

# Only a file outside the compiler's own folders shows that it was found for the user.
copy_stb_to() { install -D /usr/include/stb/stb_image.h "$1/stb_image.h"; }

commit_the_copy() {
    [ ! -d "$copy/.git" ] || return 0
    git -C "$copy" init --quiet --initial-branch main
    git -C "$copy" add .
    git -C "$copy" -c user.name=CI -c user.email= commit --quiet --message "A copy"
}

# packaged GENERATOR: puts that package in the current folder.
packaged() (
    hold_the_build
    configure "$build"
    compile "$build" glassnet-cli
    cpack --config "$build/CPackConfig.cmake" -G "$1" -B .
)

command_works() { classifies env GLASSNET_CACHE="$dev_cache" "$1" classify; }

way_copied() {
    cp -r "$copy/include/glassnet" .
    sed -i -E 's|<(glassnet/.*)>|"\1"|' main.cpp
    g++ -std=c++20 main.cpp -o classify

    say "Without stb_image, or in an older C++, the first error says what to do:"
    { g++ -std=c++20 -nostdinc -I . -MM -MG main.cpp 2>&1 || true; } >errors
    grep -m 1 error: errors | grep 'needs stb_image.h'
    { g++ -fsyntax-only -fmax-errors=1 main.cpp 2>&1 || true; } >errors
    grep -m 1 error: errors | grep -F 'C++20'
}

way_stb_beside() {
    cp -r "$copy/include/glassnet" .
    copy_stb_to .
    sed -i -E 's|<(glassnet/.*)>|"\1"|' main.cpp
    g++ -std=c++20 main.cpp -o classify -MD -MF includes
    if grep /usr/include/stb includes; then fail "The user's stb_image.h was passed over."; fi
}

way_add_subdirectory() {
    ln -s "$copy" glassnet
    copy_stb_to prefix/include/stb
    build_with_cmake 'add_subdirectory(glassnet)' -DCMAKE_PREFIX_PATH="$PWD/prefix"
    ninja -C out -t deps | grep prefix/include/stb/stb_image.h
}

way_fetch_content() {
    commit_the_copy
    build_with_cmake "$(manual cmake FetchContent | sed "s|URL_OF_GLASSNET|\"file://$copy\"|")"
}

# Installs with no package but CMake in reach, and moves the result.
install_headers() {
    cmake -S "$copy" -B headers -G Ninja -DGLASSNET_HEADERS_ONLY=ON \
        -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON --no-warn-unused-cli
    cmake --install headers --prefix "$PWD/first" >/dev/null
    mv first moved
}

way_find_package() {
    install_headers
    copy_stb_to other/include
    build_with_cmake "$(manual cmake find_package)" -DCMAKE_PREFIX_PATH="$PWD/moved;$PWD/other"
    ninja -C out -t deps | grep other/include/stb_image.h
}

way_pkg_config() {
    install_headers
    PKG_CONFIG_PATH=$PWD/moved/share/pkgconfig sh -ec "$(manual sh pkg-config | sed 's/ -O2//')"
}

way_meson() {
    commit_the_copy
    mkdir subprojects
    manual ini wrap-git | sed "s|URL_OF_GLASSNET|file://$copy|" >subprojects/glassnet.wrap
    manual meson executable >meson.build
    meson setup -Doptimization=0 -Ddebug=false --force-fallback-for glassnet out
    meson compile -C out
    [ "$(find out -name '*.o' | wc -l)" = 1 ] || fail "More than main.cpp was compiled."
    mv out/classify .
}

way_archive() {
    packaged TGZ
    tar -xf glassnet-*.tar.gz
    command_works glassnet-*/bin/glassnet
    build_with_cmake "$(manual cmake find_package)" -DCMAKE_PREFIX_PATH="$(echo "$PWD"/glassnet-*/)"
}

# The package is unpacked, since a check should not install it. The command names every library
# that it links or opens later, and each must come with a package that this one depends on.
way_deb() {
    local libraries library owner depends
    packaged DEB
    apt-get install --simulate ./glassnet_*.deb | grep '^Inst glassnet'
    dpkg-deb --extract glassnet_*.deb .
    depends=$(dpkg-deb --field glassnet_*.deb Depends)
    libraries=$(strings usr/bin/glassnet | grep -E '^lib[a-zA-Z0-9+_-]+\.so\.[0-9.]+$' | sort -u)
    grep -q libcurl <<<"$libraries"
    for library in $libraries; do
        owner=$(dpkg-query --search "*/$(gcc -print-multiarch)/$library" | cut -d : -f 1)
        grep -qwF "$owner" <<<"$depends" || fail "$library is in $owner, which is not among: $depends"
    done
    command_works usr/bin/glassnet
    build_with_cmake "$(manual cmake find_package)" -DCMAKE_PREFIX_PATH="$PWD/usr"
}

way_opencv() {
    g++ "${strict[@]/#include/$copy/include}" -isystem /usr/include/opencv4 \
        "$copy/examples/opencv/classify_mat.cpp" -lopencv_core -lopencv_imgcodecs -o classify
}

needs[drop_in]="meson dpkg-dev file libopencv-imgcodecs-dev"
stage_drop_in() {
    local model way
    [ -x "$build/glassnet" ] || build_command
    model=$(GLASSNET_CACHE=$dev_cache "$build/glassnet" fetch mobilenet_v2)
    go_beside_a_copy
    copy="$scratch/a copy"
    [ $# -gt 0 ] || set -- copied stb_beside add_subdirectory fetch_content find_package \
        pkg_config meson archive deb opencv
    for way in "$@"; do
        say "-- $way"
        mkdir "$scratch/$way"
        cd "$scratch/$way" || exit
        cp "$copy/examples/00_classify.cpp" main.cpp
        "way_$way"
        classifies ./classify "$model"
    done
}
