"""Which of the round things that were traced are coins' own rims?"""

import cv2
import numpy as np
import pytest

from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.rims import SPOKES, Rim, nearer_of_two, outermost, trace
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import Scene


def rim(y, radius, whole):
    return Rim(0, y, radius, 0, 25, 0.95, 0, square=False, edge=np.full(SPOKES, whole))


def test_an_oval_round_two_coins_that_overlap_is_no_coin():
    pair = [rim(-20, 39, 0.72), rim(22, 38, 0.72)]
    assert outermost([rim(0, 49, 0.7), *pair]) == pair


def test_a_coin_is_preferred_to_clearer_rings_in_its_design():
    coin = rim(0, 49, 0.85)
    assert outermost([coin, rim(-12, 25, 0.9), rim(12, 25, 0.9)]) == [coin]


@pytest.mark.parametrize("squeeze", [0.86, 0.88, 0.9])
def test_one_coin_that_is_seen_at_a_slant_is_not_taken_for_two(squeeze):
    scene = Scene(0, 480, 0.1)
    scene.lay(demo_coin()["heads"], 0)
    picture = cv2.resize(scene.draw(0), None, fx=1, fy=squeeze)
    oval = trace(picture, Circle(240, 240 * squeeze, 24 * (1 + squeeze)))
    assert nearer_of_two(picture, oval) is oval
