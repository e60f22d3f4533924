"""Which number is up, for a die that is seen from below."""

from dataclasses import replace

import pytest

from coinbowl_vision import Die, Purse
from coinbowl_vision.dice.kinds import usually_up
from coinbowl_vision.dice.opposites import teach_up, up_from_below
from coinbowl_vision.pictures import cut, jpeg
from coinbowl_vision.virtual.numbered import Numbered
from coinbowl_vision.virtual.scene import Scene

RED, BLUE = (0.15, 0.12, 0.75), (0.7, 0.3, 0.1)


@pytest.fixture
def bag(tmp_path):
    return Purse(tmp_path).bag


def seen(kind, face, body=RED, seed=0):
    scene = Scene(seed + face, side=240, radius=0.3)
    size = 2 * scene.lay(Numbered(kind, face, body), 0).radius * scene.side
    return Die(0, 0, size, face, jpeg(cut(scene.draw(0), 120, 120, size, 160)), kind, pips=False)


def confirm(bag, kind, pairs, lesson=""):
    for down, up in pairs:
        teach_up(seen(kind, down), up, bag, lesson=lesson)


def test_pips_and_a_pyramid_need_no_confirming_and_a_long_d4_does(bag):
    assert up_from_below(Die(0, 0, 40, 2), bag) == (5, True)
    assert up_from_below(seen("d4", 3), bag) == (3, True)
    assert up_from_below(replace(seen("d4", 3), long=True), bag) == (2, False)
    assert up_from_below(Die(0, 0, 40, None, kind="d20"), bag) == (None, False)


@pytest.mark.parametrize(
    ("kind", "face", "up"), [("d20", 1, 20), ("d10", 10, 1), ("d100", 0, 90), ("d4", 2, 2)]
)
def test_the_usual_opposite(kind, face, up):
    assert usually_up(seen(kind, face)) == up


def test_three_pairs_give_the_rule_of_that_die_alone(bag):
    confirm(bag, "d20", [(1, 20), (20, 1), (5, 16)])
    assert up_from_below(seen("d20", 16), bag) == (5, True)
    assert up_from_below(seen("d20", 7), bag) == (14, False)
    confirm(bag, "d20", [(9, 12)], lesson="third")
    assert up_from_below(seen("d20", 7), bag) == (14, True)
    assert up_from_below(seen("d20", 7, BLUE), bag) == (14, False)
    bag.unlearn("third")
    assert up_from_below(seen("d20", 7), bag) == (14, False)


def test_a_spindown_that_shares_two_pairs_is_learnt_pair_by_pair(bag):
    confirm(bag, "d20", [(1, 20), (8, 13), (2, 16), (6, 11)])
    assert up_from_below(seen("d20", 16), bag) == (2, True)
    assert not up_from_below(seen("d20", 3), bag)[1]


def test_a_d10_whose_opposites_add_to_nine(bag):
    confirm(bag, "d10", [(10, 9)])
    assert up_from_below(seen("d10", 2), bag) == (7, False)
    confirm(bag, "d10", [(2, 7), (4, 5)])
    assert up_from_below(seen("d10", 1), bag) == (8, True)


def test_twins_that_are_numbered_differently_are_always_confirmed(bag):
    confirm(bag, "d8", [(1, 8), (2, 7), (3, 6)])
    teach_up(seen("d8", 1, seed=5), 2, bag)
    assert not any(up_from_below(seen("d8", face), bag)[1] for face in range(1, 9))
