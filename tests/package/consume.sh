#!/usr/bin/env bash
# consume.sh install|source SOURCE_DIR BUILD_DIR [CMAKE_FLAG...]
# Builds and runs the mover in a project outside the checkout.
set -euo pipefail
way=$1 source=$2 build=$3 flags=("${@:4}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$source/tests/package/consumer" project
cp "$source/examples/mover.cpp" project

consume() {
    cmake -S project -B build "-DWAY=$1" "-DFROM=$2" "${flags[@]}"
    cmake --build build --parallel "$(getconf _NPROCESSORS_ONLN)"
    echo '1 press right' >script
    build/mover --headless --ticks 10 --script script --dump dump
    grep -F '"Position":{"x":440.0,"y":225.0}' dump
    [ "$(build/greeter)" = 'built "in"' ]
    [ "$(build/words_user)" = 'built "in"' ]
}

if [ "$way" = install ]; then
    cmake --install "$build" --prefix "$work/first"
    mv first "moved here"
    consume find_package "$work/moved here"
    cp -r "$source/examples/starter" starter
    cmake -S starter -B starter/build "-DCMAKE_PREFIX_PATH=$work/moved here" "${flags[@]}"
    cmake --build starter/build
    starter/build/rules_test
else
    git init -q -b main repository
    cp -r "$source"/{CMakeLists.txt,cmake,examples,include,lib,tests} repository
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@localhost commit -q -m "The tree under test"
    consume FetchContent "file://$work/repository"
    # The same sources and the same build folder, so the library is not compiled twice.
    rm build/mover build/greeter
    consume add_subdirectory "$work/build/_deps/pinwheel-src"
fi
