"""What this machine is called on the local network."""

import re
import socket
import subprocess
from pathlib import Path

AVAHI_SETTINGS = Path("/etc/avahi/avahi-daemon.conf")
ASK_AVAHI = (
    *("busctl", "--auto-start=no", "--timeout=2", "call"),
    *("org.freedesktop.Avahi", "/", "org.freedesktop.Avahi.Server", "GetHostNameFqdn"),
)


def local_name() -> str:
    """The name really in use, such as `coinbowl-2.local`: Avahi adds a number when its name is taken.

    Where no Avahi answers, it is the name that the machine would ask for.
    """
    try:
        answer = subprocess.run(ASK_AVAHI, capture_output=True, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return wanted_name()
    return answer.strip().removeprefix("s ").strip('"')


def wanted_name() -> str:
    """The name that Avahi asks for: the one in its settings, or else the host's."""
    try:
        chosen = re.search(r"^host-name=(\S+)", AVAHI_SETTINGS.read_text(errors="replace"), re.MULTILINE)
    except OSError:
        chosen = None
    return f"{chosen[1] if chosen else socket.gethostname().partition('.')[0]}.local"
