"""Keep each coin's identity, and decide whether one that has just come to rest is new."""

import itertools
from collections import deque
from dataclasses import dataclass, field
from functools import cached_property

from coinbowl_vision.disc import Disc
from coinbowl_vision.floor import Coin, Doubt, Landing
from coinbowl_vision.matching import BAR, Match, Template, compare
from coinbowl_vision.pictures import Array
from coinbowl_vision.reader import Reading
from coinbowl_vision.relief import Relief
from coinbowl_vision.rims import Rim
from coinbowl_vision.watching.arrivals import came_from, came_to_light, rang_down, trail
from coinbowl_vision.watching.motion import AROUND, Glimpse, Motion, differs, share

SAME_PATTERN = 0.6
QUICKEST_RETHROW = 1.0  # seconds from lifting a coin to its lying still again
LONGEST_HOLD = 2.5  # seconds that a doubtful landing waits for the rest of the throw to explain it
LONGEST_ABSENCE = 10.0  # seconds that a missing coin is remembered while things keep moving

_ids = itertools.count(1)


@dataclass(eq=False)
class Sighting:
    """A coin at rest in one place."""

    rim: Rim
    disc: Disc
    reading: Reading
    covers: tuple[Rim, ...]  # the coins that lay across its face
    pattern: Array
    id: int = field(default_factory=lambda: next(_ids))
    left: float | None = None  # when it went from this place
    setting: Array | None = None  # the picture's cells when it last lay here and all was still

    @cached_property
    def template(self) -> Template:
        return Template.of(Relief(self.disc))

    @property
    def hidden(self) -> bool:
        return bool(self.covers)

    def shows_in(self, glimpse: Glimpse) -> bool:
        return float(glimpse.pattern(self.rim, self.covers) @ self.pattern) > SAME_PATTERN

    def coin(self) -> Coin:
        rim, said = self.rim, self.reading
        return Coin(self.id, rim.x, rim.y, rim.radius, said.kind, said.face, said.confidence, self.disc)


@dataclass(frozen=True, eq=False)
class _Held:
    """An arrival that may be a missing coin, pushed too fast or too much under a hand to be followed."""

    arrival: Sighting
    suspect: Sighting
    since: float
    thrown: bool


class Census:
    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self.present: list[Sighting] = []
        self._missing: list[Sighting] = []
        self._held: list[_Held] = []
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

    def call_roll(self, *, everyone: bool = False) -> None:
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

    def admit(self, arrival: Sighting, *, after_blindness: bool) -> None:
        """Take in a coin that has come to rest where none was known."""
        past = self._motion.past
        self.present.append(arrival)
        if slid := self._followed(arrival):
            return self._recognise(arrival, slid)
        relief = Relief(arrival.disc) if self._missing else None
        matches = [
            (old, compare(relief, old.template)) for old in self._missing if relief and _fits(old, arrival)
        ]
        alike = sorted([pair for pair in matches if _alike(arrival, *pair)], key=lambda pair: -pair[1].score)
        thrown = (after_blindness or bool(matches)) and rang_down(past, arrival.rim)
        for old, match in matches:
            rethrown = thrown and self._absence(old) > QUICKEST_RETHROW and not old.hidden
            if not rethrown and _barely_moved(arrival, old, match, thrown):
                return self._recognise(arrival, old)
        if self._lay_there_before(arrival) or came_to_light(past, arrival.rim):
            return None
        if after_blindness and not thrown:
            return None
        for old, _ in alike:
            if self._absence(old) < QUICKEST_RETHROW + 0.3 and came_from(past, arrival.rim, old.rim):
                return self._recognise(arrival, old)
        for old, _ in alike:
            if not thrown or self._absence(old) < QUICKEST_RETHROW:
                return self._held.append(_Held(arrival, old, self._now, thrown))
        return self._land(arrival)

    def conclude(self) -> tuple[Landing, ...]:
        """Settle what time has settled, and give up the landings since the last call."""
        for held in list(self._held):
            self._judge(held)
        suspects = [held.suspect for held in self._held]
        self._missing = [old for old in self._missing if old in suspects or not self._is_gone(old)]
        landings, self._landings = tuple(self._landings), []
        return landings

    def _judge(self, held: _Held) -> None:
        arrival, suspect = held.arrival, held.suspect
        explained = suspect not in self._missing
        struck = self._last_landing > self._now - self._absence(suspect) - 0.1 or any(
            other.thrown for other in self._held
        )
        if explained:  # the suspect has turned up elsewhere, so there is one coin more than before
            self._land(arrival)
        elif struck and not held.thrown:  # a thrown coin knocked it here
            self._recognise(arrival, suspect)
        elif self._motion.calm > 0.15 or self._now - held.since > LONGEST_HOLD:
            self._missing.remove(suspect)
            self._land(arrival, "nudge")
        else:
            return
        self._held.remove(held)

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
            _Held(arrival, held.suspect, held.since, held.thrown) if held.arrival is old else held
            for held in self._held
        ]

    def _followed(self, arrival: Sighting) -> Sighting | None:
        """The missing coin whose place the arrival's trail leads back to."""
        if not self._missing:
            return None
        for time, place in trail(self._motion.past, arrival.rim):
            for old in self._missing:
                if self._now - time > self._absence(old) and place.apart(old.rim) < 0.3 * place.radius:
                    return old
            if all(self._now - time > self._absence(old) + 0.2 for old in self._missing):
                break
        return None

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
        if calm < 0.25 or self._absence(old) < QUICKEST_RETHROW:
            return self._absence(old) > LONGEST_ABSENCE
        if calm > 3 or old.setting is None:
            return True
        changed = differs(self._motion.cells, old.setting)
        return share(changed, self._motion.scale / 2, old.rim, AROUND) < 0.08


def _fits(old: Sighting, arrival: Sighting) -> bool:
    return 0.85 < old.rim.radius / arrival.rim.radius < 1.18


def _alike(arrival: Sighting, old: Sighting, match: Match) -> bool:
    """Nothing shows that the arrival has another face up than the old coin had."""
    faces = {arrival.reading.face, old.reading.face}
    if None not in faces:
        return len(faces) == 1
    return match.score > BAR or old.hidden or arrival.hidden


def _barely_moved(arrival: Sighting, old: Sighting, match: Match, thrown: bool) -> bool:
    """It lies so much as it did that no throw would leave it so."""
    radii = arrival.rim.apart(old.rim) / old.rim.radius
    if radii < 0.3 and (old.hidden or not thrown) and _alike(arrival, old, Match(1, match.pose)):
        return True
    return match.score > BAR and ((radii < 1 and match.degrees < 20) or (match.degrees < 6 and not thrown))
