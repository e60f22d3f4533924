"""A bare lamp casts shadows with edges as sharp as any coin's."""

import cmath

import cv2
import numpy as np
import pytest

from benchmarks.spoiling import lit
from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import blur, circles, shrink
from coinbowl_vision.virtual.dice import Pips
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.numbered import Numbered
from coinbowl_vision.virtual.scene import Stance
from coinbowl_vision.watching.likeness import UNMOVED, rough_likeness
from coinbowl_vision.watching.motion import Motion
from coinbowl_vision.watching.outlining import pairs
from tests.vision.stage import FELT, Table, compressed

HEADS, TAILS = demo_coin().values()
PALE = (205, 215, 220)


def tray(seed, floor=FELT):
    table = Table(seed, circles([0.46], 48)[0], radius=0.068)
    table._ceiling[(table._ceiling == FELT).all(axis=2)] = floor
    return table


@pytest.mark.parametrize("face", ["heads", "tails"])
@pytest.mark.parametrize("way", [0.5, 2.2, 4.0])
def test_a_coin_on_the_edge_of_a_shadow_is_seen_to_go_and_the_next_one_there_to_land(taught, way, face):
    table, place = tray(2), cmath.rect(0.2, way)
    y, x = np.mgrid[:480, :480] / 480 - 0.5
    light = blur(np.where(((x + 1j * y) / place).real < 1, 1.3, 0.6).astype(np.float32), 2)[..., None]
    table.lens = lambda frame, time: cv2.convertScaleAbs(frame * light)
    table.pick_up(table.toss(TAILS, 1.2, place), 2.2)
    table.toss(demo_coin()[face], 4.5, place + 0.01)
    assert [said for _, said in table.watch(taught, 5.3, fps=15).told] == ["tails", face]


@pytest.mark.parametrize("length", [24, 32, 45])
@pytest.mark.parametrize("way", [0.5, 2.2, 4.0])
def test_the_shadow_of_a_d20_on_a_pale_floor_is_neither_a_coin_nor_something_unknown(taught, way, length):
    table = tray(3, PALE)
    table.throw(Numbered("d20", 17), 1.3, 0)
    under = 240 + 240j + circles([30], 8)[0]
    corners = pairs(np.concatenate([under, under + cmath.rect(length, way)])).astype(np.int32)
    shadow = cv2.fillConvexPoly(np.ones((480, 480), np.float32), cv2.convexHull(corners), 0.45)
    shaded = cv2.convertScaleAbs(table._ceiling * blur(shadow, 0.8)[..., None])

    def lens(frame, time):
        if time > 1.1:
            table._ceiling = shaded
        return compressed(blur(frame, 0.7), 85)

    table.lens = lens
    watched = table.watch(taught, 2.6, fps=15, dice=True)
    assert (len(watched.throws), watched.landings, watched.passed) == (1, [], [])


def test_the_edge_of_a_shadow_does_not_make_a_bare_place_look_like_the_coin_that_lay_on_it():
    table = Table(6, [], radius=0.068)
    light = blur(np.where(np.arange(480) < 245, 1.3, 0.6).astype(np.float32), 2)[..., None]
    table.lens = lambda frame, time: cv2.convertScaleAbs(frame * light)
    table.lay(HEADS, 0).lift(1)
    frames = table.frame(0), blur(table.frame(0), 2), table.frame(3)
    lying, blurred, bare = (Motion(shrink(frame, 0.5), 0.5, 0).latest for frame in frames)
    place = Circle(240, 240, 33)
    assert rough_likeness(lying, blurred, place) > UNMOVED > rough_likeness(lying, bare, place)


def leaning(start, end):
    """The soft shadow of someone who leans in from the right."""
    y, x = np.mgrid[-0.5:0.5:40j, -0.5:0.5:40j]

    def lens(frame, time):
        middle = 0.35 + 1.1 * max(0, start - time, time - end) + 0.025 * np.sin(2.5 * time)
        return lit(frame, (1 - 0.42 / (1 + np.exp((np.hypot(x - middle, y) - 0.42) / 0.035)))[..., None])

    return lens


@pytest.mark.parametrize("rest", [1.7, 2.0, 4.9])
def test_a_die_that_rolls_in_a_leaning_shadow_was_not_laid_there(taught, rest):
    table = Table(3, circles([0.45], 6)[0], mat=True)
    table.lens = leaning(1.5, 4)
    table.toss(HEADS, rest, -0.2 - 0.2j)
    table.lay(Numbered("d20", 18), 0.25).roll(rest, -0.1 + 0.15j)
    watched = table.watch(taught, rest + 1.6, fps=15, dice=True)
    assert (len(watched.throws), watched.passed) == (1, [])


def test_a_throw_with_a_leaning_die_is_told_though_a_shadow_only_pauses_as_it_stops(taught):
    table = tray(2)
    table.throw(Pips(3), 1.2, -0.2)
    cocked = table.lay(Pips(5), 0.1j)
    cocked.rest = Stance(0.1j, 0.4, 0.5)
    cocked.roll(1.2, 0.3)
    y, x = np.mgrid[-0.5:0.5:40j, -0.5:0.5:40j]

    def shadow(frame, time):
        middle = 0.25 + 0.1j * np.sin(9 * (min(time, 1.2) + max(0, time - 1.3)))
        return lit(frame, 1 - 0.3 * np.exp(-((abs(x + 1j * y - middle) / 0.12) ** 2))[..., None])

    table.lens = shadow
    assert table.watch(taught, 2, fps=15, dice=True).throws == [([0, 3], None)]
