"""Checks of what stands between a phone and the page."""

from collections.abc import Iterator

from coinbowl.doctor.cures import REINSTALL
from coinbowl.doctor.findings import Finding
from coinbowl.doctor.machine import Machine
from coinbowl.storage.settings import Settings


def network(machine: Machine, settings: Settings) -> Iterator[Finding]:
    yield _reach(machine, settings)
    if machine.is_pi:
        yield from _wifi(machine)
        if not machine.is_running("avahi-daemon"):
            text = f"Nothing answers to the name {machine.wanted_name()}."
            yield Finding("network", "fault", text, "Run `sudo systemctl enable --now avahi-daemon`.")
    if clash := name_clash(machine):
        yield clash


def name_clash(machine: Machine) -> Finding | None:
    name, wanted = machine.local_name(), machine.wanted_name()
    if name.lower() == wanted.lower():
        return None
    text = f"Something else on the network is called {wanted}, so for now this machine is {name}."
    cure = "Give it a name of its own, as in `sudo hardware/install.sh --name den`, and make a new card."
    return Finding("network", "note", text, cure)


def _reach(machine: Machine, settings: Settings) -> Finding:
    if settings.host.startswith("127.") or settings.host in ("localhost", "::1"):
        text = "The page is served to this machine alone."
        return Finding("network", "note", text, "For phones, take the `host` line out of the settings.")
    addresses = machine.output("hostname", "-I")
    if addresses == "":
        cure = (
            "Join one with `sudo nmtui`, or have the Pi make its own: `sudo hardware/install.sh --hotspot`."
        )
        return Finding("network", "fault", "This machine is on no network.", cure)
    hosts = [machine.local_name(), *(address for address in (addresses or "").split() if ":" not in address)]
    pages = " or ".join(f"http://{host}:{settings.port}/" for host in hosts)
    return Finding("network", "good", f"Phones on the same network open {pages}")


def _wifi(machine: Machine) -> Iterator[Finding]:
    for radio in machine.root.glob("sys/class/rfkill/*"):
        if machine.read(radio / "type") == "wlan" and machine.read(radio / "soft") == "1":
            cure = "It needs a country: `sudo raspi-config`, Localisation Options, WLAN Country."
            yield Finding("network", "note", "Wi-Fi is switched off.", cure)
            return
    if machine.output("/usr/sbin/iw", "dev", "wlan0", "get", "power_save") == "Power save: on":
        text = "Wi-Fi power saving is on, so the page will be slow or unreachable after a quiet spell."
        yield Finding("network", "fault", text, f"To turn it off for good (`wifi.powersave=2`), {REINSTALL}.")
