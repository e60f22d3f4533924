"""The camera has read something that it could not make out at first. That must not count twice."""

from dataclasses import replace
from typing import Literal

from coinbowl.dish.clerk import Clerk
from coinbowl.dish.takers.leftovers import UNNAMED
from coinbowl.dish.throws import Unthrown
from coinbowl.dish.verdicts import Verdict
from coinbowl_vision import Floor
from coinbowl_vision.floor import Passed


def in_hindsight(clerk: Clerk, floor: Floor) -> Floor:
    """The reading takes the place of the first verdict. If the game has moved on, it is in doubt."""
    for passed in floor.made_out:
        first = next((one for one in clerk.memory.verdicts if _is_about(one, passed)), None)
        clerk.kit.feed.unsay(UNNAMED)
        if not (first and _stands(first)):
            floor = _doubted(floor, passed, dice="nudge")
        elif first.version == clerk.game.version:
            clerk.memory = clerk.memory.but(
                verdicts=tuple(v for v in clerk.memory.verdicts if v is not first)
            )
        else:
            floor = _doubted(floor, passed, dice="gap")  # nobody has spoken for this die, so it is shown
    return floor


def _is_about(verdict: Verdict, passed: Passed) -> bool:
    return isinstance(verdict.thing, Unthrown) and verdict.thing.passed.picture == passed.picture


def _stands(verdict: Verdict) -> bool:
    return verdict.outcome == "passed" and verdict.said is None and not verdict.denied


def _doubted(floor: Floor, passed: Passed, *, dice: Literal["nudge", "gap"]) -> Floor:
    there = passed.place.overlaps
    landings = (replace(one, doubt="nudge") if there(one.coin.place) else one for one in floor.landings)
    throws = (
        replace(one, doubt=dice) if any(there(die.place) for die in one.dice) else one for one in floor.throws
    )
    return replace(floor, landings=tuple(landings), throws=tuple(throws))
