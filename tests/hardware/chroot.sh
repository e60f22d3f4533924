# shellcheck shell=bash
# Sourced with RELEASE and ARCHITECTURE: makes a throwaway Debian at $root, with this checkout in /source.

release=$1 architecture=$2
repo=$(dirname "$(readlink -f "$0")")/..
base=${CHROOTS:-/var/tmp/coinbowl-chroots}/$release-$architecture
root=$base.$$

# Its mounts are private, and vanish when the command ends.
inside() {
    # shellcheck disable=SC2016
    unshare --mount --pid --fork sh -ec '
        root=$1 architecture=$2; shift 2
        if [ "$architecture" != "$(dpkg --print-architecture)" ]; then
            mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
            [ -e /proc/sys/fs/binfmt_misc/qemu-aarch64 ] ||
                cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
        fi
        mount --bind "$root" "$root"
        mount -t proc proc "$root/proc"
        exec env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 \
            PIP_CERT=/etc/host-certificates.crt chroot "$root" "$@"' sh "$1" "$architecture" "${@:2}"
}

# What Raspberry Pi OS Lite starts with, as far as the installer cares. It is kept for the next run.
if [ ! -e "$base/ready" ]; then
    rm -rf "$base"
    debootstrap --arch="$architecture" --foreign --variant=minbase "$release" "$base"
    inside "$base" /debootstrap/debootstrap --second-stage
    inside "$base" apt-get install -y --no-install-recommends systemd python3 sudo network-manager
    touch "$base/ready"
fi

rm -rf "$root"
cp -a "$base" "$root"
trap 'rm -rf "$root"' EXIT
echo raspberrypi >"$root/etc/hostname"
echo "127.0.0.1 localhost $(hostname)" >"$root/etc/hosts"
cp /etc/ssl/certs/ca-certificates.crt "$root/etc/host-certificates.crt"
mkdir "$root/source"
git -C "$repo" ls-files -z --cached --others --exclude-standard |
    tar -c -C "$repo" --null --ignore-failed-read --files-from - | tar -x -C "$root/source"
