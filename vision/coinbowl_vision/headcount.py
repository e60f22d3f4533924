"""Were more things seen on the move than have come to rest? What peeps out can pass for a shadow."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain, combinations

from coinbowl_vision.circle import Circle
from coinbowl_vision.dice.faces import glance
from coinbowl_vision.dice.finding import Place, likely_places
from coinbowl_vision.dice.networks import DIE
from coinbowl_vision.dice.things import LIKELY
from coinbowl_vision.floor import Coin, Complaint, Die, Floor
from coinbowl_vision.watching.footage import Footage
from coinbowl_vision.watching.latecomers import Latecomers
from coinbowl_vision.watching.meetings import Meetings
from coinbowl_vision.watching.motion import Glimpse
from coinbowl_vision.watching.strays import LAST_CHANCE
from coinbowl_vision.watching.view import View

LAST_ROLL = 0.9  # seconds before all stopped, in which the dice are counted
FIRST_COUNTS = 7  # glimpses of that time, at most. The rest are looked at only if one shows too many
SIGHTINGS = 2  # that must agree
NEARBY = 4  # radii of a die, within which one that ends under it is sought
MEETING = 1.7  # sides between the middles of two dice, when they are last told apart
APART = 0.7  # sides between the middles of two dice, which two faces of one die never are


class Headcount:
    """Passes over the thing that is missing from a throw, unless an earlier finder has spoken of it."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._rested = view.motion.first  # the last still picture
        self._old: Sequence[Circle] = ()  # the coins and dice that lay there then
        self._told: list[Coin | Die] = []  # since then
        self._spoken = False

    def look(self, floor: Floor) -> Floor:
        view = self._view
        self._told += floor.told()
        self._spoken |= any(one.why in ("unnamed", "outside") for one in floor.passed)
        if view.motion.calm <= LAST_CHANCE:
            return floor
        has_stirred = view.now - view.motion.calm > self._rested.time
        hider = self._hider(floor) if has_stirred and not self._spoken else None
        self._rested, self._old, self._told, self._spoken = view.motion.latest, floor.places(), [], False
        if hider is None:
            return floor
        hidden = view.passed("unknown", "unnamed", replace(hider, radius=1.5 * hider.radius), stacked=True)
        return replace(floor, passed=(*floor.passed, hidden))

    def complaint(self) -> Complaint | None:
        return None

    def _hider(self, floor: Floor) -> Circle | None:
        dice = [die for die in floor.dice if not die.place.is_among(self._old)]
        rolled = dice and any(isinstance(one, Die) for one in self._told)
        return (self._hider_among(dice) if rolled else None) or self._topped(floor)

    def _topped(self, floor: Floor) -> Circle | None:
        """The place to which one more came than lies there."""
        view, places = self._view, floor.places()
        come = [place for place in places if not place.is_among(self._old)]
        if len(places) < len(self._old) + len(self._told):  # it was told, or something has been taken
            return None
        since = self._rested.time - LAST_CHANCE  # all was still by then
        glimpses = [self._rested, *(one for one in view.motion.past if one.time > since)]
        footage = Footage(glimpses, self._old, come)
        latecomers, meetings = Latecomers(footage, view.hands), Meetings(footage, view.hands)
        thrown = come if self._told else []  # or else it was pushed, and a fingertip may pass for a thing
        topped = chain(filter(latecomers.stopped_on, places), filter(meetings.ended_at, thrown))
        return next((one for one in topped if not _has_known_top(one, come)), None)

    def _hider_among(self, come: Sequence[Die]) -> Circle | None:
        """The place of the die that had another nearest to it, when there were last seen to be too many."""
        motion = self._view.motion
        stopped = motion.latest.time - motion.calm
        rolling = [one for one in motion.past if stopped - LAST_ROLL < one.time < stopped]
        dice_in = cache(partial(self._dice_in, come=come))
        if all(len(dice_in(one)) <= len(come) for one in rolling[:: len(rolling) // FIRST_COUNTS + 1]):
            return None
        too_many = [dice_in(one) for one in rolling if len(dice_in(one)) > len(come)]
        if len(too_many) < SIGHTINGS or not _any_meet(too_many[-1]):  # or else it has bounced away
            return None
        return min((die.place for die in come), key=lambda place: sorted(map(place.apart, too_many[-1]))[1])

    def _dice_in(self, glimpse: Glimpse, come: Sequence[Die]) -> list[Circle]:
        """Those near where the new ones now lie, which are no old thing and are in no hand."""
        sizes = sorted(die.size * glimpse.scale for die in come)
        near = [replace(die.place, radius=NEARBY * die.place.radius).scaled(glimpse.scale) for die in come]
        picture = glimpse.colours
        glances = (glance(picture, one) for one in likely_places(picture, 0.8 * sizes[0], near))
        dice: list[Place] = []
        for sorts, place in sorted(glances, key=lambda pair: -pair[0][DIE]):
            fits = sorts[DIE] > LIKELY and 0.7 * sizes[0] < place.size < 1.8 * sizes[-1]
            if fits and all(place.apart(other) > APART for other in dice):
                dice.append(place)
        places = (one.circle.scaled(1 / glimpse.scale) for one in dice)
        new = (one for one in places if all(one.apart(old) > old.radius for old in self._old))
        return [one for one in new if not self._view.hands.touch(glimpse, one)]


def _any_meet(dice: Sequence[Circle]) -> bool:
    pairs = combinations(dice, 2)
    return any(one.apart(other) < MEETING * (one.radius + other.radius) for one, other in pairs)


def _has_known_top(place: Circle, come: Sequence[Circle]) -> bool:
    """What came to it has been found there, as a die on a coin may be."""
    return any(0 < place.apart(other) < max(place.radius, other.radius) for other in come)
