"""Checks of the machine itself."""

import platform
import shutil
from collections.abc import Iterator
from importlib import metadata

import cv2

from coinbowl.doctor.cures import REINSTALL, cure_for
from coinbowl.doctor.findings import Finding
from coinbowl.doctor.machine import Machine
from coinbowl.storage.folder import DataFolder

LIBRARIES = ("coinbowl", "numpy", "picamera2", "gpiozero", "lgpio", "rpi-lgpio", "RPi.GPIO", "flask")
GROUPS = {"video": "the camera", "gpio": "the pins"}
LOW_DISK = 200_000_000  # bytes
# Bits of `vcgencmd get_throttled`. Each is repeated 16 places higher for "at some time since boot".
LOW_VOLTAGE, SLOWED = 0b0001, 0b1110


def libraries(machine: Machine) -> Iterator[Finding]:
    versions = [f"Python {platform.python_version()}", f"OpenCV {cv2.__version__}"]
    versions += [
        f"{found.name} {found.version}"
        for name in LIBRARIES
        if (found := next(iter(metadata.distributions(name=name)), None))
    ]
    yield Finding(
        "machine", "good", f"{machine.model or platform.machine()}, {platform.platform(terse=True)}."
    )
    yield Finding("libraries", "good", f"{', '.join(versions)}.")
    if machine.is_pi:
        try:
            machine.load("picamera2")
        except Exception as error:  # a compiled library that does not fit can raise anything
            text = f"picamera2 cannot be loaded: {error}."
            yield Finding("libraries", "fault", text, cure_for(text) or f"To mend it, {REINSTALL}.")


def groups(machine: Machine) -> Iterator[Finding]:
    if not machine.is_pi:
        return
    user, held = machine.output("id", "-un"), (machine.output("id", "-Gn") or "").split()
    missing = [group for group in GROUPS if group not in held and user != "root"]
    for group in missing:
        text = f"{user} is not in the {group} group, and so cannot use {GROUPS[group]}."
        yield Finding("groups", "fault", text, f"Run `sudo adduser {user} {group}`, and restart the Pi.")
    if not missing:
        yield Finding("groups", "good", f"{user} may use the camera and the pins.")


def disk(data: DataFolder) -> Iterator[Finding]:
    cure = (
        "Delete something large. On a Pi, `sudo apt clean` and `sudo journalctl --vacuum-size=20M` make room."
    )
    if not data.has_room():
        text = (
            f"Nothing can be saved in {data.path}: the disk is full or read-only, or the folder is not yours."
        )
        yield Finding("disk", "fault", text, f"{cure} A card that has turned read-only must be replaced.")
        return
    free = shutil.disk_usage(data.path).free
    text = f"{free // 1_000_000:,} MB are free for {data.path}."
    yield Finding("disk", "note", text, cure) if free < LOW_DISK else Finding("disk", "good", text)


def power(machine: Machine) -> Iterator[Finding]:
    if not machine.is_pi:
        return
    try:
        bits = int((machine.output("vcgencmd", "get_throttled") or "").removeprefix("throttled="), 16)
    except ValueError:
        yield Finding("power", "note", "The power warnings cannot be read with `vcgencmd get_throttled`.")
        return
    ever = bits | bits >> 16
    if ever & LOW_VOLTAGE:
        text = (
            "The voltage is too low."
            if bits & LOW_VOLTAGE
            else "The voltage has dipped since the Pi started."
        )
        cure = "Use Raspberry Pi's own supply, not a phone charger. A weak one can damage the memory card."
        yield Finding("power", "fault", text, cure)
    elif ever & SLOWED:
        yield Finding("power", "note", "The Pi has slowed down to keep cool.", "Give it air, or a heat sink.")
    else:
        yield Finding("power", "good", "No low voltage or overheating since the Pi started.")
