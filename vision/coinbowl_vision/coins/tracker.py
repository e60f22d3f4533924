"""Keep each coin's identity, and decide whether one that has just come to rest is new."""

import math
from collections import deque
from itertools import permutations

import cv2
import numpy as np

from coinbowl_vision.coins.absence import (
    OTHER_COLOUR,
    QUICKEST_RETHROW,
    SAME_COIN,
    SAME_COLOUR,
    TOUCH,
    Absence,
    Arrival,
    followed,
)
from coinbowl_vision.coins.rims import Rim
from coinbowl_vision.coins.sighting import Sighting
from coinbowl_vision.floor import Coin, Doubt, Landing, Passed, Why
from coinbowl_vision.pictures import Picture
from coinbowl_vision.watching.arrivals import is_only_blurred, rough_likeness, was_revealed, wobbled
from coinbowl_vision.watching.laying import was_carried
from coinbowl_vision.watching.motion import AROUND, FACE, Glimpse, paint, share
from coinbowl_vision.watching.view import View

# All in seconds.
LONGEST_HOLD = 2.5  # that an arrival waits for the rest of the throw to explain it
LONGEST_ABSENCE = 10.0  # that a missing coin is remembered, unless another lies on it
TOGETHER = 0.3  # within which coins that go were swept up by one hand, though it is seen at only some
OVERLOOKED = 2.5  # for which a coin that lay unfound while all was still may yet be told as a landing
OUTLASTS = 0.25  # by which a struck coin goes on after a like one has stopped, and a die seldom does
RINGING = 1.5  # after its landing, in which a coin that moves on is still settling

NOTICED = 0.5  # radii that an old coin must move for that to be told
RINGS_WITHIN = 2.0  # radii of the place where it was first read
BLURRED = 0.9  # how well its place correlates, if a coin has only gone out of focus
MOST_COMPARED = 6  # pairs of an arrival and a missing coin, whose designs are laid over each other


class Tracker:
    """The coins that lie on the floor, and those that have just left their places."""

    def __init__(self, view: View) -> None:
        self._view, self._motion = view, view.motion
        self.present: list[Sighting] = []
        self.unexplained = np.zeros_like(view.motion.watched)  # what was new and no coin, at the last rest
        self._absences: list[Absence] = []
        self._arrivals: list[Arrival] = []  # present, but not yet known to be new or old
        self._last_landing = -math.inf
        self._landed: deque[tuple[int, float]] = deque(maxlen=8)  # each coin's id, and when
        self._passed: list[Passed] = []
        self._first = view.motion.latest
        self._scenes: deque[Glimpse] = deque(maxlen=6)

    def coins(self) -> tuple[Coin, ...]:
        unsettled = [arrival.coin for arrival in self._arrivals]
        return tuple(sighting.coin() for sighting in self.present if sighting not in unsettled)

    def take_passed(self) -> tuple[Passed, ...]:
        """The old coins that have come to rest somewhere else."""
        passed, self._passed = self._passed, []
        return tuple(passed)

    @property
    def undecided(self) -> bool:
        return bool(self._arrivals)

    def rims(self) -> list[Rim]:
        return [sighting.rim for sighting in self.present]

    def check_places(self, *, everyone: bool = False) -> None:
        """Notice which coins have gone from their places, and which are in view again."""
        latest = self._motion.latest
        for absence in list(self._absences):
            coin = absence.coin
            if (everyone or latest.stir(coin.rim) > 0.02) and self._is_back(coin):
                self._absences.remove(absence)
                self.present.append(coin)
        for coin in list(self.present):
            if (everyone or latest.stir(coin.rim) > 0.02) and not self._lies_there(coin):
                self.present.remove(coin)
                self._absences.append(Absence(coin, latest.time, unseen=self._view.blinded))
        for absence in self._absences:
            if absence.under and absence.under not in self.present:  # it may come to light, or have gone too
                absence.over, absence.under, absence.since = False, None, latest.time
        self._notice_hands([one for one in self._absences if not (one.over or self._went_by_itself(one))])

    def _went_by_itself(self, absence: Absence) -> bool:
        """It seems to lie elsewhere already, so a hand that comes to its old place now did not take it."""
        long_gone = not absence.handled and self._view.now - absence.since > QUICKEST_RETHROW
        return long_gone and any(map(absence.may_be, self._arrivals))

    @property
    def expects_more(self) -> bool:
        """A coin seems to have been struck, and nothing that may be it has yet come to rest."""
        return not self._arrivals and any(not (one.over or one.handled) for one in self._absences)

    def expect_no_more(self) -> None:
        """Nothing moves and nothing unexplained lies there, so a hand took them, though none was seen."""
        for absence in self._absences:
            if not (absence.over or absence.handled or self._cover_of(absence.coin)):
                absence.touch(absence.since - 2 * TOUCH)
                absence.touch(absence.since)

    def _notice_hands(self, absences: list[Absence]) -> None:
        hands, (*earlier, latest) = self._view.hands, self._motion.past
        # From below, a coin stays in view until the hand behind it is leaving.
        before = next((one for one in reversed(earlier) if one.time < latest.time - 0.2), latest)
        sparse = bool(earlier) and before is earlier[-1]  # so that one sight of a hand must do
        for absence in absences:
            rim = absence.coin.rim
            if now := hands.touch(latest, rim):
                absence.touch(latest.time)
            if sparse and (now or (absence.since == latest.time and hands.touch(before, rim))):
                absence.touch(before.time)
                absence.touch(before.time + 0.2)
            elif now and not absence.handled and hands.touch(before, rim):
                absence.touch(before.time)
        for absence, other in permutations(absences, 2):
            if other.handled and not absence.handled and abs(other.since - absence.since) < TOGETHER:
                absence.touch(other.first_touch)
                absence.touch(other.last_touch)

    def add(self, coin: Sighting) -> None:
        """Take in a coin that has come to rest where none was known."""
        past, hands = self._motion.past, self._view.hands
        self._keep_those_under(coin)
        others = list(self.present)
        self.present.append(coin)
        near_hand = hands.was_at(past, coin.rim)
        carried = was_carried(past, coin.rim, near_hand=near_hand)
        thrown = not carried and wobbled(past, coin.rim)
        by_hand = near_hand and not thrown and hands.laid(past, coin.rim)
        carried = not (thrown or by_hand) and (carried or hands.let_go(past, coin.rim))
        unexplained = any(one.over and not one.handled for one in self._absences)
        cleared = unexplained and rough_likeness(self._scenes[-1], past[-1], coin.rim) > BLURRED
        arrival = Arrival(coin, self._view.now, thrown, by_hand, near_hand, carried, cleared)
        nearest = sorted(self._absences, key=lambda absence: coin.radii_from(absence.coin))
        sure = (one for one in nearest if one.is_surely(arrival) and not self._is_contested(one, arrival))
        if old := next(sure, None) or followed(past, coin, self._absences, others):
            self._recognise(coin, old)
        elif not self._lay_unseen(arrival):
            self._arrivals.append(arrival)

    def take_landings(self) -> tuple[Landing, ...]:
        """The arrivals that are now known to be new, or that have waited as long as they may."""
        landings = []
        suspects = self._pair_off()
        for arrival in sorted(self._arrivals, key=lambda arrival: arrival in suspects):
            suspect = suspects.get(arrival)
            if suspect is None or self._can_spare(arrival, suspect):
                landings.append(self._land(arrival))
            elif self._view.at_rest or self._view.now - arrival.time > LONGEST_HOLD:
                landings += self._settle(arrival, suspect)
        if self._view.at_rest and self._view.changed:
            self._rest()
        self._landed += [(one.coin.id, one.time) for one in landings]
        return tuple(landings)

    def _is_contested(self, absence: Absence, arrival: Arrival) -> bool:
        """A thrown coin can knock another away and stop just where that one lay."""
        doubted = any(absence.coin is other.coin for other in self._arrivals)
        if absence.handled or absence.over or doubted or arrival.coin.hidden:
            return False
        if arrival.coin.lies_as(absence.coin):
            return False
        if any(absence.may_be(other) and absence.looks_like(other) for other in self._arrivals):
            return True
        return self._motion.calm == 0 and arrival.coin.match(absence.coin).score < SAME_COIN

    def _pair_off(self) -> dict[Arrival, Absence]:
        """Each missing coin accounts for one arrival at most: the one that is most like it."""
        pairs = [
            (arrival, absence)
            for arrival in self._arrivals
            for absence in self._absences
            if absence.may_be(arrival)
            and all(absence.coin is not other.coin for other in self._arrivals)
            and (absence.looks_like(arrival) or not absence.handled)
        ]
        paired: dict[Arrival, Absence] = {}
        closely = len(self._arrivals) > 1 and 1 < len(pairs) <= MOST_COMPARED
        pairs.sort(key=lambda pair: -pair[1].likeness(pair[0], closely=closely))
        for arrival, absence in pairs:
            if arrival not in paired and absence not in paired.values():
                paired[arrival] = absence
        return paired

    def _can_spare(self, arrival: Arrival, suspect: Absence) -> bool:
        """It is unlike the missing coin, and something still moves that may be that coin."""
        if self._motion.calm > 0:
            return False
        alike = arrival.coin.off_colour(suspect.coin) < SAME_COLOUR
        if alike and self._view.now - arrival.time < OUTLASTS:
            return False
        # Until the coin that struck it has landed, a mistake here is made good by the next arrival.
        owed = self._last_landing < suspect.since - 0.5
        return (owed and not alike) or not suspect.looks_like(arrival)

    def _settle(self, arrival: Arrival, suspect: Absence) -> list[Landing]:
        """Nothing else has turned out to be the missing coin."""
        new, old = arrival.coin, suspect.coin
        buried = new.radii_from(old) > 1.5 and self._cover_of(old) and self._unexplained_at(old) > 0.15
        if self._view.at_rest and buried:
            return [self._land(arrival)]  # the old coin lies where it did, too much hidden to be found
        blurred = rough_likeness(old.seen, self._motion.latest, old.rim) > BLURRED
        if self._view.at_rest and blurred and not self._cover_of(old):
            return [self._land(arrival)]  # or it is too blurred
        if suspect.unseen and new.radii_from(old) > 0.5:
            self._absences.remove(suspect)
            return [self._land(arrival, "gap")]
        if self._was_struck(arrival, suspect):
            self._arrivals.remove(arrival)
            self._recognise(new, suspect)
            return []
        if not suspect.looks_like(arrival) and (self._cover_of(old) or new.off_colour(old) > OTHER_COLOUR):
            return [self._land(arrival)]
        self._absences.remove(suspect)
        return [self._land(arrival, "nudge")]

    def _was_struck(self, arrival: Arrival, suspect: Absence) -> bool:
        new, old = arrival.coin, suspect.coin
        pushed = suspect.surely_handled or (suspect.handled and arrival.wobbled)
        landed = self._last_landing > suspect.since - 0.5 and not pushed
        if suspect.looks_like(arrival):
            return landed or new.radii_from(old) < 0.5 or self._other_thing_fell(suspect)
        # A blow may turn it over, and a coin that was never taught does not show that it has.
        if (
            suspect.handled
            or new.off_colour(old) > SAME_COLOUR
            or (self._view.at_rest and self._is_covered(old))
        ):
            return False
        return (landed and not new.shows_other_face(old)) or self._other_thing_fell(suspect)

    def _is_covered(self, coin: Sighting) -> bool:
        return any(coin.radii_from(other) < 0.6 for other in self.present)

    def _other_thing_fell(self, suspect: Absence) -> bool:
        """Something that is no coin, such as a die, has come to lie clear of the missing coin's place."""
        if suspect.handled or not self._view.at_rest:
            return False
        rim, scale = suspect.coin.rim, self._motion.scale
        elsewhere: Picture = self.unexplained & self._view.hands.new(self._motion.latest)
        paint(elsewhere, scale, rim, 0, margin=2)
        return cv2.countNonZero(elsewhere) > 0.6 * (rim.radius * scale / 2) ** 2

    def _unexplained_at(self, coin: Sighting) -> float:
        return share(self.unexplained, self._motion.scale / 2, coin.rim, FACE)

    def _land(self, arrival: Arrival, doubt: Doubt | None = None) -> Landing:
        self._arrivals.remove(arrival)
        coin = arrival.coin
        if not doubt:
            self._last_landing = self._view.now
        # It may have been thrown long before, and struck since.
        unseen = self._view.blinded and arrival.time - self._view.resumed < LONGEST_HOLD
        doubt = doubt or (
            "hidden" if coin.hidden else "gap" if unseen else "laid" if arrival.carried else None
        )
        return Landing(self._view.now, coin.coin(), doubt, arrival.by_hand)

    def _recognise(self, coin: Sighting, old: Absence) -> None:
        self._absences.remove(old)
        fresh = any(coin == old.coin.id and old.since - time < RINGING for coin, time in self._landed)
        ringing = fresh and coin.radii_from(old.coin) < RINGS_WITHIN
        doubted = any(arrival.coin is old.coin for arrival in self._arrivals)
        if coin.radii_from(old.coin) > NOTICED and not (ringing or doubted):
            jolted = any(other.since == old.since for other in self._absences)
            why: Why = "slid" if old.handled or old.unseen or jolted else "struck"
            self._passed.append(self._view.passed("coin", why, coin.rim))
        coin.id = old.coin.id
        for arrival in self._arrivals:  # a coin that is still in doubt takes the doubt with it
            if arrival.coin is old.coin:
                arrival.coin = coin

    def _rest(self) -> None:
        """All is still and counted, so whatever is seen lying just like this later has not landed."""
        latest = self._motion.latest
        if self._view.came_to_rest:
            self._scenes.append(latest)
        for absence in list(self._absences):
            if absence.over:
                if latest.time - absence.since > LONGEST_ABSENCE and not absence.under:
                    self._absences.remove(absence)
            elif absence.last_touch < latest.time or self._motion.calm > 3:
                absence.over = True
                absence.under = None if absence.handled else self._cover_of(absence.coin)
                bare = self._unexplained_at(absence.coin) < 0.1 and not self._is_veiled(absence.coin)
                blurred = rough_likeness(absence.coin.seen, latest, absence.coin.rim) > BLURRED
                absence.vacated = bare and not (absence.under or blurred)
                if absence.handled and bare:
                    self._absences.remove(absence)

    def _is_veiled(self, coin: Sighting) -> bool:
        """Something plain, such as a finger, lies over its place."""
        return (
            share(self._view.hands.new(self._motion.latest), self._motion.scale / 2, coin.rim, AROUND) > 0.5
        )

    def _may_hide(self, new: Sighting, old: Sighting) -> bool:
        return (
            old.rim.overlaps(new.rim)
            and not new.hidden
            and not any(map(old.rim.clashes, [*self.rims(), new.rim]))
        )

    def _keep_those_under(self, new: Sighting) -> None:
        for absence in list(self._absences):
            old = absence.coin
            if not absence.over and self._may_hide(new, old) and old.lies_under(new):
                self._absences.remove(absence)
                self.present.append(
                    Sighting(old.rim, old.disc, old.reading, (*old.covers, new.rim), old.seen, old.id)
                )

    def _lay_unseen(self, arrival: Arrival) -> bool:
        coin = arrival.coin
        if was_revealed(self._motion.past, coin.rim):
            return True
        if arrival.wobbled:  # a lamp's glow on a worn coin can pass for its pattern, so this comes first
            return False
        lifted = (one.coin for one in self._absences if one.handled and not one.over)
        if arrival.near_hand and (self._view.blinded or any(coin.radii_from(one) < 1.2 for one in lifted)):
            return True
        scenes = (scene for scene in self._scenes if self._view.now - scene.time > OVERLOOKED)
        return any(coin.shows_in(scene) for scene in (self._first, *scenes))

    def _is_back(self, coin: Sighting) -> bool:
        return not any(map(coin.rim.clashes, self.rims())) and self._lies_there(coin)

    def _lies_there(self, coin: Sighting) -> bool:
        """One that lay under a coin that has gone is to be found and read afresh."""
        covered = all(any(other.rim.holds(cover) for other in self.present) for cover in coin.covers)
        latest = self._motion.latest
        return covered and (coin.shows_in(latest) or is_only_blurred(coin.seen, latest, coin.rim))

    def _cover_of(self, coin: Sighting) -> Sighting | None:
        return next((other for other in self.present if coin.radii_from(other) < 1.5), None)
