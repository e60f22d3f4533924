"""The walk through the buttons and lights, on a running table and over its API."""

import pytest

from coinbowl.doctor.bench import LOAN, SHOWN
from coinbowl.doctor.remote import RemoteBench
from coinbowl.doctor.walk import Walk
from coinbowl.panel.wiring import BUTTONS
from coinbowl.runtime.commands import SetDevice
from coinbowl.storage.trouble import Trouble


def walk(running, wires=(), answers=(), phantom=None):
    """`wires` says which buttons a tap really closes. The builder says yes once `answers` runs out."""
    wires, answers, taps = dict(wires), iter(answers), []

    def say(words):
        if words.startswith("Tap "):
            button = words.split()[1].lower()
            taps.extend(wires.get(button, [button]))
        elif phantom:
            taps.append(phantom)

    def sleep(seconds):
        if taps:
            running.tap(taps.pop(0))
        running.sleep(seconds)

    findings = Walk(running.bench, say, lambda question: next(answers, True), sleep).findings()
    return [(finding.topic, finding.verdict, finding.text) for finding in findings]


def test_a_sound_panel_passes_and_the_game_is_untouched(running):
    version = running.service.snapshot.version
    topics = [*map(str.upper, BUTTONS), "red", "green", "blue", "buzzer", "ring"]
    assert [finding[:2] for finding in walk(running)] == [(topic, "good") for topic in topics]
    assert running.service.snapshot.version == version


def test_each_mistake_of_wiring_is_named(running):
    running.service.send(SetDevice(mute=True))
    wires = {"shoot": [], "hunt": [], "heads": ["tails"], "next": ["next", "next"]}
    findings = walk(running, wires, answers=[None, True, False], phantom="undo")
    assert [finding for finding in findings if finding[1] != "good"] == [
        ("UNDO", "fault", "It pressed itself."),
        ("SHOOT", "fault", "No press came."),
        ("HUNT", "note", "No press came."),
        ("HEADS", "fault", "That was heard as TAILS."),
        ("NEXT", "fault", "One tap was heard 2 times."),
        ("green", "fault", "It did not work, or is not fitted."),
        ("buzzer", "note", "It is muted."),
    ]


def test_the_game_gets_its_buttons_back_when_the_doctor_goes_away(running):
    running.bench.presses()
    running.tap("shoot")
    assert running.arrows == 12
    running.sleep(LOAN)
    running.tap("shoot")
    assert running.arrows == 11


def test_a_borrowed_undo_does_not_shut_down(running):
    running.pin("undo").drive_low()
    for _ in range(8):
        assert running.bench.presses() == []
        running.sleep(1)


@pytest.mark.parametrize(
    ("output", "levels", "hertz"),
    [("red", [1, 0, 0], None), ("blue", [0, 0, 1], None), ("buzzer", [0, 0, 0], 2093)],
)
def test_each_output_is_shown_alone(running, output, levels, hertz):
    lights = running.service.panel.lights
    lights.stop()  # the test turns the beats itself
    running.bench.show(output)
    lights.next_beat()
    assert [running.pin(colour).state for colour in ("red", "green", "blue")] == levels
    assert running.pin("buzzer").frequency == hertz


def test_the_ring_blinks_and_the_dark_is_no_fault(running):
    running.film(5)
    lit = running.camera.frame
    running.bench.show("ring")
    running.camera.frame = lit * 0
    running.film(15)
    assert not running.pin("ring").state
    assert running.service.snapshot.camera.fault is None
    running.sleep(SHOWN)
    assert running.pin("ring").state


def test_an_unknown_output_and_the_players_key_are_refused(running):
    with pytest.raises(Trouble, match="no “laser”"):
        running.bench.show("laser")
    with pytest.raises(Trouble, match="GM’s key"):
        RemoteBench("127.0.0.1", running.port, running.service.keys["table"]).presses()
    running.tap("shoot")
    assert running.arrows == 11
