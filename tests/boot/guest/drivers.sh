#!/usr/bin/env bash
# Runs in the new root. It installs Debian's kernel, and builds what that lacks: a GPIO chip whose
# pins can be pulled, a camera that can be fed, and lgpio. The compilers are removed again.
set -euo pipefail
here=$(dirname "$0")

apt-get update --quiet=2
apt-get install --quiet=2 systemd systemd-sysv systemd-timesyncd dbus udev kmod sudo kbd \
    busybox-static cpio python3
tools=(
    linux-headers-amd64 make gcc libc6-dev xz-utils swig
    python3-dev python3-pip python3-setuptools python3-wheel
)
apt-get install --quiet=2 "${tools[@]}"

work=$(mktemp -d) && cd "$work"
kernel=$(basename /lib/modules/*)
series=$(cut -d. -f1,2 <<<"$kernel")
# Unpacked and not installed, which would spend minutes on an initramfs that is not wanted.
apt-get download --quiet=2 "linux-image-$kernel" "linux-source-$series" v4l2loopback-dkms
for package in *.deb; do dpkg-deb --extract "$package" unpacked; done
cp unpacked/boot/vmlinuz-* /boot/vmlinuz
cp -a "$(find unpacked -type d -path "*/modules/$kernel")/." "/lib/modules/$kernel"

mkdir sim
tar -xf unpacked/usr/src/linux-source-*.tar.xz -C sim --wildcards --transform 's,.*/,,' \
    '*/drivers/gpio/gpio-sim.c' '*/drivers/gpio/gpiolib.h' '*/kernel/irq/irq_sim.c'
# irq_sim is written to be built into the kernel, where it may call more than a module can.
sed -i 's/irq_to_desc(\([a-z]*\))/irq_data_to_desc(irq_get_irq_data(\1))/' sim/irq_sim.c
printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n' >>sim/irq_sim.c
cp "$here/device_tree.c" sim
echo 'obj-m := irq_sim.o gpio-sim.o device_tree.o' >sim/Kbuild
for folder in "$work/sim" "$work"/unpacked/usr/src/v4l2loopback-*; do
    make --silent -C "/lib/modules/$kernel/build" M="$folder" modules
    install -D -t "/lib/modules/$kernel/extra" "$folder"/*.ko
done
depmod "$kernel"

# From source, as there is no wheel for Python 3.13. PYPI=1 builds the C library in.
PYPI=1 CFLAGS=-w pip install --quiet --no-cache-dir --no-binary lgpio --no-build-isolation \
    --target /usr/lib/python3/dist-packages lgpio==0.2.2.0

cd / && rm -rf "$work"
apt-get purge --quiet=2 --autoremove "${tools[@]}"
