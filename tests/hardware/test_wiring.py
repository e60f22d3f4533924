"""The drawings agree with the code, and the circuit that they show is sound."""

import re
from contextlib import closing

import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from coinbowl.panel.wiring import BUTTONS, Wiring
from coinbowl.storage.settings import Settings
from hardware import circuit
from hardware.circuit import LEADS, PARTS, RAIL
from hardware.drawings.manual import DOCS, wiring_files

VOLTS = 3.3
DROPS = {"red": 1.8, "green": 2.6, "blue": 2.6, "buzzer": 0, "ring": 0}  # the least across each load
PIN_LIMIT, TOTAL_LIMIT = 8, 50  # milliamps
PAGE = (DOCS / "wiring.md").read_text(encoding="utf-8")
FEEDS = {feed.name: feed for feed in circuit.feeds(Settings())}
GATE, DRAIN, SOURCE = next(part.legs for part in PARTS if part.kind == "mosfet")


def net(hole):
    """Holes that are joined inside the breadboard, or by a plain wire, have the same net."""

    def strip(hole):
        return RAIL if hole == RAIL else (hole[0] in "abcde", hole[1:])

    grounded = {strip(part.legs[0]) for part in PARTS if part.kind == "link" and part.legs[1] == RAIL}
    return RAIL if strip(hole) in grounded else strip(hole)


def resistor(one, other):
    (ohms,) = [p.ohms for p in PARTS if p.ohms and {*map(net, p.legs)} == {net(one), net(other)}]
    return ohms


def milliamps(name):
    load = GATE if name == "ring" else LEADS["buzzer +" if name == "buzzer" else f"light {name}"]
    return 1000 * (VOLTS - DROPS[name]) / resistor(FEEDS[name].hole, load)


def test_the_drawings_and_tables_are_those_of_the_codes_defaults():
    stale = [p.name for p, text in wiring_files(Settings()).items() if p.read_text(encoding="utf-8") != text]
    assert not stale, "Run `make drawings`."


def test_a_moved_pin_moves_in_the_drawings():
    usual, moved = wiring_files(Settings()), wiring_files(Settings(shoot_pin=24, red_pin=25))
    assert all(usual[path] != moved[path] for path in usual)
    assert "| SHOOT | 18 | 20 | `shoot_pin = 24` |" in moved[DOCS / "wiring.md"]


def test_a_panel_wired_from_the_printed_table_works():
    header_pins = {name.lower(): f"BOARD{n}" for name, n in re.findall(r"^\| (\w+) \| (\d+) \|", PAGE, re.M)}
    with (
        closing(MockFactory(pin_class=MockPWMPin)) as factory,
        closing(Wiring(Settings(), factory)) as wiring,
    ):
        pins, heard = {name: factory.pin(header_pins[name]) for name in [*BUTTONS, *FEEDS]}, []
        wiring.listen(lambda button, closed: heard.append(button))
        for name in BUTTONS:
            pins[name].drive_low()
        wiring.show((0.25, 0.5, 0.75), 880)
        assert heard == list(BUTTONS)
        assert [pins[name].state for name in ("red", "green", "blue", "ring")] == [0.25, 0.5, 0.75, 1]
        assert pins["buzzer"].frequency == 880


def test_no_pin_or_hole_takes_two_wires():
    buttons = circuit.buttons(Settings())
    grounds = [circuit.RAIL_GROUND, *(button.ground for button in buttons)]
    pins = [circuit.FIVE_VOLTS, *grounds, *(wire.pin for wire in [*buttons, *FEEDS.values()])]
    holes = [*LEADS.values(), *(f.hole for f in FEEDS.values()), *(leg for p in PARTS for leg in p.legs)]
    holes = [hole for hole in holes if hole != RAIL]
    assert len(set(pins)) == len(pins)
    assert len(set(holes)) == len(holes)
    assert {circuit.HEADER[pin] for pin in grounds} == {"GND"}
    assert circuit.HEADER[circuit.FIVE_VOLTS] == "5V"


@pytest.mark.parametrize("name", FEEDS)
def test_each_output_is_within_the_pins_limit_and_off_at_boot(name):
    assert milliamps(name) < PIN_LIMIT
    assert f"{milliamps(name):.1f} mA" in PAGE
    assert getattr(Settings(), f"{name}_pin") > 8  # the lower ones are pulled up until the table starts


def test_all_outputs_together_are_within_the_pis_limit():
    total = sum(map(milliamps, FEEDS))
    assert total < TOTAL_LIMIT
    assert f"{total:.1f} mA" in PAGE


def test_the_ring_has_its_own_driver_and_no_path_to_a_pin():
    assert net(SOURCE) == RAIL
    assert net(LEADS["ring −"]) == net(DRAIN)
    others = [leg for part in PARTS for leg in part.legs] + [feed.hole for feed in FEEDS.values()]
    assert [hole for hole in others if net(hole) == net(DRAIN)] == [DRAIN]
    series, pull_down = resistor(FEEDS["ring"].hole, GATE), resistor(GATE, RAIL)
    assert VOLTS * pull_down / (series + pull_down) > 3.2
