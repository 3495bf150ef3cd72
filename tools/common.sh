# shellcheck shell=bash disable=SC2034
# What the project's scripts share: where things are, installing packages, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${GLASSNET_BUILD:-$root/build}
dev_cache=${XDG_CACHE_HOME:-$HOME/.cache}/glassnet-dev
jobs=${GLASSNET_JOBS:-$(getconf _NPROCESSORS_ONLN)}

export GLASSNET_TEST_DATA=${GLASSNET_TEST_DATA:-$root/../shared/data}
export GLASSNET_TEST_TIMM=${GLASSNET_TEST_TIMM:-$dev_cache/mobilenet_v2}
export GLASSNET_TEST_REFERENCES=${GLASSNET_TEST_REFERENCES:-$dev_cache/references}
export GLASSNET_TEST_RUNTIMES=${GLASSNET_TEST_RUNTIMES:-$dev_cache/runtimes}
export GLASSNET_TEST_TORCH=${GLASSNET_TEST_TORCH:-$dev_cache/torch}

# Debian's name of each package, then Homebrew's if it needs one.
command_packages=(
    g++ cmake:cmake ninja-build:ninja pkg-config:pkgconf ca-certificates libstb-dev
    libcxxopts-dev:cxxopts nlohmann-json3-dev:nlohmann-json libcurl4-openssl-dev:curl
    libssl-dev:openssl@3 libarchive-dev:libarchive libpugixml-dev:pugixml
    libyaml-cpp-dev:yaml-cpp libprotozero-dev:protozero zlib1g-dev:zlib
    libfontconfig-dev:fontconfig fonts-dejavu-core libwebp-dev:webp libheif-dev:libheif
    libharfbuzz-dev:harfbuzz
)
test_packages=(doctest-dev:doctest libbenchmark-dev:google-benchmark fonts-tlwg-loma-otf locales-all)

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*" && exit 1; }
have() { command -v "$1" >/dev/null; }

# Prints the comment at the top of the running script.
show_help() { sed -n '/shellcheck/q; 2,/^[^#]/s/^# \{0,1\}//p' "$0"; }

# Asks on a terminal. With nobody to ask, it says what is about to happen and goes on.
agreed() {
    local answer=y
    if [ -t 0 ]; then read -r -p "$1? [Y/n] " answer || answer=n; else say "$1."; fi
    [[ $answer != [nN]* ]]
}

install_with_apt() {
    local package missing=() as_root=()
    for package in "${@%%:*}"; do
        [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | sort | head -n 1)" \
            = installed ] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    local by_hand="As root, run: apt-get install ${missing[*]}"
    if [ "$(id -u)" != 0 ]; then
        have sudo || fail "Some packages are missing. $by_hand"
        as_root=(sudo)
    fi
    agreed "Install ${missing[*]}" || fail "Nothing was installed. $by_hand"
    "${as_root[@]}" apt-get update -qq || say "Going on with the package lists as they are."
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 ||
        fail "The installation failed. $by_hand"
}

install_with_homebrew() {
    local package missing=()
    for package in "$@"; do
        [[ $package == *:* ]] || continue
        [ -d "$(brew --prefix)/opt/${package#*:}" ] || missing+=("${package#*:}")
        PKG_CONFIG_PATH=$(brew --prefix)/opt/${package#*:}/lib/pkgconfig:${PKG_CONFIG_PATH:-}
    done
    export PKG_CONFIG_PATH
    [ ${#missing[@]} -gt 0 ] || return 0
    agreed "Install ${missing[*]}" || fail "Nothing was installed. Run: brew install ${missing[*]}"
    brew install "${missing[@]}"
}

install_packages() {
    if have apt-get; then
        install_with_apt "$@"
    elif have brew; then
        install_with_homebrew "$@"
    else
        say "This system has neither apt nor Homebrew. If the build fails, install its own"
        say "versions of these Debian packages: ${*%%:*}"
    fi
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
    local folder=$1 log
    shift
    if have ninja; then export CMAKE_GENERATOR=Ninja; fi
    if have ccache; then export CMAKE_CXX_COMPILER_LAUNCHER=ccache; fi
    if [ "${CI:-}" = true ]; then set -- -DCMAKE_COMPILE_WARNING_AS_ERROR=ON "$@"; fi
    log=$(cmake -S "$root" -B "$folder" "$@" 2>&1) ||
        fail "$log"$'\n'"docs/development.md lists what the build needs."
}

# compile FOLDER [TARGET...]
compile() {
    local folder=$1
    shift
    cmake --build "$folder" --parallel "$jobs" --target "${@:-all}" >&2
}

build_command() {
    install_packages "${command_packages[@]}"
    configure "$build"
    compile "$build" glassnet-cli
}

# compile_tests FOLDER [AREA...]: without an area, everything.
compile_tests() {
    local folder=$1
    shift
    compile "$folder" "${@/#/test-}"
}

# Puts the files that timm publishes in $GLASSNET_TEST_TIMM.
fetch_timm() {
    [ -f "$GLASSNET_TEST_TIMM/model.safetensors" ] && [ -f "$GLASSNET_TEST_TIMM/config.json" ] &&
        return 0
    [ -x "$build/glassnet" ] || build_command || return
    GLASSNET_TEST_TIMM=$(GLASSNET_CACHE=$dev_cache "$build/glassnet" fetch mobilenet_v2 --original)
}

prepare_test_data() {
    if ! fetch_timm; then
        say "The tests that need the published weights will be skipped."
    elif [ ! -d "$GLASSNET_TEST_DATA" ]; then
        say "The tests on public data sets will be skipped: GLASSNET_TEST_DATA names no folder."
    elif "$root/tools/peers"; then
        "$root/tests/reference/make"
    else
        say "The tests that compare with PyTorch and TensorFlow will be skipped."
    fi
}

# run_tests FOLDER [AREA...]: ends by saying what was skipped.
run_tests() {
    local folder=$1 status=0 skipped
    shift
    prepare_test_data
    ctest --test-dir "$folder" --parallel "$jobs" --output-on-failure --no-tests=error \
        --tests-regex "^($(IFS='|' && echo "${*:-.*}"))\$" || status=$?
    if skipped=$(grep -a '^SKIPPED' "$folder/Testing/Temporary/LastTest.log" | sort -u); then
        say "$skipped"
        say "$(grep -c . <<<"$skipped") tests were skipped for want of data."
    else
        say "No test was skipped."
    fi
    return "$status"
}
