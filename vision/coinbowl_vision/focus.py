"""Out of focus, a numeral passes for a pip, and a d20 for a coin."""

import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Picture, blur, cut

SHARP = 0.42  # enough for a die's reading to be trusted. Those in the softest of real photos have over 0.5
SHARP_ENOUGH = 0.5  # not to wait for better
SURELY_SHARP = 0.66  # the same, though the rest of the picture seems soft
_SIDE = 48  # pixels


def sharpness(picture: Picture, thing: Circle) -> float:
    """Fine detail against broad, at the thing's own scale."""
    square = cut(picture, thing.x, thing.y, 1.15 * thing.radius, _SIDE).astype(np.float32)
    fine, middling, broad = (blur(square, sigma) for sigma in (0.7, 1.5, 3))
    return float(np.std(fine - middling) / (np.std(middling - broad) + 1e-6))


def is_blurred(picture: Picture, thing: Circle) -> bool:
    return sharpness(picture, thing) < SHARP
