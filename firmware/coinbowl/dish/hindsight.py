"""The camera has read something that it could not make out at first. That must not count twice."""

from typing import Literal

from coinbowl.dish.clerk import Clerk
from coinbowl.dish.takers.dice import attack_of
from coinbowl.dish.takers.leftovers import STACKED
from coinbowl.dish.throws import Gathering, ThrownDie, Unthrown, is_about
from coinbowl.dish.verdicts import Verdict
from coinbowl_vision import Floor
from coinbowl_vision.floor import Passed
from coinbowl_vision.watching.health import UNNAMED


def in_hindsight(clerk: Clerk, gathering: Gathering, floor: Floor) -> Floor:
    """The reading takes the place of the first verdict. If the game has moved on, it is in doubt."""
    if floor.told():  # it has been made out, or thrown again
        clerk.kit.feed.unsay(UNNAMED, STACKED)
    for passed in floor.made_out:
        if gathering.withdraw(passed):
            continue
        first = next((one for one in clerk.memory.verdicts if is_about(one.thing, passed)), None)
        if first and _may_be_critical(clerk, first.throw):
            gathering.attack = "unsure"
        if not (first and _stands(first)):
            floor = _doubted(floor, passed, dice="nudge")
        elif first.version == clerk.game.version:
            gathering.reopen(_take_back(clerk, first.throw))
            gathering.withdraw(passed)
        else:
            floor = _doubted(floor, passed, dice="gap")  # nobody has spoken for this die, so it is shown
    return floor


def _may_be_critical(clerk: Clerk, throw: int) -> bool:
    things = (one.thing for one in clerk.memory.verdicts if one.throw == throw and not one.roll)
    return attack_of(clerk.moment, [thing for thing in things if isinstance(thing, ThrownDie)], 1) != "plain"


def _take_back(clerk: Clerk, throw: int) -> list[Unthrown]:
    """All the unnamed things of a throw, so that a coin and its d20 are decided together."""
    things = (one.thing for one in clerk.memory.verdicts if one.throw == throw and _stands(one))
    unnamed = [thing for thing in things if isinstance(thing, Unthrown) and thing.passed.why == "unnamed"]
    clerk.memory = clerk.memory.but(
        verdicts=tuple(v for v in clerk.memory.verdicts if v.thing not in unnamed)
    )
    return unnamed


def _stands(verdict: Verdict) -> bool:
    return verdict.outcome == "passed" and verdict.said is None and not verdict.denied


def _doubted(floor: Floor, passed: Passed, *, dice: Literal["nudge", "gap"]) -> Floor:
    return floor.doubting(lambda thing: passed.place.overlaps(thing.place), coins="nudge", dice=dice)
