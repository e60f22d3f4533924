#!/bin/bash
# Tries the installer in a chroot: test-install.sh RELEASE ARCHITECTURE. Needs root.
set -euo pipefail
# shellcheck source=tests/hardware/chroot.sh
. "$(dirname "$0")/../tests/hardware/chroot.sh" "$1" "$2"

inside "$root" bash /source/tests/hardware/installed.sh
echo "The installer passed on $release, $architecture."
