"""What was learnt is mended by commands, and no claim is left to a kind that has gone."""

import pytest

from coinbowl.rules.claims import Claims
from coinbowl.views.coins import coins
from tests.sitting import die_picture, disc_showing


@pytest.fixture
def halves(table):
    """Wren's coin has been met in play, one face at a time."""
    for face in ("heads", "tails"):
        table.service.purse.teach(disc_showing(face), face)
    table.do("claim_coin", character="Wren", coin="Table coin")
    return table


def kinds(table):
    return [(kind.name, kind.heads, kind.tails) for kind in table.snapshot.kinds]


def claimed(table):
    return [claim.coin for claim in table[Claims].all]


def test_two_halves_are_offered_to_each_other_and_join_under_the_claimed_name(halves):
    assert [shown.halves for shown in coins(halves.snapshot, "player").kinds] == [
        ("Table coin 2",),
        ("Table coin",),
    ]
    halves.refuses("one owner first", "join_coins", coin="Table coin", into="Table coin 2")
    halves.do("claim_coin", character="Wren", coin="Table coin 2")
    halves.do("join_coins", coin="table coin 2", into="Table coin")
    assert (kinds(halves), claimed(halves)) == ([("Table coin", 1, 1)], ["Table coin"])


def test_swapped_faces_outlast_a_restart(halves):
    halves.do("swap_faces", coin="Table coin")
    halves.refuses("No coin is called", "swap_faces", coin="Doubloon")
    halves.restart()
    assert kinds(halves) == [("Table coin", 0, 1), ("Table coin 2", 0, 1)]


def test_deleting_a_kinds_last_look_forgets_it_with_its_claim_until_an_undo(halves):
    halves.refuses("no longer kept", "drop_look", coin="Table coin", look="0")
    halves.do("drop_look", coin="Table coin", look=halves.snapshot.looks[0].id)
    assert (kinds(halves), claimed(halves)) == ([("Table coin 2", 0, 1)], [])
    halves.do("undo")
    assert (len(kinds(halves)), claimed(halves)) == (2, ["Table coin"])


def test_a_dies_look_is_renumbered_within_its_kind(table):
    table.service.purse.bag.teach(die_picture(1), "d20", 17)
    table.wait(1)
    [look] = table.snapshot.die_looks
    table.refuses("A d12 has no 17", "renumber_die_look", look=look.id, die="d12", face=17)
    table.do("renumber_die_look", look=look.id, die="d12", face=11)
    assert [(look.kind, look.face) for look in table.snapshot.die_looks] == [("d12", 11)]
