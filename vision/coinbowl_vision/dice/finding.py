"""Where in a picture a die may lie. The reader has the last word."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.dice.networks import FINDER, STRIDE, USUAL, evened
from coinbowl_vision.pictures import Picture, shrink

LIKELY = -2.3  # the least log odds worth a closer look
MOST = 150  # places in one picture, as a spotted cloth has no end of them
SAME_DIE = 0.35  # sides between the middles of two places

Box = tuple[int, int, int, int]  # left, top, right and bottom


@dataclass(frozen=True)
class Place:
    """A die's middle and the length of its side, in pixels."""

    centre: complex
    size: float
    odds: float = 0.0  # the finder's log odds that a die is there

    @property
    def circle(self) -> Circle:
        return Circle(self.centre.real, self.centre.imag, self.size / 2)

    def apart(self, other: "Place") -> float:
        """In sides: dice that touch are at least 1 apart."""
        return 2 * abs(self.centre - other.centre) / (self.size + other.size)

    def same(self, other: "Place") -> bool:
        return self.apart(other) < SAME_DIE and 0.8 < self.size / other.size < 1.25


def likely_places(picture: Picture, smallest: float, near: Sequence[Circle] | None = None) -> list[Place]:
    """Likeliest first, for dice with sides of at least so many pixels."""
    found = [
        replace(place, centre=place.centre + complex(left, top))
        for left, top, right, bottom in _parts(picture, near, 2 * smallest)
        for place in _search(picture[top:bottom, left:right], smallest)
    ]
    places: list[Place] = []
    for place in sorted(found, key=lambda place: -place.odds)[:MOST]:
        if not any(map(place.same, places)):
            places.append(place)
    return places


def _parts(picture: Picture, near: Sequence[Circle] | None, margin: float) -> list[Box]:
    """A box round each circle, or one round them all if that is less to search."""
    height, width = picture.shape[:2]
    if near is None:
        return [(0, 0, width, height)]
    if not near:
        return []
    middles = np.array([(one.x, one.y) * 2 for one in near])
    reaches = np.outer([one.radius + margin for one in near], (-1, -1, 1, 1))
    boxes = np.clip(middles + reaches, 0, (width, height) * 2).astype(int)
    starts, ends = boxes[:, :2], boxes[:, 2:]
    if np.prod(ends.max(axis=0) - starts.min(axis=0)) < np.prod(ends - starts, axis=1).sum():
        boxes = np.array([[*starts.min(axis=0), *ends.max(axis=0)]])
    return [(left, top, right, bottom) for left, top, right, bottom in boxes if right > left and bottom > top]


def _search(picture: Picture, smallest: float) -> Iterator[Place]:
    """At each halving of the picture's size."""
    level = shrink(picture, min(1.0, 0.7 * USUAL / smallest))
    while min(level.shape[:2]) >= USUAL:
        yield from _peaks(level, picture.shape[1] / level.shape[1], picture.shape[0] / level.shape[0])
        level = shrink(level, 0.5)


def _peaks(level: Picture, wider: float, taller: float) -> Iterator[Place]:
    odds, across, down, growth = FINDER(evened(level)[None])[0]
    for row, column in np.argwhere((odds == cv2.dilate(odds, np.ones((3, 3), np.uint8))) & (odds > LIKELY)):
        cell = row, column
        x, y = (column + 0.5 + across[cell]) * STRIDE * wider, (row + 0.5 + down[cell]) * STRIDE * taller
        yield Place(complex(x - 0.5, y - 0.5), USUAL * wider * math.exp(growth[cell]), float(odds[cell]))
