"""A coin has gone with no hand near it, and others have come to rest. Which of them is the old one?"""

import math
from collections.abc import Sequence
from typing import Literal

from coinbowl_vision.coins.absence import OTHER_COLOUR, SAME_COIN, SAME_COLOUR, Absence, Arrival
from coinbowl_vision.coins.present import ACROSS, Present
from coinbowl_vision.watching.view import View

# All in seconds.
OUTLASTS = 0.25  # by which a struck coin goes on after a like one has stopped, and a die seldom does
LONGEST_SLIDE = 1.8  # from a die's blow to the coin's rest, if all is too blurred to be sure of the die
STRIKER = 0.5  # by which the coin that struck it may land before it is missed
LONGEST_SHOVE = 0.7  # of the dish

SAME_PLACE = 0.3  # radii, as a coin's rim is ill traced under a die
MOST_COMPARED = 6  # pairs of an arrival and a missing coin, whose designs are laid over each other

Finding = Literal[
    "new",  # and the missing coin is still to be accounted for
    "old",
    "nudge",  # it may be either
    "gap",  # the same, as the camera could not see
]


def pair_off(arrivals: Sequence[Arrival], absences: Sequence[Absence]) -> dict[Arrival, Absence]:
    """Each missing coin accounts for one arrival at most: the one that is most like it."""
    pairs = [
        (arrival, absence)
        for arrival in arrivals
        for absence in absences
        if absence.may_be(arrival)
        and not absence.is_among(arrivals)
        and (absence.looks_like(arrival) or not absence.handled)
    ]
    paired: dict[Arrival, Absence] = {}
    closely = len(arrivals) > 1 and 1 < len(pairs) <= MOST_COMPARED
    pairs.sort(key=lambda pair: -pair[1].likeness(pair[0], closely=closely))
    for arrival, absence in pairs:
        if arrival not in paired and absence not in paired.values():
            paired[arrival] = absence
    return paired


class Blows:
    """Weighs an arrival against the missing coin that it may be, which is its suspect."""

    def __init__(self, view: View, present: Present) -> None:
        self._view, self._present = view, present
        self.last_landing = -math.inf  # of a coin that was in no doubt

    def is_contested(self, arrival: Arrival, suspect: Absence, others: Sequence[Arrival]) -> bool:
        """A thrown coin can knock another away and stop just where that one lay."""
        if suspect.handled or suspect.over or suspect.is_among(others) or arrival.coin.hidden:
            return False
        if arrival.coin.lies_as(suspect.coin):
            return False
        if may_be_on_top(arrival, suspect):
            return True
        if any(suspect.may_be(other) and suspect.looks_like(other) for other in others):
            return True
        return self._view.motion.calm == 0 and arrival.coin.match(suspect.coin).score < SAME_COIN

    def can_spare(self, arrival: Arrival, suspect: Absence) -> bool:
        """It is unlike the missing coin, and something still moves that may be that coin."""
        if self._view.motion.calm > 0 or self._is_unmoved(arrival, suspect):
            return False
        alike = arrival.coin.off_colour(suspect.coin) < SAME_COLOUR
        if alike and self._view.now - arrival.time < OUTLASTS:
            return False
        # Until the coin that struck it has landed, a mistake here is made good by the next arrival.
        owed = self.last_landing < suspect.since - STRIKER
        unlike = (owed and not alike) or not suspect.looks_like(arrival)
        return unlike and not (_only_slid(arrival, suspect) and self._present.has_die_at(arrival.coin.rim))

    def finding(self, arrival: Arrival, suspect: Absence) -> Finding:
        """Nothing else has turned out to be the missing coin."""
        new, old, present = arrival.coin, suspect.coin, self._present
        if self._view.at_rest and self._lies_unfound(suspect, arrival):
            # The floor that it has left, beside the coin that struck it, may pass for a part of it.
            return "nudge" if present.cover_of(old) and suspect.looks_like(arrival) else "new"
        if suspect.unseen and new.radii_from(old) > 0.5:
            return "old" if self._was_shoved(arrival, suspect) else "gap"
        if suspect.under and new.radii_from(old) > ACROSS:
            return "nudge"  # the old coin may as well lie under its cover
        if may_be_on_top(arrival, suspect):
            return "old" if self._by_coin(arrival, suspect) or self._by_die(arrival, suspect) else "nudge"
        if self._is_unmoved(arrival, suspect) or self._was_struck(arrival, suspect):
            return "old"
        if _only_slid(arrival, suspect) and not present.cover_of(old):
            return "nudge"
        if not suspect.looks_like(arrival) and (present.cover_of(old) or new.off_colour(old) > OTHER_COLOUR):
            return "new"
        return "nudge"

    def _lies_unfound(self, suspect: Absence, arrival: Arrival) -> bool:
        """The old coin is where it was, too much hidden or blurred to be found."""
        new, old, present = arrival.coin, suspect.coin, self._present
        cover = present.cover_of(old)
        buried = cover is not new and new.radii_from(old) > ACROSS and present.is_buried(old)
        return buried or (present.roughly_lies(old) and not cover)

    def _is_unmoved(self, arrival: Arrival, suspect: Absence) -> bool:
        """A die that lies on a coin changes its colour and its design, but not its place."""
        new, old = arrival.coin, suspect.coin
        near = new.radii_from(old) < SAME_PLACE
        return near and not (suspect.handled or new.shows_other_face(old))

    def _was_shoved(self, arrival: Arrival, suspect: Absence) -> bool:
        """With the dish, which blinds the camera too briefly for a throw, and hardly turns the coin."""
        brief = self._view.blinded and self._view.blind_for < LONGEST_SHOVE
        alike = suspect.looks_like(arrival) and arrival.coin.is_hardly_turned(suspect.coin)
        return brief and alike and not arrival.wobbled

    def _was_struck(self, arrival: Arrival, suspect: Absence) -> bool:
        new, old = arrival.coin, suspect.coin
        if suspect.looks_like(arrival):
            near = new.radii_from(old) < 0.5
            return near or self._by_coin(arrival, suspect) or self._by_die(arrival, suspect)
        if suspect.handled or (self._view.at_rest and self._present.is_topped(old)):
            return False
        if new.off_colour(old) > SAME_COLOUR:
            return _only_slid(arrival, suspect) and self._by_die(arrival, suspect)
        # A blow may turn it over, and a coin that was never taught does not show that it has.
        by_coin = self._by_coin(arrival, suspect) and not new.shows_other_face(old)
        return by_coin or self._by_die(arrival, suspect)

    def _by_coin(self, arrival: Arrival, suspect: Absence) -> bool:
        pushed = suspect.surely_handled or (suspect.handled and arrival.wobbled)
        return self.last_landing > suspect.since - STRIKER and not pushed

    def _by_die(self, arrival: Arrival, suspect: Absence) -> bool:
        soon = arrival.time - suspect.since < LONGEST_SLIDE or not self._view.motion.latest.soft
        return self._view.at_rest and soon and not suspect.handled and self._present.has_new_die(suspect.coin)


def _only_slid(arrival: Arrival, suspect: Absence) -> bool:
    """It never rang, and may show the old face. If it has another colour, that may be of a die on it."""
    new, old = arrival.coin, suspect.coin
    thrown = arrival.wobbled or new.shows_other_face(old)
    return not (thrown or suspect.handled or suspect.over or new.hidden)


def may_be_on_top(arrival: Arrival, suspect: Absence) -> bool:
    """A coin that had come to rest seems to have rung down again on the spot, with no hand near it."""
    new, old = arrival.coin, suspect.coin
    if suspect.handled or arrival.rang_from < old.seen.time:
        return False
    return new.shows_same_face(old) and new.radii_from(old) < 0.5 and not new.lies_as(old)
