#!/usr/bin/env bash
# Makes a Pi start the kiosk at boot. Run it again to upgrade; --uninstall removes it.
# Games and settings are kept in every case.
set -euo pipefail
umask 022

here=$(cd "$(dirname "$0")" && pwd)
home=/opt/shipcrew
data=/var/lib/ship-captain-crew
groups=(video render input audio gpio)
packages=(
    python3-venv python3-numpy python3-picamera2 python3-lgpio
    libgbm1 libegl1 libgl1 libgles2 libgl1-mesa-dri alsa-utils polkitd
    fonts-noto-core fonts-noto-cjk network-manager wpasupplicant dnsmasq-base nftables
)
declare -A files=(
    [shipcrew.service]=/etc/systemd/system/shipcrew.service
    [shipcrew-clock@.service]=/etc/systemd/system/shipcrew-clock@.service
    [shipcrew-web.socket]=/etc/systemd/system/shipcrew-web.socket
    [shipcrew-web@.service]=/etc/systemd/system/shipcrew-web@.service
    [shipcrew-hotspot.service]=/etc/systemd/system/shipcrew-hotspot.service
    [shipcrew-hotspot]=/usr/local/libexec/shipcrew-hotspot
    [polkit.rules]=/etc/polkit-1/rules.d/50-shipcrew.rules
    [usb-stick.rules]=/etc/udev/rules.d/90-shipcrew.rules
    [journald.conf]=/etc/systemd/journald.conf.d/shipcrew.conf
    [shipcrew]=/usr/local/bin/shipcrew
)

refuse() {
    echo "install.sh: $1" >&2
    exit 2
}

booted() { [[ -d /run/systemd/system ]]; }

# Beside the release in use, so that a failed upgrade leaves a working table.
build_release() {
    mkdir -p "$home"
    release=$(mktemp -d "$home/release-XXXXXX")
    trap 'rm -rf "$release"; echo "install.sh: it failed; any earlier release is still in use" >&2' EXIT
    chmod 755 "$release"
    /usr/bin/python3 -m venv --system-site-packages "$release"
    # A newer NumPy than the system's breaks picamera2.
    local numpy
    numpy=$(/usr/bin/python3 -I -c 'import numpy; print(numpy.__version__)')
    "$release/bin/pip" install --quiet --no-cache-dir --only-binary :all: "$here/.." "numpy==$numpy"
    "$release/bin/python" -I -c 'import kiosk.app.start, vision.reader; vision.reader.Reader()'
    sync
    trap - EXIT
}

install_kiosk() {
    [[ $(getconf LONG_BIT) == 64 ]] || refuse "this needs the 64-bit Raspberry Pi OS"
    apt-get update --quiet=2
    DEBIAN_FRONTEND=noninteractive apt-get install --quiet=2 --no-install-recommends "${packages[@]}"
    build_release

    id shipcrew &>/dev/null || useradd --system --home-dir "$data" --shell /usr/sbin/nologin shipcrew
    for group in "${groups[@]}"; do
        groupadd --system --force "$group"
        usermod --append --groups "$group" shipcrew
    done
    install -d -o shipcrew -g shipcrew "$data"
    chown -R shipcrew: "$data"
    for name in "${!files[@]}"; do
        install -D -m "$([[ $name == *.* ]] && echo 644 || echo 755)" "$here/$name" "${files[$name]}"
    done
    local boot_line=/boot/firmware/cmdline.txt
    if [[ -f $boot_line ]] && ! grep -q consoleblank= "$boot_line"; then
        sed -i '1s/[[:space:]]*$/ consoleblank=0/' "$boot_line"
    fi

    ln -sfn "$release" "$home/next"
    mv -T "$home/next" "$home/current"
    systemctl enable --quiet shipcrew
    # With no clock battery, the time service is what remembers the time.
    if [[ $(systemctl is-enabled systemd-timesyncd 2>&1) == disabled ]]; then
        touch --no-create /var/lib/systemd/timesync/clock
        systemctl enable --quiet systemd-timesyncd
    fi
    if booted; then
        systemctl daemon-reload
        systemctl restart systemd-journald
        journalctl --flush
        # Last and unawaited: it takes over the console that this may be running on.
        restart=(systemctl restart --no-block shipcrew)
        systemctl stop shipcrew
    fi
    find "$home" -maxdepth 1 -name 'release-*' ! -path "$release" -exec rm -rf {} +
    sync
    echo "Installed. The table starts at every boot, and its data is in $data."
    "${restart[@]:-true}"
}

uninstall_kiosk() {
    if [[ -f ${files[shipcrew.service]} ]]; then
        systemctl disable --quiet shipcrew
        if booted; then systemctl stop 'shipcrew*'; fi
    fi
    rm -rf "$home" "${files[@]}" /var/lib/shipcrew-hotspot
    if booted; then
        systemctl daemon-reload
        systemctl start --no-block getty@tty1
    fi
    echo "Removed. Games and settings are still in $data, owned by the user shipcrew."
}

case "$*" in
"") action=install_kiosk ;;
--uninstall) action=uninstall_kiosk ;;
*) refuse "the only option is --uninstall" ;;
esac
[[ $EUID == 0 ]] || refuse "run it with sudo"
"$action"
