#!/usr/bin/env bash
# Makes FOLDER/disk.img: Debian SUITE, with the working tree put on it by the real installer.
# A root left in FOLDER by an earlier run is upgraded, which is quicker than starting from nothing.
set -euo pipefail
# shellcheck source=tests/boot/debian.sh
source "$(dirname "$0")/debian.sh"
[[ $# == 2 ]] || refuse "it takes a FOLDER and a SUITE, such as bookworm"
root=$(realpath -m "$1/root")
need_root
need debootstrap:debootstrap mke2fs:e2fsprogs unshare:util-linux git:git

if [[ ! -e $1/has-drivers ]]; then
    rm -rf --one-file-system "$root"
    new_root "$root" "$2"
    stand_ins "$root"
    copy_project "$root"
    inside "$root" /checkout/tests/boot/guest/drivers.sh
    touch "$1/has-drivers"
fi
copy_project "$root"
inside "$root" /checkout/systemd/install.sh
inside "$root" /checkout/tests/boot/guest/fit_out.sh
inside "$root" apt-get clean
rm -f "$1/disk.img"
mke2fs -q -t ext4 -E lazy_itable_init=0 -d "$root" "$1/disk.img" 3G
