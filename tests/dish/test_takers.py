"""The takers as a table of cases: a state, a memory and a throw give a ruling."""

import pytest

from coinbowl.dish import check_up
from coinbowl.dish.chores import Counting
from coinbowl.dish.memory import Lately, Memory
from coinbowl.dish.moment import Moment
from coinbowl.dish.takers import rule_on
from coinbowl.dish.throws import ThrownCoin, ThrownDie, WholeThrow
from coinbowl.engine.draft import Waiting
from coinbowl.rules.actions import AddCharacter, Shoot
from coinbowl.rules.bowls import Bowl
from coinbowl.rules.catalogue import AnyFact  # noqa: F401 (it brings in every system)
from coinbowl.rules.house import HouseRulesPatch, SetHouseRules
from coinbowl.rules.owed import Flip
from coinbowl.rules.play import Play
from coinbowl.rules.quiver.claims import ClaimCoin
from coinbowl.rules.quiver.search import Search
from coinbowl.rules.state import State
from coinbowl_vision import Coin, Die, Landing

SEATED = AddCharacter("Wren", 12), AddCharacter("Bram", 12), ClaimCoin("Wren", "Silver")


def after(*commands, **moment):
    play = Play(State(), lambda question, state: None)
    for command in (*SEATED, *commands):
        play.run(command)
    waiting = tuple(Waiting(number, pending, 0) for number, pending in enumerate(play.pending, 1))
    return Moment(play.state, waiting, **moment)


def rules(**changes):
    return SetHouseRules(HouseRulesPatch(**changes))


def coin(kind="Silver", **how):
    return lambda n: ThrownCoin(n, 0, Landing(0, Coin(n, 0, 0, 80, kind, "heads", 1, None), **how), "heads")


def die(kind):
    return lambda n: ThrownDie(n, 0, Die(0, 0, 60, 3, kind=kind), result=3)


SEARCHING = rules(search="d20", real_dice=True), Shoot(), Flip("heads"), Search()
CASES = {
    "a claimed coin": (after(), [coin()], "counted", "CountCoin"),
    "an unclaimed coin": (after(), [coin("Penny")], "passed", ""),
    "one that is owed": (after(Shoot("Bram")), [coin("Penny")], "counted", "CountCoin"),
    "one with hands-free on": (after(rules(hands_free=True)), [coin("Penny")], "counted", "CountCoin"),
    "an unknown coin": (after(), [coin(None)], "asked", "WhoseShot"),
    "one from a gap": (after(), [coin(doubt="gap")], "asked", "WhoseShot"),
    "one laid by hand": (after(), [coin(by_hand=True)], "passed", ""),
    "four of one archer's": (after(), [coin()] * 4, "asked", "WhoseShot"),
    "one just named": (after(memory=Memory(named=Lately(0, 0))), [coin()], "passed", ""),
    "one with no mount": (after(mount_known=False), [coin()], "asked", ""),
    "one in a test flip": (after(memory=Memory(chore=check_up.Testing())), [coin()], "passed", ""),
    "one in its own count": (after(memory=Memory(chore=Counting(Bowl(0)))), [coin()], "passed", ""),
    "one in another's count": (
        after(memory=Memory(chore=Counting(Bowl(1)))),
        [coin()],
        "counted",
        "CountCoin",
    ),
    "one in a search": (after(*SEARCHING), [coin()], "passed", ""),
    "the die that a roll wants": (after(*SEARCHING), [die("d20")], "counted", "GiveAnswer"),
    "two of that die": (after(*SEARCHING), [die("d20")] * 2, "passed", ""),
    "another kind": (after(*SEARCHING), [die("d8")], "passed", ""),
    "a free roll": (after(rules(free_rolls=True)), [die("d8")], "counted", ""),
}


@pytest.mark.parametrize(("moment", "things", "outcome", "command"), CASES.values(), ids=CASES)
def test_what_becomes_of(moment, things, outcome, command):
    ruling = rule_on(moment, WholeThrow(tuple(thing(n) for n, thing in enumerate(things, 1))))
    assert [verdict.outcome for verdict in ruling.verdicts] == [outcome] * len(things)
    assert "".join(type(command).__name__ for command in ruling.commands) == command
