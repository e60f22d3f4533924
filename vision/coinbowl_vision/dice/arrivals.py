"""Which of the dice that lie there were thrown? The answer is in how each came to its place."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.floor import Die, Doubt, Why
from coinbowl_vision.pictures import Array, circles, sample, unit, usual_colour
from coinbowl_vision.watching.arrivals import trail
from coinbowl_vision.watching.hands import Hands
from coinbowl_vision.watching.light import OTHER_HUE, hue_apart, log_ratios
from coinbowl_vision.watching.likeness import is_only_blurred
from coinbowl_vision.watching.motion import FACE, Glimpse, at
from coinbowl_vision.watching.paths import PLAIN, BareFloor, striker, whereabouts

# All in seconds.
QUICKEST_RETHROW = 0.9  # from lifting a die to its lying still again
QUICKEST_HOLD = 0.1  # for which a hand is there, before or after, to lay one down
LONGEST_ROLL = 2.5  # of a die that is struck
LAST_TURN = 0.4  # before it stops, in which a thrown die is still going over
HANDFUL = 1.0  # by which a die of a throw may stop before the first that was seen to be thrown

SAME = 0.8  # how well a place must correlate to show the same die, neither moved nor turned
UNMOVED = 0.2  # sides
NUDGED, FLICKED = 1.5, 3.5  # how many sides away a finger may push a die, and send it
WITH_SHADOW = 5  # the most that a die and its shadows cover, in squares of its side
OTHER_SHADE = 0.8  # the logarithm of a ratio by which one die's faces never differ
_MARKS = circles(np.linspace(0.1, 0.7, 7), 32)
_CLEAR_OF_IT = circles(np.linspace(2.4, 3.2, 3), 48)


class Lying:
    """A die as it lies in one glimpse, to be known by in others."""

    def __init__(self, die: Die, glimpse: Glimpse) -> None:
        self.die, self.circle, self.seen = die, die.place, glimpse
        self.pattern = _pattern(glimpse, self.circle)
        self._colour = usual_colour(at(glimpse.colours, glimpse.scale, self.circle, FACE))

    def lies_as(self, old: "Lying") -> bool:
        """It is that die where it was, seen less well or better."""
        return self.circle.apart(old.circle) < UNMOVED * old.die.size and not self.shows_other_face(old)

    def shows_other_face(self, old: "Lying") -> bool:
        return len({self.die.face, old.die.face} - {None}) == 2

    def may_be_hidden_in(self, glimpse: Glimpse) -> bool:
        """Something still stands out from the floor at its place."""
        return (
            glimpse.edge(self.circle) > 0.3 * self.seen.edge(self.circle)
            and glimpse.contrast(self.circle) > PLAIN
        )

    def may_be(self, old: "Lying") -> bool:
        """It is of the same size, colour and kind, whatever face is up."""
        both_read = None not in (self.die.face, old.die.face)
        return (
            0.75 < self.die.size / old.die.size < 1.33
            and float(hue_apart(self._colour, old._colour)) < OTHER_HUE
            and abs(float(log_ratios(self._colour, old._colour).mean())) < OTHER_SHADE
            and not (both_read and self.die.kind != old.die.kind)
        )

    def shows_in(self, glimpse: Glimpse) -> bool:
        same = float(unit(self.pattern) @ unit(_pattern(glimpse, self.circle))) > SAME
        return same or is_only_blurred(self.seen, glimpse, self.circle)


class Outcome(NamedTuple):
    """Any new die that is in neither has only come to light."""

    thrown: list[Die]
    passed: dict[Die, Why]
    seen_coming: bool  # each of the new dice came by itself, in view
    doubt: Doubt | None = None


@dataclass(eq=False)
class _Arrival:
    lying: Lying
    time: float
    free: bool  # it came by itself, and not in a hand or with the light
    held: bool = False  # a hand was at it
    doubtful: bool = False  # it may be an old die, whose number was not thrown

    @property
    def die(self) -> Die:
        return replace(self.lying.die, face=None) if self.doubtful else self.lying.die


def outcome(
    new: list[Lying], gone: list[Lying], past: list[Glimpse], hands: Hands, since: float, *, with_coin: bool
) -> Outcome:
    """Which of the `new` dice make a throw that ended after `since`. `past` begins before it.

    One die that came by itself vouches for its fellows, which a hand or another die may have hidden.
    """
    if not new:
        return Outcome([], {}, seen_coming=True)
    arrivals = [_arrival(lying, past, hands) for lying in new]
    bare = BareFloor(past[0], past[-1], [old.circle for old in gone], [one.circle for one in new])
    moved, rolled = [], []
    for old in gone:
        without = past[_last_seen(old, past) + 1 :]
        handled = hands.touch(without[0], old.circle)
        if it := _became(old, arrivals, past, hands, bare):
            arrivals.remove(it)
            moved.append(it)
            if (
                it.free
                and it.time >= since
                and it.lying.die.face != old.die.face
                and (handled or not with_coin)
            ):
                rolled.append(it)
        elif all(map(old.may_be_hidden_in, without)):  # a part of it may pass for another die
            for one in arrivals:
                one.doubtful |= one.lying.circle.apart(old.circle) < old.circle.radius
    free = [arrival.time for arrival in arrivals if arrival.free and arrival.time > since - HANDFUL]
    in_time = free and max(arrival.time for arrival in arrivals) >= since
    thrown = [arrival for arrival in arrivals if in_time and arrival.time > min(free) - HANDFUL]
    doubt: Doubt | None = None
    if rolled and not thrown:  # nothing else came to knock it over, so it may be a throw itself
        thrown, doubt = rolled, "nudge"
    passed: dict[Die, Why] = {one.die: "laid" for one in arrivals if one.held and one not in thrown}
    passed |= {one.die: "struck" if thrown and one.free else "slid" for one in moved if one not in thrown}
    return Outcome([arrival.die for arrival in thrown], passed, len(free) == len(new), doubt)


def _last_seen(old: Lying, past: list[Glimpse]) -> int:
    return max((number for number, glimpse in enumerate(past[:-1]) if old.shows_in(glimpse)), default=0)


def _arrival(lying: Lying, past: list[Glimpse], hands: Hands) -> _Arrival:
    first = next((number for number, glimpse in enumerate(past) if lying.shows_in(glimpse)), 0)
    if first == 0:
        return _Arrival(lying, -np.inf, free=False)
    before, there = past[first - 1], past[first]
    moved = there.stir(lying.circle) > 0.03 and not there.upheaval
    held = moved and _in_a_hand(lying, before, past[-1], hands) and not _tumbled(lying, past[: first + 1])
    if held and not _hand_stayed(lying, past, before, hands):  # it may have been a blur, and no hand
        return _Arrival(lying, there.time, free=True, doubtful=True)
    return _Arrival(lying, there.time, moved and not held, held)


def _hand_stayed(lying: Lying, past: list[Glimpse], then: Glimpse, hands: Hands) -> bool:
    others = (one for one in past if QUICKEST_HOLD < abs(one.time - then.time) < 4 * QUICKEST_HOLD)
    return any(_in_a_hand(lying, one, past[-1], hands) for one in others)


def _in_a_hand(lying: Lying, then: Glimpse, now: Glimpse, hands: Hands) -> bool:
    """At the picture's edge, a die and its shadow may pass for a hand. But they are small, and stay."""
    if not hands.touch(then, lying.circle):
        return False
    area, left = (cv2.countNonZero(hands.cells(one, lying.circle.radius)) for one in (then, now))
    return area > 1.6 * left or area > WITH_SHADOW * (lying.die.size * now.scale / 2) ** 2


def _became(
    old: Lying, arrivals: list[_Arrival], past: list[Glimpse], hands: Hands, bare: BareFloor
) -> _Arrival | None:
    """The arrival that is this old die, nudged or struck. Any other that may as well be it is doubtful."""
    last = _last_seen(old, past)
    left = past[last + 1]
    likes = [one for one in arrivals if one.lying.may_be(old) and one.time > left.time - 0.1]
    if not likes:
        return None
    blots = whereabouts(past[last:], old.circle, bare)
    if hands.touch(left, old.circle):  # which may yet be only the blur of the throw, or the thrower's
        suspects = [
            one
            for one in likes
            if _was_pushed(one, old, left.time) or _was_sent(one, left.time + QUICKEST_RETHROW, blots)
        ]
    elif blots or _is_about(old, left, bare):
        suspects = [
            one
            for one in likes
            if _was_jolted(one, old, left.time) or _was_sent(one, left.time + LONGEST_ROLL, blots)
        ]
    else:  # snatched between two frames
        return None
    if not suspects:
        return None
    source = striker(past[last], old.circle, bare) if len(suspects) > 1 else None

    def unlikeliness(one: _Arrival) -> tuple[bool, float]:
        """A blow sends a die straight on."""
        if source is None:
            return one.lying.die.face != old.die.face, _way(one, old)
        blow, travel = old.circle.centre - source.centre, one.lying.circle.centre - old.circle.centre
        return one.lying.die.face != old.die.face, abs(cmath.phase(travel / blow))

    it, *others = sorted(suspects, key=unlikeliness)
    # The striker may show the old die's face as it stops, but it is the one that falls back.
    fell_back = source is not None and unlikeliness(it)[1] > cmath.pi / 2
    if fell_back or not (others and _slid(it.lying, old, past[last:])):
        for other in others:
            other.doubtful |= other.die.face != it.die.face
    return it


def _way(arrival: _Arrival, old: Lying) -> float:
    """In sides."""
    return arrival.lying.circle.apart(old.circle) / old.die.size


def _was_pushed(arrival: _Arrival, old: Lying, left: float) -> bool:
    """A hand was at the old die, and may have thrown it again, if it had the time."""
    same_face = arrival.doubtful or not arrival.lying.shows_other_face(old)
    if arrival.time - left < QUICKEST_RETHROW:
        return _way(arrival, old) < (FLICKED if same_face else NUDGED)
    return same_face and not arrival.free and _way(arrival, old) < NUDGED


def _was_jolted(arrival: _Arrival, old: Lying, left: float) -> bool:
    """Or pushed by a finger that was too quick to be seen."""
    return arrival.time - left < QUICKEST_RETHROW and _was_pushed(arrival, old, left)


def _was_sent(arrival: _Arrival, until: float, blots: dict[float, list[Circle]]) -> bool:
    """It stopped in time, and as one of the blots that the old die may be."""
    place = arrival.lying.circle
    return arrival.time < until and any(place.apart(one) < one.radius for one in blots.get(arrival.time, ()))


def _is_about(old: Lying, left: Glimpse, bare: BareFloor) -> bool:
    """Just after it left its place, there is still something to be seen, there or anywhere."""
    return _pattern(left, old.circle).std() > 0.25 * old.pattern.std() or bool(
        bare.blots(left, old.circle.radius)
    )


def _slid(new: Lying, old: Lying, past: list[Glimpse]) -> bool:
    """Its face can be followed all the way back to the old die."""
    if new.die.face is None or new.die.face != old.die.face:
        return False
    steps = list(trail(past, new.circle))
    return len(steps) == len(past) - 1 and steps[-1][1].apart(old.circle) < 0.3 * old.circle.radius


def _tumbled(lying: Lying, past: Sequence[Glimpse]) -> bool:
    """Just before it stopped, its face changed from one glimpse to the next, and nothing sharp moved nearby.

    So a hand behind it, or a hand's shadow, does not hide a throw. A die that is carried keeps its face.
    """
    place, strength = lying.circle, float(lying.pattern.std())
    for earlier, later in pairwise(one for one in past if one.time > past[-1].time - LAST_TURN):
        if min(_pattern(one, place).std() for one in (earlier, later)) < 0.4 * strength:
            continue
        change = cv2.absdiff(earlier.grain, later.grain)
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
    """Its pips or numerals alone, as what lies behind a die's edge may change."""
    small = circle.scaled(glimpse.scale)
    reach = round(small.radius) + 3
    values = sample(glimpse.texture(small, reach), _MARKS * small.radius + complex(reach, reach)).ravel()
    return np.asarray(values - values.mean())
