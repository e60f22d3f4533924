"""Something that could not be made out, and is read later, is one thing."""

from dataclasses import replace

import pytest

from coinbowl.views.display import display
from coinbowl_vision import Coin, Die, Floor, Landing, Throw
from coinbowl_vision.floor import Passed
from tests.sitting import die_picture, disc_showing

BLUR = Passed(0, "unknown", "unnamed", 0, 0, 80, disc_showing("heads", 1).jpeg())
BLURRED_DIE = replace(BLUR, x=300, picture=die_picture(1))


@pytest.fixture
def lucky(sit):
    table = sit({"Wren": 12}, settings={"mount": "above"}, real_dice=True, free_rolls=True, perks=True)
    table.claim(Wren="Penny").service.attach_camera(lambda: None)
    table.do("adjust_quiver", character="Wren", perks=["lucky_bastard"])
    return table


@pytest.fixture
def table(lucky):
    lucky.see(Floor(passed=(BLUR,)))
    return lucky


def coin_floor(table, face, **more):
    coin = Coin(99, 0, 0, 80, "Penny", face, 0.9, disc_showing(face, 0))
    return Floor((Landing(table.now, coin),), (coin,), **more)


def die_floor(table, **more):
    return Floor(throws=(Throw(table.now, (Die(300, 0, 60, 20, die_picture(2), "d20"),)),), **more)


def comes_into_focus(table, face="heads"):
    table.wait(4)
    table.see(coin_floor(table, face, made_out=(BLUR,)))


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


def test_a_coin_waits_for_the_d20_that_comes_into_focus_with_it(lucky):
    lucky.see(Floor(passed=(BLUR, BLURRED_DIE)))
    comes_into_focus(lucky, "tails")
    lucky.wait(0.3)
    lucky.see(die_floor(lucky, made_out=(BLURRED_DIE,)))
    assert (lucky.coins(), lucky.verdicts, lucky.question) == ((11, 0, 1, 0), ["counted"] * 2, None)


def test_a_d20_that_is_read_too_late_is_shown_and_its_critical_hit_is_asked_about(lucky):
    lucky.see(Floor(passed=(BLUR, BLURRED_DIE)))
    comes_into_focus(lucky, "tails")
    lucky.wait(2)
    lucky.see(die_floor(lucky, made_out=(BLURRED_DIE,)))
    assert lucky.question.prompt == "Was Wren’s shot a critical hit?"
    assert display(lucky.snapshot, "guest").roll.headline == "Natural 20"


def test_what_could_not_be_made_out_beside_a_coin_may_be_its_natural_twenty(lucky):
    lucky.see(coin_floor(lucky, "tails", passed=(BLURRED_DIE,)))
    assert lucky.question.prompt == "Was Wren’s shot a critical hit?"


def test_a_coin_that_is_read_after_its_natural_twenty_is_not_lost_unasked(lucky):
    lucky.see(die_floor(lucky, passed=(BLUR,)))
    comes_into_focus(lucky, "tails")
    assert lucky.question.prompt == "Was Wren’s shot a critical hit?"
