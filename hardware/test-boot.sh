#!/bin/bash
# Tries what a chroot cannot, in an emulated PC that has no network and simulated Wi-Fi radios. Needs root.
set -euo pipefail
# shellcheck source=tests/hardware/chroot.sh
. "$(dirname "$0")/../tests/hardware/chroot.sh" trixie amd64
trap 'rm -rf "$root" "$root.img" "$root.log"' EXIT

# Everything that the installer will fetch is fetched now.
read -ra packages < <(sed -n 's/^PACKAGES=(\(.*\))/\1/p' "$repo/hardware/install.sh")
inside "$root" apt-get update -qq
inside "$root" apt-get install -y -qq --no-install-recommends "${packages[@]}" \
    linux-image-amd64 systemd-sysv wpasupplicant wireless-regdb dnsmasq-base python3-pip
inside "$root" pip download --quiet --dest /wheels /source hatchling

cat >"$root/etc/systemd/system/trial.service" <<END
[Unit]
After=NetworkManager.service
FailureAction=poweroff
[Service]
ExecStart=/bin/bash /source/tests/hardware/booted.sh
Environment=PIP_NO_INDEX=1 PIP_FIND_LINKS=/wheels LANG=C.UTF-8
StandardOutput=file:/dev/ttyS0
[Install]
WantedBy=multi-user.target
END
inside "$root" systemctl enable trial
echo mac80211_hwsim >"$root/etc/modules-load.d/radio.conf"
echo "options mac80211_hwsim radios=2" >"$root/etc/modprobe.d/radio.conf"
# The second radio plays the home router.
printf '[keyfile]\nunmanaged-devices=interface-name:wlan1\n' >"$root/etc/NetworkManager/conf.d/router.conf"
echo "127.0.0.1 localhost raspberrypi" >"$root/etc/hosts"
mke2fs -q -t ext4 -d "$root" "$root.img" 4G

timeout 2400 qemu-system-x86_64 -accel tcg -cpu max -m 1024 -nic none -display none -serial stdio \
    -kernel "$root/vmlinuz" -initrd "$root/initrd.img" -append "root=/dev/vda rw" \
    -drive "file=$root.img,format=raw,if=virtio" </dev/null | tee "$root.log"
grep -q "^-- Powered off by the table's user" "$root.log"
echo "The booted system passed."
