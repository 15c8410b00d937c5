#!/usr/bin/env bash
# Installs, upgrades and uninstalls in a new Debian root. It needs root and debootstrap.
# Usage: clean-install.sh FOLDER SUITE [MIRROR]. A root that is already in FOLDER is used.
set -euo pipefail
root=$(realpath -m "$1")
[[ -d $root/etc ]] || debootstrap --variant=minbase --include=systemd,systemd-sysv,dbus,ca-certificates "$2" "$root" ${3:+"$3"}
mkdir -p "$root/checkout" "$root/boot/firmware"
git -C "$(dirname "$0")/.." archive HEAD | tar -x -C "$root/checkout"
echo "console=tty1 rootwait" >"$root/boot/firmware/cmdline.txt"

unshare --mount --pid --fork --mount-proc="$root/proc" chroot "$root" /usr/bin/env -u PYTHONPATH \
    PATH=/usr/local/bin:/usr/sbin:/usr/bin bash -euo pipefail <<'INSIDE'
# Empty stand-ins for the packages that only Raspberry Pi OS has.
for name in python3-picamera2 python3-lgpio; do
    mkdir -p "/tmp/$name/DEBIAN"
    printf 'Package: %s\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: stand-in\n' \
        "$name" >"/tmp/$name/DEBIAN/control"
    dpkg-deb --build "/tmp/$name" >/dev/null && dpkg --install "/tmp/$name.deb" >/dev/null
done
data=/var/lib/ship-captain-crew
/checkout/systemd/install.sh </dev/null
runuser -u shipcrew -- env SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy \
    timeout 8 /opt/shipcrew/current/bin/shipcrew --data $data </dev/null || [[ $? == 124 ]]
sed -i 's/^pub_name = .*/pub_name = "Kept"/' $data/settings.toml
before=$(sha256sum $data/settings.toml $data/journal.sqlite)

/checkout/systemd/install.sh </dev/null
[[ $(ls /opt/shipcrew | wc -l) == 2 && $(systemctl is-enabled shipcrew) == enabled ]]
[[ $(cat /boot/firmware/cmdline.txt) == "console=tty1 rootwait consoleblank=0" ]]
systemd-analyze verify --recursive-errors=no /etc/systemd/system/shipcrew.service
shipcrew history </dev/null
shipcrew doctor </dev/null || true
shipcrew demo --seed 1 --set rounds=1 </dev/null | tail -n 2

/checkout/systemd/install.sh --uninstall
[[ ! -e /opt/shipcrew && ! -e /etc/systemd/system/shipcrew.service ]]
[[ $before == "$(sha256sum $data/settings.toml $data/journal.sqlite)" ]]
echo "Installed twice and removed, with the data kept."
INSIDE
