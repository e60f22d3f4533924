"""What shows beside a thing that has just landed: its shadow, or a part of something that it hides?"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Array, patches
from coinbowl_vision.watching.light import BLACK, gain, unlike
from coinbowl_vision.watching.motion import Glimpse, paint
from coinbowl_vision.watching.paths import WITH_SHADOW

SIDE_FACE = 0.11  # of a thing's area: so much of a die's own side may show beyond its outline
SHARPER = 2  # grey levels by which it has more marks than the floor that it hides
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def peeping(
    before: Glimpse, now: Glimpse, old: Sequence[Circle], named: Sequence[Circle]
) -> Iterator[Circle]:
    """Round each such part. The `old` things lay there before, and the `named` ones do now."""
    come = [one for one in named if not any(one.apart(other) < 1 for other in old)]
    gone = [one for one in old if not any(one.apart(other) < 1 for other in named)]
    if not come:
        return
    brighter, cell = gain(now.cell_colours[..., 1], before.cell_colours[..., 1]), 2 / now.scale
    new = unlike(now.cell_colours, before.cell_colours)
    changed = np.nonzero(new)
    gains = (now.cell_colours[changed] + BLACK) / (brighter * (before.cell_colours[changed] + BLACK))
    new[changed] = 255 * ~is_shade(np.log(gains))
    new = cv2.morphologyEx(new, cv2.MORPH_CLOSE, _NEIGHBOURS)
    for things, reach in (named, 1.15), (gone, WITH_SHADOW):
        for one in things:
            paint(new, now.scale, replace(one, radius=reach * one.radius), 0)
    for contour in patches(cv2.morphologyEx(new, cv2.MORPH_OPEN, _NEIGHBOURS)):
        (x, y), radius = cv2.minEnclosingCircle(contour)
        place, cells = Circle(x, y, radius).scaled(cell), cv2.fillPoly(new * 0, [contour], (1,)) > 0
        beside = max(
            (one.radius for one in come if one.apart(place) < 1.4 * one.radius + place.radius), default=0
        )
        large = place.radius < 2 * beside and cells.sum() > SIDE_FACE * math.pi * (beside / cell) ** 2
        if large and abs(now.grain[cells]).mean() > brighter * abs(before.grain[cells]).mean() + SHARPER:
            yield place


def is_shade(brighter: Array) -> Array:
    """Darker, and of much the same hue. The last axis is each colour's gain, as a logarithm."""
    usual = brighter.mean(axis=-1)
    return np.asarray((usual < 0) & (np.ptp(brighter, axis=-1) < 0.15 - 0.5 * usual))
