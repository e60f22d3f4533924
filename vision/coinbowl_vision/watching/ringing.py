"""A coin of the floor's own colour hardly shows at rest, but it flashes as it rings down."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.watching.arrivals import stirs, wobbled
from coinbowl_vision.watching.light import gain
from coinbowl_vision.watching.motion import (
    AROUND,
    FACE,
    SHORT_SIDE,
    Glimpse,
    differs,
    paint,
    rounds_of,
    share,
    solid,
)

FLASHES = 4  # at the least
SMALLEST, LARGEST = 0.035, 0.22  # a coin's radius, as a share of the picture's shorter side
TRACE = 0.1  # the share of its face that must differ from the bare floor, or else it has rolled away


def flashed(past: Sequence[Glimpse], place: Circle) -> bool:
    """All of its face did, again and again, as a finger that creeps in does not."""
    return len(stirs(past, place, 0.5)) >= FLASHES


def rang(past: Sequence[Glimpse], place: Circle) -> bool:
    return flashed(past, place) and wobbled(past, place)


def rung_down(
    before: Glimpse, past: Sequence[Glimpse], now: Glimpse, known: Sequence[Circle]
) -> Iterator[Circle]:
    """The places, clear of the `known` things, where something rang in the `past` and has left a trace."""
    if len(past) < FLASHES:
        return
    busy = (np.count_nonzero([one.moved for one in past], axis=0) >= FLASHES).view(np.uint8) * np.uint8(255)
    for thing in known:
        paint(busy, now.scale, replace(thing, radius=1.15 * thing.radius), 0, margin=1)
    for place in rounds_of(solid(busy), now.scale):
        fits = SMALLEST < place.radius * now.scale / SHORT_SIDE < LARGEST
        alone = share(busy, now.scale / 2, place, AROUND) < 0.1 and not any(map(place.overlaps, known))
        if fits and alone and flashed(past, place):
            changed = differs(now.cells, before.cells, gain(now.cells, before.cells))
            if share(changed, now.scale / 2, place, FACE) > TRACE:
                yield place
