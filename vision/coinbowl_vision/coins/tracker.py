"""Keep each coin's identity, and decide whether one that has just come to rest is new."""

from collections import deque
from dataclasses import dataclass

from coinbowl_vision.coins.disc import FACES
from coinbowl_vision.coins.matching import BAR, Match, compare
from coinbowl_vision.coins.rims import Rim
from coinbowl_vision.coins.sighting import Sighting
from coinbowl_vision.floor import Coin, Doubt, Landing
from coinbowl_vision.watching.arrivals import came_from, trail, was_revealed, wobbled
from coinbowl_vision.watching.motion import AROUND, Glimpse, Motion, differs, share

QUICKEST_RETHROW = 1.0  # seconds from lifting a coin to its lying still again
LONGEST_SLIDE = 1.3  # seconds that a coin keeps moving after it is struck
HANDFUL = 0.7  # seconds within which the coins of one throw come to rest
SETTLED = 0.2  # seconds of calm, after which no more of a throw will be found
LONGEST_HOLD = 2.5  # seconds that a doubtful landing waits for the rest of the throw to explain it
LONGEST_ABSENCE = 10.0  # seconds that a missing coin is remembered while things keep moving


@dataclass(frozen=True, eq=False)
class _Doubtful:
    """An arrival that may be a missing coin, pushed too fast or too much under a hand to be followed."""

    arrival: Sighting
    suspect: Sighting
    since: float
    thrown: bool


class Tracker:
    """The coins that lie on the floor, and those that have just left their places."""

    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self.present: list[Sighting] = []
        self._missing: list[Sighting] = []
        self._held: list[_Doubtful] = []
        self._landings: list[Landing] = []
        self._last_landing = -float("inf")
        self._scenes: deque[Glimpse] = deque(maxlen=6)
        self._first = motion.latest

    @property
    def _now(self) -> float:
        return self._motion.latest.time

    def coins(self) -> tuple[Coin, ...]:
        held = [held.arrival for held in self._held]
        return tuple(sighting.coin() for sighting in self.present if sighting not in held)

    def rims(self) -> list[Rim]:
        return [sighting.rim for sighting in self.present]

    def remember_scene(self) -> None:
        """All is still and counted, so whatever is seen lying just like this later has not landed."""
        self._scenes.append(self._motion.latest)
        for sighting in self.present:
            sighting.setting = self._motion.cells

    def check_places(self, *, everyone: bool = False) -> None:
        """Notice which coins have gone from their places, and which are in view again."""
        latest = self._motion.latest
        for sighting in [*self.present, *self._missing]:
            if not everyone and latest.stir(sighting.rim) < 0.02:
                continue
            there = sighting.shows_in(latest) and not self._is_uncovered(sighting)
            if there and sighting.left is not None and not self._is_taken(sighting):
                sighting.left = None
                self._missing.remove(sighting)
                self.present.append(sighting)
            elif not there and sighting.left is None:
                sighting.left = self._now
                self.present.remove(sighting)
                self._missing.append(sighting)

    def add(self, arrival: Sighting, *, after_blindness: bool) -> None:
        """Take in a coin that has come to rest where none was known."""
        past = self._motion.past
        self.present.append(arrival)
        if slid := self._followed(arrival):
            return self._recognise(arrival, slid)
        thrown = wobbled(past, arrival.rim)
        matches = self._matches(arrival)
        for old, match in matches:
            if self._was_pushed(arrival, old, match, thrown):
                return self._recognise(arrival, old)
        # A lamp's glow on a worn coin can pass for its pattern, so a throw outranks an earlier scene.
        unseen = not thrown and (after_blindness or self._lay_there_before(arrival))
        if unseen or was_revealed(past, arrival.rim):
            return None
        for old, match in matches:
            if _alike(arrival, old, match) and (not thrown or self._absence(old) < QUICKEST_RETHROW):
                return self._held.append(_Doubtful(arrival, old, self._now, thrown))
        return self._land(arrival)

    def take_landings(self) -> tuple[Landing, ...]:
        """Settle what time has settled, and give up the landings since the last call."""
        for held in list(self._held):
            self._judge(held)
        suspects = [held.suspect for held in self._held]
        self._missing = [old for old in self._missing if old in suspects or not self._is_gone(old)]
        landings, self._landings = tuple(self._landings), []
        return landings

    def _judge(self, held: _Doubtful) -> None:
        arrival, suspect = held.arrival, held.suspect
        left = self._now - self._absence(suspect)
        thrown_too = self._last_landing > left - 0.1 or any(other.thrown for other in self._held)
        if suspect not in self._missing:  # it has turned up elsewhere, so there is one coin more than before
            self._land(arrival)
        elif thrown_too and not held.thrown and held.since - left < LONGEST_SLIDE:  # it was struck
            self._recognise(arrival, suspect)
        elif held.since - left > QUICKEST_RETHROW and self._was_in_a_handful(held):
            self._land(arrival)
        elif self._motion.calm > SETTLED or self._now - held.since > LONGEST_HOLD:
            self._missing.remove(suspect)
            self._land(arrival, "nudge")
        else:
            return
        self._held.remove(held)

    def _was_in_a_handful(self, held: _Doubtful) -> bool:
        """Coins that come down side by side hide each other's ringing."""
        fellows = [other.arrival.rim for other in self._held if other is not held]
        past = [glimpse for glimpse in self._motion.past if glimpse.time <= held.since]
        return abs(self._last_landing - held.since) < HANDFUL or wobbled(past, held.arrival.rim, fellows)

    def _land(self, arrival: Sighting, doubt: Doubt | None = None) -> None:
        self._last_landing = self._now
        self._landings.append(
            Landing(self._now, arrival.coin(), doubt or ("hidden" if arrival.hidden else None))
        )

    def _recognise(self, arrival: Sighting, old: Sighting) -> None:
        self._missing.remove(old)
        arrival.id = old.id
        # A coin that is still in doubt takes the doubt with it.
        self._held = [
            _Doubtful(arrival, held.suspect, held.since, held.thrown) if held.arrival is old else held
            for held in self._held
        ]

    def _followed(self, arrival: Sighting) -> Sighting | None:
        """The missing coin whose place the arrival's trail leads back to, or points to."""
        past = self._motion.past
        others = [rim for rim in self.rims() if rim is not arrival.rim]
        olds = [old for old in self._missing if not _faces_differ(arrival, old)]
        for time, place in trail(past, arrival.rim) if olds else ():
            if any(map(place.clashes, others)):  # the trail has strayed to a coin that looks the same
                break
            for old in olds:
                if self._now - time > self._absence(old) and place.apart(old.rim) < 0.3 * place.radius:
                    return old
            if all(self._now - time > self._absence(old) + 0.2 for old in olds):
                break
            # No throw slides flat for so long: it was pushed. But a hidden coin's trail is its cover's.
            if self._now - time > LONGEST_SLIDE and not arrival.hidden:
                since_counted = self._now - (self._scenes[-1] if self._scenes else self._first).time
                moving = (old for old in olds if self._absence(old) <= since_counted)
                return next((old for old in moving if came_from(past, arrival.rim, old.rim)), None)
        return None

    def _matches(self, arrival: Sighting) -> list[tuple[Sighting, Match]]:
        """The missing coins that it might be, most alike first."""
        olds = [old for old in self._missing if _fits(old, arrival)]
        matches = [(old, compare(arrival.relief, old.template)) for old in olds]
        return sorted(matches, key=lambda pair: -pair[1].score)

    def _was_pushed(self, arrival: Sighting, old: Sighting, match: Match, thrown: bool) -> bool:
        """It lies more as the old coin did than a throw would leave it, or it came straight from there."""
        if thrown and self._absence(old) > QUICKEST_RETHROW and not old.hidden:
            return False
        radii = arrival.rim.apart(old.rim) / old.rim.radius
        if radii < 0.3 and (old.hidden or not thrown) and _alike(arrival, old, Match(1, match.pose)):
            return True
        if match.score > BAR and radii < 1 and match.degrees < 20:
            return True
        if self._absence(old) > LONGEST_SLIDE or not _alike(arrival, old, match):
            return False
        unturned = match.score > BAR and match.degrees < 6 and not thrown
        return unturned or came_from(self._motion.past, arrival.rim, old.rim)

    def _lay_there_before(self, arrival: Sighting) -> bool:
        scenes = self._scenes if len(self._scenes) == self._scenes.maxlen else [self._first, *self._scenes]
        return any(arrival.shows_in(scene) for scene in scenes)

    def _absence(self, old: Sighting) -> float:
        return 0 if old.left is None else self._now - old.left

    def _is_uncovered(self, old: Sighting) -> bool:
        """It lay under a coin that has gone, so it is to be found and read afresh."""
        return not all(any(other.rim.holds(cover) for other in self.present) for cover in old.covers)

    def _is_taken(self, old: Sighting) -> bool:
        return any(other.rim.holds(old.rim) for other in self.present)

    def _is_gone(self, old: Sighting) -> bool:
        """It has been taken out, and is not just under a finger or under a later coin."""
        calm = self._motion.calm
        if calm < 0.25:
            return self._absence(old) > LONGEST_ABSENCE
        if calm > 3 or old.setting is None:
            return True
        changed = differs(self._motion.cells, old.setting)
        return share(changed, self._motion.scale / 2, old.rim, AROUND) < 0.08


def _fits(old: Sighting, new: Sighting) -> bool:
    """Of one size, kind or place: a lamp can swell a rim, and a finger leave only an inner ring to find."""
    same_kind = old.reading.kind is not None and old.reading.kind == new.reading.kind
    same_place = old.rim.apart(new.rim) < 0.3 * old.rim.radius
    return 0.85 < old.rim.radius / new.rim.radius < 1.18 or same_kind or same_place


def _alike(arrival: Sighting, old: Sighting, match: Match) -> bool:
    """Nothing shows that the arrival has another face up than the old coin had."""
    if arrival.reading.face and old.reading.face:
        return not _faces_differ(arrival, old)
    return match.score > BAR or old.hidden or arrival.hidden


def _faces_differ(arrival: Sighting, old: Sighting) -> bool:
    return {arrival.reading.face, old.reading.face} == set(FACES)
