# Checks the versions of the compiler and CMake. Debian's own packages are too old, so these are never installed.
# shellcheck shell=bash

# is_at_least VERSION MINIMUM
is_at_least() {
    [[ -n $1 && $(printf '%s\n' "$1" "$2" | sort -V | head -n 1) == "$2" ]]
}

# Prints the compiler that CMake will use: the one that build/ was configured with, or else CXX, or else c++.
get_compiler() {
    local cached=
    [ ! -f build/CMakeCache.txt ] || cached=$(sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' build/CMakeCache.txt)
    echo "${cached:-${CXX:-c++}}"
}

check_toolchain() {
    local compiler compiler_version cmake_version minimum=16 problems=()
    read -ra compiler <<<"$(get_compiler)"
    compiler_version=$("${compiler[@]}" -dumpversion 2>/dev/null) || true
    [[ $("${compiler[@]}" --version 2>/dev/null) != *clang* ]] || minimum=22
    is_at_least "$compiler_version" $minimum ||
        problems+=("GCC 16 or clang 22 (${compiler[0]} is ${compiler_version:-not installed})")
    cmake_version=$(cmake --version 2>/dev/null | sed -n '1s/.* //p') || true
    is_at_least "$cmake_version" 4.4 || problems+=("CMake 4.4 (cmake is ${cmake_version:-not installed})")
    [ ${#problems[@]} -gt 0 ] || return 0

    printf 'pinwheel needs %s.\n' "${problems[@]}" >&2
    cat >&2 <<'TEXT'
If your system has no such packages, conda-forge does:
    micromamba create -p ~/toolchain -c conda-forge gxx=16 cmake=4.4
    export PATH=~/toolchain/bin:$PATH CXX="g++ --sysroot=/"
If build/ was configured with another compiler, delete it.
TEXT
    return 1
}
