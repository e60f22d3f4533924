"""A coin of the floor's own colour hardly shows at rest, but it flashes as it rings down."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.watching.arrivals import stirs, wobbled
from coinbowl_vision.watching.motion import (
    AROUND,
    FACE,
    SHORT_SIDE,
    Glimpse,
    paint,
    rounds_of,
    share,
    solid,
)
from coinbowl_vision.watching.view import View

FLASHES = 4  # at the least
SMALLEST, LARGEST = 0.035, 0.22  # a coin's radius, as a share of the picture's shorter side
TRACE = 0.1  # the share of its face that must differ from the bare floor, or else it has rolled away


class Ringing:
    """What the dish has shown between the still picture `before` and the stillness now."""

    def __init__(self, view: View, before: Glimpse) -> None:
        self._view, self._before = view, before

    def rang(self, place: Circle) -> bool:
        """It flashed with nothing moving beside it, as a coin does."""
        return self._view.in_dish(place) and self.flashed(place) and wobbled(self._past, place)

    def glinted(self, place: Circle) -> bool:
        """It flashed, and no hand was there."""
        return self.flashed(place) and not any(self._view.hands.touch(one, place) for one in self._past)

    def places(self, known: Sequence[Circle]) -> Iterator[Circle]:
        """In the dish and clear of the `known` things, wherever something rang and has left a trace."""
        if len(self._past) < FLASHES:
            return
        now = self._view.motion.latest
        stirred = np.count_nonzero([one.moved for one in self._past], axis=0)
        busy = (stirred >= FLASHES).view(np.uint8) * np.uint8(255)
        for thing in known:
            paint(busy, now.scale, replace(thing, radius=1.15 * thing.radius), 0, margin=1)
        for place in filter(self._view.in_dish, rounds_of(solid(busy), now.scale)):
            fits = SMALLEST < place.radius * now.scale / SHORT_SIDE < LARGEST
            alone = share(busy, now.scale / 2, place, AROUND) < 0.1 and not any(map(place.overlaps, known))
            if fits and alone and self.flashed(place) and self._has_trace(place):
                yield place

    def _has_trace(self, place: Circle) -> bool:
        now = self._view.motion.latest
        return share(now.changed_since(self._before), now.scale / 2, place, FACE) > TRACE

    def flashed(self, place: Circle) -> bool:
        """All of its face did, again and again, as a finger that creeps in does not."""
        return len(stirs(self._past, place, 0.5)) >= FLASHES

    @cached_property
    def _past(self) -> list[Glimpse]:
        motion = self._view.motion
        return [one for one in motion.past if self._before.time < one.time <= self._view.now - motion.calm]
