#!/bin/bash
# The installer under a real systemd. hardware/test-boot.sh runs this at each boot of an emulated PC.
set -euo pipefail
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND"; journalctl -n 60 --no-pager' ERR
[ -e /ready ] || { echo "This is for a throwaway system: run make test-boot." >&2 && exit 1; }

has() { grep -F -- "$1" >/dev/null; }
soon() { timeout 240 bash -c "until $1; do sleep 2; done"; }
main_pid() { systemctl show --property MainPID --value coinbowl; }
power_off_as() { setpriv --reuid="$1" --no-new-privs systemctl poweroff --no-block --no-ask-password; }
page_opens() { python3 -c "import urllib.request as r; r.urlopen('http://$1:8080/api/state')"; }

if [ ! -e /installed ]; then
    echo "-- The installer starts the table"
    /source/hardware/install.sh --hotspot >/dev/null
    systemctl is-active coinbowl
    page_opens localhost
    soon "journalctl -u avahi-daemon | grep -q 'Host name is coinbowl.local'"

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
soon "nmcli -g NAME,STATE connection show --active | grep -q coinbowl-hotspot:activated"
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

echo "-- No other user may power off"
if power_off_as nobody; then false; fi
trap '' TERM
power_off_as coinbowl
echo "-- Powered off by the table's user"
