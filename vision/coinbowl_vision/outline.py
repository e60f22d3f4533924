"""Where the dish lies in the picture."""

from dataclasses import dataclass

import numpy as np

from coinbowl_vision.pictures import Array, circles

Point = tuple[float, float]


@dataclass(frozen=True)
class Outline:
    """Four corners in order round the dish, as shares of the picture's width and height.

    A round dish is the ellipse that fits in them. A corner may lie outside the picture.
    """

    corners: tuple[Point, Point, Point, Point]
    round: bool = False

    def edge(self, width: int, height: int) -> Array:
        """Points in order round the dish, in the pixels of a picture of this size, as complex numbers."""
        a, b, c, d = corners = np.array([complex(x * width, y * height) for x, y in self.corners])
        if not self.round:
            return corners
        shares = (circles(np.ones(1), 48)[0] + 1 + 1j) / 2
        near, far = a + (b - a) * shares.real, d + (c - d) * shares.real
        return np.asarray(near + (far - near) * shares.imag)
