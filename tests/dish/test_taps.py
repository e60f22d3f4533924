"""A tap and the coin that goes with it are one shot, whichever comes first."""

import pytest

from coinbowl.rules.quiver.combat import Combat
from tests.dish.counts import KEPT, LOST, bowls


@pytest.fixture
def table(sit):
    return sit({"Wren": 12, "Bram": 12}).claim(Wren="Silver", Bram="Copper")


@pytest.mark.parametrize("search", ["all", "half"])
@pytest.mark.parametrize("order", ["tap, coin", "coin, tap"])
def test_a_tap_on_a_kind_of_ammunition_outranks_the_claim(table, search, order):
    table.do("set_house_rules", rules={"search": search, "perks": True})
    table.do("add_ammunition", character="Wren", name="fire arrows", count=3)
    acts = {
        "tap": lambda: table.do("shoot", character="Wren", ammunition="fire arrows"),
        "coin": lambda: table.land("H", kind="Silver"),
    }
    for act in order.split(", "):
        acts[act]()
        table.wait(1.5)
    assert (bowls(table), table.question) == ([12, 2], None)


def test_the_tap_still_outranks_the_claim_after_a_restart(table):
    table.do("add_ammunition", character="Wren", name="fire arrows", count=3)
    table.do("shoot", character="Wren", ammunition="fire arrows")
    table.restart()
    table.land("H", kind="Silver")
    assert bowls(table) == [12, 2]


def test_an_unknown_coin_and_then_a_press_are_one_shot_and_no_question(table):
    table.land("?")
    table.do("shoot", character="Bram")
    table.flip("T")
    assert (table.coins("Bram"), table.question, len(table[Combat].shots)) == (LOST, None, 1)


@pytest.mark.parametrize(
    "coin", [{"kind": "Penny"}, {"kind": None}, {"kind": "Silver", "rivals": ("Copper",)}]
)
@pytest.mark.parametrize("hands_free", [False, True])
@pytest.mark.parametrize("order", ["tap, coin", "coin, tap"])
def test_a_tap_that_needs_no_flip_and_any_coin_beside_it_are_one_shot(table, coin, hands_free, order):
    table.do("set_house_rules", rules={"search": "half", "hands_free": hands_free})
    acts = {"tap": lambda: table.do("shoot", character="Wren"), "coin": lambda: table.land("H", **coin)}
    for act in order.split(", "):
        acts[act]()
        table.wait(1)
    assert (table.coins(), table.question) == (KEPT, None)


def test_a_coin_that_comes_long_after_a_tap_on_another_kind_is_asked_about(table):
    table.do("set_house_rules", rules={"search": "half"})
    table.do("add_ammunition", character="Wren", name="fire arrows", count=3)
    table.do("shoot", character="Wren", ammunition="fire arrows")
    table.wait(15)
    table.land("H", kind="Silver")
    assert (bowls(table), table.verdicts) == ([12, 2], ["asked"])


def test_a_coin_from_a_gap_and_then_a_tap_are_one_shot(table):
    table.land("T", kind="Silver", doubt="gap")
    table.do("shoot", character="Wren")
    table.flip("T")
    assert (table.coins(), table.question) == (LOST, None)


def test_a_coin_that_the_camera_tells_of_long_after_its_face_was_pressed_is_asked_about(table):
    table.shoot("H")
    table.wait(2)
    table.land("H", kind="Silver")
    assert (table.coins(), table.verdicts) == (KEPT, ["asked"])
