#!/usr/bin/env bash
# A phone with the kernel's simulated Wi-Fi, and a computer on the pub's network. Each is a network
# namespace inside the virtual machine.
set -euo pipefail
phone() { ip netns exec phone "$@"; }

arrive() {
    modprobe mac80211_hwsim radios=2
    udevadm settle
    ip netns add phone
    iw phy phy1 set netns name phone
    ip netns add office
    ip link add uplink type veth peer name wire netns office
    ip address add 192.0.2.1/24 dev uplink
    ip link set uplink up
    ip -netns office address add 192.0.2.2/24 dev wire
    ip -netns office link set wire up
    ip -netns office route add default via 192.0.2.1
    systemd-run --quiet busybox httpd -f -p 22 -h /etc
    systemd-run --quiet ip netns exec office busybox httpd -f -p 80 -h /etc
}

others() {
    if phone timeout 8 busybox wget -qO /dev/null http://10.42.0.1:22/passwd; then echo ssh; fi
    if phone timeout 8 busybox wget -qO /dev/null http://192.0.2.2/passwd; then echo uplink; fi
}

# join NAME PASSWORD URL: prints what it reaches, and then what it would without the firewall.
join() {
    local lease
    wpa_passphrase "$1" "$2" >/run/phone.conf
    systemd-run --quiet ip netns exec phone wpa_supplicant -i wlan1 -c /run/phone.conf
    lease=$(phone busybox udhcpc -i wlan1 -s /bin/true -t 30 -T 2 -nq 2>&1 | grep -oP 'lease of \K\S+')
    phone ip address add "$lease/24" dev wlan1
    phone ip route add default via 10.42.0.1
    if phone busybox wget -qO - "$3" | grep -q '<main'; then echo page; fi
    others
    echo unfenced:
    nft delete table inet shipcrew
    others
}

"$@"
