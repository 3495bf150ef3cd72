# shellcheck shell=bash disable=SC2034,SC2154
# The stages that run the library on other processors and systems. .ci/run describes them.

# compile_as_one OBJECT SOURCE... -- COMPILER [FLAG...]
compile_as_one() {
    local object=$1 sources=()
    shift
    while [ "$1" != -- ]; do sources+=("$root/$1") && shift; done
    shift
    borrow_headers
    mkdir -p "$(dirname "$object")"
    printf '#include "%s"\n' "${sources[@]}" >"$object.cpp"
    ccache "$@" "${strict[@]}" "-DGLASSNET_SOURCE_DIR=\"$root\"" -c "$object.cpp" -o "$object"
}

# build_platform_tests NAME COMPILER [FLAG...]: $program is then a program of platform.cpp's tests,
# and of those in any objects that the stage has put in its folder.
build_platform_tests() {
    local folder=$build/ci/$1
    shift
    fetch_timm
    compile_as_one "$folder/main.o" tests/support/main.cpp -- "$@" -O0
    compile_as_one "$folder/platform.o" .ci/programs/platform.cpp -- "$@" -O2
    program=$folder/tests.exe
    "$@" -static -pthread "$folder"/*.o -o "$program"
}

# GCC's notes on -Wpsabi say only that versions before 10 passed some arguments differently.
needs[arm]="qemu-user g++-aarch64-linux-gnu"
stage_arm() {
    local compiler=(aarch64-linux-gnu-g++ -Wno-psabi) folder=$build/ci/arm
    fetch_timm
    with_every_header aarch64-linux-gnu-g++
    compile_as_one "$folder/tests.o" tests/support/main.cpp tests/fast/*.cpp \
        .ci/programs/platform.cpp -- "${compiler[@]}" -O1
    "${compiler[@]}" -static -pthread "$folder/tests.o" -o "$folder/tests"
    qemu-aarch64 "$folder/tests"
}

needs[arm32]="qemu-user g++-arm-linux-gnueabihf"
stage_arm32() {
    with_every_header arm-linux-gnueabihf-g++
    build_platform_tests arm32 arm-linux-gnueabihf-g++ -Wno-psabi
    qemu-arm "$program"
}

# MinGW's GCC misaligns wide vectors on the stack. Wine hides the crash, so they are looked for.
needs[windows]="g++-mingw-w64-x86-64-posix wine wine64"
stage_windows() {
    local mingw=x86_64-w64-mingw32-g++-posix folder=$build/ci/windows
    with_every_header "$mingw" --include=windows.h
    compile_as_one "$folder/training.o" .ci/programs/training.cpp -- "$mingw" -O0 -Wa,-mbig-obj
    build_platform_tests windows "$mingw"
    x86_64-w64-mingw32-objdump --disassemble "$folder/platform.o" >"$folder/platform.s"
    grep -q '%xmm' "$folder/platform.s"
    if grep -m 3 '%[yz]mm' "$folder/platform.s"; then fail "MinGW was given wide vectors."; fi
    export WINEPREFIX=$folder/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    trap 'wineserver --wait' EXIT
    LC_ALL=C.UTF-8 wine "$program"
}

# A compiler that does not claim to be GCC gets the kernels that MSVC gets. It must hide
# __OPTIMIZE__, or glibc's headers would speak GCC's dialect to it.
needs[fast_math]="libc++-19-dev libc++abi-19-dev"
stage_fast_math() {
    build_platform_tests fast_math/gcc g++ -ffast-math
    "$program"
    build_platform_tests fast_math/clang clang++-19 -stdlib=libc++ -ffast-math -fgnuc-version=0 \
        -U__OPTIMIZE__
    "$program"
}

# The linker keeps one copy of each inline function. If that is one compiled for AVX, it shows here.
needs[old_cpu]=qemu-user
stage_old_cpu() {
    local folder=$build/ci/old_cpu level name order
    [ $# -gt 0 ] || set -- -O0 -O2
    for level in "$@"; do
        for name in first second; do
            compile_as_one "$folder/$name.o" ".ci/programs/two_files/$name.cpp" -- g++ "$level"
        done
        for order in "first second" "second first"; do
            g++ -pthread "$folder/${order% *}.o" "$folder/${order#* }.o" -o "$folder/program"
            qemu-x86_64 -cpu Nehalem "$folder/program"
        done
    done
}
