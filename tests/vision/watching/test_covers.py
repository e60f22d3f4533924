"""A sleeve or a die may lie over a coin. That makes no landing, and hides none."""

import cmath
import math

import cv2
import numpy as np
import pytest

from coinbowl_vision.pictures import circles
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.numbered import Numbered
from tests.vision.stage import FELT, Table

TAILS = demo_coin()["tails"]
UNDER_SLEEVE = 0.26 - 0.07j


def tray(seed):
    return Table(seed, circles([0.46], 48)[0], radius=0.068)


def sleeve(start, end):
    """It rests on the tray's rim, and trembles a little."""

    def lens(frame, time):
        x = round(380 + 400 * max(0, start + 0.5 - time, time - end) + 3 * math.sin(2 * time))
        elbow = x, 200 + round(2 * math.sin(3 * time))
        return cv2.line(frame.copy(), elbow, (x + 300, 150), (120, 60, 50), 150, cv2.LINE_AA)

    return lens


@pytest.mark.parametrize("seed", [2, 5])
def test_a_coin_that_a_sleeve_has_long_covered_is_the_same_coin_and_the_dish_is_kept(taught, seed):
    table = tray(seed)
    thrown, table.lens = table.toss(TAILS, 1.5, UNDER_SLEEVE), sleeve(2.5, 14)
    watched = table.watch(taught, 15.5, fps=10)
    assert (watched.told, watched.passed) == ([(thrown, "tails")], [])
    assert all(floor.outline for floor in watched.floors.values())


def test_a_coin_that_comes_to_rest_under_a_sleeve_is_asked_about(taught):
    table = tray(1)
    table.lay(TAILS, UNDER_SLEEVE).fall(2.8, -0.05)
    table.lens = sleeve(1, 5)
    assert [(one.doubt, one.by_hand) for one in table.watch(taught, 6.5, fps=15).landings] == [("gap", False)]


def test_so_is_a_die(taught):
    table = tray(2)
    table.throw(Numbered("d20", 20), 2.8, UNDER_SLEEVE)
    table.lens = sleeve(1, 5)
    watched = table.watch(taught, 6.5, fps=15, dice=True)
    assert ([doubt for _, doubt in watched.throws], watched.passed) == (["gap"], [])


@pytest.mark.parametrize("seed", range(6))
def test_a_d20_that_stops_on_an_old_coin_is_one_roll_and_no_landing(taught, seed):
    table = tray(seed)
    table.throw(Numbered("d20", 20), 1.6, 0.1 + cmath.rect(0.03 + 0.006 * seed, seed))
    table.lay(TAILS, 0.1)
    watched = table.watch(taught, 2.6, fps=15, dice=True)
    assert watched.landings == []
    assert watched.throws in ([([20], None)], [([0], None)])


def test_a_dies_shadows_under_two_coloured_lamps_are_not_things(taught):
    table = tray(3)
    table._ceiling = cv2.add(table._ceiling, (90, 60, 110, 0))
    table.throw(Numbered("d20", 17), 1.2, 0)
    light = np.ones((480, 480, 3), np.float32)
    for place, colour in ((266, 255), (0.9, 0.6, 0.45)), ((214, 260), (0.45, 0.6, 0.95)):
        cv2.circle(light, place, 30, colour, cv2.FILLED)
    floor, shaded = table._ceiling, (table._ceiling * cv2.blur(light, (5, 5))).astype(np.uint8)

    def ambient(time):
        table._ceiling = floor if time < 1.1 else shaded
        return 1.0

    table.ambient = ambient
    watched = table.watch(taught, 2.4, fps=15, dice=True)
    assert (len(watched.throws), watched.passed) == (1, [])


@pytest.mark.parametrize("way", [0.4, 2.0, 3.7])
def test_a_die_is_not_surely_thrown_when_a_sleeve_of_the_floors_colour_leaves_it(taught, way):
    table = tray(4)
    table.lay(Numbered("d20", 7), 0)

    def sleeve(frame, time):
        away = 240 + 240j + cmath.rect(900, way) * max(0, 1.1 - time, time - 1.6)
        return cv2.circle(frame.copy(), (round(away.real), round(away.imag)), 70, FELT, cv2.FILLED)

    table.lens = sleeve
    assert all(doubt for _, doubt in table.watch(taught, 3, fps=15, dice=True).throws)
