#!/bin/bash
# Installs or upgrades coinbowl on Raspberry Pi OS. See docs/install.md.
set -euo pipefail
umask 022

HERE=$(dirname "$(readlink -f "$0")")
PROGRAMS=/opt/coinbowl
DATA=/var/lib/coinbowl
COMMAND=/usr/local/bin/coinbowl
UNIT=/etc/systemd/system/coinbowl.service
POWER_RULE=/etc/polkit-1/rules.d/50-coinbowl.rules
WIFI_AWAKE=/etc/NetworkManager/conf.d/coinbowl.conf
HOTSPOT=/etc/NetworkManager/system-connections/coinbowl-hotspot.nmconnection
GO_HOME=/etc/systemd/system/coinbowl-go-home
AVAHI=/etc/avahi/avahi-daemon.conf

PACKAGES=(python3-venv python3-numpy python3-pil avahi-daemon polkitd sudo iw gpiod psmisc)
# Only Raspberry Pi's own archive has these.
PI_PACKAGES=(python3-picamera2 python3-lgpio)

usage() {
    cat <<END
Usage: sudo $0 [OPTION]...

Install coinbowl, or upgrade it and keep its data.

  --name NAME    answer to NAME.local
  --bench        the camera lies below the dish, lit by a desk lamp
  --stand        it is in the stand, below the dish
  --arm          it is on the arm, above the dish. With none of these three, the table asks
  --hotspot      make a Wi-Fi network wherever the Pi finds none that it knows
  --no-hotspot   stop doing so
  --uninstall    remove coinbowl, and keep the campaigns and coins in $DATA
END
}

step() { printf '\n== %s\n' "$1"; }

fail() {
    echo "$1" >&2
    exit 1
}

# While an image is being prepared, files can be put in place but nothing can be started.
booted() { [ -d /run/systemd/system ]; }

check_system() {
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    [[ $release =~ ^(bookworm|trixie)$ ]] ||
        fail "This needs Raspberry Pi OS Bookworm or Trixie, and this system is ${release:-neither}."
    [[ $(dpkg --print-architecture) =~ 64$ ]] ||
        fail "This system is 32-bit: write the 64-bit Raspberry Pi OS to the card."
}

install_packages() {
    step "Installing the system's packages"
    local wanted=("${PACKAGES[@]}")
    if [ -e /etc/rpi-issue ]; then
        wanted+=("${PI_PACKAGES[@]}")
    else
        echo "This is not Raspberry Pi OS, so the Pi camera and the buttons are left out."
    fi
    if [ "$hotspot" = on ]; then
        wanted+=(network-manager dnsmasq-base)
    fi
    apt-get update -qq &&
        DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends "${wanted[@]}" &&
        return
    fail "The packages could not be installed: check that the Pi is on the internet, and run this again."
}

# Each version gets a venv of its own, so an upgrade that fails leaves the old one running.
build_venv() {
    step "Installing coinbowl"
    mkdir -p $PROGRAMS
    venv=$(mktemp -d $PROGRAMS/venv-XXXXXX)
    trap 'rm -rf "$venv"' EXIT
    chmod 755 "$venv"
    # libcamera and lgpio exist only for the system's Python, and picamera2 crashes on any numpy but its own.
    /usr/bin/python3 -m venv --system-site-packages "$venv"
    local numpy
    numpy=$(/usr/bin/python3 -I -c 'import numpy; print(numpy.__version__)')
    # Plain gpiozero 2.0.1 opens the wrong chip on a Pi 5, whatever it is told.
    "$venv/bin/pip" install --quiet --no-cache-dir --only-binary :all: --no-warn-conflicts \
        "numpy==$numpy" 'gpiozero>=2.0.1.post3' "$HERE/.." &&
        "$venv/bin/coinbowl" serve --help >/dev/null &&
        return
    fail "Coinbowl could not be installed, for the reason above. Any earlier version is as it was."
}

switch_venv() {
    if booted && [ -e $UNIT ]; then
        systemctl stop coinbowl
    fi
    trap - EXIT
    ln -sfn "$venv" $PROGRAMS/current
    find $PROGRAMS -maxdepth 1 -name 'venv-*' ! -path "$venv" -exec rm -rf {} +
}

add_service() {
    step "Setting up the service"
    id coinbowl &>/dev/null ||
        useradd --system --user-group --home-dir $DATA --shell /usr/sbin/nologin coinbowl
    for group in video render gpio; do
        if getent group $group >/dev/null; then
            usermod --append --groups $group coinbowl
        fi
    done
    install -d -m 750 $DATA
    chown -R coinbowl: $DATA
    install -D -m 755 "$HERE/system/coinbowl.sh" $COMMAND
    install -D -m 644 "$HERE/system/coinbowl.service" $UNIT
    install -D -m 644 "$HERE/system/power-off.rules" $POWER_RULE
    install -D -m 644 "$HERE/system/wifi-awake.conf" $WIFI_AWAKE
    systemctl enable --quiet coinbowl avahi-daemon
}

set_build() {
    runuser -u coinbowl -- $PROGRAMS/current/bin/python -I -c '
import pathlib, sys
from coinbowl.storage import settings
settings.save(pathlib.Path(sys.argv[1]), **dict(pair.split("=") for pair in sys.argv[2:]))' \
        $DATA/settings.txt "${build[@]}" ||
        fail "The settings could not be changed, for the reason above."
}

# Avahi is told, and the hostname is left alone, because on Trixie cloud-init puts it back at each boot.
forget_name() { sed -i '/^# Named by coinbowl$/,+1d' $AVAHI; }

wanted_name() { sed -n 's/^host-name=//p' $AVAHI | grep . || cat /etc/hostname; }

# Avahi takes another name if something on the network has the one that it wants.
tell_name() {
    local wanted taken
    wanted=$(wanted_name).local
    taken=$wanted
    if booted; then
        taken=$($PROGRAMS/current/bin/python -I -c 'from coinbowl.runtime.network import local_name; print(local_name())')
    fi
    if [ "$taken" = "$wanted" ]; then
        echo "In those links, $taken can stand for the Pi's number, and outlasts it."
    else
        echo "Something else is called $wanted, so for now this Pi is $taken. Give it a name of its own with --name."
    fi
}

set_name() {
    if [ -z "$name" ] && [ "$(wanted_name)" = raspberrypi ]; then
        name=coinbowl
    fi
    if [ -n "$name" ]; then
        forget_name
        sed -i "/^\[server\]/a # Named by coinbowl\nhost-name=$name" $AVAHI
    fi
}

# The card reads the network's name and password from hotspot.txt.
add_hotspot() {
    local network password
    network=$(wanted_name | cut -c -32)
    password=$(sed -n 's/^psk=//p' $HOTSPOT 2>/dev/null ||
        head -c 600 /dev/urandom | LC_ALL=C tr -dc a-hjkmnp-z2-9 | cut -c -10)
    sed "s/@NAME@/$network/; s/@PASSWORD@/$password/" "$HERE/system/hotspot.nmconnection" |
        install -D -m 600 /dev/stdin $HOTSPOT
    printf '%s\n' "$network" "$password" | install -m 600 -o coinbowl -g coinbowl /dev/stdin $DATA/hotspot.txt
}

# Also for a hotspot that an earlier version made.
tend_hotspot() {
    grep -q '^pmf=' $HOTSPOT || sed -i '/^\[wifi-security\]/a pmf=1' $HOTSPOT
    install -m 755 "$HERE/system/go-home.sh" $PROGRAMS/go-home
    install -m 644 "$HERE"/system/coinbowl-go-home.{service,timer} "$(dirname $GO_HOME)"
    systemctl enable --quiet coinbowl-go-home.timer
}

remove_hotspot() {
    if [ -e $GO_HOME.timer ]; then
        systemctl disable --quiet coinbowl-go-home.timer
        if booted; then systemctl stop coinbowl-go-home.timer; fi
    fi
    rm -f $HOTSPOT $DATA/hotspot.txt $GO_HOME.{service,timer} $PROGRAMS/go-home
}

reload_system() {
    systemctl daemon-reload
    systemctl try-restart avahi-daemon
    if systemctl is-active --quiet NetworkManager; then
        nmcli general reload conf
        nmcli connection reload
    fi
}

start() {
    reload_system
    # NetworkManager's setting counts only from the next connection.
    if [ -e /sys/class/net/wlan0 ]; then
        iw dev wlan0 set power_save off || echo "Wi-Fi power saving stays on until the Pi restarts."
    fi
    if [ -e $HOTSPOT ]; then systemctl start coinbowl-go-home.timer; fi
    systemctl start avahi-daemon coinbowl || fail "The table did not start: run coinbowl doctor to learn why."
}

install_all() {
    check_system
    install_packages
    build_venv
    switch_venv
    add_service
    if [ ${#build[@]} != 0 ]; then set_build; fi
    set_name
    case $hotspot in
        on) add_hotspot ;;
        off) remove_hotspot ;;
    esac
    if [ -e $HOTSPOT ]; then tend_hotspot; fi
    if booted; then
        start
        step "The table is running, and starts whenever the Pi does"
    else
        step "The table will start when this system boots"
    fi
    COINBOWL_DATA='' $COMMAND keys
    tell_name
    if [ -e $HOTSPOT ]; then
        echo "Away from home, the Pi makes a Wi-Fi network: $(sed 'N; s/\n/, password /' $DATA/hotspot.txt)"
    fi
    echo "Next: coinbowl doctor --walk checks the wiring, and coinbowl card makes a card to print."
}

uninstall() {
    if [ -e $UNIT ]; then
        systemctl disable --quiet coinbowl
        if booted; then systemctl stop coinbowl; fi
    fi
    rm -rf $PROGRAMS $COMMAND $UNIT $POWER_RULE $WIFI_AWAKE
    remove_hotspot
    if [ -e $AVAHI ]; then forget_name; fi
    if id coinbowl &>/dev/null; then
        # The next system user would be given the same number, and with it the keys.
        if [ -d $DATA ]; then chown -R root: $DATA; fi
        userdel coinbowl
    fi
    if booted; then reload_system; fi
    echo "Coinbowl is removed. Any campaigns and coins are still in $DATA."
}

name='' build=() hotspot='' action=install_all
while [ $# -gt 0 ]; do
    case $1 in
        --name)
            name=${2:-}
            [[ $name =~ ^[a-z]([a-z0-9-]{0,30}[a-z0-9])?$ ]] ||
                fail "--name takes up to 32 small letters, digits and hyphens, such as coinbowl-2."
            shift
            ;;
        --bench) build=(mount=below ring_minutes=0) ;; # a desk lamp does not sleep, so nor may the camera
        --stand) build=(mount=below) ;;
        --arm) build=(mount=above) ;;
        --hotspot) hotspot=on ;;
        --no-hotspot) hotspot=off ;;
        --uninstall) action=uninstall ;;
        -h | --help) usage && exit ;;
        *) fail "There is no option $1: see $0 --help." ;;
    esac
    shift
done
[ "$(id -u)" = 0 ] || fail "This changes the system, so run it as: sudo $0"
$action
