"""Which of the dice that lie there were thrown? The answer is in how each came to its place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.floor import Die
from coinbowl_vision.pictures import Array, circles, sample, unit
from coinbowl_vision.watching.arrivals import came_from
from coinbowl_vision.watching.hands import Hands
from coinbowl_vision.watching.motion import Glimpse, at, cells_of, texture_of

# All in seconds.
QUICKEST_RETHROW = 0.9  # from lifting a die to its lying still again
LAST_TURN = 0.4  # before it stops, in which a thrown die is still going over
HANDFUL = 1.0  # by which a die of a throw may stop before the first that was seen to be thrown

SAME = 0.8  # how well a place must correlate to show the same die, neither moved nor turned
STRUCK = 3.5  # how many sides away a die may be knocked
_PIPS = circles(np.linspace(0.1, 0.7, 7), 32)
_CLEAR_OF_IT = circles(np.linspace(2.4, 3.2, 3), 48)


def circle_of(die: Die) -> Circle:
    return Circle(die.x, die.y, 0.65 * die.size)


class Lying:
    """A die as it lies in one glimpse, to be known by in others."""

    def __init__(self, die: Die, glimpse: Glimpse) -> None:
        self.die, self.circle = die, circle_of(die)
        self.pattern = _pattern(glimpse, self.circle)

    def shows_in(self, glimpse: Glimpse) -> bool:
        return float(unit(self.pattern) @ unit(_pattern(glimpse, self.circle))) > SAME


@dataclass(frozen=True, eq=False)
class _Arrival:
    die: Die
    time: float
    free: bool  # it came by itself, and not in a hand or with the light


@dataclass(frozen=True, eq=False)
class _Departure:
    die: Die
    time: float
    free: bool


def thrown(new: list[Lying], gone: list[Lying], past: list[Glimpse], hands: Hands, since: float) -> list[Die]:
    """Those of the `new` dice that make a throw which ended after `since`. `past` begins before it.

    One die that came by itself vouches for its fellows, which a hand or another die may have hidden.
    """
    arrivals = [_arrival(lying, past, hands) for lying in new]
    for lying in gone if any(arrival.free for arrival in arrivals) else ():
        arrivals = _without(_departure(lying, past, hands), arrivals, past)
    free = [arrival.time for arrival in arrivals if arrival.free and arrival.time > since - HANDFUL]
    if not free or max(arrival.time for arrival in arrivals) < since:
        return []
    return [arrival.die for arrival in arrivals if arrival.time > min(free) - HANDFUL]


def _arrival(lying: Lying, past: list[Glimpse], hands: Hands) -> _Arrival:
    first = next((number for number, glimpse in enumerate(past) if lying.shows_in(glimpse)), 0)
    if first == 0:
        return _Arrival(lying.die, -np.inf, free=False)
    before, there = past[first - 1], past[first]
    moved = there.stir(lying.circle) > 0.03 and not there.upheaval
    free = moved and (not hands.touch(before, lying.circle) or _tumbled(lying, past[: first + 1]))
    return _Arrival(lying.die, there.time, free)


def _departure(lying: Lying, past: list[Glimpse], hands: Hands) -> _Departure:
    last = max((number for number, glimpse in enumerate(past[:-1]) if lying.shows_in(glimpse)), default=0)
    return _Departure(lying.die, past[last + 1].time, not hands.touch(past[last + 1], lying.circle))


def _without(old: _Departure, arrivals: list[_Arrival], past: list[Glimpse]) -> list[_Arrival]:
    """Leave out the arrival that is this old die, nudged or struck, unless it was picked up."""

    def way(arrival: _Arrival) -> float:
        return circle_of(arrival.die).apart(circle_of(old.die)) / old.die.size

    def may_be(arrival: _Arrival) -> bool:
        same_face = arrival.die.face == old.die.face or None in (arrival.die.face, old.die.face)
        quick = -0.1 < arrival.time - old.time < QUICKEST_RETHROW
        pushed = same_face and not arrival.free and way(arrival) < 1.5
        near = way(arrival) < (STRUCK if same_face or old.free else 1.5)
        return 0.8 < arrival.die.size / old.die.size < 1.25 and (pushed or (quick and near))

    suspects = sorted(
        filter(may_be, arrivals), key=lambda one: way(one) + 1.5 * (one.die.face != old.die.face)
    )
    if not suspects:
        return arrivals
    it, *others = suspects
    if it.die.face == old.die.face and came_from(past, circle_of(it.die), circle_of(old.die)):
        others = []
    # If another is as likely to be the old die, its number may not be one that was thrown.
    doubtful = [
        one
        for one in others
        if one.die.face != it.die.face and way(one) < way(it) + (it.die.face != old.die.face)
    ]
    return [
        replace(one, die=replace(one.die, face=None)) if one in doubtful else one
        for one in arrivals
        if one is not it
    ]


def _tumbled(lying: Lying, past: Sequence[Glimpse]) -> bool:
    """Just before it stopped, its face changed from one glimpse to the next, and nothing sharp moved nearby.

    So a hand behind it, or a hand's shadow, does not hide a throw. A die that is carried keeps its face.
    """
    place, strength = lying.circle, float(lying.pattern.std())
    for earlier, later in pairwise(one for one in past if one.time > past[-1].time - LAST_TURN):
        if min(_pattern(one, place).std() for one in (earlier, later)) < 0.4 * strength:
            continue
        change = cv2.absdiff(*(texture_of(cells_of(one.shades)) for one in (earlier, later)))
        alone = np.mean(at(change, later.scale / 2, place, _CLEAR_OF_IT) > 0.2 * strength) < 0.08
        if alone and _likeness(earlier, later, place) < 0.6:
            return True
    return False


def _likeness(earlier: Glimpse, later: Glimpse, circle: Circle) -> float:
    """How well what lies there in the later glimpse shows close by in the earlier."""
    small = circle.scaled(later.scale)
    face, area = (
        later.texture(small, round(0.7 * small.radius)),
        earlier.texture(small, round(1.5 * small.radius)),
    )
    return float(cv2.matchTemplate(area, face, cv2.TM_CCOEFF_NORMED).max())


def _pattern(glimpse: Glimpse, circle: Circle) -> Array:
    """The pips alone, as what lies behind a die's edge may change."""
    small = circle.scaled(glimpse.scale)
    reach = round(small.radius) + 3
    values = sample(glimpse.texture(small, reach), _PIPS * small.radius + complex(reach, reach)).ravel()
    return np.asarray(values - values.mean())
