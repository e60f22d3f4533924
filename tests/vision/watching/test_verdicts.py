"""Whatever comes to rest is told somehow, and the floor says when a throw is all in."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.spoiling import lit
from coinbowl_vision.coins.finder import CoinFinder
from coinbowl_vision.pictures import circles
from coinbowl_vision.virtual.dice import Pips
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.watching import newcomers
from coinbowl_vision.watching.ringing import Ringing
from tests.vision.stage import FELT, Stage, Table

HEADS, TAILS = demo_coin().values()
RIM = 0.38 * circles(np.ones(1), 96)[0]


def test_a_nudged_coin_and_a_struck_one_are_passed_over_with_their_pictures(taught):
    stage = Stage(1)
    stage.nudge(stage.lay(TAILS, -0.25), 0.6, 0.15j)
    stage.lay(HEADS, 0.05).slide(2.25, 0.2, 0.2 + 0.1j, turn=1.5)
    stage.toss(TAILS, 2.8, -0.04)
    watched = stage.watch(taught, 3.6, fps=15)
    assert watched.passed == [("coin", "slid"), ("coin", "struck")]
    (last,) = [floor.passed[0] for floor in watched.floors.values() if floor.passed][1:]
    assert (last.x, last.y) == pytest.approx((0.75 * 480, 0.6 * 480), abs=5)
    assert cv2.imdecode(np.frombuffer(last.picture, np.uint8), cv2.IMREAD_COLOR)[80, 80].any()


@pytest.mark.parametrize(("striker", "told"), [(-0.15, ["nudge", "nudge"]), (-0.04, ["tails", "nudge"])])
def test_a_struck_coin_that_is_not_found_at_first_is_not_counted_again(taught, monkeypatch, striker, told):
    stage, take = Stage(1), CoinFinder._take
    old = stage.lay(HEADS, 0.05)
    old.gone = 0.85
    stage.toss(TAILS, 1.3, striker)
    stage.lay(HEADS, 0.27 + 0.1j).fall(1.6, 0.05, seconds=0.75)

    def overlook(finder, find):
        if find.rim.x < 320 or finder._view.now > 1.9:
            take(finder, find)
        else:
            finder._search.changes.accept = lambda *_: None

    monkeypatch.setattr(CoinFinder, "_take", overlook)
    watched = stage.watch(taught, 3, fps=15)
    assert [face for _, face in watched.told] == told
    assert len(watched.at().coins) == 2


def test_a_die_that_is_nudged_or_laid_down_is_passed_over(taught):
    stage = Stage(2)
    stage.nudge(stage.lay(Pips(4), 0.2), 0.6, 0.12j, seconds=0.6)
    stage.hand(2.4, 2.9, -0.2)
    stage.lay(Pips(2), -0.2).shown = 2.6
    watched = stage.watch(taught, 4, fps=15, dice=True)
    assert (watched.passed, watched.throws) == ([("die", "slid"), ("die", "laid")], [])
    assert sorted(die.face for die in watched.at().dice) == [2, 4]


def test_a_coin_that_bounces_out_of_the_dish_is_passed_over(taught):
    table = Table(3, RIM)
    table.toss(HEADS, 1, 0.39 + 0.39j)
    watched = table.watch(taught, 3.2, fps=10)
    assert (watched.passed, watched.landings) == ([("coin", "outside")], [])


def test_a_coin_that_a_hand_puts_beside_the_dish_is_left_alone(taught):
    table = Table(3, RIM)
    table.hand(0.5, 0.9, 0.36 + 0.36j)
    table.lay(HEADS, 0.39 + 0.39j).shown = 0.7
    assert table.watch(taught, 4, fps=10).passed == []


def test_a_dull_coin_gets_a_verdict_and_the_picture_is_not_called_good_while_it_lies_there(taught):
    table = Table(4, RIM)
    dull = table.toss(replace(HEADS, colour=HEADS.colour * 0 + np.array(FELT) / 255 * 1.25), 1, 0.1)
    table.lens = lambda frame, time: cv2.GaussianBlur(frame, (0, 0), 2)
    table.pick_up(dull, 2.5)
    watched = table.watch(taught, 4.2, fps=15)
    assert (watched.passed, watched.landings) == ([("unknown", "unnamed")], [])
    assert (watched.at(2).complaint, watched.at().complaint) == ("faint", None)


def test_a_television_that_never_lets_the_picture_rest_for_long_holds_up_no_verdict(taught):
    table = Table(4, RIM)
    table.toss(replace(HEADS, colour=HEADS.colour * 0 + np.array(FELT) / 255 * 1.25), 1, 0.1)
    table.lens = lambda frame, time: cv2.GaussianBlur(frame, (0, 0), 2)
    table.exposure = lambda time: 1.5 if time > 1 and time % 0.8 < 0.4 else 1
    assert table.watch(taught, 3, fps=15).passed == [("unknown", "unnamed")]


def test_a_coin_that_is_all_but_buried_gets_a_verdict(taught):
    stage = Stage(8)
    stage.lay(HEADS, 0.1), stage.toss(TAILS, 1, 0.1 + 0.05j)
    watched = stage.watch(taught, 2, fps=15)
    assert [one.doubt for one in watched.landings] + watched.passed in (["hidden"], [("unknown", "unnamed")])


def test_a_hand_and_a_shadow_are_not_things(taught):
    def shadow(frame, time):
        shade = cv2.circle(np.ones((60, 60), np.float32), (25, 30), 7, 0.6, -1)
        shade = cv2.resize(cv2.GaussianBlur(shade, (0, 0), 2), (480, 480))
        return (frame * shade[..., None]).astype(np.uint8) if time > 3 else frame

    table = Table(5, RIM)
    table.hand(0.5, 1.8, 0.1j)
    table.lens = shadow
    watched = table.watch(taught, 4, fps=10)
    assert watched.passed == []
    assert [watched.at(time).hand for time in (0.1, 1.5, 2.9)] == [False, True, False]


@pytest.mark.parametrize("hand", [False, True])
def test_a_lone_coin_ends_its_throw_as_it_lands(taught, hand):
    table = Table(6, RIM)
    table.toss(HEADS, 1, 0.2)
    if hand:
        table.hand(0.9, 1.0, -0.15)
    floors = table.watch(taught, 1.6, dice=True).floors.values()
    assert [floor.settling for floor in floors if floor.landings] == [False]


@pytest.mark.parametrize("rest", [0.9, 1.5])
def test_a_throw_is_settling_until_its_dice_are_read(taught, rest):
    table = Table(7, RIM)
    table.toss(HEADS, 1, 0.2), table.throw(Pips(5), rest, -0.2)
    floors = list(table.watch(taught, 2.2, fps=15, dice=True).floors.values())
    first, last = (number for number, floor in enumerate(floors) for _ in (*floor.landings, *floor.throws))
    assert all(floor.settling for floor in floors[first:last])
    assert not floors[last].settling


def test_a_thing_that_rings_down_is_spoken_of_though_it_hardly_stands_out(taught, monkeypatch):
    monkeypatch.setattr(CoinFinder, "_take", lambda *_: None)
    monkeypatch.setattr(newcomers, "has_come", lambda *_: False)
    table = Table(2, RIM)
    table.toss(HEADS, 1.2, 0.1)
    assert table.watch(taught, 2.2, fps=15).passed == [("unknown", "unnamed")]


def test_a_coin_that_rings_down_beside_another_and_all_but_vanishes_gets_a_verdict(taught):
    table = Table(4, RIM)
    table.toss(TAILS, 1.5, -0.04)
    without = Table(4, RIM)
    without.things = list(table.things)
    table.toss(HEADS, 1.5, 0.1)
    table.lens = lambda frame, time: (
        frame if time < 1.5 else cv2.addWeighted(frame, 0.1, without.frame(time), 0.9, 0)
    )
    watched = table.watch(taught, 3, fps=15)
    assert (len(watched.landings), watched.passed) == (1, [("unknown", "unnamed")])


def test_a_dark_coin_of_which_only_a_bit_of_rim_glints_gets_a_verdict(taught, monkeypatch):
    monkeypatch.setattr(Ringing, "places", lambda *_: ())  # as when its way in runs past another coin
    table, bare = Table(4, RIM), Table(4, RIM).frame(0)
    table.toss(HEADS, 1.5, 0.1)
    glint = cv2.ellipse(bare.copy(), (288, 240), (26, 26), 0, 20, 160, (170, 190, 200), 7)
    table.lens = lambda frame, time: frame if time < 1.5 else glint
    assert table.watch(taught, 3, fps=15).passed == [("unknown", "unnamed")]


def test_a_dark_coin_that_rang_down_before_the_exposure_jumped_has_not_only_come_to_light(taught):
    table, bare = Table(4, RIM), Table(4, RIM).frame(0)
    table.toss(HEADS, 1.5, 0.1)
    glint = cv2.ellipse(bare.copy(), (288, 240), (26, 26), 0, 20, 160, (170, 190, 200), 7)
    table.lens = lambda frame, time: frame if time < 1.5 else glint
    table.exposure = lambda time: 2 if time > 2 else 0.7
    times = [number / 15 for number in range(50) if not 1.8 < number / 15 < 2.1]
    assert table.watch_at(taught, times).passed == [("unknown", "unnamed")]


def test_a_stray_gets_its_verdict_in_a_brief_rest_if_only_the_light_has_stirred_since_it_came(taught):
    table = Table(4, RIM)
    y, x = np.mgrid[-0.5:0.5:40j, -0.5:0.5:40j]

    def lens(frame, time):
        frame = cv2.rectangle(frame.copy(), (270, 220), (310, 270), (30, 190, 230), -1) if time > 1 else frame
        glow = 0.3 * (not 2.2 < time < 2.55) * (round(15 * time) % 2) * (time > 0.9)
        return lit(frame, 1 + glow * np.exp(-((abs(x + 1j * y + 0.25) / 0.1) ** 2))[..., None])

    table.lens = lens
    assert table.watch(taught, 3, fps=15).passed == [("unknown", "unnamed")]
