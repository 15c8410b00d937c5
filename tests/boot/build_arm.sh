#!/usr/bin/env bash
# Unpacks Debian's arm64 Python and NumPy into FOLDER/root, and puts the project with its aarch64
# wheels in FOLDER/wheels. Nothing for ARM is run, so it needs neither root nor a binfmt handler.
set -euo pipefail
# shellcheck source=tests/boot/debian.sh
source "$(dirname "$0")/debian.sh"
[[ $# == 3 ]] || refuse "it takes a FOLDER, a SUITE such as bookworm, and a PYTHON that has pip"
folder=$(realpath "$1") keys=/usr/share/keyrings/debian-archive-keyring.gpg
need apt-get:apt dpkg-deb:dpkg
[[ -f $keys ]] || refuse "Debian's keys are missing; run: apt install debian-archive-keyring"
[[ $(mirror) ]] || refuse "apt knows no Debian archive; name one in MIRROR"

mkdir -p "$folder"/apt/{lists,archives}/partial && touch "$folder/apt/status"
echo "deb [signed-by=$keys] $(mirror) $2 main" >"$folder/apt/sources.list"
apt=(apt-get --quiet=2 --no-install-recommends)
for option in APT::Architecture{,s}=arm64 APT::Sandbox::User="$(id -un)" \
    Dir::{State,Cache}="$folder/apt" Dir::State::status="$folder/apt/status" \
    Dir::Etc::SourceList="$folder/apt/sources.list" Dir::Etc::SourceParts=-; do
    apt+=(--option "$option")
done
"${apt[@]}" update
"${apt[@]}" install --download-only python3 python3-numpy libstdc++6
mkdir -p "$folder/root/usr/lib" && ln -s usr/lib "$folder/root/lib"
for package in "$folder"/apt/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$folder/root"
done

# QEMU would show the host's own /proc/cpuinfo, which crashes ONNX Runtime. These are Cortex-A72s.
mkdir -p "$folder/root/proc"
for core in $(seq 0 $(($(nproc --all) - 1))); do
    printf '%s\n' "processor : $core" "CPU implementer : 0x41" "CPU architecture: 8" \
        "CPU variant : 0x0" "CPU part : 0xd08" "CPU revision : 3" ""
done >"$folder/root/proc/cpuinfo"

# The first three numbers of its version, without Debian's epoch and revision.
version_of() {
    dpkg-deb --field "$folder/apt/archives/$1"_*.deb Version | sed -E 's/^.*://; s/[-+].*//'
}
platforms=(--platform manylinux2014_aarch64)
for glibc in $(seq 17 36); do platforms+=(--platform "manylinux_2_${glibc}_aarch64"); done
"$3" -m pip install --quiet --no-warn-conflicts --no-compile --target "$folder/wheels" --only-binary :all: \
    "${platforms[@]}" --python-version "$(version_of python3)" \
    "$project" "numpy==$(version_of python3-numpy)"
rm -r "$folder"/wheels/numpy* # as on a Pi, the system's is used
