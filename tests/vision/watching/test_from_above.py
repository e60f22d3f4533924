"""From above, a hand hides what it pushes or hovers over, and one thing may stop on another."""

import cmath
from dataclasses import replace

import cv2
import numpy as np
import pytest

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import blur, circles, shrink
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.numbered import Numbered
from coinbowl_vision.virtual.scene import Stance
from coinbowl_vision.watching.arrivals import trail
from coinbowl_vision.watching.motion import Motion
from tests.vision.stage import SKIN, Table

HEADS, TAILS = demo_coin().values()
D6, D20 = Numbered("d6", 4), Numbered("d20", 17)


@pytest.fixture
def table():
    return Table(3, circles([0.46], 48)[0], radius=0.068)


def reach(table, tip, width=130):
    """An arm from the right, which ends at `tip(time)`."""

    def lens(frame, time):
        x, y = (round(240 + 480 * one) for one in (tip(time).real, tip(time).imag))
        return cv2.line(frame.copy(), (x, y), (x + 900, y), SKIN, width, cv2.LINE_AA)

    table.lens = lens


def stay(table, place, start, end):
    reach(table, lambda time: place + 2.2 * max(0, start - time, time - end))


def on_top(table, thing):
    table.things.remove(thing)
    table.things.insert(0, thing)


@pytest.mark.parametrize("die", [D6, Numbered("d12", 7)], ids=["d6", "d12"])
def test_a_die_that_is_pushed_right_across_the_dish_is_no_throw(taught, table, die):
    table.lay(die, 0.2).slide(1.2, 0.6, -0.42, 0.2)

    def tip(time):
        pushed = 1 - (1 - min(1, max(0, (time - 1.2) / 0.6))) ** 2
        return 0.37 - 0.42 * pushed + 2.2 * max(0, 1.1 - time, time - 1.9)

    reach(table, tip, width=90)
    watched = table.watch(taught, 3.2, fps=15, dice=True)
    assert (watched.throws, watched.passed) == ([], [("die", "slid")])


@pytest.mark.parametrize("pause", [0.25, 0.8])
def test_a_die_that_a_hand_pauses_over_as_it_puts_it_back_was_laid(taught, table, pause):
    die = table.lay(D6, 0.15)
    die.shown = 0.8
    die.moves.append((0.8, 1.2, lambda done: Stance(0.15 + 0.88 * (1 - done), die.rest.turn)))
    stay(table, 0.15, 1.2, 1.2 + pause)
    watched = table.watch(taught, 3.3, fps=15, dice=True)
    assert (watched.throws, watched.passed) == ([], [("die", "laid")])


def put_briskly(table, die, place, time):
    """By two fingers beside it, so that it is in view all the way."""
    thing = table.lay(die, place)
    thing.shown = time - 0.35
    thing.moves.append((thing.shown, time, lambda done: Stance(place + 0.9 * (1 - done), thing.rest.turn)))
    reach(table, lambda now: place + 0.18 + 0.9 / 0.35 * max(0, time - now, now - time - 0.4), width=110)


@pytest.mark.parametrize("fps", [6, 10])
@pytest.mark.parametrize("time", [1.15, 1.19])
def test_a_die_that_is_set_down_briskly_is_no_throw(taught, table, fps, time):
    put_briskly(table, D6, 0.05, time)
    assert table.watch(taught, 3.2, fps=fps, dice=True).throws == []


def test_a_die_that_is_set_down_as_another_lands_is_not_added_to_it_unasked(taught, table):
    put_briskly(table, D6, 0.15, 1.5)
    table.lay(D20, -0.2).roll(1.4, -0.2 + 0.25j)
    assert table.watch(taught, 3.4, fps=15, dice=True).throws == [([0, 17], None)]


def test_a_die_that_rolls_under_a_hovering_hand_is_asked_about(taught, table):
    table.lay(D20, 0.2).roll(1.6, -0.25, 0.8)
    stay(table, 0.2, 1.1, 2)
    assert table.watch(taught, 3.2, fps=15, dice=True).throws == [([17], "gap")]


def test_a_coin_that_falls_under_a_hovering_hand_is_asked_about(taught, table):
    table.lay(HEADS, 0.2).fall(1.8, -0.3, 1)
    stay(table, 0.2, 1.3, 2.1)
    landings = table.watch(taught, 3.2, fps=15).landings
    assert [(one.doubt, one.by_hand) for one in landings] == [("laid", False)]


@pytest.mark.parametrize("way", [0.4, 2.5, 4.4])
@pytest.mark.parametrize("radii", [0.45, 0.55])
def test_a_coin_that_only_peeps_from_under_its_fellow_is_spoken_of(taught, table, radii, way):
    table.toss(HEADS, 1.2, 0.1)
    on_top(table, table.toss(TAILS, 1.4, 0.1 + cmath.rect(radii * table.radius, way)))
    watched = table.watch(taught, 2.6, fps=15)
    assert ([one.coin.face for one in watched.landings], watched.passed) == (
        ["tails"],
        [("unknown", "unnamed")],
    )
    assert not any(floor.advice for floor in watched.floors.values())


@pytest.mark.parametrize("radii", [0.1, 0.6, 0.85])
def test_a_die_that_stops_on_an_old_coin_is_not_lost_in_silence(taught, table, radii):
    table.lay(HEADS, 0.1)
    on_top(table, table.throw(D6, 1.4, 0.1 + cmath.rect(radii * table.radius, 2)))
    watched = table.watch(taught, 2.6, fps=15, dice=True)
    assert (watched.throws, watched.passed) in [
        ([([4], None)], []),
        ([([0], None)], []),
        ([], [("unknown", "unnamed")]),
    ]


@pytest.mark.parametrize("way", [0.4, 2.5, 4.4])
def test_a_d20_that_stops_on_the_edge_of_its_own_coin_is_told_with_it(taught, table, way):
    table.toss(HEADS, 1.2, 0.1)
    on_top(table, table.throw(D20, 1.4, 0.1 + cmath.rect(1.1 * table.radius, way)))
    watched = table.watch(taught, 2.6, fps=15, dice=True)
    assert (len(watched.landings), len(watched.throws)) == (1, 1)


@pytest.mark.parametrize("way", [0.4, 2.5])
def test_brass_that_peeps_from_under_brass_on_wood_is_no_shadow(taught, way):
    table = Table(2, [], radius=0.068)
    table.toss(HEADS, 1.2, 0.1)
    on_top(table, table.toss(TAILS, 1.4, 0.1 + cmath.rect(0.4 * table.radius, way)))
    watched = table.watch(taught, 2.6, fps=15)
    upper, *asked = watched.landings
    assert upper.coin.face == "tails"
    assert ([bool(one.doubt) for one in asked], watched.passed) in [
        ([], [("unknown", "unnamed")]),
        ([True], []),
    ]


def test_the_floor_where_a_coin_was_first_seen_as_a_blur_is_nothing_new(taught, table):
    table.toss(HEADS, 1.6, 0.1)
    blot = cv2.circle(np.zeros((480, 480, 1), np.float32), (330, 250), 24, (1,), cv2.FILLED)
    as_bright = blur(blot, 3).reshape(blot.shape) * (-20, -10, 28)
    table.lens = lambda frame, time: cv2.convertScaleAbs(frame + as_bright * (time < 0.9))
    watched = table.watch(taught, 2.6, fps=15)
    assert (len(watched.landings), watched.passed) == (1, [])


def test_a_trail_does_not_stray_from_a_coin_to_the_grain_that_it_flew_over():
    table = Table(2, [], radius=0.068)
    wood = table.frame(0)
    table.lay(replace(HEADS, colour=HEADS.colour * np.float32((1, 0.7, 1.2))), 0.1)
    motion = Motion(shrink(wood, 0.5), 0.5, 0)
    for number, share in enumerate([0, 0, 0, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 1], 1):
        motion.see(shrink(cv2.addWeighted(table.frame(0), share, wood, 1 - share, 0), 0.5), number)
    assert min(time for time, _ in trail(motion.past, Circle(288, 240, 33))) > 3


def test_a_dull_coin_of_a_shadows_colour_is_told_by_its_marks(taught, table):
    bare = table.frame(0)
    table.toss(HEADS, 1.4, 0.1)
    marks = blur(np.random.default_rng(1).normal(0, 1, (480, 480)).astype(np.float32), 3)
    dull = cv2.convertScaleAbs(bare * (0.2 + 0.6 * (marks > 0))[..., None])
    shown = cv2.circle(np.zeros((480, 480, 1), np.uint8), (288, 278), 33, (1,), cv2.FILLED)
    cv2.circle(shown, (288, 240), 33, (0,), cv2.FILLED)
    table.lens = lambda frame, time: np.where(shown, dull, frame) if time > 1.3 else frame
    watched = table.watch(taught, 2.6, fps=15)
    assert len(watched.landings) + len(watched.passed) == 2
