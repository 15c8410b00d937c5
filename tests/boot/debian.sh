# shellcheck shell=bash
# What the tests that need a Debian root share. They source it.
#
# MIRROR is Debian's archive, and by default the one that this machine's apt uses.
# CA_BUNDLE holds the certificates that pip trusts, and by default this machine's.
# PIP_INDEX_URL and the usual proxy variables are passed on.

project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")

refuse() {
    echo "$(basename "$0"): $1" >&2
    exit 2
}

# Each argument is COMMAND:PACKAGE.
need() {
    local pair missing=()
    for pair; do command -v "${pair%:*}" >/dev/null || missing+=("${pair#*:}"); done
    [[ ${#missing[@]} == 0 ]] || refuse "a tool is missing; run: apt install ${missing[*]}"
}

need_root() { [[ $EUID == 0 ]] || refuse "it makes a Debian root, so run it with sudo"; }

# Empty if apt knows of none, and then debootstrap chooses.
mirror() {
    # shellcheck disable=SC2016
    echo "${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)}"
}

# new_root ROOT SUITE
new_root() {
    # shellcheck disable=SC2046
    debootstrap --variant=minbase "$2" "$1" $(mirror)
    echo force-unsafe-io >"$1/etc/dpkg/dpkg.cfg.d/quick"
    printf 'path-exclude /usr/share/%s/*\n' doc man locale >>"$1/etc/dpkg/dpkg.cfg.d/quick"
    echo 'APT::Install-Recommends "false";' >"$1/etc/apt/apt.conf.d/lean"
    cp "${CA_BUNDLE:-${SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt}}" "$1/etc/host-ca.crt"
    mkdir -p "$1/boot/firmware"
    echo "console=tty1 rootwait" >"$1/boot/firmware/cmdline.txt"
}

# copy_project ROOT: the working tree, with its uncommitted changes, becomes /checkout.
copy_project() {
    rm -rf "$1/checkout" && mkdir "$1/checkout"
    git -C "$project" ls-files -z --cached --others --exclude-standard |
        tar -c -C "$project" --null --files-from - --ignore-failed-read | tar -x -C "$1/checkout"
}

# inside ROOT COMMAND...
inside() {
    local name passed=()
    for name in PIP_INDEX_URL http_proxy https_proxy no_proxy; do
        [[ -z ${!name-} ]] || passed+=("$name=${!name}")
    done
    unshare --mount --pid --fork --kill-child --mount-proc="$1/proc" chroot "$1" /usr/bin/env -i \
        PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
        PIP_CERT=/etc/host-ca.crt "${passed[@]}" "${@:2}"
}

# stand_ins ROOT: empty packages in place of those that only Raspberry Pi OS has.
stand_ins() {
    local name
    for name in python3-picamera2 python3-lgpio; do
        mkdir -p "$1/tmp/$name/DEBIAN"
        printf 'Package: %s\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: none\n' \
            "$name" >"$1/tmp/$name/DEBIAN/control"
        inside "$1" sh -c "dpkg-deb --build /tmp/$name && dpkg --install /tmp/$name.deb" >/dev/null
    done
}
