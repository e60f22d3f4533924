"""This machine's addresses on the local network, and its name there."""

import re
import socket
import subprocess
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr

AVAHI_SETTINGS = Path("/etc/avahi/avahi-daemon.conf")
ASK_AVAHI = (
    *("busctl", "--auto-start=no", "--timeout=2", "call"),
    *("org.freedesktop.Avahi", "/", "org.freedesktop.Avahi.Server", "GetHostNameFqdn"),
)
# What adapters are called that lead to a VPN, a container or a virtual machine, and not to the room.
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|zt|ppp|ipsec|docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]br)"
    r"|virtual|vmware|vpn|tunnel|wireguard|wintun|tailscale|zerotier|anyconnect|warp|nordlynx",
    re.IGNORECASE,
)


def addresses() -> list[str]:
    """Those by which a phone may reach this machine, likeliest first. With no network, its name."""
    routed = _routed_address()
    ranks = {
        ip.ip: (IPv4Address(ip.ip).is_link_local, bool(_VIRTUAL.search(adapter.nice_name)), ip.ip != routed)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not IPv4Address(ip.ip).is_loopback  # IPv6 comes as a tuple
    }
    return sorted(ranks, key=ranks.__getitem__) or [local_name()]


def _routed_address() -> str | None:
    """The one on the default route. Windows often routes multicast to WSL, so that is no guide."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # sends nothing, and the address is kept for examples
        except OSError:
            return None
        return str(probe.getsockname()[0])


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
