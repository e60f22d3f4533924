"""What was learnt is mended by commands, and no claim is left to a kind that has gone."""

import pytest

from coinbowl.rules.claims import Claims
from coinbowl.views.coins import LastChange, coins
from coinbowl_vision.coins import kept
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


@pytest.fixture
def taught(table):
    purse = table.service.purse
    for seed, (kind, face) in enumerate(
        [("Stag", "heads"), ("Stag", "tails"), ("Stag", "tails"), ("Bow", "tails")]
    ):
        purse.teach(disc_showing(face, seed), face, kind=kind, lesson=f"lesson {seed}", origin="tipped")
    purse.bag.teach(die_picture(1), "d20", 17, up=4, lesson="a roll", view="below")
    table.do("claim_coin", character="Wren", coin="Stag")
    return table


def learnt(table):
    looks = (*table.snapshot.looks, *table.snapshot.die_looks)
    return set(looks)


def slips(table):
    stag, bow, die = (look.id for look in (*table.snapshot.looks[::3], *table.snapshot.die_looks))
    return {
        "delete": ("drop_look", {"coin": "Stag", "look": stag}),
        "turn": ("turn_look", {"coin": "Stag", "look": stag}),
        "move": ("move_look", {"coin": "Stag", "look": stag, "to": "Bow"}),
        "move out": ("move_look", {"coin": "Stag", "look": stag}),
        "move the only": ("move_look", {"coin": "Bow", "look": bow, "to": "Stag"}),
        "swap": ("swap_faces", {"coin": "stag"}),
        "delete a die": ("drop_die_look", {"look": die}),
        "renumber": ("renumber_die_look", {"look": die, "die": "d12", "face": 11}),
    }


def offered(table):
    return coins(table.snapshot, "player").last_change


def test_each_slip_is_put_back_and_stays_so_after_a_restart(taught):
    before = learnt(taught)
    for name, (command, fields) in slips(taught).items():
        taught.do(command, **fields)
        assert learnt(taught) != before, name
        taught.do("put_back")
        assert (learnt(taught), offered(taught)) == (before, None), name
    taught.refuses("nothing to put back", "put_back")
    taught.restart()
    assert learnt(taught) == before


def test_slips_are_put_back_newest_first_and_leave_the_game_and_later_lessons_alone(taught):
    before, made = learnt(taught), slips(taught)
    for command, fields in (made["turn"], made["swap"], made["delete"]):
        taught.do(command, **fields)
    assert offered(taught) == LastChange("Deleted a look of “Stag”.", is_newest=True)
    taught.service.purse.bag.teach(die_picture(2), "d8", 3)
    later = taught.service.purse.bag.looks[-1]
    taught.shoot("H")
    for words in ("Deleted a look of", "Swapped the faces of", "Turned over a look of"):
        assert offered(taught) == LastChange(f"{words} “Stag”.", is_newest=False)
        taught.do("put_back")
    assert learnt(taught) == before | {later}
    assert taught.coins() == (11, 0, 1, 0)


def test_a_join_is_put_back_with_its_claim_and_the_looks_that_it_pushed_out(taught, monkeypatch):
    monkeypatch.setattr(kept, "MOST_LOOKS", 2)
    before = learnt(taught)
    taught.do("claim_coin", character="Wren", coin="Bow")
    taught.do("join_coins", coin="Stag", into="Bow")
    assert (kinds(taught), claimed(taught)) == ([("Bow", 1, 2)], ["Bow"])
    taught.do("put_back")
    assert (learnt(taught), claimed(taught)) == (before, ["Bow", "Stag"])


def test_a_slip_is_not_put_back_under_a_name_that_has_gone(taught):
    before, (command, fields) = learnt(taught), slips(taught)["delete"]
    taught.do(command, **fields)
    taught.do("rename_coin", coin="Stag", name="Hart")
    taught.refuses("“Stag” has been renamed", "put_back")
    taught.do("undo")
    taught.do("put_back")
    assert learnt(taught) == before
