"""Where can a thing that was struck have gone? Things that tumble are followed as blots on a bare floor."""

from collections.abc import Sequence

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Picture
from coinbowl_vision.watching.light import gain, unlike
from coinbowl_vision.watching.likeness import UNMOVED, rough_likeness
from coinbowl_vision.watching.motion import Glimpse, paint, rounds_of, solid

FASTEST = 100  # radii a second
WITH_SHADOW = 2.4  # radii
HAND = 4.0  # radii: a blot with a larger one is not a few things that touch
PLAIN = 12  # grey levels: a blot that stands out less is bare floor, where both pictures have a thing
HELD = 0.25  # seconds in such a blot or in a still one, after which a thing has been picked up or has stopped


class BareFloor:
    """The floor between two still pictures, without the things that have `gone` or `come` between them."""

    def __init__(
        self, before: Glimpse, after: Glimpse, gone: Sequence[Circle], come: Sequence[Circle]
    ) -> None:
        # Where their places overlap, neither picture is bare all over, but each is where the other is not.
        self._pictures = _patched(before, after, gone), _patched(after, before, come)
        self._before, self._gone = before, gone

    def blots(self, glimpse: Glimpse, radius: float) -> list[Circle]:
        """Round whatever is on it, and is not far smaller than a thing of this radius."""
        new = cv2.bitwise_and(*(unlike(glimpse.cell_colours, bare) for bare in self._pictures))
        new = cv2.morphologyEx(new, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        blots = rounds_of(new, glimpse.scale, least_area=0.5 * radius**2)
        plain = (blot for blot in blots if glimpse.contrast(blot) > PLAIN or blot.radius > HAND * radius)
        return [blot for blot in plain if not self._is_only_relit(blot, glimpse)]

    def _is_only_relit(self, blot: Circle, glimpse: Glimpse) -> bool:
        """A shiny thing that has lain there all along changes its colour with the exposure."""
        has_stayed = not any(map(blot.overlaps, self._gone))
        return has_stayed and rough_likeness(self._before, glimpse, blot) > UNMOVED


def blots_since(before: Glimpse, now: Glimpse) -> list[Circle]:
    """Round each thing that has come, or each few that touch, however blurred."""
    new = solid(unlike(now.cell_colours, before.cell_colours))
    blots = (one for one in rounds_of(new, now.scale) if one.radius * now.scale / 2 < len(new) / 4)
    return [blot for blot in blots if now.contrast(blot) > before.contrast(blot) + PLAIN]


def _patched(glimpse: Glimpse, other: Glimpse, things: Sequence[Circle]) -> Picture:
    places = np.zeros_like(glimpse.moved)
    for thing in things:
        paint(places, glimpse.scale, Circle(thing.x, thing.y, WITH_SHADOW * thing.radius), 255)
    brighter = gain(glimpse.cell_colours[..., 1], other.cell_colours[..., 1])
    return cv2.copyTo(
        cv2.convertScaleAbs(other.cell_colours, alpha=brighter), places, glimpse.cell_colours.copy()
    )


def whereabouts(past: Sequence[Glimpse], thing: Circle, bare: BareFloor) -> dict[float, list[Circle]]:
    """By time, the blots that it may be. `past` begins with the last glimpse in which it lay in its place.

    Once two blots have met, either may be it.
    """
    found: dict[float, list[Circle]] = {}
    may_be = [thing]
    others = [one for one in bare.blots(past[0], thing.radius) if one.apart(thing) > thing.radius]
    then = rolled_at = past[0].time
    for glimpse in past[1:]:
        blots, reach = (
            bare.blots(glimpse, thing.radius),
            thing.radius * (3 + FASTEST * (glimpse.time - then)),
        )
        if not (blots and (found or _shows_a_blow(blots, thing, glimpse))):
            break
        ways = np.array([[_way(old, new, thing.radius) for new in blots] for old in (*may_be, *others)])
        nearest = np.maximum(ways.min(axis=0), ways.min(axis=1, keepdims=True))
        reached = (ways < np.minimum(1.4 * nearest + thing.radius, reach))[: len(may_be)].any(axis=0)
        may_be = [blot for blot, it in zip(blots, reached, strict=True) if it]
        others = [blot for blot in blots if blot not in may_be]
        if any(blot.radius < HAND * thing.radius and glimpse.stir(blot) > 0.02 for blot in may_be):
            rolled_at = glimpse.time
        if not may_be or glimpse.time - rolled_at > HELD:
            break
        found[then := glimpse.time] = may_be
    return found


def _shows_a_blow(blots: Sequence[Circle], thing: Circle, glimpse: Glimpse) -> bool:
    """Just as it has left its place, something is still there, or it and its striker are both in view."""
    height, width = (side / glimpse.scale for side in glimpse.shades.shape)
    in_view = [one for one in blots if min(one.x, one.y, width - one.x, height - one.y) > 0.8 * one.radius]
    return len(in_view) > 1 or any(one.apart(thing) < one.radius + 1.5 * thing.radius for one in blots)


def striker(glimpse: Glimpse, thing: Circle, bare: BareFloor) -> Circle | None:
    """The nearest blot to a thing that is about to be struck."""
    others = (one for one in bare.blots(glimpse, thing.radius) if not _is_only(thing, one))
    return min(others, key=thing.apart, default=None)


def _is_only(thing: Circle, blot: Circle) -> bool:
    """Its shadow draws its blot to one side. With a striker in it, that would be larger."""
    apart = blot.apart(thing) / thing.radius
    return apart <= 0.5 or (apart < 1 and blot.radius < 1.8 * thing.radius)


def _way(one: Circle, other: Circle, radius: float) -> float:
    """The least that a thing of this radius travels, from within one blot to within the other."""
    return max(0, one.apart(other) - sum(max(0, blot.radius - 1.3 * radius) for blot in (one, other)))
