"""Where can a thing that was struck have gone? Things that tumble are followed as blots on a bare floor."""

from collections.abc import Sequence

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Picture
from coinbowl_vision.watching.light import unlike
from coinbowl_vision.watching.motion import Glimpse, paint

FASTEST = 100  # radii a second
HAND = 4.0  # radii: a blot with a larger one is not a few things that touch
HELD = 0.25  # seconds in such a blot, after which a thing has been picked up


def bare_floor(before: Glimpse, after: Glimpse, gone: Sequence[Circle]) -> Picture:
    """By cell: the earlier picture, without the things that have since left their places."""
    places = np.zeros_like(before.moved)
    for place in gone:
        paint(places, before.scale, Circle(place.x, place.y, 1.7 * place.radius), 255)
    return cv2.copyTo(after.cell_colours, places, before.cell_colours.copy())


def whereabouts(past: Sequence[Glimpse], thing: Circle, bare: Picture) -> dict[float, list[Circle]]:
    """By time, the blots that it may be. `past` begins with the last glimpse in which it lay in its place.

    Once two blots have met, either may be it.
    """
    found: dict[float, list[Circle]] = {}
    may_be = [thing]
    others = [one for one in _blots(past[0], bare, thing.radius) if one.apart(thing) > thing.radius]
    then = alone_at = past[0].time
    for glimpse in past[1:]:
        blots, reach = (
            _blots(glimpse, bare, thing.radius),
            thing.radius * (3 + FASTEST * (glimpse.time - then)),
        )
        if not blots:
            break
        ways = np.array([[_way(old, new, thing.radius) for new in blots] for old in (*may_be, *others)])
        nearest = np.maximum(ways.min(axis=0), ways.min(axis=1, keepdims=True))
        reached = (ways < np.minimum(1.4 * nearest + thing.radius, reach))[: len(may_be)].any(axis=0)
        may_be = [blot for blot, it in zip(blots, reached, strict=True) if it]
        others = [blot for blot in blots if blot not in may_be]
        if any(blot.radius < HAND * thing.radius for blot in may_be):
            alone_at = glimpse.time
        if not may_be or glimpse.time - alone_at > HELD:
            break
        found[then := glimpse.time] = may_be
    return found


def _way(one: Circle, other: Circle, radius: float) -> float:
    """The least that a thing of this radius travels, from within one blot to within the other."""
    return max(0, one.apart(other) - sum(max(0, blot.radius - 1.3 * radius) for blot in (one, other)))


def _blots(glimpse: Glimpse, bare: Picture, radius: float) -> list[Circle]:
    cell = 2 / glimpse.scale
    new = cv2.morphologyEx(unlike(glimpse.cell_colours, bare), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    contours = cv2.findContours(new, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    rounds = (
        cv2.minEnclosingCircle(one) for one in contours if cv2.contourArea(one) > 0.5 * (radius / cell) ** 2
    )
    return [Circle(x, y, reach).scaled(cell) for (x, y), reach in rounds]
