"""The checks of the machine, on a Pi made of a few files and its commands' answers."""

import errno
import os
import shutil
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from coinbowl.doctor import system
from coinbowl.doctor.machine import Machine
from coinbowl.doctor.network import network
from coinbowl.storage.settings import Settings

FILES = {
    "proc/device-tree/model": "Raspberry Pi 4 Model B Rev 1.4\0",
    "sys/class/rfkill/rfkill0/type": "bluetooth\n",
    "sys/class/rfkill/rfkill0/soft": "1\n",
    "sys/class/rfkill/rfkill1/type": "wlan\n",
    "sys/class/rfkill/rfkill1/soft": "0\n",
}
ANSWERS = {
    "name": "den.local",
    "id -un": "coinbowl",
    "id -Gn": "coinbowl video render gpio",
    "vcgencmd get_throttled": "throttled=0x0",
    "hostname -I": "192.168.1.20 fd00::20",
    "systemctl is-active avahi-daemon": "active",
    "/usr/sbin/iw dev wlan0 get power_save": "Power save: off",
}


@pytest.fixture
def pi(tmp_path):
    def pi(changes=()):
        facts = FILES | ANSWERS | dict(changes)
        for name in FILES:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(facts[name])
        return Machine(
            tmp_path,
            lambda *command: facts[" ".join(command)],
            load=lambda name: None,
            local_name=lambda: facts["name"],
            wanted_name=lambda: "den.local",
        )

    return pi


def examine(machine, **settings):
    checks = [system.libraries, system.groups, system.power, lambda m: network(m, Settings(**settings))]
    return [finding for check in checks for finding in check(machine)]


def complaints(findings):
    return [finding for finding in findings if finding.verdict != "good"]


def test_a_sound_pi_has_no_complaint_and_gives_its_addresses(pi):
    findings = examine(pi())
    assert complaints(findings) == []
    assert findings[-1].text.endswith("http://den.local:8080/ or http://192.168.1.20:8080/")


@pytest.mark.parametrize(
    ("fact", "value", "verdict", "words"),
    [
        ("id -Gn", "coinbowl video", "fault", "sudo adduser coinbowl gpio"),
        ("id -Gn", "coinbowl gpio", "fault", "sudo adduser coinbowl video"),
        ("vcgencmd get_throttled", "throttled=0x50005", "fault", "voltage is too low"),
        ("vcgencmd get_throttled", "throttled=0x50000", "fault", "voltage has dipped"),
        ("vcgencmd get_throttled", "throttled=0x80000", "note", "keep cool"),
        ("vcgencmd get_throttled", None, "note", "cannot be read"),
        ("name", "den-2.local", "note", "this machine is den-2.local"),
        ("hostname -I", "", "fault", "--hotspot"),
        ("systemctl is-active avahi-daemon", None, "fault", "den.local"),
        ("/usr/sbin/iw dev wlan0 get power_save", "Power save: on", "fault", "wifi.powersave=2"),
        ("sys/class/rfkill/rfkill1/soft", "1\n", "note", "WLAN Country"),
    ],
)
def test_one_thing_wrong_gives_one_complaint(pi, fact, value, verdict, words):
    (finding,) = complaints(examine(pi({fact: value})))
    assert finding.verdict == verdict
    assert words in finding.text + finding.cure


@pytest.mark.parametrize(
    ("error", "cure"),
    [
        (ModuleNotFoundError("No module named 'libcamera'"), "--system-site-packages"),
        (ValueError("numpy.dtype size changed, may indicate binary incompatibility"), "pip uninstall numpy"),
        (ImportError("undefined symbol: _ZN9libcamera"), "install.sh"),
    ],
)
def test_a_picamera2_that_does_not_load_gets_its_cure(pi, error, cure):
    def load(name):
        raise error

    (finding,) = complaints(examine(replace(pi(), load=load)))
    assert str(error) in finding.text
    assert cure in finding.cure


def test_a_laptop_is_not_asked_about_a_pis_parts(tmp_path):
    findings = examine(Machine(tmp_path, lambda *command: None))
    assert [(f.topic, f.verdict) for f in findings] == [
        (t, "good") for t in ("machine", "libraries", "network")
    ]


def test_a_page_that_no_phone_can_reach_is_noted(pi):
    (finding,) = complaints(examine(pi(), host="127.0.0.1"))
    assert "`host`" in finding.cure


def test_a_command_that_is_missing_or_fails_has_no_output():
    output = Machine().output
    assert output(sys.executable, "-c", "print('so')") == "so"
    assert output(sys.executable, "-c", "print('so'); exit(3)") is None
    assert output("/no/such/program") is None


def test_the_disk_is_good_then_low_then_full(data, monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    for free, verdict in [(9e9, "good"), (9e7, "note")]:
        monkeypatch.setattr(shutil, "disk_usage", lambda path, free=free: SimpleNamespace(free=int(free)))
        assert next(system.disk(data)).verdict == verdict
    monkeypatch.setattr(os, "fsync", full)
    assert next(system.disk(data)).verdict == "fault"
