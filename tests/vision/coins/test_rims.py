"""Which of the round things that were traced are coins' own rims?"""

import numpy as np

from coinbowl_vision.coins.rims import SPOKES, Rim, outermost


def rim(y, radius, whole):
    return Rim(0, y, radius, 0, 25, 0.95, 0, square=False, edge=np.full(SPOKES, whole))


def test_an_oval_round_two_coins_that_overlap_is_no_coin():
    pair = [rim(-20, 39, 0.72), rim(22, 38, 0.72)]
    assert outermost([rim(0, 49, 0.7), *pair]) == pair


def test_a_coin_is_preferred_to_clearer_rings_in_its_design():
    coin = rim(0, 49, 0.85)
    assert outermost([coin, rim(-12, 25, 0.9), rim(12, 25, 0.9)]) == [coin]
