"""Buttons that bounce, stick and chatter, and errors behind them."""

import pytest
from gpiozero.pins.mock import MockPWMPin

from coinbowl.dish.presses import Presses


def wiggle(table, button, times, seconds):
    for _ in range(times):
        table.pin(button).drive_low()
        table.wait(seconds)
        table.pin(button).drive_high()
        table.wait(seconds)


def test_a_bouncing_contact_gives_one_press(table):
    wiggle(table.wire(), "shoot", 5, 0.002)
    table.wait(1)
    assert table.coins() == (11, 1, 0, 0)


def test_a_chattering_button_is_shown_and_ignored_until_it_rests(sit):
    table = sit({"Wren": 100}).wire()
    wiggle(table, "shoot", 60, 0.035)
    assert "SHOOT chatters" in table.fault
    assert table.coins() == (99, 1, 0, 0), "only its first closing could have been a press"
    table.wait(3)
    table.press("shoot")
    assert (table.fault, table.coins()) == (None, (98, 2, 0, 0))


@pytest.mark.parametrize("seconds", [0.005, 0.025, 0.05])
@pytest.mark.parametrize("button", ["heads", "recover", "undo"])
def test_chatter_is_neither_a_press_nor_a_hold(table, button, seconds):
    table.wire().press("shoot", "heads", "shoot")
    wiggle(table, button, round(3 / seconds), seconds)
    table.wait(3)
    assert (table.coins(), table.powered_off) == ((10, 1, 1, 0), False)


def test_three_quick_taps_are_three_shots(table):
    wiggle(table.wire(), "shoot", 3, 0.07)
    assert table.coins() == (9, 3, 0, 0)


def test_a_stuck_button_is_shown_makes_no_flip_and_recovers(table):
    table.wire().press("shoot")
    table.pin("heads").drive_low()
    table.wait(0)
    table.wait(16)
    assert "HEADS is stuck" in table.fault
    table.pin("heads").drive_high()
    table.wait(1)
    table.wait(1)
    assert (table.fault, table.coins()) == (None, (11, 1, 0, 0))
    assert table.press("heads") == ["heads"]


def test_a_button_that_is_down_at_start_up_is_ignored_until_released(table, monkeypatch):
    pull = MockPWMPin._set_pull

    def held_down(pin, value):
        pull(pin, value)
        if pin.info.name == "GPIO16":
            pin.drive_low()

    monkeypatch.setattr(MockPWMPin, "_set_pull", held_down)
    table.wire().wait(6)
    table.pin("undo").drive_high()
    table.wait(1)
    assert (table.powered_off, table.coins()) == (False, (12, 0, 0, 0))


def test_an_error_in_one_press_is_shown_and_the_next_press_works(table, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(Presses, "command_for", lambda *args, **kwargs: 1 / 0)
        assert table.wire().press("shoot") == ["refused"]
    assert "Something went wrong" in table.notice
    table.press("shoot")
    assert table.coins() == (11, 1, 0, 0)


def test_a_broken_listener_silences_no_other(table):
    heard = []
    table.service.listen(lambda snapshot: 1 / 0)
    table.service.listen(heard.append)
    table.do("shoot")
    assert heard[0].version == table.snapshot.version


def test_a_light_that_cannot_be_set_is_shown_and_recovers(table, monkeypatch):
    lights = table.wire().service.panel.lights
    with monkeypatch.context() as patched:
        patched.setattr(MockPWMPin, "_set_state", lambda *arguments: 1 / 0)
        lights.next_beat()
    table.wait(0)
    assert "cannot be set" in table.fault
    lights.next_beat()
    table.wait(0)
    assert table.fault is None
