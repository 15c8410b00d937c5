#!/usr/bin/env bash
# Installs, upgrades and uninstalls in a new Debian root. It needs root and debootstrap.
# Usage: clean-install.sh FOLDER SUITE. A root that is already in FOLDER is used.
set -euo pipefail
# shellcheck source=tests/boot/debian.sh
source "$(dirname "$0")/boot/debian.sh"
[[ $# == 2 ]] || refuse "it takes a FOLDER and a SUITE, such as bookworm"
need_root
need debootstrap:debootstrap unshare:util-linux git:git
root=$(realpath -m "$1")
[[ -d $root/etc ]] || new_root "$root" "$2"
stand_ins "$root"
copy_project "$root"

inside "$root" bash -euo pipefail <<'INSIDE'
apt-get install --quiet=2 systemd systemd-sysv dbus </dev/null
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
