"""What the room hears of a hunt."""

from collections.abc import Iterator, Sequence

from coinbowl.rules.happenings import Happening, announces
from coinbowl.rules.hunt.dice import SHORT
from coinbowl.rules.hunt.hunting import HuntRolled, OmenClosed, PreyAttacked, TrailRead
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Fact, State


@announces
def _announce(facts: Sequence[Fact], before: State, after: State) -> Iterator[Happening]:
    for fact in facts:
        match fact:
            case HuntRolled():
                yield Happening(fact.outcome, f"{SHORT[fact.outcome]}.", name_of(after, fact.hunters[0]))
            case PreyAttacked(fate="killed"):
                yield Happening("kill", f"{fact.prey}: slain.")
            case PreyAttacked(fate="alerted"):
                yield Happening("alerted", f"{fact.prey}: {fact.damage} damage, and it knows.")
            case PreyAttacked(fate="disabled" | "hurt_badly"):
                yield Happening("wounded", f"{fact.prey}: wounded.")
            case OmenClosed(followed=True):
                yield Happening("followed", f"The omen leads to: {fact.omen.creature}.")
            case TrailRead():
                yield Happening("answered", "Yes." if fact.yes else "No.", name_of(after, fact.character))
