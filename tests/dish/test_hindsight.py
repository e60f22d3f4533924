"""Something that could not be made out, and is read later, is one thing."""

from dataclasses import replace

import pytest

from coinbowl.views.display import display
from coinbowl_vision import Coin, Die, Floor, Landing, Throw
from coinbowl_vision.floor import Passed
from tests.sitting import die_picture, disc_showing

BLUR = Passed(0, "unknown", "unnamed", 0, 0, 80, disc_showing("heads", 1).jpeg())


@pytest.fixture
def table(sit):
    table = sit({"Wren": 12}, settings={"mount": "above"}, real_dice=True, free_rolls=True)
    table.claim(Wren="Penny").service.attach_camera(lambda: None)
    table.see(Floor(passed=(BLUR,)))
    return table


def comes_into_focus(table):
    table.wait(4)
    coin = Coin(99, 0, 0, 80, "Penny", "heads", 0.9, disc_showing("heads", 0))
    table.see(Floor((Landing(table.now, coin),), (coin,), made_out=(BLUR,)))


def test_its_reading_takes_the_place_of_its_first_verdict(table):
    comes_into_focus(table)
    assert (table.coins(), table.verdicts, table.notice) == ((11, 0, 1, 0), ["counted"], None)


def test_it_is_not_counted_again_once_a_player_has_said_what_it_was(table):
    table.do("mend_landing", landing=table.snapshot.verdicts[-1].id, was="heads", character="Wren")
    comes_into_focus(table)
    assert table.coins() == (11, 0, 1, 0)


def test_it_is_not_counted_again_once_its_shot_has_been_pressed(table):
    table.shoot("H")
    comes_into_focus(table)
    assert table.coins() == (11, 0, 1, 0)


def test_it_leaves_the_last_roll_on_the_display(table):
    table.throw(("d20", 12))
    table.wait(1)
    table.see(Floor(passed=(BLUR,)))
    assert display(table.snapshot, "guest").roll.headline == "12"


def test_a_die_is_shown_though_the_coin_that_came_with_it_was_read_first(table):
    blur = replace(BLUR, x=300, picture=die_picture(1))
    table.see(Floor(passed=(blur,)))
    comes_into_focus(table)
    table.wait(0.3)
    die = Die(300, 0, 60, 20, die_picture(2), "d20")
    table.see(Floor(throws=(Throw(table.now, (die,)),), made_out=(blur,)))
    assert table.coins() == (11, 0, 1, 0)
    assert display(table.snapshot, "guest").roll.headline == "20?"
