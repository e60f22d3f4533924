"""Where in a picture a die may lie. The reader has the last word."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from coinbowl_vision.dice.networks import FINDER, STRIDE, USUAL, evened
from coinbowl_vision.pictures import Picture, shrink

LIKELY = -1.7  # the least log odds worth a closer look
MOST = 150  # places in one picture, as a spotted cloth has no end of them


@dataclass(frozen=True)
class Place:
    """A die's middle and the length of its side, in pixels."""

    centre: complex
    size: float
    odds: float = 0.0  # the finder's log odds that a die is there

    def apart(self, other: "Place") -> float:
        """In sides: dice that touch are at least 1 apart."""
        return 2 * abs(self.centre - other.centre) / (self.size + other.size)

    def same(self, other: "Place") -> bool:
        return self.apart(other) < 0.35 and 0.6 < self.size / other.size < 1.67


def likely_places(picture: Picture, smallest: float) -> list[Place]:
    """Likeliest first, for dice with sides of at least so many pixels."""
    found: list[Place] = []
    level = shrink(picture, min(1.0, 0.7 * USUAL / smallest))
    while min(level.shape[:2]) >= USUAL:
        found += _peaks(level, picture.shape[1] / level.shape[1], picture.shape[0] / level.shape[0])
        level = shrink(level, 0.5)
    places: list[Place] = []
    for place in sorted(found, key=lambda place: -place.odds)[:MOST]:
        if not any(map(place.same, places)):
            places.append(place)
    return places


def _peaks(level: Picture, wider: float, taller: float) -> Iterator[Place]:
    odds, across, down, growth = FINDER(evened(level)[None])[0]
    for row, column in np.argwhere((odds == cv2.dilate(odds, np.ones((3, 3), np.uint8))) & (odds > LIKELY)):
        cell = row, column
        x, y = (column + 0.5 + across[cell]) * STRIDE * wider, (row + 0.5 + down[cell]) * STRIDE * taller
        yield Place(complex(x - 0.5, y - 0.5), USUAL * wider * math.exp(growth[cell]), float(odds[cell]))
