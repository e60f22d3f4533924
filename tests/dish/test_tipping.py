"""Set-up by tipping coins in."""

from itertools import count

import pytest

from coinbowl.views.coins import chore_view
from coinbowl.views.tally import tally
from coinbowl_vision import Coin, Floor
from tests.sitting import FACES, disc_showing

IDS = count(1000)


def handful(table, faces):
    """Coins that show the camera these faces, as the real purse reads them."""
    discs = [disc_showing(FACES[face], seed % 3) for seed, face in enumerate(faces)]
    readings = map(table.service.purse.read, discs)
    return tuple(
        Coin(next(IDS), 0, 0, 80, r.kind, r.face, 1, d) for d, r in zip(discs, readings, strict=True)
    )


def tip(table, name, faces):
    table.do("tip_coins", character=name)
    table.see(Floor(coins=(coins := handful(table, faces))))
    return coins


@pytest.fixture
def table(sit):
    return sit(settings={"mount": "above"})


def test_handfuls_are_counted_and_one_answer_teaches_and_claims(table):
    first = tip(table, "Wren", "HHHTT")
    table.see(Floor(coins=first[:2]))  # she is taking them out
    table.see(Floor())
    table.see(Floor(coins=handful(table, "HTT")))
    view = chore_view(table.snapshot)
    assert (view.counted, [many for _, many in view.piles]) == (8, [4, 4])
    table.do("name_heads", piles=[first[0].id])
    assert (table.coins(), table.snapshot.chore) == ((8, 0, 0, 0), None)
    assert tally(table.snapshot).characters[0].coins == ("Wren’s coins",)
    assert [coin.face for coin in handful(table, "HT")] == ["heads", "tails"]


def test_with_one_face_it_asks_for_the_other_and_a_coin_turned_over_is_not_counted_twice(table):
    coins = tip(table, "Wren", "HHH")
    table.refuses("both faces", "name_heads", piles=[coins[0].id])
    table.see(Floor(coins=(*coins[:2], *handful(table, "T"))))
    table.do("name_heads", piles=[coins[0].id])
    assert table.coins() == (3, 0, 0, 0)


def test_a_camera_that_blinks_does_not_double_the_count_and_the_count_can_be_typed(table):
    tip(table, "Wren", "HHTT")
    table.see(Floor(fault="It has gone quiet."))
    table.see(Floor(coins=(coins := handful(table, "HHTT"))))
    assert chore_view(table.snapshot).counted == 4
    table.do("name_heads", piles=[coins[0].id], count=20)
    assert table.coins() == (20, 0, 0, 0)


def test_it_leaves_out_the_last_archers_coins_and_warns_of_ones_like_them(table):
    brams = tip(table, "Bram", "HHTT")
    table.do("name_heads", piles=[brams[0].id])
    table.do("tip_coins", character="Wren")
    assert chore_view(table.snapshot).counted == 0
    table.see(Floor(coins=(wrens := handful(table, "HHHTT"))))
    assert "look like Bram’s" in chore_view(table.snapshot).warning
    table.do("name_heads", piles=[wrens[0].id])
    assert "look like Bram’s" in chore_view(table.snapshot).warning
    table.do("end_chore", accept=False)
    assert [character.coins for character in tally(table.snapshot).characters] == [("Bram’s coins",), ()]


def test_scooping_the_coins_out_asks_nothing(table):
    table.do("name_heads", piles=[tip(table, "Wren", "HHTT")[0].id])
    table.land("H", kind="Wren’s coins", doubt="nudge")
    assert table.question is None
