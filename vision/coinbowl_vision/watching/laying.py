"""Was it put down? From below, the fingers that do that may hardly show, but the way that it comes does.

What is thrown comes with a jolt, and bounces or rings, so that its place changes to and fro. What is
carried in changes its place little by little, and always towards the way that it looks in the end.
"""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Array
from coinbowl_vision.watching.motion import Glimpse, texture_of

LONGEST_WAY = 1.4  # seconds that are looked back over

# All in shares of the whole change that the thing has made to its place.
JOLT = 0.9  # from one glimpse to the next
GENTLE = 0.42  # the same, for one that is brought in from the side
DETOUR = 2.1  # summed over all the glimpses
NOISE = 0.08  # a step too small to count


def was_carried(past: Sequence[Glimpse], thing: Circle) -> bool:
    recent = [one for one in past if one.time > past[-1].time - LONGEST_WAY]
    came = next((number for number, one in enumerate(recent) if one.stir(thing) > 0.03), None)
    if came is None or len(recent) < 2:
        return False
    squares = [_square(one, thing) for one in recent[max(came - 1, 0) :]]
    shades, edges = _steps(squares), _steps([texture_of(one) for one in squares])
    direct = sum(step for step in shades if step > NOISE) < DETOUR
    return max(*shades, *edges) < JOLT and (direct or max(shades) < GENTLE)


def _steps(squares: Sequence[Array]) -> list[float]:
    whole = np.linalg.norm(squares[-1] - squares[0]) + 1e-6
    return [float(np.linalg.norm(later - earlier) / whole) for earlier, later in pairwise(squares)]


def _square(glimpse: Glimpse, thing: Circle) -> Array:
    """In cells."""
    small = thing.scaled(glimpse.scale)
    side = 4 * round(0.65 * small.radius) + 2
    return cv2.pyrDown(
        cv2.getRectSubPix(glimpse.shades, (side, side), (small.x, small.y), patchType=cv2.CV_32F)
    )
