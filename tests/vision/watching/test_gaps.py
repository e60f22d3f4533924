"""What came while the camera could not see is asked about, and what lay there before is not."""

import cv2
import numpy as np
import pytest

from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.absence import Absence, Arrival
from coinbowl_vision.outline import Outline
from coinbowl_vision.pictures import circles, shrink
from coinbowl_vision.virtual.dice import Pips
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.watcher import Watcher
from coinbowl_vision.watching.lately import LatelyBare
from coinbowl_vision.watching.motion import Motion
from tests.vision.stage import MAT, Stage, Table, Watched, shifted

HEADS, TAILS = demo_coin().values()
DRAWN = Outline(((0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)))
# What the camera gives during the gap, and after it. None is no frame.
GAPS = {
    "a stall": (None, lambda frame: frame),
    "a black spell": (lambda frame: frame * 0, lambda frame: frame),
    "a dark spell": (lambda frame: frame // 40 + 12, lambda frame: frame),
    "a knock": (None, lambda frame: shifted(frame, 20 - 10j, 30)),
    "a half turn": (None, lambda frame: np.rot90(frame, 2).copy()),
    "a quarter turn": (None, lambda frame: np.rot90(frame).copy()),
    "a clock that jumps": (None, lambda frame: frame),
    "a redrawn outline": (None, lambda frame: frame),
}


@pytest.fixture
def table():
    table = Table(1, 0.42 * circles(np.ones(1), 96)[0])
    table.lay(HEADS, -0.2), table.lay(Pips(3), 0.2j)
    return table


def watch(table, purse, gap):
    """The gap is from 1 s to 4 s."""
    watcher, floors = Watcher(purse), {}
    watcher.dice = True
    for time in np.arange(0, 6, 0.125):
        lens = (lambda frame: frame) if time < 1 else GAPS[gap][int(time >= 4)]
        clock = time - 1000 if time > 1 and gap == "a clock that jumps" else time
        if time > 1 and gap == "a redrawn outline":
            watcher.outline = DRAWN
        if lens:
            floors[time] = watcher.see(lens(table.frame(time)[20:-20]), clock)
    return Watched(table, floors)


def doubts(watched):
    return [(one.coin.face, one.doubt) for one in watched.landings], watched.throws


@pytest.mark.parametrize("gap", GAPS)
def test_a_coin_and_a_die_that_came_in_a_gap_are_in_doubt(taught, table, gap):
    table.toss(HEADS, 2.5, 0.2), table.throw(Pips(5), 2.5, -0.2j)
    assert doubts(watch(table, taught, gap)) == ([("heads", "gap")], [([5], "gap")])


@pytest.mark.parametrize("gap", GAPS)
def test_what_lay_there_before_a_gap_is_not_new(taught, table, gap):
    watched = watch(table, taught, gap)
    assert (doubts(watched), watched.passed) == (([], []), [])
    assert (len(watched.at().coins), len(watched.at().dice)) == (1, 1)


@pytest.mark.parametrize("gap", ["a stall", "a black spell"])
def test_a_coin_and_a_die_that_were_thrown_again_in_a_gap_are_in_doubt(taught, table, gap):
    for thing in table.things:
        thing.gone = 1.5
    table.toss(HEADS, 3, 0.1), table.throw(Pips(3), 3, -0.1 - 0.2j)
    assert doubts(watch(table, taught, gap)) == ([("heads", "gap")], [([3], "gap")])


def test_a_long_stall_is_spoken_of(taught, table):
    watched = watch(table, taught, "a stall")
    assert (watched.at(0.9).complaint, watched.at(4.5).complaint) == (None, "stalled")


def test_a_coin_that_came_in_a_stall_is_asked_about_though_a_hand_takes_it_before_the_dish_rests(taught):
    stage = Stage(6)
    coin = stage.toss(HEADS, 1.6, 0.1j)
    stage.spin(TAILS, 1.2, 9, -0.25j)
    stage.pick_up(coin, 3.2)
    times = [number / 15 for number in range(60) if not 1 < number / 15 < 2.2]
    assert stage.watch_at(taught, times).told == [(coin, "gap")]


def test_a_coin_that_is_already_spinning_when_a_long_stall_ends_is_asked_about(taught):
    stage = Stage(7)
    coin = stage.spin(TAILS, 1.2, 4, -0.1j)
    times = [number / 15 for number in range(70) if not 1 < number / 15 < 3.2]
    assert stage.watch_at(taught, times).told == [(coin, "gap")]


def test_a_short_stall_is_spoken_of_if_something_was_on_its_way(taught):
    stage = Stage(8)
    stage.toss(HEADS, 1.4, 0.1j).gone = 2
    times = [number / 15 for number in range(45) if not 1 < number / 15 < 2.2]
    assert "stalled" in {floor.complaint for floor in stage.watch_at(taught, times).floors.values()}


def test_a_stall_that_begins_with_a_hand_at_rest_does_not_hide_the_next_coin(taught):
    table = Table(9, 0.47 * circles(np.ones(1), 96)[0])
    table.lay(HEADS, -0.2).gone = 2.2
    sleeve = np.random.default_rng(0).integers(0, 255, (20, 16, 3), np.uint8).repeat(12, 0).repeat(12, 1)

    def arm(frame, time):
        return np.vstack([frame[:240], np.hstack([frame[240:, :288], sleeve])]) if 1 < time < 2.4 else frame

    table.lens = arm
    coin = table.toss(HEADS, 3.3, 0.15 - 0.1j)
    times = [number / 15 for number in range(70) if not 1.7 < number / 15 < 3.4]
    assert table.watch_at(taught, times).told == [(coin, "gap")]


def test_a_coin_that_went_in_a_stall_does_not_hide_a_later_one_that_stops_dead_in_its_place(taught):
    stage = Stage(10)
    stage.lay(HEADS, 0.1).gone = 1.5
    stage.lay(HEADS, 0.11).shown = 5
    times = [number / 15 for number in range(90) if not 1 < number / 15 < 3]
    assert len(stage.watch_at(taught, times).landings) == 1


def test_a_coin_that_a_hand_took_in_a_stall_is_not_the_one_that_slides_in_after_it(taught):
    stage = Stage(4)
    old = stage.lay(HEADS, 0.2)
    stage.hand(0.8, 1.5, 0.2)
    old.gone = 1.4
    new = stage.lay(HEADS, 0)
    new.shown = 1.9
    new.slide(2, 0.8, -0.2, 0.3)
    times = [number / 15 for number in range(55) if not 1.1 < number / 15 < 2.05]
    assert stage.watch_at(taught, times).told == [(new, "gap")]


def test_a_die_near_where_its_like_lay_is_new_if_the_dish_was_cleared_in_a_stall(taught):
    stage = Stage(4)
    stage.lay(Pips(2), 0.1).gone = stage.lay(Pips(6), -0.2).gone = 1.5
    stage.lay(Pips(2), 0.1 + 0.06j).shown = stage.lay(Pips(4), -0.25j).shown = 2.5
    times = [number / 15 for number in range(70) if not 1 < number / 15 < 3]
    watched = stage.watch_at(taught, times, dice=True)
    assert (watched.throws, watched.passed) == ([([2, 4], "gap")], [])


@pytest.mark.parametrize(("unseen", "sure"), [(False, True), (True, False)])
def test_a_coin_that_a_hand_took_is_surely_its_like_elsewhere_only_with_no_gap_between(taught, unseen, sure):
    stage, watcher = Stage(4), Watcher(taught)
    stage.lay(HEADS, 0.2), stage.lay(HEADS, -0.1 + 0.2j)
    watcher.see(stage.frame(0), 0)
    old, new = watcher._finders[0]._present.coins
    taken = Absence(old, since=1, first_touch=0.8, last_touch=1.4, unseen=unseen, stayed=False)
    assert taken.is_surely(Arrival(new, 4, wobbled=False, by_hand=True, near_hand=True)) is sure


@pytest.mark.parametrize(("lay_before", "free"), [(False, True), (True, False)])
def test_a_coin_that_reaches_far_beyond_its_cover_did_not_lie_under_it_unless_it_showed(lay_before, free):
    table = Table(2, [], radius=0.09, mat=True)
    table.lay(HEADS, 0)
    table.lay(TAILS, 0.09).shown = 0 if lay_before else 1.5
    then, now = (Motion(shrink(table.frame(time), 0.5), 0.5, time).latest for time in (1, 2))
    lately = LatelyBare()
    lately.note(then, {"cover": Circle(240, 240, 43)}, 1)
    assert lately.was_free(Circle(283, 240, 43), now, elsewhere=()) == free


def test_a_coin_that_lands_on_a_plain_floor_as_a_lamp_begins_to_flicker_is_asked_about(taught):
    table = Table(2, [], radius=0.07)
    table._ceiling[:] = MAT
    table.lay(HEADS, -0.25)
    table.lay(HEADS, -0.25 + 0.2j).gone = 1
    table.lay(HEADS, 0.2).shown = 1
    table.lay(Pips(5), 0.2 - 0.3j).shown = 1
    rows = np.linspace(0, 90, 480).reshape(-1, 1, 1)
    table.lens = lambda frame, time: cv2.convertScaleAbs(
        frame * (1 + 0.2 * np.sin(rows + 40 * time) * (time >= 1))
    )
    assert doubts(table.watch(taught, 3, fps=15)) == ([("heads", "gap")], [])


@pytest.mark.parametrize("rest", [1.6, 1.8, 2.0, 2.2])
def test_a_die_that_rolls_as_a_lamp_begins_to_flicker_is_told_once(taught, table, rest):
    table.throw(Pips(5), rest, 0.15 - 0.15j)
    rows = np.linspace(0, 150, 480).reshape(-1, 1, 1)
    table.lens = lambda frame, time: cv2.convertScaleAbs(
        frame * (1 + 0.1 * np.sin(rows + 40 * time) * (time >= 1.2))
    )
    assert [faces for faces, _ in table.watch(taught, 3.5, fps=10, dice=True).throws] == [[5]]


@pytest.mark.parametrize("resumed", [3.5, 3.6, 3.7])
def test_a_die_that_still_rolls_as_a_stall_ends_is_told_once(taught, table, resumed):
    table.throw(Pips(5), 4, 0.15 - 0.15j)
    times = [*np.arange(0, 1, 0.1), *np.arange(resumed, 5.5, 0.08)]
    assert [faces for faces, _ in table.watch_at(taught, times, dice=True).throws] == [[5]]


@pytest.mark.parametrize("back", [2.6, 2.67, 2.8])
def test_a_coin_that_still_rings_as_watching_begins_again_is_asked_about_once(taught, back):
    stage = Stage(2)  # whose lamp is just behind that place, and looks roughly like a coin
    stage.toss(HEADS, 3, 0.1)
    stage.exposure = lambda time: float(not 1 < time < back - 0.01)
    [landing] = stage.watch(taught, 4.5, fps=15).landings
    assert landing.doubt == "gap"
    assert landing.time > 3


@pytest.mark.parametrize("off", [0.5, 0.65])
def test_a_coin_that_landed_on_another_in_a_stall_is_asked_about(taught, off):
    table = Table(11, 0.47 * circles(np.ones(1), 96)[0], radius=0.068)
    coin = table.toss(TAILS, 2, 0.1 + off * table.radius)
    table.lay(HEADS, 0.1)
    times = [number / 15 for number in range(55) if not 1 < number / 15 < 2.6]
    watched = table.watch_at(taught, times)
    assert [thing for thing, _ in watched.told] == [coin]
    assert watched.landings[0].doubt
