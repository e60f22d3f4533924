"""The script that leaves an idle hotspot, over stand-ins for `nmcli` and `iw`."""

import subprocess
from pathlib import Path

import pytest

SYSTEM = Path(__file__).parents[2] / "hardware/system"
NMCLI = r"""
case "$*" in
    *"GENERAL.DEVICES connection show coinbowl-hotspot") echo "$RADIO" ;;
    *"UUID,TYPE,AUTOCONNECT connection show")
        printf 'spot:802-11-wireless:yes\nwire:802-3-ethernet:yes\n'"$KNOWN" ;;
    *".mode connection show spot") echo ap ;;
    *".mode connection show "*) echo infrastructure ;;
    *".ssid connection show "*) echo "The ${*: -1}: 5G" ;;
    *".hidden connection show "*) echo "$HIDDEN" ;;
    *"wifi list ifname wlan0 --rescan yes") [ "$IN_RANGE" != broken ] && printf "$IN_RANGE" ;;
    *"connection up $REFUSING "*) echo "refused $REFUSING" && exit 4 ;;
    *"connection up "* | *"connection down "*)
        [[ $* =~ connection\ ([a-z]+\ [a-z-]+) ]] && echo "${BASH_REMATCH[1]}" ;;
    *) exit 2 ;;
esac
"""
USUAL = {
    "RADIO": "wlan0",
    "STATIONS": "",
    "KNOWN": r"club:802-11-wireless:yes\nhome:802-11-wireless:yes\n",
    "IN_RANGE": r"Next door\nThe home: 5G\n",
    "HIDDEN": "no",
    "REFUSING": "nothing",
}
DOWN, BACK = "down coinbowl-hotspot", "up coinbowl-hotspot"


@pytest.mark.parametrize(
    ("facts", "steps"),
    [
        ({}, [DOWN, "up home"]),
        ({"STATIONS": "Station 02:00:00:00:01:00 (on wlan0)"}, []),
        ({"RADIO": ""}, []),
        ({"KNOWN": ""}, []),
        ({"KNOWN": r"home:802-11-wireless:no\n"}, []),
        ({"IN_RANGE": r"The home: 5G guests\n"}, [DOWN, BACK]),
        ({"IN_RANGE": "broken"}, [DOWN, BACK]),
        ({"REFUSING": "home"}, [DOWN, "refused home", BACK]),
        ({"IN_RANGE": "", "HIDDEN": "yes", "REFUSING": "club"}, [DOWN, "refused club", "up home"]),
    ],
)
def test_it_goes_home_only_when_nobody_is_joined_and_never_leaves_the_pi_with_no_network(
    tmp_path, facts, steps
):
    for name, script in {"nmcli": NMCLI, "iw": 'echo "$STATIONS"'}.items():
        (tmp_path / name).write_text(f"#!/bin/bash\n{script}")
        (tmp_path / name).chmod(0o755)
    environment = USUAL | facts | {"PATH": f"{tmp_path}:/usr/bin:/bin"}
    done = subprocess.run(
        [SYSTEM / "go-home.sh"], env=environment, capture_output=True, text=True, check=False
    )
    assert (done.stdout.splitlines(), done.stderr) == (steps, "")


def test_the_hotspot_does_not_offer_protected_management_frames():
    security = (SYSTEM / "hotspot.nmconnection").read_text().split("[wifi-security]")[1].split("[")[0]
    assert "pmf=1" in security.splitlines()
