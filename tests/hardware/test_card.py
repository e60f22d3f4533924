"""`coinbowl card`. Its QR codes are read back as a phone would read them."""

import base64
import html
import re

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from coinbowl.cli import card, hosting, main
from coinbowl.doctor.machine import Machine
from coinbowl.panel.signals import MOODS, SIGNALS
from coinbowl.panel.wiring import BUTTONS
from coinbowl.storage.keys import Keys
from hardware.drawings.manual import DOCS


def called(name):
    return Machine(local_name=lambda: name, wanted_name=lambda: "den.local")


@pytest.fixture
def make(tmp_path, monkeypatch):
    monkeypatch.setattr(card, "Machine", lambda: called("den.local"))
    monkeypatch.setattr(hosting.network, "addresses", lambda: ["192.168.1.20"])
    monkeypatch.setenv("COINBOWL_KEY", "k<e>y&")
    monkeypatch.chdir(tmp_path)

    def make(*arguments):
        result = CliRunner().invoke(
            main, ["card", "--data", str(tmp_path), *arguments], catch_exceptions=False
        )
        return result.output if result.exit_code else (tmp_path / "coinbowl-card.html").read_text()

    return make


def scanned(page):
    pictures = [base64.b64decode(png) for png in re.findall(r'base64,([^"]+)"', page)]
    pictures = [cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_GRAYSCALE) for png in pictures]
    return [cv2.QRCodeDetector().detectAndDecode(picture)[0] for picture in pictures]


def test_the_codes_hold_the_table_key_and_the_gms_is_nowhere(make, tmp_path):
    page = make()
    assert scanned(page) == [
        f"http://{host}:8080/?key=k%3Ce%3Ey%26" for host in ("den.local", "192.168.1.20")
    ]
    assert "k&lt;e&gt;y&amp;" in page
    assert Keys(tmp_path / "keys.json")["gm"] not in page


def test_after_a_clash_the_card_has_the_name_in_use_and_its_maker_is_told(make, monkeypatch, tmp_path):
    monkeypatch.setattr(card, "Machine", lambda: called("den-2.local"))
    assert scanned(make())[0].startswith("http://den-2.local:8080/")
    assert "--name" in CliRunner().invoke(main, ["card", "--data", str(tmp_path)]).output


def test_a_hotspot_adds_its_network_and_its_address(make, tmp_path):
    (tmp_path / "hotspot.txt").write_text("den\nabcdefghjk\n")
    wifi, page = scanned(make())[2:]
    assert wifi == "WIFI:T:WPA;S:den;P:abcdefghjk;;"
    profile = (DOCS.parent / "hardware/system/hotspot.nmconnection").read_text()
    assert page.startswith(f"http://{re.search('address1=(.+)/', profile)[1]}:8080/")


def test_it_explains_every_signal_and_every_button_that_is_wired(make, tmp_path):
    page = html.unescape(make())
    assert all(signal.meaning in page for signal in [*SIGNALS.values(), *MOODS.values()])
    assert re.findall(r"<th>([A-Z]+)</th>", page) == [button.upper() for button in BUTTONS]
    (tmp_path / "settings.txt").write_text("hunt_pin = none")
    assert "<th>HUNT</th>" not in make()


def test_a_bad_place_or_hotspot_gets_a_sentence(make, tmp_path):
    assert "must end in .html" in make("keys.json")
    assert "Cannot save absent/card.html" in make("absent/card.html")
    (tmp_path / "hotspot.txt").write_text("den")
    assert "--hotspot again" in make()
