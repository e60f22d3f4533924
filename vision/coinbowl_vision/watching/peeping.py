"""What shows beside a thing that has just landed: its shadow, or a part of something that it hides?"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Array, Picture, circles, patches
from coinbowl_vision.watching.light import BLACK, gain, unlike
from coinbowl_vision.watching.motion import Glimpse, at, paint
from coinbowl_vision.watching.paths import WITH_SHADOW

# In shares of a thing's area.
SIDE_FACE = 0.11  # so much of a die's own side may show beyond its outline
FRINGE = 0.15  # and so much, from just inside it, in a colour that its face lacks
BODY = 0.25  # so much has a colour that is the thing's own, and not that of its marks

SHARPER = 2  # grey levels by which a part has more marks than the floor that it hides
DARKEST_SIDE, BRIGHTEST_SIDE = -1.0, 0.3  # logarithms of a side's brightness beside the face's
_BODY = circles(np.linspace(0.1, 0.65, 5), 16)
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Peeping:
    """The floor between two still pictures. The `old` things lay there before, and the `named` do now."""

    def __init__(self, before: Glimpse, now: Glimpse, old: Sequence[Circle], named: Sequence[Circle]) -> None:
        self._before, self._now, self._named = before, now, named
        self._come = [one for one in named if not any(one.apart(other) < 1 for other in old)]
        self._gone = [one for one in old if not any(one.apart(other) < 1 for other in named)]

    def parts(self) -> list[Circle]:
        """Round what shows of each hidden thing."""
        found: list[Circle] = []
        for part in (*self._too_large(), *self._of_other_colours()) if self._come else ():
            if not any(map(part.overlaps, found)):
                found.append(part)
        return found

    def _too_large(self) -> Iterator[Circle]:
        """For a side of the thing that it lies beside."""
        before, now, cell = self._before, self._now, 2 / self._now.scale
        new, gains = _changes(now.cell_colours, before.cell_colours)
        new[new > 0] = 255 * ~is_shade(gains)
        new = cv2.morphologyEx(new, cv2.MORPH_CLOSE, _NEIGHBOURS)
        brighter = gain(now.cell_colours[..., 1], before.cell_colours[..., 1])
        for place, cells in _pieces(self._clear_of_things(new, now.scale, 1.15), cell):
            thing = self._beside(place)
            large = thing and cells.sum() > SIDE_FACE * math.pi * (thing.radius / cell) ** 2
            if large and abs(now.grain[cells]).mean() > brighter * abs(before.grain[cells]).mean() + SHARPER:
                yield place

    def _of_other_colours(self) -> Iterator[Circle]:
        """Smaller parts than those can be told, so this goes by pixel and not by cell."""
        now, step = self._now, 1 / self._now.scale
        new, gains = _changes(now.colours, self._before.colours)
        lit = new > 0
        lit[new > 0] = gains.max(axis=-1) > 0  # under two lamps, a shadow may be of any hue
        new = cv2.morphologyEx(new, cv2.MORPH_CLOSE, _NEIGHBOURS, iterations=2)
        for piece, pixels in _pieces(self._clear_of_things(new, 2 * now.scale, 0.8), step):
            if thing := self._beside(piece):
                other = np.zeros_like(new)
                other[pixels] = 255 * lit[pixels] * ~self._may_be_sides(now.colours[pixels], thing)
                least = FRINGE * math.pi * (thing.radius / step) ** 2
                yield from (part for part, inside in _pieces(other, step) if inside.sum() > least)

    def _beside(self, piece: Circle) -> Circle | None:
        """The largest new thing that it touches. What is far larger than that is a hand, or where one was."""
        near = (one for one in self._come if one.apart(piece) < 1.4 * one.radius + piece.radius)
        return max(
            (one for one in near if piece.radius < 2 * one.radius), key=lambda one: one.radius, default=None
        )

    def _may_be_sides(self, colours: Picture, thing: Circle) -> Array:
        """Whether each is a colour of that thing or of a neighbour, in other light."""
        now = self._now
        fellows = (one for one in self._named if one.apart(thing) < 1.8 * thing.radius + 1.4 * one.radius)
        own = np.stack([at(now.colours, now.scale, one, _BODY).reshape(-1, 3) for one in fellows])
        gains = np.log(colours[:, None, None] + np.float32(2 * BLACK)) - np.log(own + np.float32(2 * BLACK))
        usual = gains.mean(axis=-1)
        like = (np.ptp(gains, axis=-1) < 0.3 + 0.4 * abs(usual)) & (usual > DARKEST_SIDE)
        return np.asarray((like & (usual < BRIGHTEST_SIDE)).mean(axis=-1).max(axis=-1) > BODY)

    def _clear_of_things(self, mask: Picture, scale: float, reach: float) -> Picture:
        for things, radii in (self._named, reach), (self._gone, WITH_SHADOW):
            for one in things:
                paint(mask, scale, replace(one, radius=radii * one.radius), 0)
        return mask


def _changes(colours: Picture, before: Picture) -> tuple[Picture, Array]:
    """255 on what is new, and the gain of each colour at those places, as a logarithm."""
    new, brighter = unlike(colours, before), gain(colours[..., 1], before[..., 1])
    return new, np.log((colours[new > 0] + BLACK) / (brighter * (before[new > 0] + BLACK)))


def _pieces(mask: Picture, step: float) -> Iterator[tuple[Circle, Array]]:
    """Round each that is more than a line, and which parts of the mask it is. Those are `step` apart."""
    for contour in patches(cv2.morphologyEx(mask, cv2.MORPH_OPEN, _NEIGHBOURS)):
        (x, y), radius = cv2.minEnclosingCircle(contour)
        yield Circle(x, y, radius).scaled(step), cv2.fillPoly(mask * 0, [contour], (1,)) > 0


def is_shade(brighter: Array) -> Array:
    """Darker, and of much the same hue. The last axis is each colour's gain, as a logarithm."""
    usual = brighter.mean(axis=-1)
    return np.asarray((usual < 0) & (np.ptp(brighter, axis=-1) < 0.15 - 0.5 * usual))
