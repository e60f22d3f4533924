"""Find the dish's own rim, so that what lies outside it is left alone."""

import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.rims import guess_circles, trace
from coinbowl_vision.pictures import Picture
from coinbowl_vision.watching.motion import SHORT_SIDE, Motion

WHOLE = 0.85


def find_dish(motion: Motion) -> Circle | None:
    """The largest clear circle that fills most of the picture. With none, all of the picture is floor."""
    rims = [
        trace(motion.small, guess)
        for guess in guess_circles(motion.small, 0.36 * SHORT_SIDE, 0.7 * SHORT_SIDE)[:3]
    ]
    dish = max((rim for rim in rims if rim.whole > WHOLE), key=lambda rim: rim.radius, default=None)
    return dish.scaled(1 / motion.scale) if dish else None


def still_shows(dish: Circle, motion: Motion) -> bool:
    """Far cheaper than finding it again."""
    small = dish.scaled(motion.scale)
    rim = trace(motion.small, small)
    return rim.whole > WHOLE and rim.apart(small) < 3


def inside(picture: Picture, dish: Circle | None) -> Picture:
    """The values of the pixels that are well inside the dish."""
    if dish is None:
        return picture.ravel()
    down, across = np.ogrid[: picture.shape[0], : picture.shape[1]]
    return picture[(across - dish.x) ** 2 + (down - dish.y) ** 2 < (0.85 * dish.radius) ** 2]
