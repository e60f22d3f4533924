#!/bin/bash
# A builder's life with the installer. hardware/test-install.sh runs this inside a chroot.
set -euo pipefail
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
[ -e /ready ] || { echo "This is for a throwaway system: run make test-install." >&2 && exit 1; }

DATA=/var/lib/coinbowl
HOTSPOT=/etc/NetworkManager/system-connections/coinbowl-hotspot.nmconnection
PYTHON=/opt/coinbowl/current/bin/python

has() { grep -F -- "$1" >/dev/null; }
as_builder() { runuser -u "$builder" -- env -C /home/builder "$@"; }
table_key() { python3 -c "import json; print(json.load(open('$DATA/keys.json'))['table'])"; }
reads_a_photo() { as_builder coinbowl read new.png --json | tee -a /dev/stderr | has '"face": "tails"'; }

useradd --create-home builder
chmod 700 /home/builder
echo 'builder ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/builder
groupadd --system gpio
builder=builder
if ! as_builder sudo true 2>/dev/null; then
    echo "sudo cannot work under emulation, so root stands in for the builder."
    builder=root
fi

echo "-- A first install"
/source/hardware/install.sh --hotspot | tee /tmp/first
key=$(table_key)
has ":8080/?key=$key" </tmp/first
has coinbowl.local </tmp/first
if grep -qs ^mount $DATA/settings.txt; then false; fi # nobody has said
has "$(sed -n 's/^psk=//p' $HOTSPOT)" </tmp/first
nmcli --offline connection modify connection.id checked <$HOTSPOT >/tmp/hotspot
has mode=ap </tmp/hotspot
has pmf=1 </tmp/hotspot
NetworkManager --print-config | has wifi.powersave=2
systemctl is-enabled coinbowl
systemctl is-enabled coinbowl-go-home.timer
systemd-analyze verify --recursive-errors=no /etc/systemd/system/coinbowl*
id -nG coinbowl | has gpio
id -nG coinbowl | has video
$PYTHON -c 'import cv2, numpy; print("OpenCV", cv2.__version__, "numpy", numpy.__version__, numpy.__file__)' |
    tee -a /dev/stderr | has /usr/lib/python3/dist-packages/numpy

echo "-- Teach and read, from a home folder that the service's user may not enter"
as_builder PYTHONPATH=/source/tests/vision $PYTHON -Bc '
from film import render_photo
for seed, (name, face) in enumerate([("heads", "heads"), ("tails", "tails"), ("new", "tails")]):
    render_photo(f"{name}.png", face, seed)'
as_builder coinbowl teach Penny --heads heads.png --tails tails.png
reads_a_photo
as_builder coinbowl card
as_builder cat coinbowl-card.html | has "$key"
[ -z "$(find $DATA ! -user coinbowl)" ]

echo "-- The unit's own command, as its user, and the doctor beside it"
start=$(sed -n 's/^ExecStart=//p' /etc/systemd/system/coinbowl.service)
# shellcheck disable=SC2086
setpriv --reuid=coinbowl --regid=coinbowl --init-groups env -C $DATA COINBOWL_DATA=$DATA PYTHONUNBUFFERED=1 \
    $start --host 127.0.0.1 &>/tmp/log &
until has "The table is at" </tmp/log; do kill -0 $! && sleep 1; done
as_builder coinbowl doctor | tee /tmp/doctor || true # a chroot has no camera
has "is running" </tmp/doctor
has "No camera was found" </tmp/doctor
python3 -c "import ssl, urllib.request as r
r.urlopen('https://127.0.0.1:8443/api/state', context=ssl._create_unverified_context())"
kill $! && wait $!
[ "$(grep -c "$key" /tmp/log)" = 0 ]

echo "-- An upgrade that fails leaves the old version"
cp /source/pyproject.toml /tmp/
echo broken >>/source/pyproject.toml
if /source/hardware/install.sh &>/tmp/broken; then false; fi
has "Any earlier version is as it was" </tmp/broken
coinbowl coins | has Penny

echo "-- An upgrade keeps the data"
sed 's/^version = .*/version = "99.0"/' /tmp/pyproject.toml >/source/pyproject.toml
sed -i /^pmf=/d $HOTSPOT # as an earlier version left it
hotspot=$(cat $HOTSPOT)
/source/hardware/install.sh --name den --bench | has "?key=$key"
has "mount = below" <$DATA/settings.txt
has "ring_minutes = 0" <$DATA/settings.txt
has pmf=1 <$HOTSPOT
as_builder coinbowl card
as_builder cat coinbowl-card.html | has den.local
coinbowl --version | has 99.0
reads_a_photo
[ "$(grep -v ^pmf= $HOTSPOT)" = "$hotspot" ]
[ "$(find /opt/coinbowl -maxdepth 1 -name 'venv-*' | wc -l)" = 1 ]
[ "$(grep -c '^host-name=' /etc/avahi/avahi-daemon.conf)" = 1 ]

echo "-- Uninstalling leaves only the data"
/source/hardware/install.sh --uninstall
[ -z "$(find /etc /opt /usr/local -name '*coinbowl*')" ]
[ "$(grep -c coinbowl /etc/passwd)" = 0 ]
[ -z "$(dpkg --verify avahi-daemon)" ]
[ "$(table_key)" = "$key" ]
/source/hardware/install.sh --uninstall
