"""A lens that hunts for its focus costs a moment, and no count."""

import cv2
import numpy as np
import pytest

from coinbowl_vision import Recorder
from coinbowl_vision.dice.reading import DiceReader, read_dice
from coinbowl_vision.evidence import playback
from coinbowl_vision.pictures import blur, circles
from coinbowl_vision.virtual.dice import Pips
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.numbered import Numbered
from coinbowl_vision.virtual.scene import Stance
from coinbowl_vision.watcher import Watcher
from tests.vision.stage import FELT, SKIN, Table


def felt(seed, radius=0.07):
    table = Table(seed, [], radius=radius)
    table._ceiling[:] = FELT
    return table


def hunting(start, end, most):
    """The blur comes and goes smoothly."""
    return lambda frame, time: blur(
        frame, 0.01 + most * np.sin(np.pi * np.interp(time, (start, end), (0, 1)))
    )


def out_of_focus(until, sigma):
    """A d20 and a d12 land on plain felt meanwhile."""
    table = felt(2, radius=0.06)
    table.throw(Numbered("d20", 4), 1.4, -0.1), table.throw(Numbered("d12", 11), 1.45, 0.2j)
    table.lens = lambda frame, time: blur(frame, sigma) if 1 < time < until else frame
    return table


def test_dice_that_are_blurred_as_they_land_were_not_laid_down_by_a_hand(taught):
    watched = out_of_focus(1.7, 7).watch(taught, 2.8, fps=15, dice=True)
    assert ([len(faces) for faces, _ in watched.throws], watched.passed) == ([2], [])


def test_dice_that_are_found_only_when_the_focus_is_back_are_asked_about(taught, monkeypatch):
    read = DiceReader.read

    def read_if_sharp(reader, frame, *rest):
        return read(reader, frame, *rest) if cv2.Laplacian(frame, cv2.CV_32F).max() > 80 else []

    monkeypatch.setattr(DiceReader, "read", read_if_sharp)
    watched = out_of_focus(1.85, 2).watch(taught, 2.8, fps=15, dice=True)
    assert (watched.throws, watched.passed) == ([([4, 11], "gap")], [])


def long_blurred():
    table = felt(2)
    table.toss(demo_coin()["heads"], 2.4, -0.1)
    table.lens = lambda frame, time: blur(frame, 6) if 2 < time < 5.6 else frame
    return table


def test_a_coin_that_is_read_once_the_focus_is_back_is_the_thing_that_could_not_be_made_out(taught):
    floors = long_blurred().watch(taught, 6.6, fps=15).floors.values()
    (unnamed,) = (one for floor in floors for one in floor.passed)
    assert [floor.made_out for floor in floors if floor.landings] == [(unnamed,)]


def test_its_clip_lasts_until_then_so_that_a_replay_sees_it_land(taught):
    table, recorder, watcher = long_blurred(), Recorder(taught), Watcher(taught)
    for time in np.arange(0, 6.6, 1 / 15).tolist():
        recorder.watch(watcher, table.frame(time), time, time)
    [(clip, floors)] = playback.replay(recorder.evidence().values())
    assert [one.doubt for one in clip.seen if one.thing == "passed"] == ["unnamed"]
    assert [one.coin.face for _, floor in floors for one in floor.landings] == ["heads"]


def test_a_coin_that_slides_off_while_the_picture_is_blurred_is_no_sure_landing_when_it_clears(taught):
    table = felt(2)
    table.lay(demo_coin()["heads"], -0.1).slide(1.3, 0.3, 0.25 + 0.1j, 1)
    table.lens = lambda frame, time: blur(frame, 5) if 1.2 < time < 1.95 else frame
    assert all(landing.doubt for landing in table.watch(taught, 3, fps=15).landings)


@pytest.mark.parametrize("seed", range(3))
def test_a_die_far_out_of_focus_is_given_no_number(seed):
    table = felt(seed)
    table.lay(Numbered("d6", 4), -0.2), table.lay(Numbered("d8", 4), 0.2), table.lay(Pips(1), 0.25j)
    assert {die.face for die in read_dice(blur(table.frame(0), 6))} == {None}


@pytest.mark.parametrize("seed", range(3))
def test_dice_that_land_while_it_hunts_are_read_when_it_stops(taught, seed):
    table = felt(seed)
    table.throw(Numbered("d12", 11), 1.4, -0.2), table.throw(Numbered("d8", 4), 1.45, 0.2j)
    table.lens = hunting(1, 2.5, 6)
    watched = table.watch(taught, 3.4, fps=15, dice=True)
    assert (watched.throws, watched.landings, watched.passed) == ([([4, 11], None)], [], [])


@pytest.mark.parametrize("seed", range(3))
def test_a_coin_that_lands_while_it_hunts_is_read_when_it_stops(taught, seed):
    table = felt(seed, radius=0.09)
    table.toss(demo_coin()["heads"], 1.6, -0.1)
    table.lens = hunting(1.2, 2.6, 4)
    watched = table.watch(taught, 3.5, fps=15, dice=True)
    assert ([one.coin.face for one in watched.landings], watched.passed) == (["heads"], [])


def test_what_lies_there_stays_known_while_it_hunts(taught):
    table = felt(4)
    table.toss(demo_coin()["heads"], 1, -0.2), table.throw(Numbered("d20", 17), 1, 0.2)
    table.lens = hunting(2, 3.4, 4.5)
    floors = table.watch(taught, 4, fps=15, dice=True).floors
    assert {(len(floor.coins), len(floor.dice)) for time, floor in floors.items() if time > 1.8} == {(1, 1)}


def test_a_blurred_thing_that_is_taken_before_it_can_be_read_is_spoken_of(taught):
    table = felt(5)
    table.pick_up(table.throw(Numbered("d20", 17), 1.4, 0.2), 2.5)
    table.lens = lambda frame, time: blur(frame, 7) if time > 1 else frame
    watched = table.watch(taught, 3.6, fps=15, dice=True)
    assert watched.passed == [("unknown", "unnamed")]
    assert "blurred" in {floor.complaint for floor in watched.floors.values()}


def test_a_die_that_stays_out_of_focus_has_its_verdict_and_the_focus_is_blamed(taught):
    table = felt(6)
    table.throw(Pips(5), 1.4, 0.2)
    table.lens = lambda frame, time: blur(frame, 5)
    watched = table.watch(taught, 8, fps=10, dice=True)
    assert watched.throws + watched.passed in ([([0], None)], [("unknown", "unnamed")])
    assert watched.at().complaint == "blurred"


def tray_with_a_blow(seed, old, new, rest):
    """The new thing stops where the old one lay, and sends it off, all while the lens hunts."""
    table = Table(seed, circles([0.46], 48)[0], radius=0.068)
    table.lay(old, 0.05).slide(1.6, 0.35, 0.2j, 1.5)
    thrown = (table.throw if isinstance(new, Numbered) else table.toss)(new, rest, 0.06)
    table.lens = hunting(1.3, 3.2, 3.8)
    return table, thrown


@pytest.mark.parametrize("seed", range(3))
def test_a_coin_that_strikes_a_die_meanwhile_is_counted_and_the_die_is_no_sure_throw(taught, seed):
    table, thrown = tray_with_a_blow(seed, Numbered("d20", 20), demo_coin()["tails"], 2)
    watched = table.watch(taught, 4, fps=15, dice=True)
    assert (watched.told, watched.landings[0].by_hand) == ([(thrown, "tails")], False)
    assert all(doubt for _, doubt in watched.throws)


@pytest.mark.parametrize("seed", range(3))
def test_a_die_that_strikes_a_coin_meanwhile_is_thrown_and_the_coin_is_not(taught, seed):
    table, _ = tray_with_a_blow(seed, demo_coin()["heads"], Numbered("d20", 20), 2)
    watched = table.watch(taught, 4, fps=15, dice=True)
    assert ([doubt for _, doubt in watched.throws], watched.passed) == ([None], [("coin", "struck")])


def test_a_coin_that_is_laid_down_while_it_hunts_is_no_sure_throw(taught):
    table = Table(7, circles([0.46], 48)[0], radius=0.068)
    table.lay(demo_coin()["heads"], 0.1j).shown = 1.5
    lens = hunting(0.9, 3.6, 4.5)

    def hand(frame, time):
        tip = round(290 + 900 * max(1.4 - time, time - 1.9, 0))
        return lens(cv2.line(frame.copy(), (240, tip), (240, tip + 900), SKIN, 130), time)

    table.lens = hand
    assert [bool(one.by_hand or one.doubt) for one in table.watch(taught, 4.5, fps=15).landings] == [True]


def test_a_coin_that_was_taken_in_a_blur_is_not_its_twin_that_stops_dead_there_later(taught):
    table = felt(2)
    first = table.lay(demo_coin()["heads"], 0.1)
    table.pick_up(first, 1.2)
    twin, turn = table.lay(demo_coin()["heads"], 0.115, since=4), first.rest.turn
    twin.rest = Stance(0.115, turn)
    twin.moves.append((4, 4.2, lambda done: Stance(0.115 + 0.3j * (1 - done), turn, 3 - 3 * done, 1 - done)))
    table.lay(demo_coin()["tails"], -0.2), table.lay(demo_coin()["tails"], -0.25j)
    table.lens = lambda frame, time: blur(frame, 3) if 1.5 < time < 3.8 else frame
    assert len(table.watch(taught, 5, fps=15).landings) == 1
