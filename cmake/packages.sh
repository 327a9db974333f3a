# The Debian and Ubuntu packages that pinwheel needs, and a function that installs those that are missing.
# shellcheck shell=bash disable=SC2034

library_packages=(ninja-build pkg-config libsfml-dev libboost-dev nlohmann-json3-dev libcli11-dev
    libxxhash-dev libenet-dev libsodium-dev zlib1g-dev libstb-dev libopenal-dev libx11-dev libgl1-mesa-dri
    libfreetype-dev libharfbuzz-dev libfribidi-dev libunibreak-dev)
test_packages=(libboost-test-dev git xvfb xdotool fonts-dejavu-core fonts-noto-core fonts-noto-color-emoji
    fonts-ipafont-gothic)
bench_packages=(libbox2d-dev libsigc++-3.0-dev love xvfb xdotool)

install_packages() {
    if ! command -v apt-get >/dev/null; then
        if [ ! -f build/build.ninja ]; then
            echo "This is not Debian or Ubuntu, so nothing is installed for you. You need your system's versions of:"
            echo "  $*"
        fi >&2
        return
    fi
    local missing=() package as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "These packages are missing, and will be installed: ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
