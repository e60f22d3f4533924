"""Find the bowl's own rim, so that what lies outside it is left alone."""

import numpy as np

from coinbowl_vision.pictures import Picture
from coinbowl_vision.rims import Circle, Rim, guess_circles, trace


def find_bowl(frame: Picture) -> Rim | None:
    """The largest clear circle that fills most of the picture. With none, all of the picture is floor."""
    side = min(frame.shape[:2])
    rims = [trace(frame, guess) for guess in guess_circles(frame, 0.36 * side, 0.7 * side)[:4]]
    return max((rim for rim in rims if rim.whole > 0.85), key=lambda rim: rim.radius, default=None)


def inside(picture: Picture, bowl: Circle | None) -> Picture:
    """The values of the pixels that are well inside the bowl."""
    if bowl is None:
        return picture.ravel()
    down, across = np.ogrid[: picture.shape[0], : picture.shape[1]]
    return picture[(across - bowl.x) ** 2 + (down - bowl.y) ** 2 < (0.85 * bowl.radius) ** 2]
