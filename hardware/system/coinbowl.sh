#!/bin/sh
# The installed `coinbowl` command. It works on the service's data folder, as the service's user.
program=/opt/coinbowl/current/bin/coinbowl

if [ -n "${COINBOWL_DATA:-}" ]; then
    exec "$program" "$@"
fi
if [ "$(id -u)" != 0 ]; then
    exec sudo -- "$0" "$@"
fi
# What it saves must belong to the service, yet it reads photos and writes cards in the caller's own folders.
# Without the secure bit, access(2) would deny what open(2) allows.
export COINBOWL_DATA=/var/lib/coinbowl
exec setpriv --reuid=coinbowl --regid=coinbowl --init-groups --securebits=+no_setuid_fixup \
    --inh-caps=+dac_override --ambient-caps=+dac_override "$program" "$@"
