"""What is wrong with the picture is said in plain words."""

import numpy as np
import pytest

from coinbowl_vision.pictures import blur
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import FLOOR
from tests.vision.stage import Stage

HEADS, TAILS = demo_coin().values()
LENSES = {
    "too dark": lambda frame: frame // 8,
    "Glare": lambda frame: np.minimum(frame * 5.0, 255).astype(np.uint8),
    "out of focus": lambda frame: blur(frame, 3),
    "blocking": lambda frame: np.full_like(frame, 90),
}


@pytest.fixture
def stage():
    stage = Stage(4)
    stage.lay(HEADS), stage.lay(TAILS)
    return stage


@pytest.mark.parametrize("words", LENSES)
def test_a_bad_picture_is_named_until_it_is_mended(taught, stage, words):
    stage.lens = lambda frame, time: LENSES[words](frame) if 1 < time < 7 else frame
    watched = stage.watch(taught, 10, fps=5)
    assert watched.at(1).advice is None
    assert words in watched.at(6.9).advice
    assert watched.at().advice is None
    assert watched.told == []


@pytest.mark.parametrize("words", ["too dark", "Glare"])
def test_a_picture_that_is_bad_from_the_start_is_named(taught, stage, words):
    stage.lens = lambda frame, time: LENSES[words](frame) if time < 6 else frame
    watched = stage.watch(taught, 7, fps=5)
    assert words in watched.at(5.9).advice
    assert watched.told == []


def test_a_bright_ceiling_is_no_glare_once_coins_are_read_under_it(taught, stage):
    stage.ambient = lambda time: 8.0
    for thing in stage.things:
        stage.pick_up(thing, 6)
    watched = stage.watch(taught, 12, fps=5)
    assert {coin.face for coin in watched.at(5).coins} == {"heads", "tails"}
    assert (watched.at(5).advice, watched.at().coins, watched.at().advice) == (None, (), None)


def test_an_empty_floor_needs_no_advice(taught):
    assert {floor.advice for floor in Stage(1).watch(taught, 7, fps=5).floors.values()} == {None}


@pytest.mark.parametrize(("shade", "complaint"), [(0, "fault"), (90, "advice")])
def test_a_coin_that_came_while_nothing_could_be_seen_is_in_doubt(taught, stage, shade, complaint):
    stage.lens = lambda frame, time: np.full_like(frame, shade) if 1 < time < 7 else frame
    unseen = stage.toss(HEADS, 3)
    later = stage.toss(TAILS, 9)
    watched = stage.watch(taught, 9.6, fps=10)
    assert getattr(watched.at(6.9), complaint)
    assert watched.told == [(unseen, "gap"), (later, "tails")]
    assert len(watched.at().coins) == 4


def test_a_crowded_floor_is_noticed(taught, stage):
    assert not stage.watch(taught, 0.3).at().crowded
    for _ in range(8):
        stage.lay(HEADS)
    assert stage.watch(taught, 0.3).at().crowded


def test_a_coin_outside_the_dish_is_left_alone(taught):
    stage = Stage(2, radius=0.06)
    stage.toss(HEADS, 1, (FLOOR - 0.05) * (1 + 1j))
    assert stage.watch(taught, 1.6).told == []


@pytest.mark.parametrize("words", ["Glare", "out of focus"])
def test_a_coin_too_poorly_seen_to_read_is_still_a_landing_and_the_cause_is_named(purse, words):
    stage = Stage(3)
    stage.ambient, stage.lens = lambda time: 0.4, lambda frame, time: LENSES[words](frame)
    thrown = stage.toss(HEADS, 1, 0.2)
    watched = stage.watch(purse, 4.3)
    assert watched.told == [(thrown, None)]
    assert words in watched.at().advice
