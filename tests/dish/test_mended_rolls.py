"""A free roll that a correction made or changed follows that correction's Undo and Redo."""

import pytest

from coinbowl.dish.free_rolls import stored_rolls
from coinbowl.rules.quiver.combat import Combat
from tests.dish.counts import LOST, UNTOUCHED


@pytest.fixture
def table(sit):
    return sit({"Wren": 12}, settings={"mount": "above"}, free_rolls=True).claim(Wren="Penny")


def mend(table, place, was, **fields):
    table.do("mend_landing", landing=table.snapshot.verdicts[place].id, was=was, **fields)


def rolled(table):
    assert stored_rolls(table.journal) == list(table.snapshot.rolls)
    return [[die.result for die in roll.dice] for roll in table.snapshot.rolls]


def results(table):
    return [verdict.result for verdict in table.snapshot.verdicts]


def test_a_coin_that_was_called_a_die_is_a_coin_again(table):
    table.land("T")
    mend(table, 0, 7, die="d20")
    table.throw(3)
    for _ in range(2):
        table.do("undo")
        assert (table.coins(), rolled(table), results(table)) == (LOST, [[3]], ["tails", 3])
        table.do("redo")
        assert (table.coins(), rolled(table), results(table)) == (UNTOUCHED, [[3], [7]], [7, 3])


def test_a_die_that_was_called_a_coin_rejoins_its_roll_as_that_now_is(table):
    table.throw(2, 3)
    mend(table, 0, "tails", character="Wren")
    mend(table, 1, 5)
    table.do("undo")
    assert (table.coins(), rolled(table), results(table)) == (UNTOUCHED, [[2, 5]], [2, 5])
    table.do("redo")
    assert (table.coins(), rolled(table), results(table)) == (LOST, [[5]], ["tails", 5])


def test_an_attack_goes_back_with_its_critical_hit(table):
    table.land("H", dice=[("d20", 17)])
    mend(table, results(table).index(17), 20)
    table.do("undo")
    assert (rolled(table), table[Combat].shots[0].critical) == ([[17]], False)
    table.do("redo")
    assert (rolled(table), table[Combat].shots[0].critical) == ([[20]], True)
