"""Set-up by tipping coins in."""

from itertools import count

import pytest

from coinbowl.views.chores import chore_view
from coinbowl.views.tally import tally
from coinbowl_vision import Coin, Floor, Landing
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


def test_once_they_are_out_a_coin_that_may_have_been_laid_is_asked_about(table):
    table.do("name_heads", piles=[tip(table, "Wren", "HHTT")[0].id])
    table.see(Floor())
    table.land("H", kind="Wren’s coins", doubt="laid")
    assert table.question is not None


@pytest.mark.parametrize(
    ("left", "more", "rest_between"), [(1, 5, True), (1, 5, False), (1, 3, True), (0, 5, True)]
)
def test_coins_that_are_taken_out_stay_counted_when_more_are_tipped_in(table, left, more, rest_between):
    first = tip(table, "Wren", "HHHTT")
    if rest_between:
        table.see(Floor(coins=first[:left]))
    table.see(Floor(coins=(*first[:left], *handful(table, "HTHTH"[:more]))))
    assert chore_view(table.snapshot).counted == 5 + more


def test_a_coin_that_is_lifted_and_laid_back_is_not_counted_twice_and_one_thrown_in_is(table):
    first = tip(table, "Wren", "HHHTT")
    table.see(Floor(coins=first[:4]))
    table.see(Floor(coins=(lying := (*first[:4], *handful(table, "T")))))
    assert chore_view(table.snapshot).counted == 5
    [new] = handful(table, "H")
    table.see(Floor((Landing(table.now, new),), (*lying[1:], new)))
    assert chore_view(table.snapshot).counted == 6


@pytest.mark.parametrize("played", [False, True])
def test_coins_that_are_tipped_in_before_the_name_is_typed_are_counted_and_leave_no_question(table, played):
    table.do("add_character", name="Bram", arrows=5)
    table.claim(Bram="Copper")
    if played:
        table.shoot("H")
        table.wait(5)
    table.land("?????")
    assert len(tally(table.snapshot).questions) == played
    table.do("tip_coins", character="Wren")
    assert (chore_view(table.snapshot).counted, table.question) == (5, None)


def test_one_undo_takes_back_the_lesson_the_count_and_the_claim(table):
    table.do("name_heads", piles=[tip(table, "Wren", "HHTT")[0].id])
    table.do("undo")
    assert (table.coins(), table.snapshot.kinds) == ((0, 0, 0, 0), ())


def test_tipping_in_again_with_the_other_answer_asks_which_is_right(table):
    table.do("name_heads", piles=[tip(table, "Wren", "HHTT")[2].id])
    table.see(Floor())
    table.do("name_heads", piles=[tip(table, "Wren", "HHTT")[0].id])
    table.do("settle_lesson", right="answer")
    assert [coin.face for coin in handful(table, "HT")] == ["heads", "tails"]


@pytest.fixture
def set_up(table):
    """Wren's coins have been tipped in under a real camera, and one has been flipped: heads."""
    table.service.attach_camera(lambda: None, "usb:0")
    table.do("name_heads", piles=[tip(table, "Wren", "HHTT")[0].id])
    table.land("H", kind="Wren’s coins")
    return table


def test_set_up_ends_with_a_flip_that_is_no_shot_and_later_ones_wait_for_its_confirming(set_up):
    set_up.wait(5)
    set_up.land("T", kind="Wren’s coins")
    assert (set_up.coins(), chore_view(set_up.snapshot).stage) == ((4, 0, 0, 0), "prove")
    set_up.do("name_face", result="heads")
    assert (set_up.coins(), set_up.snapshot.chore) == ((3, 0, 0, 1), None)


@pytest.mark.parametrize(
    ("wrong", "mount", "seen"), [("mount", "below", "heads"), ("faces", "above", "tails")]
)
def test_a_first_flip_that_is_wrong_puts_the_mount_or_the_faces_right(set_up, wrong, mount, seen):
    set_up.do("name_face", result="tails")
    set_up.do("mend_set_up", wrong=wrong)
    assert (set_up.snapshot.settings.mount, handful(set_up, "H")[0].face) == (mount, seen)
    assert (set_up.coins(), set_up.snapshot.chore) == ((4, 0, 0, 0), None)
