"""Which of the dice that lie there were thrown? The answer is in how each came to its place."""

from collections.abc import Sequence
from typing import NamedTuple

from coinbowl_vision.dice.arrivals import Arrival, arrival_of
from coinbowl_vision.dice.departures import Departure
from coinbowl_vision.dice.lying import Lying
from coinbowl_vision.floor import Die, Doubt, Why
from coinbowl_vision.watching.laying import ran_under
from coinbowl_vision.watching.motion import Glimpse
from coinbowl_vision.watching.paths import BareFloor
from coinbowl_vision.watching.view import View

HANDFUL = 1.0  # seconds by which a die of a throw may stop before the first that was seen to be thrown
FELLOWS, TOGETHER = 3, 0.3  # the other dice of a handful, and the seconds within which they stop


class Outcome(NamedTuple):
    """Any new die that is in neither has only come to light."""

    thrown: list[Die]
    passed: dict[Die, Why]
    seen_coming: bool  # each of the new dice came by itself, in view
    doubt: Doubt | None = None


def outcome(
    new: list[Lying], gone: list[Lying], past: list[Glimpse], view: View, since: float, *, with_coin: bool
) -> Outcome:
    """Which of the `new` dice make a throw that ended after `since`. `past` begins before it.

    One die that came by itself vouches for its fellows, which a hand or another die may have hidden.
    """
    if not new:
        return Outcome([], {}, seen_coming=True)
    hands, earlier = view.hands, [one for one in view.motion.past if one.time < past[0].time]
    arrivals = [arrival_of(lying, past, hands, earlier) for lying in new]
    _doubt_the_brushed(arrivals)
    bare = BareFloor(past[0], past[-1], [old.circle for old in gone], [one.circle for one in new])
    moved = _take_the_old(arrivals, [Departure(old, past, hands, bare) for old in gone])
    free = [arrival.time for arrival in arrivals if arrival.free and arrival.time > since - HANDFUL]
    in_time = free and max(arrival.time for arrival in arrivals) >= since
    thrown = [arrival for arrival in arrivals if in_time and arrival.time > min(free) - HANDFUL]
    for one in thrown:  # someone may have put it down just then
        one.doubtful |= one.carried
    doubt: Doubt | None = None
    if not thrown:  # with no new die to knock it over, an old one that rolled may be a throw itself
        unstruck = (one for one, gone_from in moved.items() if gone_from.handled or not with_coin)
        thrown = [one for one in unstruck if one.time >= since and _rolled_over(one, moved[one].old)]
        doubt = "nudge" if thrown else None
    if not thrown:
        glimpses = [*earlier, *past]
        thrown = [one for one in arrivals if one.held and ran_under(glimpses, one.lying.circle, hands)]
        doubt = "gap" if thrown else None
    passed: dict[Die, Why] = {one.die: "laid" for one in arrivals if one.held and one not in thrown}
    passed |= {one.die: "struck" if thrown and one.free else "slid" for one in moved if one not in thrown}
    return Outcome([arrival.die for arrival in thrown], passed, len(free) == len(new), doubt)


def _doubt_the_brushed(arrivals: Sequence[Arrival]) -> None:
    """Unless they came with a handful, whose blur is as large as a hand."""
    plain = [one.time for one in arrivals if one.free and not (one.brushed or one.doubtful)]
    for one in arrivals:
        one.doubtful |= one.brushed and sum(abs(time - one.time) < TOGETHER for time in plain) < FELLOWS


def _take_the_old(arrivals: list[Arrival], departures: Sequence[Departure]) -> dict[Arrival, Departure]:
    """Remove those that are old dice in new places."""
    moved = {}
    for departure in departures:
        place = departure.old.circle
        if it := departure.became(arrivals):
            arrivals.remove(it)
            moved[it] = departure
        elif departure.may_be_hidden:  # a part of it may pass for another die
            for one in arrivals:
                one.doubtful |= one.lying.circle.apart(place) < place.radius
    return moved


def _rolled_over(arrival: Arrival, old: Lying) -> bool:
    return arrival.free and arrival.lying.die.face != old.die.face
