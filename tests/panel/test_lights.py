import pytest

from coinbowl.panel.signals import DARK, MOODS, SIGNALS
from coinbowl.rules.quiver.colours import COLOURS
from coinbowl_vision import Floor


def shown(table, beats=1):
    """The light and the buzzer's pitch, read from the pins after so many beats."""
    for _ in range(beats):
        table.service.panel.lights.next_beat()
    light = tuple(round(table.pin(colour).state, 2) for colour in ("red", "green", "blue"))
    return light, table.pin("buzzer").frequency if table.pin("buzzer").state else None


@pytest.mark.parametrize("vocabulary", [SIGNALS, MOODS])
def test_each_signal_has_a_rhythm_of_its_own(vocabulary):
    assert len({signal.rhythm.strip() for signal in vocabulary.values()}) == len(vocabulary)


def test_the_buzzer_can_play_every_note(table):
    lights = table.wire().service.panel.lights
    for signal in SIGNALS.values():
        lights.play(beats := signal.beats(DARK))
        assert [shown(table)[1] for _ in beats] == [beat.hertz for beat in beats]


def test_heads_is_green_with_a_chirp_and_then_the_archers_colour_returns(sit):
    table = sit({"Wren": 9, "Bram": 9}).wire()
    table.press("next", "shoot", "heads")
    assert shown(table) == ((0, 1, 0), 2093)
    assert shown(table, 4) == (COLOURS["amber"], None)


def test_the_buzzer_can_be_muted(table):
    table.wire().do("set_device", mute=True)
    table.press("shoot", "tails")
    assert shown(table) == ((1, 0, 0), None)


def test_an_unsure_landing_an_overdue_flip_and_a_camera_fault_are_signalled(table):
    table.wire().press("shoot")
    table.wait(15)
    table.land("?")
    table.see(Floor(fault="The camera is gone."))
    assert table.signals == ["done", "unsure", "unsure", "fault"]
    assert table.press("heads") == ["heads"]


def test_the_ring_sleeps_when_idle_and_wakes_at_a_press(table):
    table.service.attach_camera(lambda: None)
    table.wire().wait(0)
    table.wait(20 * 60 + 1)
    assert not table.pin("ring").state
    table.press("shoot")
    assert (table.pin("ring").state, table.coins()) == (1, (11, 1, 0, 0))
    table.wait(3600)
    assert table.pin("ring").state, "a flip is owed"
