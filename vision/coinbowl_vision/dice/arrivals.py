"""How did a new die come to its place: by itself, or in a hand?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.dice.lying import Lying, marks_at
from coinbowl_vision.floor import Die
from coinbowl_vision.pictures import circles
from coinbowl_vision.watching.hands import Hands
from coinbowl_vision.watching.laying import was_carried
from coinbowl_vision.watching.motion import Glimpse, at

# All in seconds.
QUICKEST_HOLD = 0.1  # for which a hand is there, before or after, to lay one down
LAST_TURN = 0.4  # before it stops, in which a thrown die is still going over

WITH_SHADOW = 5  # the most that a die and its shadows cover, in squares of its side
_CLEAR_OF_IT = circles(np.linspace(2.4, 3.2, 3), 48)


@dataclass(eq=False)
class Arrival:
    lying: Lying
    time: float
    free: bool  # it came by itself, and not in a hand or with the light
    held: bool = False  # a hand was at it
    carried: bool = False  # and it came as evenly as if that had brought it
    brushed: bool = False  # a hand was there just before, or else a blur
    doubtful: bool = False  # its number may not have been thrown

    @property
    def die(self) -> Die:
        return replace(self.lying.die, face=None) if self.doubtful else self.lying.die


def arrival_of(lying: Lying, past: list[Glimpse], hands: Hands, earlier: Sequence[Glimpse]) -> Arrival:
    """`past` begins at the last rest. A hand may have only paused then, and shows in the `earlier` ones."""
    if (first := _first_sight(lying, past)) == 0:
        return Arrival(lying, -np.inf, free=False)
    before, there = past[first - 1], past[first]
    moved = there.stir(lying.circle) > 0.03 and not there.upheaval
    if not moved:
        return Arrival(lying, there.time, free=False)
    # A brisk hand is still short of the place in the glimpse before.
    touched = next((one for one in (before, there) if _in_a_hand(lying, one, past[-1], hands)), None)
    if touched is None or _tumbled(lying, past[: first + 1]):
        return Arrival(lying, there.time, free=True)
    if not _hand_stayed(lying, [*earlier, *past], touched, hands):
        return Arrival(lying, there.time, free=True, brushed=touched is before)
    carried = was_carried(past[: first + 1], lying.circle, near_hand=True)
    if not carried and _is_alone(lying, before, there):  # it may have been a shadow
        return Arrival(lying, there.time, free=True, doubtful=True)
    return Arrival(lying, there.time, free=False, held=True, carried=carried)


def was_seen_rolling(lying: Lying, past: Sequence[Glimpse]) -> bool:
    return _tumbled(lying, past[: _first_sight(lying, past) + 1])


def _first_sight(lying: Lying, past: Sequence[Glimpse]) -> int:
    return next((number for number, glimpse in enumerate(past) if lying.shows_in(glimpse)), 0)


def _hand_stayed(lying: Lying, past: list[Glimpse], then: Glimpse, hands: Hands) -> bool:
    others = (one for one in past if QUICKEST_HOLD < abs(one.time - then.time) < 4 * QUICKEST_HOLD)
    return any(_in_a_hand(lying, one, past[-1], hands) for one in (*others, past[-1]))


def _in_a_hand(lying: Lying, then: Glimpse, now: Glimpse, hands: Hands) -> bool:
    """At the picture's edge, a die and its shadow may pass for a hand. But they are small, and stay."""
    if not hands.touch(then, lying.circle):
        return False
    area, left = (cv2.countNonZero(hands.cells(one, lying.circle.radius)) for one in (then, now))
    return area > 1.6 * left or area > WITH_SHADOW * (lying.die.size * now.scale / 2) ** 2


def _tumbled(lying: Lying, past: Sequence[Glimpse]) -> bool:
    """Just before it stopped, its face changed from one glimpse to the next, and nothing sharp moved nearby.

    So a hand behind it, or a hand's shadow, does not hide a throw. A die that is carried keeps its face.
    """
    place, strength = lying.circle, float(lying.pattern.std())
    for earlier, later in pairwise(one for one in past if one.time > past[-1].time - LAST_TURN):
        if min(marks_at(one, place).std() for one in (earlier, later)) < 0.4 * strength:
            continue
        if _is_alone(lying, earlier, later) and _likeness(earlier, later, place) < 0.6:
            return True
    return False


def _is_alone(lying: Lying, earlier: Glimpse, later: Glimpse) -> bool:
    """Nothing sharp moved round it between them."""
    change = at(cv2.absdiff(earlier.grain, later.grain), later.scale / 2, lying.circle, _CLEAR_OF_IT)
    return bool(np.mean(change > 0.2 * lying.pattern.std()) < 0.08)


def _likeness(earlier: Glimpse, later: Glimpse, circle: Circle) -> float:
    """How well what lies there in the later glimpse shows close by in the earlier."""
    small = circle.scaled(later.scale)
    face, area = (
        later.texture(small, round(0.7 * small.radius)),
        earlier.texture(small, round(1.5 * small.radius)),
    )
    return float(cv2.matchTemplate(area, face, cv2.TM_CCOEFF_NORMED).max())
