"""Out of focus, a numeral passes for a pip, and a d20 for a coin."""

import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Picture, blur, cut

# Of fine detail against broad. Dice in the softest of real photos have over 0.5.
SHARP = 0.42  # so that a reading can be trusted
SURELY_SHARP = 0.52  # so that it is not worth waiting for a better
_SIDE = 48  # pixels


def is_blurred(picture: Picture, thing: Circle, least: float = SHARP) -> bool:
    square = cut(picture, thing.x, thing.y, 1.15 * thing.radius, _SIDE).astype(np.float32)
    fine, middling, broad = (blur(square, sigma) for sigma in (0.7, 1.5, 3))
    return bool(np.std(fine - middling) < least * np.std(middling - broad))
