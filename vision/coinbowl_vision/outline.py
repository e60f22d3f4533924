"""Where the dish lies in the picture."""

from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(frozen=True)
class Outline:
    """Four corners in order round the dish, as shares of the picture's width and height.

    A round dish is the ellipse that fits in them. A corner may lie outside the picture.
    """

    corners: tuple[Point, Point, Point, Point]
    round: bool = False
