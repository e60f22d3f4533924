"""Kinds of ammunition, and the search that needs no flips."""

import pytest

from coinbowl.rules.load.packs import Packs
from coinbowl.views.tally import tally


def kinds(table, place=0):
    return {
        k.name: (k.bowl, k.in_flight, k.kept, k.lost)
        for k in tally(table.snapshot).characters[place].ammunition
    }


@pytest.fixture
def silver(sit):
    table = sit({"Wren": 12, "Bram": 5})
    table.do("add_ammunition", character="Wren", name="silver arrows", count=4)
    return table


def test_each_kind_has_its_own_count_and_the_characters_are_the_totals(silver):
    silver.shoot("HT", ammunition="Silver Arrows")
    silver.shoot("H")
    assert kinds(silver) == {"arrows": (11, 0, 1, 0), "silver arrows": (2, 0, 1, 1)}
    assert silver.coins() == (13, 0, 2, 1)
    silver.do("search")
    assert kinds(silver) == {"arrows": (12, 0, 0, 0), "silver arrows": (3, 0, 0, 1)}


def test_one_search_covers_kinds_with_searches_of_their_own_and_time_passes_once(silver):
    silver.do("set_house_rules", rules={"search": "d20"})
    silver.do("add_ammunition", character="Wren", name="bolts", count=3, search="reflip")
    silver.do("add_ammunition", character="Wren", name="fire arrows", count=2, search="none")
    for name in ("arrows", "silver arrows", "bolts"):
        silver.shoot("HH", ammunition=name)
    silver.do("shoot", ammunition="fire arrows")
    silver.do("search", {"search": [1, 20]})
    silver.flip("HT")
    assert [counts[0] for counts in kinds(silver).values()] == [11, 4, 2, 1]
    assert (silver.minutes, silver.question) == (10, None)


def test_one_last_shot_looks_at_the_kind_that_was_shot(silver):
    silver.do("set_house_rules", rules={"perks": True})
    silver.do("adjust_quiver", character="Wren", perks=["one_last_shot"])
    silver.shoot("TTTTT", ammunition="silver arrows")
    silver.refuses("no silver arrows left", "shoot", ammunition="silver arrows")
    assert kinds(silver)["arrows"] == (12, 0, 0, 0)


def test_a_gift_brings_its_kind_with_it(silver):
    silver.do("give_arrows", character="Wren", to="Bram", count=3, ammunition="silver arrows")
    assert kinds(silver, 1) == {"arrows": (5, 0, 0, 0), "silver arrows": (3, 0, 0, 0)}


def test_a_program_that_knows_no_kinds_adjusts_the_total(silver):
    silver.do("adjust_quiver", character="Wren", bowl=10)
    assert (silver.coins()[0], kinds(silver)["arrows"][0]) == (10, 6)
    silver.refuses("name the kind", "adjust_quiver", character="Wren", bowl=3)
    silver.do("adjust_quiver", character="Wren", bowl=1, ammunition="silver arrows")
    assert silver.coins()[0] == 7


def test_someone_with_only_bolts_shoots_them(sit):
    table = sit({"Moss": 0})
    table.do("add_ammunition", character="Moss", name="bolts", count=3)
    table.shoot("T")
    assert kinds(table) == {"bolts": (2, 0, 0, 1)}
    table.refuses("already has bolts", "add_ammunition", character="Moss", name="Bolts", count=1)


def test_with_load_on_a_kind_takes_a_slot_and_follows_its_name(silver):
    silver.do("set_house_rules", rules={"load": True})
    silver.do("edit_ammunition", character="Wren", ammunition="silver arrows", name="bolts")
    [item] = silver[Packs].items
    assert (item.name, len(item.spot.slots)) == ("bolts", 1)
    silver.refuses("use Wren’s sheet", "drop_item", item=item.id)
    silver.do("remove_ammunition", character="Wren", ammunition="bolts")
    assert (silver[Packs].items, silver.coins()) == ((), (12, 0, 0, 0))


def test_half_owes_no_flip_recovers_half_rounded_down_and_earns_no_perk(sit):
    table = sit({"Wren": 30}, search="half", perks=True)
    for _ in range(25):
        table.do("shoot")
    assert table.question is None
    table.do("search")
    assert (table.coins(), table.minutes, table.quiver().progress) == ((17, 0, 0, 13), 1, 0)


def test_after_a_search_the_voice_counts_each_kind_as_the_screens_do(silver):
    silver.shoot("HT")
    silver.do("search")
    assert silver.said[-1] == "Wren, one back. Eleven arrows and four silver arrows in the bowl."
