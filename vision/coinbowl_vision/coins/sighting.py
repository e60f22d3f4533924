"""What is remembered of a coin at rest, so as to know it again."""

import itertools
import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from coinbowl_vision.coins.disc import FACES, Disc
from coinbowl_vision.coins.matching import BAR, Match, Template, compare
from coinbowl_vision.coins.reader import Reading
from coinbowl_vision.coins.relief import Relief
from coinbowl_vision.coins.rims import Rim
from coinbowl_vision.floor import Coin
from coinbowl_vision.pictures import Array
from coinbowl_vision.watching.arrivals import seek
from coinbowl_vision.watching.light import gain
from coinbowl_vision.watching.motion import FACE, Glimpse
from coinbowl_vision.watching.streaks import Streak, streaks_over

SAME_PATTERN = 0.6
BLEACHING = 0.35  # how far a colour may move with the logarithm of the exposure, as its brightest part fills

_STREAKS = streaks_over(FACE, by_ring=True)
_ids = itertools.count(1)


@dataclass(eq=False)
class Sighting:
    """A coin at rest in one place."""

    rim: Rim
    disc: Disc
    reading: Reading
    covers: tuple[Rim, ...]  # the coins that lay across its face
    seen: Glimpse
    id: int = field(default_factory=lambda: next(_ids))
    _matches: WeakKeyDictionary[Disc, Match] = field(default_factory=WeakKeyDictionary)

    @property
    def hidden(self) -> bool:
        return bool(self.covers)

    def shows_in(self, glimpse: Glimpse) -> bool:
        now = self._streak.taken_from(glimpse.pattern(self.rim, self.covers))
        return float(now @ self._own_pattern) > SAME_PATTERN

    def slid_to(self, glimpse: Glimpse) -> Rim | None:
        """Its rim, where its face now shows close by."""
        likeness, place = seek(self.rim, self.seen, glimpse)
        return replace(self.rim, x=place.x, y=place.y) if likeness > SAME_PATTERN else None

    def lies_under(self, other: "Sighting") -> bool:
        """What the other leaves in view of it is just as it was."""
        covers = (*self.covers, other.rim)
        return (
            float(other.seen.pattern(self.rim, covers) @ self.seen.pattern(self.rim, covers)) > SAME_PATTERN
        )

    def radii_from(self, other: "Sighting") -> float:
        return self.rim.apart(other.rim) / other.rim.radius

    def fits(self, old: "Sighting") -> bool:
        """Of one kind, size or place: a lamp can swell a rim, and a finger leave only an inner ring."""
        kinds, old_kinds = ({one.reading.kind, *one.reading.rivals} - {None} for one in (self, old))
        if self.radii_from(old) < 0.3:
            return True
        return (
            bool(kinds & old_kinds) if kinds and old_kinds else 0.8 < old.rim.radius / self.rim.radius < 1.25
        )

    def lies_as(self, old: "Sighting") -> bool:
        """In the very same place and at the same turn, as no throw would leave another."""
        return self.radii_from(old) < 0.08 and self.match(old).score > BAR and self.match(old).degrees < 3

    def lies_much_as(self, old: "Sighting") -> bool:
        """As after a jolt, or a last ring. About one throw in a thousand leaves another so."""
        near = self.radii_from(old) < 0.35 and not self.shows_other_face(old)
        return near and self.match(old).score > BAR and self.is_hardly_turned(old)

    def is_hardly_turned(self, old: "Sighting") -> bool:
        return self.match(old).degrees < 30

    def shows_same_face(self, old: "Sighting") -> bool:
        return self.reading.face is not None and self.reading.face == old.reading.face

    def shows_other_face(self, old: "Sighting") -> bool:
        return {self.reading.face, old.reading.face} == set(FACES)

    def off_colour(self, old: "Sighting") -> float:
        """How far apart their usual colours are, beyond what a change of light or exposure explains."""
        change = (self.disc.tint - old.disc.tint)[2:4]
        lamp = np.subtract(self.disc.light or (0, 0), old.disc.light or (0, 0))
        apart = float(abs(change - change.clip(lamp.clip(max=0), lamp.clip(min=0))).max())
        return max(0, apart - BLEACHING * abs(math.log(gain(self.seen.shades, old.seen.shades))))

    def match(self, old: "Sighting") -> Match:
        if old.disc not in self._matches:
            self._matches[old.disc] = compare(self._relief, old._template)
        return self._matches[old.disc]

    def coin(self) -> Coin:
        rim, said = self.rim, self.reading
        return Coin(
            self.id, rim.x, rim.y, rim.radius, said.kind, said.face, said.confidence, self.disc, said.rivals
        )

    @cached_property
    def _pattern(self) -> Array:
        return self.seen.pattern(self.rim, self.covers)

    @cached_property
    def _streak(self) -> Streak:
        return Streak(self._pattern, _STREAKS)

    @cached_property
    def _own_pattern(self) -> Array:
        return self._streak.taken_from(self._pattern)

    @cached_property
    def _relief(self) -> Relief:
        return Relief(self.disc)

    @cached_property
    def _template(self) -> Template:
        return Template.of(self._relief)
