"""A coin that has left its place, and whether one that comes to rest may be it.

A coin leaves the dish only by hand. So one that went with no hand near it was struck or jolted, and is
among those that come to rest next, however long it rolls and wobbles first.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from coinbowl_vision.coins.matching import BAR
from coinbowl_vision.coins.sighting import Sighting
from coinbowl_vision.watching.arrivals import came_from, trail
from coinbowl_vision.watching.motion import Glimpse

# All in seconds.
TOUCH = 0.15  # for which something large is at a coin, if it is a hand and not a coin flying past the lens
QUICKEST_RETHROW = 1.0  # from lifting a coin to its lying still again
LONGEST_PUSH = 2.0  # after which a coin that rings down where it lay has been thrown again
LONGEST_SLIDE = 0.6  # for which a coin goes on after a hand has pushed it

SAME_COLOUR = 0.15  # one coin's colour differs by less from place to place
OTHER_COLOUR = 0.25  # and hardly ever by this much
SAME_COIN = 0.45  # the evidence with which a coin matches itself, and a worn fellow seldom does


@dataclass(eq=False)
class Arrival:
    """A coin that has come to rest where none was known."""

    coin: Sighting
    time: float
    wobbled: bool
    by_hand: bool
    near_hand: bool
    carried: bool = False  # it may have been put down, by fingers too little seen to be called a hand
    cleared: bool = False  # it lay there at the last rest, and was not found
    after: float = -math.inf  # it came since this time, when all was still
    rang_from: float = -math.inf  # when it began to ring down, if it did so while a coin was missing


@dataclass(eq=False)
class Absence:
    """A known coin that no longer shows in its place."""

    coin: Sighting
    since: float
    first_touch: float = math.inf  # by a hand
    last_touch: float = -math.inf
    over: bool = False  # all has since been still, and it may lie unseen
    vacated: bool = False  # but not in its old place, which was bare
    under: Sighting | None = None  # the coin that may be hiding it
    unseen: bool = False  # the camera has been blind as it went or since, so a hand may have taken it
    stayed: bool = True  # its place has looked much the same ever since, so it may only be hard to see

    @property
    def handled(self) -> bool:
        return self.last_touch - self.first_touch > TOUCH

    @property
    def surely_handled(self) -> bool:
        return self.last_touch - self.first_touch > 3 * TOUCH

    @property
    def handled_late(self) -> bool:
        """It had gone well before a hand was seen there, so that may be only a blur or a band."""
        return self.handled and self.first_touch - self.since > LONGEST_SLIDE

    def touch(self, now: float) -> None:
        self.first_touch, self.last_touch = min(self.first_touch, now), max(self.last_touch, now)

    def is_among(self, arrivals: Sequence[Arrival]) -> bool:
        """It had not been told of when it went."""
        return any(self.coin is arrival.coin for arrival in arrivals)

    def lay_at(self, new: Sighting) -> bool:
        """Just there and with that face, and its place has not been seen bare since."""
        return not (self.vacated or new.shows_other_face(self.coin)) and new.radii_from(self.coin) < 0.15

    def may_be(self, arrival: Arrival) -> bool:
        new, old = arrival.coin, self.coin
        if not new.fits(old) or ((self.stayed or self.since < arrival.after) and new.radii_from(old) > 1):
            return False
        lifted = self.vacated or (self.handled and (self.over or arrival.wobbled))
        if not lifted and new.lies_much_as(old):
            return True
        if self.over:
            unfound = arrival.cleared and self.looks_like(arrival)
            in_place = new.radii_from(old) < 0.5 and not (self.vacated or arrival.wobbled)
            return not self.handled and (in_place or unfound)
        if not self.handled:  # a hard blow can even turn it over
            return not new.shows_other_face(old) or new.off_colour(old) < SAME_COLOUR
        if new.shows_other_face(old):
            return False
        if arrival.near_hand and not arrival.wobbled:
            return True
        if old.hidden and new.radii_from(old) < 0.5:  # it may rock a little as its cover is lifted
            lifted_at = min(self.last_touch, self.since + LONGEST_PUSH)
            return arrival.time - lifted_at < (QUICKEST_RETHROW if arrival.wobbled else LONGEST_PUSH)
        if not self.surely_handled or (arrival.wobbled and arrival.time - self.since > LONGEST_PUSH):
            return arrival.time - self.since < QUICKEST_RETHROW
        flicked = arrival.time - self.last_touch < LONGEST_SLIDE
        return flicked and (new.radii_from(old) < 1 or new.match(old).score > SAME_COIN)

    def looks_like(self, arrival: Arrival) -> bool:
        """Nothing shows that the arrival is another coin, or has another face up."""
        new, old = arrival.coin, self.coin
        if new.shows_other_face(old):
            return False
        if (new.hidden and not new.reading.face) or (old.hidden and not old.reading.face):
            return True
        if (off_colour := new.off_colour(old)) > SAME_COLOUR:
            return off_colour < OTHER_COLOUR and new.match(old).score > SAME_COIN
        blurred = any(one.seen.soft and not one.reading.face for one in (new, old))
        return blurred or bool(new.reading.face and old.reading.face) or new.match(old).score > BAR

    def likeness(self, arrival: Arrival, *, closely: bool) -> float:
        """For choosing between arrivals. Of two twins, the one that slid is likelier, and then the nearer."""
        new, old = arrival.coin, self.coin
        design: float = -new.shows_other_face(old)
        if self.looks_like(arrival):
            design = 1 + (new.match(old).score if closely else 0)
        rang = arrival.wobbled * (0.05 if closely else 0.2)  # a struck coin may ring too, so wear says more
        return design - new.off_colour(old) - rang - 0.02 * new.radii_from(old)

    def is_surely(self, arrival: Arrival) -> bool:
        """It has hardly moved, or a hand has moved it, or it lies too much as it did for a throw."""
        new, old = arrival.coin, self.coin
        radii = new.radii_from(old)
        too_far = radii > 1 and (self.unseen or not self.handled)
        if too_far or new.shows_other_face(old) or not self.may_be(arrival):
            return False
        if arrival.near_hand and not arrival.wobbled and new.lies_much_as(old):
            return True  # though a finger on it may give it any colour
        if radii < 0.5 and (new.off_colour(old) < SAME_COLOUR or new.hidden or old.hidden):
            return True
        if radii < 0.3 and new.match(old).score > SAME_COIN and new.is_hardly_turned(old):
            return True  # though its colour has changed with the light
        if not self.looks_like(arrival):
            return radii < 0.3 and not arrival.wobbled and not (new.reading.face and old.reading.face)
        if self.handled and arrival.by_hand:
            return True
        match = new.match(old)
        if radii < 1:
            return match.score > BAR and match.degrees < 20
        return match.score > SAME_COIN and match.degrees < 6 and not arrival.wobbled


def followed(
    past: Sequence[Glimpse], new: Sighting, absences: Sequence[Absence], others: Sequence[Sighting]
) -> Absence | None:
    """The one whose place the new coin's trail leads back to, or points to."""
    absences = [
        one
        for one in absences
        if not (one.over or (one.stayed and new.radii_from(one.coin) > 1))
        and not new.shows_other_face(one.coin)
        and new.off_colour(one.coin) < OTHER_COLOUR
    ]
    if not absences:
        return None
    length, slid = 0.0, 0.0
    for time, place in trail(past, new.rim):
        if any(place.clashes(other.rim) for other in others):  # it has strayed to a coin that looks the same
            break
        for one in absences:
            if time < one.since and place.apart(one.coin.rim) < 0.3 * place.radius:
                return None if _is_another(new, one.coin) else one
        length, slid = past[-1].time - time, place.apart(new.rim)
        if all(time < one.since - 0.2 for one in absences):
            break
    if new.hidden or slid < 0.2 * new.rim.radius:  # a hidden coin's trail is its cover's
        return None
    # No throw slides flat for long, though one may ring for long after the other coin has gone.
    ago = {one: past[-1].time - one.since for one in absences if not one.unseen}
    pushed = (one for one in ago if length > max(1.3, ago[one] - 0.6) or (one.handled and ago[one] < 1.3))
    least = max(BAR, *(new.match(one.coin).score / 2 for one in absences))
    like = (
        one for one in pushed if new.fits(one.coin) and (one.coin.hidden or new.match(one.coin).score > least)
    )
    return next((one for one in like if came_from(past, new.rim, one.coin.rim)), None)


def _is_another(new: Sighting, old: Sighting) -> bool:
    """Both were read, and neither shows the other's design. A trail can leap to the coin that lies under."""
    in_view = new.reading.face and old.reading.face and not (new.hidden or old.hidden)
    return bool(in_view) and new.match(old).score < BAR / 4
