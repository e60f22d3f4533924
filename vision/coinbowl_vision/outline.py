"""Where the dish lies in the picture."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from coinbowl_vision.pictures import Array, circles

Point = tuple[float, float]
FEWEST_CORNERS, MOST_CORNERS = 3, 16
SMALLEST = 0.01  # of the picture's area
DENT = 0.03  # the share of its area and length that a drawn outline may lose and gain by dents


@dataclass(frozen=True)
class Outline:
    """Corners in order round the dish, as shares of the picture's width and height.

    A round dish is the ellipse that fits in four. A corner may lie outside the picture.
    """

    corners: tuple[Point, ...]
    round: bool = False

    @classmethod
    def through(
        cls, corners: Iterable[complex], width: int, height: int, *, is_round: bool = False
    ) -> "Outline":
        """From places in the pixels of a picture of this size."""
        shares = ((round(float(z.real) / width, 4), round(float(z.imag) / height, 4)) for z in corners)
        return cls(tuple(shares), is_round)

    @property
    def flaw(self) -> str | None:
        """Why no dish can be like this, as a sentence."""
        if self.round and len(self.corners) != 4:
            return "A round outline needs the four corners of the box that it fits in."
        corners = np.array(self.corners, np.float32)
        hull = cv2.convexHull(corners)
        dented = cv2.contourArea(corners) < (1 - DENT) * cv2.contourArea(hull)
        folded = cv2.arcLength(corners, closed=True) > (1 + DENT) * cv2.arcLength(hull, closed=True)
        if dented or folded or cv2.contourArea(hull) < SMALLEST:
            return "That outline is too small, or folds over itself: drag its corners round the dish."
        return None

    def edge(self, width: int, height: int) -> Array:
        """Points in order round the dish, in the pixels of a picture of this size, as complex numbers."""
        corners = np.array([complex(x * width, y * height) for x, y in self.corners])
        if not self.round:
            return corners
        a, b, c, d = corners
        shares = (circles(np.ones(1), 48)[0] + 1 + 1j) / 2
        near, far = a + (b - a) * shares.real, d + (c - d) * shares.real
        return np.asarray(near + (far - near) * shares.imag)

    def with_corners(self, count: int) -> "Outline | None":
        """An even shape that is as wide and as tall, with a level side at the top. None if there is none."""
        if not FEWEST_CORNERS <= count <= MOST_CORNERS:
            return None
        if count == len(self.corners):
            return Outline(self.corners)
        angles = (np.arange(count) - 0.5) * math.tau / count
        shape, corners = np.column_stack([np.sin(angles), -np.cos(angles)]), np.array(self.corners)
        fitted = corners.min(axis=0) + (shape - shape.min(axis=0)) / np.ptp(shape, axis=0) * np.ptp(
            corners, axis=0
        )
        return Outline.through((complex(*corner) for corner in fitted), 1, 1)
