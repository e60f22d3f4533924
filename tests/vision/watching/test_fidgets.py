"""Only a new coin is a landing."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from coinbowl_vision.coins import search
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import Stance
from tests.vision.mint import finely_struck, finger_ring, gaming_die
from tests.vision.stage import Stage

HEADS, TAILS = demo_coin().values()


@pytest.fixture(params=["taught", "purse"], ids=["taught", "untaught"])
def any_purse(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def stage(any_purse):
    """Three coins, of which two look alike. The light differs with the purse."""
    stage = Stage(len(any_purse.kinds()))
    stage.lay(HEADS, -0.2), stage.lay(HEADS, 0.2 + 0.1j), stage.lay(TAILS, -0.25j)
    return stage


def assert_nothing_landed(watched):
    assert watched.told == []
    assert len(watched.ids()) == 3
    assert watched.ids() == watched.ids(0.4)


@pytest.mark.parametrize(("by", "seconds"), [(0.02j, 0.2), (0.1 + 0.22j, 0.4), (0.06 + 0.1j, 3)])
def test_a_nudged_coin_keeps_its_identity(any_purse, stage, by, seconds):
    stage.nudge(stage.things[0], 0.8, by, seconds, turn=0.8)
    assert_nothing_landed(stage.watch(any_purse, 1.8 + seconds))


def test_a_finely_struck_coin_is_followed_as_it_is_nudged(purse):
    stage = Stage(1, side=720)
    stage.nudge(stage.lay(finely_struck(), 0.1), 0.6, 0.12j, 0.7, turn=0.6)
    watched = stage.watch(purse, 2.1)
    assert watched.told == []
    assert watched.ids() == watched.ids(0.3) != {}


def test_a_lamp_that_flares_behind_a_coin_is_not_another(taught):
    stage = Stage(86, radius=0.08)
    stage.lay(HEADS, stage.lamp - 0.077 - 0.077j)
    stage.hand(0.5, 0.6, stage.lamp)
    stage.ambient = lambda time: 1 if time < 1.8 else 2.6
    assert stage.watch(taught, 2.5).told == []


def test_a_jolt_lands_nothing(any_purse, stage):
    stage.jolt(0.5, 0.03 + 0.02j)
    assert_nothing_landed(stage.watch(any_purse, 1.3))


def test_a_knocked_camera_lands_nothing(any_purse, stage):
    stage.lens = lambda frame, time: np.roll(frame, (14, -22), (0, 1)) if time > 0.5 else frame
    watched = stage.watch(any_purse, 1.3)
    assert watched.told == []
    assert {coin.id for coin in watched.at().coins} == set(watched.ids(0.4).values())


def test_a_hand_is_not_a_coin(any_purse, stage):
    stage.hand(0.8, 1.4, 0.05j)
    assert_nothing_landed(stage.watch(any_purse, 2.1))


def test_a_lamp_coming_on_is_not_a_coin(any_purse, stage):
    stage.ambient = lambda time: 0.3 if time < 0.5 else 1.6
    assert_nothing_landed(stage.watch(any_purse, 1.2))


def test_flicker_and_a_change_of_exposure_land_nothing(any_purse, stage):
    stage.exposure = lambda time: (1 if time < 0.6 else 0.5) * (1 + 0.08 * math.sin(70 * time))
    assert_nothing_landed(stage.watch(any_purse, 1.3))


@pytest.mark.parametrize("thing", [gaming_die(), gaming_die(0.5), finger_ring()], ids=["die", "worn", "ring"])
def test_other_things_that_fall_in_are_not_coins(any_purse, stage, thing):
    stage.toss(thing, 1.2, 0.25j)
    assert_nothing_landed(stage.watch(any_purse, 1.9))


def test_a_die_in_front_of_the_lamp_is_not_a_coin(taught):
    stage = Stage(2)
    stage.toss(gaming_die(), 1, stage.lamp + 0.03)
    assert stage.watch(taught, 1.6).told == []


def test_a_coin_that_was_covered_for_a_while_has_not_landed(any_purse, stage):
    def finger(frame, time):
        return cv2.circle(frame.copy(), (130, 250), 75, (85, 100, 150), -1) if 0.5 < time < 1.6 else frame

    stage.lens = finger
    assert_nothing_landed(stage.watch(any_purse, 2.2))


def test_clearing_the_floor_lands_nothing(any_purse, stage):
    for number, thing in enumerate(stage.things):
        stage.pick_up(thing, 0.6 + 0.3 * number)
    watched = stage.watch(any_purse, 2.3)
    assert watched.told == []
    assert watched.at().coins == ()


def test_a_coin_that_jumps_from_place_to_place_is_never_a_sure_landing(any_purse, stage):
    stage.things[0].gone = 0.6
    moved = stage.lay(HEADS, 0.28j)
    moved.shown = 0.75
    moved.rest = Stance(0.28j, stage.things[0].rest.turn + 2)
    assert stage.watch(any_purse, 1.8).told == [(moved, "nudge")]


def test_a_jolted_coin_is_known_though_a_curve_in_its_design_passes_for_its_rim(taught, monkeypatch):
    dish = Stage(6)
    coin = dish.lay(TAILS, 0.1)
    coin.slide(1, 0.15, 0.015, 0.1)

    def ill_traced(frame, rim):
        slid = rim.x > (0.5 + 0.11) * dish.side
        return replace(rim, x=rim.x + 0.28 * rim.radius, radius=0.84 * rim.radius) if slid else rim

    monkeypatch.setattr(search, "nearer_of_two", ill_traced)
    watched = dish.watch(taught, 2.2, fps=15)
    assert (watched.landings, watched.passed, watched.ids()) == ([], [], watched.ids(0.9))
    assert [one.face for one in watched.at().coins] == ["tails"]
