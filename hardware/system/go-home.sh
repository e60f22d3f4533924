#!/bin/bash
# Leaves the hotspot for a known network, if one is in range and nobody is joined. NetworkManager never does so itself.
set -euo pipefail

HOTSPOT=coinbowl-hotspot

field() { nmcli --escape no --get-values "$1" connection show "$2"; }

radio=$(field GENERAL.DEVICES $HOTSPOT)
[ -n "$radio" ] || exit 0
stations=$(iw dev "$radio" station dump)
[ -z "$stations" ] || exit 0

known=()
while IFS=: read -r uuid type automatic; do
    if [ "$type:$automatic" = 802-11-wireless:yes ] && [ "$(field 802-11-wireless.mode "$uuid")" != ap ]; then
        known+=("$uuid")
    fi
done < <(nmcli --get-values UUID,TYPE,AUTOCONNECT connection show)
[ ${#known[@]} -gt 0 ] || exit 0

# A radio cannot be relied on to scan while it is a hotspot. Whatever goes wrong from here, the hotspot comes back.
trap 'nmcli connection up $HOTSPOT' EXIT
nmcli connection down $HOTSPOT
in_range=$(nmcli --escape no --get-values SSID device wifi list ifname "$radio" --rescan yes)
for uuid in "${known[@]}"; do
    if grep -qxF -- "$(field 802-11-wireless.ssid "$uuid")" <<<"$in_range" ||
        [ "$(field 802-11-wireless.hidden "$uuid")" = yes ]; then
        if nmcli --wait 45 connection up "$uuid" ifname "$radio"; then
            trap - EXIT
            exit 0
        fi
    fi
done
