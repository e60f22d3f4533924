"""A die has left its place. It leaves the dish only by hand, so which of the new ones is it?"""

import cmath
from collections.abc import Sequence

from coinbowl_vision.circle import Circle
from coinbowl_vision.dice.arrivals import Arrival
from coinbowl_vision.dice.lying import NUDGED, Lying, marks_at
from coinbowl_vision.watching.arrivals import came_from, trail
from coinbowl_vision.watching.hands import Hands
from coinbowl_vision.watching.motion import Glimpse
from coinbowl_vision.watching.paths import BareFloor, striker, whereabouts

# All in seconds.
QUICKEST_RETHROW = 0.9  # from lifting a die to its lying still again
LONGEST_ROLL = 2.5  # of a die that is struck

FLICKED = 3.5  # how many sides away a finger may send a die
LONGEST_SKID = 1.0  # sides that a thrown die slides, once it has stopped turning over


class Departure:
    """An old die, from the last glimpse that showed it in its place."""

    def __init__(self, old: Lying, past: Sequence[Glimpse], hands: Hands, bare: BareFloor) -> None:
        last = max((number for number, glimpse in enumerate(past[:-1]) if old.shows_in(glimpse)), default=0)
        self.old, self._bare = old, bare
        self._past, self._left = past[last:], past[last + 1]
        self.handled = hands.touch(self._left, old.circle)  # or it may be only the blur of a throw

    @property
    def may_be_hidden(self) -> bool:
        """Its place has never been seen bare."""
        return all(map(self.old.may_be_hidden_in, self._past[1:]))

    def became(self, arrivals: Sequence[Arrival]) -> Arrival | None:
        """The one that is this die, nudged or struck. Any other that may as well be it is made doubtful."""
        if not (suspects := self._suspects(arrivals)):
            return self._pushed_far(arrivals)
        old = self.old
        source = striker(self._past[0], old.circle, self._bare) if len(suspects) > 1 else None

        def unlikeliness(one: Arrival) -> tuple[bool, float]:
            """A blow sends a die straight on."""
            if source is None:
                return one.lying.die.face != old.die.face, self._way_to(one)
            blow, travel = old.circle.centre - source.centre, one.lying.circle.centre - old.circle.centre
            return one.lying.die.face != old.die.face, abs(cmath.phase(travel / blow))

        it, *others = sorted(suspects, key=unlikeliness)
        # The striker may show the old die's face as it stops, but it is the one that falls back.
        fell_back = source is not None and unlikeliness(it)[1] > cmath.pi / 2
        if fell_back or not (others and self._slid_to(it.lying)):
            for other in others:
                other.doubtful |= other.die.face != it.die.face
        return it

    def _pushed_far(self, arrivals: Sequence[Arrival]) -> Arrival | None:
        """A hand may sweep it right across the dish. It keeps its face, as one that is thrown may too."""
        old = self.old
        likes = [one for one in arrivals if one.lying.may_be(old) and not one.lying.shows_other_face(old)]
        for one in likes if self.handled else ():
            if one.time > self._left.time and self._slid_from_its_place(one):
                return one
            one.doubtful |= 0 < one.time - self._left.time < QUICKEST_RETHROW
        return None

    def _slid_from_its_place(self, arrival: Arrival) -> bool:
        """Though the hand may have hidden the start of that."""
        place = arrival.lying.circle
        way = max((one.apart(place) for _, one in trail(self._past, place)), default=0)
        return way > LONGEST_SKID * arrival.die.size and came_from(self._past, place, self.old.circle)

    def _suspects(self, arrivals: Sequence[Arrival]) -> list[Arrival]:
        left = self._left.time
        likes = [one for one in arrivals if one.lying.may_be(self.old) and one.time > left - 0.1]
        if not likes:
            return []
        blots = whereabouts(self._past, self.old.circle, self._bare)
        if self.handled:
            until = left + QUICKEST_RETHROW
            return [one for one in likes if self._was_pushed_to(one) or _was_sent(one, until, blots)]
        if blots or self._is_about():
            until = left + LONGEST_ROLL
            return [one for one in likes if self._was_jolted_to(one) or _was_sent(one, until, blots)]
        return []  # snatched between two frames

    def _way_to(self, arrival: Arrival) -> float:
        """In sides."""
        return arrival.lying.circle.apart(self.old.circle) / self.old.die.size

    def _was_pushed_to(self, arrival: Arrival) -> bool:
        """A hand was at the old die, and may have thrown it again, if it had the time."""
        same_face = arrival.doubtful or not arrival.lying.shows_other_face(self.old)
        if arrival.time - self._left.time < QUICKEST_RETHROW:
            return self._way_to(arrival) < (FLICKED if same_face else NUDGED)
        return same_face and not arrival.free and self._way_to(arrival) < NUDGED

    def _was_jolted_to(self, arrival: Arrival) -> bool:
        """Or pushed by a finger that was too quick to be seen."""
        return arrival.time - self._left.time < QUICKEST_RETHROW and self._was_pushed_to(arrival)

    def _is_about(self) -> bool:
        """Just after it left its place, there is still something to be seen, there or anywhere."""
        place = self.old.circle
        there = marks_at(self._left, place).std() > 0.25 * self.old.pattern.std()
        return there or bool(self._bare.blots(self._left, place.radius))

    def _slid_to(self, new: Lying) -> bool:
        """Its face can be followed all the way back to the old die."""
        if new.die.face is None or new.die.face != self.old.die.face:
            return False
        steps, place = list(trail(self._past, new.circle)), self.old.circle
        return len(steps) == len(self._past) - 1 and steps[-1][1].apart(place) < 0.3 * place.radius


def _was_sent(arrival: Arrival, until: float, blots: dict[float, list[Circle]]) -> bool:
    """It stopped in time, and as one of the blots that the old die may be."""
    place = arrival.lying.circle
    return arrival.time < until and any(place.apart(one) < one.radius for one in blots.get(arrival.time, ()))
