#!/bin/bash
# The installer under a real systemd. hardware/test-boot.sh runs this at each boot of an emulated PC.
set -euo pipefail
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND"; journalctl -n 60 --no-pager' ERR
[ -e /ready ] || { echo "This is for a throwaway system: run make test-boot." >&2 && exit 1; }

has() { grep -F -- "$1" >/dev/null; }
soon() { timeout 240 bash -c "until $1; do sleep 2; done"; }
main_pid() { systemctl show --property MainPID --value coinbowl; }
power_off_as() { setpriv --reuid="$1" --no-new-privs systemctl poweroff --no-block --no-ask-password; }
active() { echo "nmcli -g NAME,STATE connection show --active | grep -qx $1:activated"; }

# The table's certificate is of its own making.
page_opens() {
    python3 -c "import json, ssl, urllib.request as r
for page in ('http://$1:8080', 'https://$1:8443'):
    json.load(r.urlopen(page + '/api/state', context=ssl._create_unverified_context()))"
}

if [ ! -e /installed ]; then
    echo "-- The installer starts the table"
    /source/hardware/install.sh --hotspot >/dev/null
    systemctl is-active coinbowl
    page_opens localhost
    soon "journalctl -u avahi-daemon | grep -q 'Host name is coinbowl.local'"
    soon "busctl call org.freedesktop.Avahi / org.freedesktop.Avahi.Server GetState | grep -qx 'i 2'"
    # Its settings now name another, so this can come only from Avahi itself.
    sed -i s/^host-name=coinbowl/host-name=other/ /etc/avahi/avahi-daemon.conf
    runuser -u coinbowl -- /opt/coinbowl/current/bin/python -c \
        'from coinbowl.runtime.network import local_name; print(local_name())' | has coinbowl.local
    sed -i s/^host-name=other/host-name=coinbowl/ /etc/avahi/avahi-daemon.conf

    echo "-- An upgrade restarts it"
    before=$(main_pid)
    /source/hardware/install.sh >/dev/null
    [ "$(main_pid)" != "$before" ]
    page_opens localhost
    touch /installed
    exec systemctl reboot
fi

echo "-- After a restart the table is up, on a hotspot that does not doze"
soon "systemctl is-active --quiet coinbowl"
soon "$(active coinbowl-hotspot)"
iw dev wlan0 info | has "ssid coinbowl"
iw dev wlan0 get power_save | has off
page_opens 10.42.0.1
coinbowl doctor | tee /tmp/doctor || true # there is no camera
has "It is running" </tmp/doctor

echo "-- The watchdog leaves a sound table alone, and restarts a stalled one"
before=$(main_pid)
sleep 45
[ "$(main_pid)" = "$before" ]
kill -STOP "$before"
soon "journalctl -u coinbowl | grep -q 'Watchdog timeout'"
soon "systemctl is-active --quiet coinbowl"
[ "$(main_pid)" != "$before" ]
[ "$(journalctl -u coinbowl | grep -c 'key=')" = 0 ]

echo "-- The idle hotspot stays while the home network is down, and is left when that is back"
systemctl is-active coinbowl-go-home.timer
nmcli connection add type wifi con-name home ssid home ifname wlan0 \
    ipv4.method manual ipv4.addresses 192.168.7.2/24 ipv6.method disabled
systemctl start coinbowl-go-home.service
soon "$(active coinbowl-hotspot)"
printf 'network={\nssid="home"\nmode=2\nfrequency=2412\nkey_mgmt=NONE\n}\n' >/tmp/home.conf
wpa_supplicant -B -i wlan1 -c /tmp/home.conf
soon "iw dev wlan1 info | grep -q 'ssid home'"
soon "systemctl start coinbowl-go-home.service; $(active home)"
page_opens 192.168.7.2

echo "-- No other user may power off"
if power_off_as nobody; then false; fi
trap '' TERM
power_off_as coinbowl
echo "-- Powered off by the table's user"
