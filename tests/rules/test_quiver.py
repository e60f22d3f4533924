from functools import cache
from itertools import product

import pytest

from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.quiver.odds import expected_shots
from coinbowl.views.play import play


def handling(table):
    return play(table.snapshot, "player").archers[0].handling


def test_a_shot_is_in_flight_until_its_flip(table):
    table.do("shoot")
    assert table.coins() == (11, 1, 0, 0)
    assert (table.question.kind, table.question.character) == ("flip", "Wren")
    table.flip("H")
    table.shoot("T")
    assert table.coins() == (10, 0, 1, 1)
    assert table.question is None


def test_search_all(table):
    table.shoot("HTHHT")
    table.do("search")
    assert table.coins() == (10, 0, 0, 2)
    assert table.quiver().recovered == 3
    assert handling(table) == "Put 3 back in the bowl."
    assert not table[Combat].open


def test_search_reflip(sit):
    table = sit({"Wren": 12}, search="reflip")
    table.shoot("HTHHT")
    table.do("search")
    assert table.question.prompt == "Wren searches: flip 3 kept coins."
    table.flip("HTH")
    assert table.coins() == (9, 0, 0, 3)
    assert table.quiver().recovered == 2
    assert handling(table) == "Put 2 back in the bowl. Put 1 kept coin with the lost."


def test_search_d20(sit):
    table = sit({"Wren": 12}, search="d20")
    table.shoot("HTHHT")
    table.do("search", {"search": 17})
    assert (table.coins(), table.minutes) == ((10, 0, 0, 2), 10)


@pytest.mark.parametrize(
    ("passed", "dice", "coins"), [("no", {"search": 2}, (9, 0, 0, 3)), ("yes", {}, (12, 0, 0, 0))]
)
def test_search_check(sit, passed, dice, coins):
    table = sit({"Wren": 12}, search="check")
    table.shoot("HHHHH")
    table.do("search")
    table.answer(passed, dice)
    assert table.coins() == coins


def test_the_clock_moves_once_by_the_longest_search(sit):
    table = sit({"Wren": 12, "Bram": 12}, search="minutes")
    table.shoot("HHH")
    table.shoot("HHHHH", character="Bram")
    table.do("search")
    assert (table.question.character, table.question.default) == ("Wren", 3)
    table.answer()
    table.refuses("from 0 to 5", "answer", question=table.question.id, value=6)
    table.answer(4)
    assert (table.coins(), table.coins("Bram"), table.minutes) == ((12, 0, 0, 0), (11, 0, 0, 1), 4)


def test_archers_reflip_one_at_a_time(sit):
    table = sit({"Wren": 5, "Bram": 5}, search="reflip")
    table.shoot("HH")
    table.shoot("H", character="Bram")
    table.do("search")
    assert (table.question.character, table.question.owed) == ("Wren", 2)
    table.refuses("Finish the search", "shoot")
    table.flip("HH")
    assert (table.question.character, table.question.owed) == ("Bram", 1)


def test_fleeing_loses_the_kept_coins(table):
    table.shoot("HHT")
    table.do("flee")
    assert table.coins() == (9, 0, 0, 3)


def test_refusals_name_their_cause(sit):
    table = sit({"Wren": 1})
    table.refuses("No flip is owed", "flip", result="heads")
    table.refuses("nobody has shot", "search")
    table.refuses("no character called “Nobody”", "shoot", character="Nobody")
    table.refuses("already a character called “Wren”", "add_character", name=" wREN ")
    table.refuses("cannot be blank", "add_character", name=" \u200b ")
    table.do("shoot")
    table.refuses("still in flight", "search")
    table.refuses("Wren’s bowl is empty", "shoot")


def test_arrows_are_bought_found_and_given(sit):
    table = sit({"Wren": 12, "Bram": 0})
    table.do("gain_arrows", character="Wren", count=8, how="found")
    table.do("give_arrows", character="Wren", count=5, to="Bram")
    table.do("give_arrows", character="Wren", count=1)
    assert (table.quiver().bowl, table.quiver().had, table.quiver("Bram").bowl) == (14, 14, 5)
    table.refuses("only 5", "give_arrows", character="Bram", count=6)
    table.refuses("holds 200", "gain_arrows", character="Wren", count=187)


def test_next_skips_characters_with_no_quiver(sit):
    table = sit({"Wren": 3, "Moss": 0, "Bram": 3})
    table.do("next_archer")
    table.shoot("T")
    assert table.coins("Bram") == (2, 0, 0, 1)


def test_an_old_flip_is_corrected_without_undoing_later_ones(sit):
    table = sit({"Wren": 5, "Bram": 5})
    table.shoot("T")
    table.shoot("HT", character="Bram")
    table.do("correct", flip=1, result="heads")
    assert (table.coins(), table.coins("Bram")) == ((4, 0, 1, 0), (3, 0, 1, 1))
    table.do("search")
    table.refuses("only until", "correct", flip=1, result="tails")


def test_the_bowl_warns_when_it_is_low(sit):
    table = sit({"Wren": 4})
    assert not play(table.snapshot, "guest").archers[0].low
    table.shoot("H")
    assert play(table.snapshot, "guest").archers[0].low


def test_with_every_coin_recovered_an_arrow_gives_two_shots():
    assert expected_shots(12, "all", 5, 6, 0.5) == pytest.approx(24)
    assert expected_shots(12, "reflip", 5, 6, 0.5) == pytest.approx(16)


def test_the_odds_of_a_check_agree_with_playing_every_case_out():
    def mean_shots(bowl, depth):
        shots = min(bowl, 2)
        if not shots or not depth:
            return 0
        cases = list(product(*[[0, 1]] * shots, [True, False], [1]))  # a d1 after a failed check
        left = [
            bowl - shots + (sum(flips) if passed else min(sum(flips), die)) for *flips, passed, die in cases
        ]
        return shots + sum(left.count(n) * known(n, depth - 1) for n in set(left)) / len(left)

    known = cache(mean_shots)
    assert expected_shots(4, "check", 2, 1, 0.5) == pytest.approx(known(4, 150))
