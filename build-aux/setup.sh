# shellcheck shell=bash
# Sourced by the scripts that build Dupflag: installs Debian packages and configures builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() {
    printf '%s\n' "$*" >&2
}

# install_packages NAME...: installs those that are missing, and says so first.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        say "This system has no apt-get. It needs its own counterparts of: $*"
        return
    fi
    local name missing=() as_root=()
    for name in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) != installed* ]]; then
            missing+=("$name")
        fi
    done
    ((${#missing[@]})) || return 0

    say "Installing the missing Debian packages: ${missing[*]}"
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            say "That needs sudo, which is not installed. Run this as root, then try again:"
            say "  apt-get update; apt-get install --no-install-recommends ${missing[*]}"
            return 1
        fi
        as_root=(sudo)
    fi
    # One unreachable third-party source should not stop an install from Debian's own.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
        --no-install-recommends -o Acquire::Retries=3 -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

# install_dependencies run|test [NAME...]: what debian/control lists for building and running,
# or for testing as well, and any further packages.
install_dependencies() {
    local profile='' names
    if [[ $1 == test ]]; then profile='( <!nocheck>)?'; fi
    mapfile -t names < <(sed -nE "s/^ ([a-z0-9.+-]+)$profile,\$/\\1/p" "$root/build-aux/debian/control")
    install_packages gcc libc6-dev "${names[@]}" "${@:2}"
}

# configure FOLDER [OPTION...]: sets a build up, unless that has been done.
configure() {
    [[ -f $1/build.ninja ]] || meson setup "$1" "$root" "${@:2}"
}
