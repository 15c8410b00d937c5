#!/usr/bin/env bash
# Runs in the root after the installer. It makes the PC pass for a Pi 5, and adds the test's agent.
set -euo pipefail
here=$(dirname "$0")
kernel=$(basename /lib/modules/*)

mkdir -p /etc/device-tree/system /etc/systemd/system/shipcrew.service.d
printf 'Raspberry Pi 5 Model B Rev 1.0\0' >/etc/device-tree/model
printf '\x00\xd0\x41\x70' >/etc/device-tree/system/linux,revision
echo 'SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"' >/etc/udev/rules.d/60-gpio.rules
echo '/dev/vda / ext4 defaults 0 0' >/etc/fstab
mkdir -p /usr/lib/systemd/journald.conf.d
printf '[Journal]\nStorage=volatile\n' >/usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf
# Debian's kernel takes FAT's names for UTF-8, and a Pi's for ASCII. Later options outrank these.
printf '#!/bin/sh\nexec mount -i -t vfat -o utf8=0,iocharset=ascii "$@"\n' >/sbin/mount.vfat
chmod +x /sbin/mount.vfat
apt-get install --quiet=2 iw iproute2
id maker &>/dev/null || useradd --create-home --password '' maker
chmod 700 /home/maker

cat >/etc/systemd/system/boot-test.service <<END
[Unit]
Before=shipcrew.service
[Service]
Type=notify
NotifyAccess=all
ExecStart=/usr/bin/python3 $here/agent.py
Nice=-15
[Install]
WantedBy=multi-user.target
END
systemctl enable --quiet boot-test

# The installed unit and its time-outs stand. Only the way that its output is seen changes.
start=$(sed -n 's/^ExecStart=//p' /etc/systemd/system/shipcrew.service)
cat >/etc/systemd/system/shipcrew.service.d/boot-test.conf <<END
[Service]
ExecStart=
ExecStart=/opt/shipcrew/current/bin/python $here/screen_reader.py $start --json
RuntimeDirectory=screen
StandardOutput=append:/run/announcements
END

initramfs=$(mktemp -d) && cd "$initramfs"
mkdir dev root && cp /bin/busybox .
{
    echo '#!/busybox sh'
    for module in $(modprobe --set-version "$kernel" --show-depends --all \
        virtio_pci virtio_blk crc32c_generic ext4 | awk '/^insmod/ && !seen[$2]++ { print $2 }'); do
        name=$(basename "$module" .xz)
        if [[ $module == *.xz ]]; then busybox xzcat "$module"; else cat "$module"; fi >"$name"
        echo "/busybox insmod /$name"
    done
    echo '/busybox mount -t devtmpfs none /dev && /busybox mount -t ext4 /dev/vda /root'
    echo 'exec /busybox switch_root /root /sbin/init'
} >init
chmod +x init
find . | cpio --quiet --create --format newc >/boot/initramfs
rm -rf "$initramfs"
