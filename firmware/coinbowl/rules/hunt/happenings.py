"""What the room hears of a hunt."""

from collections.abc import Iterator, Sequence

from coinbowl.rules.happenings import KILL, Cue, Happening, announces, declare
from coinbowl.rules.hunt.dice import SHORT
from coinbowl.rules.hunt.hunting import HuntRolled, OmenClosed, PreyAttacked, TrailRead
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Fact, State

declare(**{outcome: Cue(outcome) for outcome in SHORT})
declare(kill=KILL, alerted=Cue(), wounded=Cue(), followed=Cue(), answered=Cue())


@announces
def _announce(facts: Sequence[Fact], before: State, after: State) -> Iterator[Happening]:
    for fact in facts:
        match fact:
            case HuntRolled():
                leader, data = name_of(after, fact.hunters[0]), {"dice": fact.dice}
                yield Happening(fact.outcome, f"{SHORT[fact.outcome]}.", leader, data=data)
            case PreyAttacked(fate="killed"):
                yield Happening("kill", f"{fact.prey}: slain.", data={"prey": fact.prey})
            case PreyAttacked(fate="alerted"):
                say = f"{fact.prey}: {fact.damage} damage, and it knows."
                yield Happening("alerted", say, data={"prey": fact.prey, "damage": fact.damage})
            case PreyAttacked(fate="disabled" | "hurt_badly"):
                yield Happening("wounded", f"{fact.prey}: wounded.", data={"prey": fact.prey})
            case OmenClosed(followed=True):
                prey = fact.omen.creature
                yield Happening("followed", f"The omen leads to: {prey}.", data={"prey": prey})
            case TrailRead():
                name = name_of(after, fact.character)
                yield Happening("answered", "Yes." if fact.yes else "No.", name, data={"yes": fact.yes})
