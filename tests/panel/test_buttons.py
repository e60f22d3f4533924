"""Whole games by buttons alone, on gpiozero's mock pins."""

import pytest

from coinbowl.rules.hunt.hunting import Hunting
from tests.rules.plain import NORTH, chase, lay_out_plain


@pytest.fixture
def table(table):
    return table.wire()


def test_a_combat(table):
    assert table.press("shoot") == ["done"]
    assert table.press("recover") == ["refused"]
    assert table.press("heads") == ["heads"]
    assert table.press("shoot", "tails") == ["tails"]
    assert table.press("undo") == ["undone"]
    table.press("heads", "recover")
    assert table.coins() == (12, 0, 0, 0)


def test_shoot_acts_as_it_goes_down_and_the_others_on_release(table):
    table.pin("shoot").drive_low()
    table.pin("heads").drive_low()
    table.wait(0)
    table.wait(0.2)
    assert table.coins() == (11, 1, 0, 0)
    table.pin("heads").drive_high()
    table.wait(0.1)
    assert table.coins() == (11, 0, 1, 0)


def test_an_empty_bowl_has_its_own_signal(sit):
    table = sit({"Wren": 1}).wire()
    assert table.press("shoot", "tails") == ["tails", "empty"]
    assert table.press("shoot") == ["empty"]


def test_a_face_corrects_only_a_flip_under_ten_seconds_old(table):
    table.press("shoot", "heads")
    assert table.press("tails") == ["tails"]
    table.wait(10)
    assert table.press("heads") == ["refused"]
    assert table.coins() == (11, 0, 0, 1)


def test_next_changes_the_archer_and_an_archer_may_have_a_button(sit):
    table = sit({"Wren": 5, "Moss": 0, "Bram": 5}, settings={"archer_pins": (24, 25)}).wire()
    table.press("next", "shoot", "tails", 24, "heads", "shoot", "tails")
    assert (table.coins(), table.coins("Bram")) == ((4, 0, 1, 0), (3, 0, 0, 2))


def test_a_combat_with_perks_by_holding(sit):
    table = sit({"Wren": 9}, perks=True).wire()
    table.do(
        "adjust_quiver", character="Wren", perks=["lucky_bastard", "still_usable", "lucky_arrow"], progress=27
    )
    table.hold("shoot")
    assert table.coins() == (8, 0, 1, 0)
    table.press("shoot", "tails")
    table.hold("tails")
    table.press("heads", "shoot", "tails")
    table.hold("heads")
    assert (table.coins(), table.quiver().lucky) == ((6, 0, 3, 0), "kept")
    table.dice.load(perk=4)
    assert table.press("recover", "tails", "heads", "heads") == ["heads", "perk"]
    assert (table.coins(), table.minutes) == ((9, 0, 0, 0), 10)


def test_holding_recover_leaves_the_field_and_is_not_also_a_press(table):
    table.press("shoot", "heads")
    assert table.hold("recover") == ["done"]
    assert table.coins() == (11, 0, 0, 1)


def test_holding_undo_for_five_seconds_shuts_down_and_undoes_nothing(table):
    table.hold("undo", 3)
    assert not table.powered_off
    assert table.hold("undo", 5) == ["goodbye"]
    assert (table.powered_off, table.coins()) == (True, (12, 0, 0, 0))


@pytest.mark.parametrize(
    ("search", "presses", "coins"), [("minutes", [], (5, 0, 0, 0)), ("check", ["tails"], (4, 0, 0, 1))]
)
def test_a_question_takes_its_default_or_a_yes_or_no(sit, search, presses, coins):
    table = sit({"Wren": 5}, search=search).wire()
    table.dice.load(search=1)
    table.press("shoot", "heads", "shoot", "heads", "recover", *presses)
    assert table.coins() == coins


def form_party(table):
    table.sheet("Wren", hunt_as="nature")
    table.do("form_party", leader="Wren", edges=1, region="Sallow Fen")


def test_hunt_refuses_until_there_is_a_party_and_then_one_press_is_enough(table):
    assert table.press("hunt") == ["refused"]
    assert "no hunting party" in table.notice
    form_party(table)
    table.dice.load(hunt=[2, 2, 6, 2], creature=1, slay=1)
    assert table.press("hunt") == ["unaware"]
    table.press("heads")
    assert "slain" in table.told()


def test_hunt_in_mid_combat_needs_a_second_press_and_no_coin_in_flight(table):
    form_party(table)
    assert table.press("shoot", "hunt", "hunt") == ["refused"]
    assert table.press("heads", "hunt") == ["refused"]
    table.wait(6)
    assert table.press("hunt") == ["refused"]
    table.press("hunt")
    assert table[Hunting].last


def test_a_stalk(sit):
    table = sit({"Lucy": 12}, stalk=True)
    lay_out_plain(table)
    table.wire().dice.usual |= {"direction": NORTH, "stride": 1, "creep": 1, "run": 4}
    table.dice.load(track=[2, 8, 2, 9, 12], distance=[5, 2], encounter=[4, 1], shot=[1, 1, 2, 3])
    assert table.hold("hunt") == ["nothing"]
    signals = [table.press("hunt") for _ in range(7)]
    assert signals == [["sign"], ["encounter"], ["nothing"], ["seen"], ["in_range"], ["in_range"], ["done"]]
    assert (chase(table).hexes_apart, chase(table).aimed) == (3, True)
    assert table.press("shoot") == ["fled"]
    assert table.press("hunt") == ["refused"]
    assert table.press("tails", "hunt") == ["in_range"]
    assert table.press("shoot") == ["down"]
    table.press("heads", "recover")
    assert (chase(table).ending, table.coins("Lucy")) == ("killed", (11, 0, 0, 1))
    table.hold("hunt")
    table.hold("hunt")
    assert chase(table).ending == "abandoned"


def test_with_real_dice_heads_lets_the_table_roll(sit):
    table = sit({"Lucy": 12}, stalk=True, real_dice=True).wire()
    table.dice.usual |= {"track": 2}
    table.hold("hunt")
    table.press("hunt")
    assert len(table.snapshot.waiting) == 1
    table.press("heads", "heads")
    assert (chase(table).phase, table.question) == ("move", None)


def test_whose_coin_among_three_archers_is_asked_by_yes_and_no(sit):
    table = sit({"Wren": 5, "Bram": 5, "Moss": 5}).wire()
    table.press("shoot")
    table.wait(16)
    table.press("next", "shoot", "next", "shoot", "heads", "tails", "tails")
    assert [table.quiver(name).kept for name in ("Wren", "Bram", "Moss")] == [0, 0, 1]
