"""Keep each coin's identity, and decide whether one that has just come to rest is new."""

import math
from collections import deque
from collections.abc import Sequence

from coinbowl_vision.coins.absence import (
    QUICKEST_RETHROW,
    TOUCH,
    Absence,
    Arrival,
    followed,
)
from coinbowl_vision.coins.blows import Blows, may_be_on_top, pair_off
from coinbowl_vision.coins.present import Present
from coinbowl_vision.coins.rims import Rim
from coinbowl_vision.coins.sighting import Sighting
from coinbowl_vision.coins.touches import notice_hands
from coinbowl_vision.floor import Coin, Doubt, Landing, Passed, Why
from coinbowl_vision.watching.arrivals import (
    began_to_ring,
    until_it_stopped,
    was_long_covered,
    was_revealed,
    wobbled,
)
from coinbowl_vision.watching.laying import had_long_hovered, ran_under, was_carried
from coinbowl_vision.watching.likeness import UNMOVED, rough_likeness
from coinbowl_vision.watching.motion import Glimpse
from coinbowl_vision.watching.view import View

# All in seconds.
LONGEST_HOLD = 2.5  # that an arrival waits for the rest of the throw to explain it
LONGEST_RING = 5.0  # of a coin that was thrown or struck while the camera could not see
LONGEST_ABSENCE = 10.0  # that a missing coin is remembered, unless another lies on it
OVERLOOKED = 2.5  # for which a coin that lay unfound while all was still may yet be told as a landing
RINGING = 1.5  # after its landing, in which a coin that moves on is still settling

NOTICED = 0.5  # radii that an old coin must move for that to be told
BARE = 0.6  # how well a place correlates, at most, with and without a coin
RINGS_WITHIN = 2.0  # radii of the place where it was first read


class Tracker:
    """The coins that lie on the floor, and those that have just left their places."""

    def __init__(self, view: View) -> None:
        self._view, self._motion = view, view.motion
        self.present = Present(view)
        self._blows = Blows(view, self.present)
        self._absences: list[Absence] = []
        self._arrivals: list[Arrival] = []  # present, but not yet known to be new or old
        self._landed: deque[tuple[int, float]] = deque(maxlen=8)  # each coin's id, and when
        self._passed: list[Passed] = []
        self._soft_rest: Glimpse | None = None
        self._scenes: deque[Glimpse] = deque(maxlen=6)

    def coins(self) -> tuple[Coin, ...]:
        unsettled = [arrival.coin for arrival in self._arrivals]
        return tuple(sighting.coin() for sighting in self.present.coins if sighting not in unsettled)

    def take_passed(self) -> tuple[Passed, ...]:
        """The old coins that have come to rest somewhere else."""
        passed, self._passed = self._passed, []
        return tuple(passed)

    @property
    def undecided(self) -> bool:
        return bool(self._arrivals)

    def check_places(self, *, everyone: bool = False) -> None:
        """Notice which coins have gone from their places, and which are in view again."""
        latest = self._motion.latest
        for absence in list(self._absences):
            coin = absence.coin
            due = everyone or self._motion.may_have_stirred(coin.rim)
            if due and self.present.is_back(coin, lifted=absence.handled or absence.vacated):
                self._absences.remove(absence)
                self.present.coins.append(coin)
        for coin in list(self.present.coins):
            if (everyone or self._motion.may_have_stirred(coin.rim)) and not self.present.still_lies(coin):
                self.present.coins.remove(coin)
                if not self._was_in_flight(coin):
                    self._absences.append(Absence(coin, latest.time))
        for absence in self._absences:
            absence.unseen |= self._view.blinded and not absence.over
            absence.stayed = absence.stayed and self.present.roughly_lies(absence.coin)
            if absence.under and absence.under not in self.present.coins:  # it may show, or be gone too
                absence.over, absence.under, absence.since = False, None, latest.time
        notice_hands(
            self._view, [one for one in self._absences if not (one.over or self._went_by_itself(one))]
        )

    def _was_in_flight(self, coin: Sighting) -> bool:
        """Watching began in its throw: it was a blur in the first frame, and is gone in the second."""
        return coin.reading.face is None and self._motion.has_just_begun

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
            if not (absence.over or absence.handled or self.present.cover_of(absence.coin)):
                absence.touch(absence.since - 2 * TOUCH)
                absence.touch(absence.since)

    def rim_of_missing(self, rim: Rim) -> Rim | None:
        """That of a missing coin which has slid to about there."""
        near = (one.coin for one in self._absences if not one.over and one.coin.rim.overlaps(rim))
        slid = (coin.slid_to(self._motion.latest) for coin in near if coin.reading.face and not coin.hidden)
        return next((one for one in slid if one and one.clashes(rim)), None)

    def add(self, coin: Sighting) -> None:
        """Take in a coin that has come to rest where none was known."""
        past, hands = until_it_stopped(self._motion.past, coin.rim), self._view.hands
        self._keep_those_under(coin, past)
        others = list(self.present.coins)
        self.present.coins.append(coin)
        near_hand = hands.was_at(past, coin.rim)
        carried = was_carried(past, coin.rim, near_hand=near_hand)
        thrown = not carried and wobbled(past, coin.rim)
        held = near_hand and not thrown and hands.laid(past, coin.rim)
        by_hand = held and carried and hands.was_plain(past, coin.rim) and not self._may_be_thrown(past, coin)
        carried = not (thrown or by_hand) and (carried or held or hands.let_go(past, coin.rim))
        cleared = any(one.over and not one.handled for one in self._absences) and self._lay_at_rest(coin)
        arrival = Arrival(coin, self._view.now, thrown, by_hand, near_hand, carried, cleared)
        arrival.rang_from = began_to_ring(past, coin.rim) if thrown and self._absences else -math.inf
        rests = filter(None, (self._soft_rest, *(self._scenes if cleared else ())))
        bare = (rest.time for rest in rests if rough_likeness(rest, coin.seen, coin.rim) < BARE)
        arrival.after = max(bare, default=-math.inf)
        nearest = sorted(self._absences, key=lambda absence: coin.radii_from(absence.coin))
        likely = (one for one in nearest if one.is_surely(arrival))
        sure = (one for one in likely if not self._blows.is_contested(arrival, one, self._arrivals))
        slid = [one for one in self._absences if not may_be_on_top(arrival, one)]
        if old := next(sure, None) or followed(self._motion.past, coin, slid, others):
            self._recognise(coin, old)
        elif not self._lay_unseen(arrival):
            self._arrivals.append(arrival)
        elif old := next((one for one in nearest if not one.over and coin.lies_much_as(one.coin)), None):
            self._recognise(coin, old)  # or it would be sought among those that land

    def _may_be_thrown(self, past: Sequence[Glimpse], coin: Sighting) -> bool:
        """Though a hand was at it. Whatever moved before the last landing is accounted for."""
        since, hands = [one for one in past if one.time > self._blows.last_landing], self._view.hands
        return had_long_hovered(past, coin.rim, hands) or (bool(since) and ran_under(since, coin.rim, hands))

    def _lay_at_rest(self, coin: Sighting) -> bool:
        """Its place looked so at the last rest, and it has not rung since."""
        rest = self._scenes[-1]
        since = [one for one in self._motion.past if one.time >= rest.time]
        return rough_likeness(rest, coin.seen, coin.rim) > UNMOVED and not wobbled(since, coin.rim)

    def take_landings(self) -> tuple[Landing, ...]:
        """The arrivals that are now known to be new, or that have waited as long as they may."""
        landings = []
        suspects = pair_off(self._arrivals, self._absences)
        for arrival in sorted(self._arrivals, key=lambda arrival: arrival in suspects):
            suspect = suspects.get(arrival)
            if suspect is None or self._blows.can_spare(arrival, suspect):
                landings.append(self._land(arrival))
            elif self._view.at_rest or self._view.now - arrival.time > LONGEST_HOLD:
                landings += self._settle(arrival, suspect)
        if self._view.at_rest and self._motion.latest.soft:  # a missing coin may lie there unfound
            self._soft_rest = self._motion.latest
            for absence in self._absences:  # but an empty place shows through any blur
                absence.vacated = absence.vacated or (absence.handled and self._is_vacated(absence))
        elif self._view.at_rest and self._view.changed:
            self._rest()
        self._landed += [(one.coin.id, one.time) for one in landings]
        return tuple(landings)

    def _settle(self, arrival: Arrival, suspect: Absence) -> list[Landing]:
        match finding := self._blows.finding(arrival, suspect):
            case "new":
                return [self._land(arrival)]
            case "old":
                self._arrivals.remove(arrival)
                self._recognise(arrival.coin, suspect)
                return []
        if suspect.looks_like(arrival):  # or else a likelier one may yet be found
            self._absences.remove(suspect)
        return [self._land(arrival, finding)]

    def _land(self, arrival: Arrival, doubt: Doubt | None = None) -> Landing:
        self._arrivals.remove(arrival)
        coin = arrival.coin
        if not (doubt or arrival.wobbled or arrival.by_hand) and any(
            one.lay_at(coin) for one in self._absences
        ):
            doubt = "nudge"
        if not doubt and any(one.handled_late for one in self._missing_like(arrival)):
            doubt = "nudge"
        if not doubt:
            self._blows.last_landing = self._view.now
        unseen = self._view.blinded and self._may_have_come_unseen(arrival)
        doubt = doubt or (
            "hidden" if coin.hidden else "gap" if unseen else "laid" if arrival.carried else None
        )
        return Landing(self._view.now, coin.coin(), doubt, arrival.by_hand)

    def _may_have_come_unseen(self, arrival: Arrival) -> bool:
        """It may have been thrown long before, and struck since. Until a rest, no hand is sure either."""
        return arrival.time - self._view.resumed < LONGEST_RING or bool(self._missing_like(arrival))

    def _missing_like(self, arrival: Arrival) -> list[Absence]:
        """Those that have gone since the last rest."""
        missing = (one for one in self._absences if not one.over and arrival.coin.fits(one.coin))
        return [one for one in missing if one.looks_like(arrival)]

    def _recognise(self, coin: Sighting, old: Absence) -> None:
        self._absences.remove(old)
        fresh = any(coin == old.coin.id and old.since - time < RINGING for coin, time in self._landed)
        ringing = fresh and coin.radii_from(old.coin) < RINGS_WITHIN
        if coin.radii_from(old.coin) > NOTICED and not (ringing or old.is_among(self._arrivals)):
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
                absence.vacated = absence.vacated or self._is_vacated(absence)
                if latest.time - absence.since > LONGEST_ABSENCE and not (
                    absence.under or self.present.is_covered(absence.coin)
                ):
                    self._absences.remove(absence)
            elif absence.last_touch < latest.time or self._motion.calm > 3:
                absence.over = True
                absence.under = None if absence.handled else self.present.cover_of(absence.coin)
                absence.vacated = self._is_vacated(absence)
                if absence.handled and self.present.is_bare(absence.coin):
                    self._absences.remove(absence)

    def _is_vacated(self, absence: Absence) -> bool:
        present, coin = self.present, absence.coin
        return not (absence.under or present.roughly_lies(coin)) and present.is_bare(coin)

    def _keep_those_under(self, new: Sighting, past: Sequence[Glimpse]) -> None:
        for absence in list(self._absences):
            old = absence.coin
            if (
                absence.over
                or absence.vacated
                or not (self.present.may_hide(new, old) and old.lies_under(new))
            ):
                continue
            # A sliver of grain or shadow can pass for the coin that has slid off it.
            alike = new.shows_same_face(old) and new.is_hardly_turned(old)
            if not (alike and was_carried(past, new.rim, near_hand=True)):
                self._absences.remove(absence)
                self.present.coins.append(
                    Sighting(old.rim, old.disc, old.reading, (*old.covers, new.rim), old.seen, old.id)
                )

    def _lay_unseen(self, arrival: Arrival) -> bool:
        coin, past = arrival.coin, self._motion.past
        if was_revealed(past, coin.rim):
            return True
        if was_long_covered(past, coin.rim):  # a cover that slides off stirs it too, but before it shows
            shown = [one for one in past if rough_likeness(one, past[-1], coin.rim) > 0.5]
            if not wobbled(shown, coin.rim):
                return True
        if arrival.wobbled:  # a lamp's glow on a worn coin can pass for its pattern, so this comes first
            return False
        lifted = (one.coin for one in self._absences if one.handled and not one.over)
        if arrival.near_hand and (self._view.blinded or any(coin.radii_from(one) < 1.2 for one in lifted)):
            return True
        scenes = (scene for scene in self._scenes if self._view.now - scene.time > OVERLOOKED)
        return any(coin.shows_in(scene) for scene in (self._motion.first, *scenes))
