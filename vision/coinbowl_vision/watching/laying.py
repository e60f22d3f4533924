"""Was it put down? From below, the fingers that do that may hardly show, but the way that it comes does.

What is thrown comes fast, and bounces or rings, so that it blurs and clears by turns. What is carried in
comes slowly, and only ever gets clearer.
"""

from collections.abc import Sequence
from itertools import pairwise

import cv2

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Array
from coinbowl_vision.watching.motion import Glimpse, texture_of

GENTLE_STEPS, BESIDE_A_HAND = 4, 3  # glimpses
FASTEST = 9.0  # radii a second, at which a hand brings a coin in
SMOOTH, LOST = 0.93, 0.5  # how well it must correlate from one glimpse to the next, and does if it is there
FLUTTER = 0.09  # the share of its sharpness that it may lose again as it comes
FAR_OFF = 0.55  # the share that it has while it is still high above the floor


def was_carried(past: Sequence[Glimpse], thing: Circle, *, near_hand: bool) -> bool:
    return _gentle_steps(past, thing) >= (BESIDE_A_HAND if near_hand else GENTLE_STEPS)


def _gentle_steps(past: Sequence[Glimpse], thing: Circle) -> int:
    """In how many glimpses it was seen coming gently. In none, if it came as only a thrown thing does."""
    small = thing.scaled(past[-1].scale / 2)
    place, half, reach = small.centre, round(1.2 * small.radius), round(1.5 * small.radius)
    at_rest = least = _sharpness(_square(past[-1], place, half))
    steps = 0
    for later, earlier in pairwise(reversed(past)):
        likeness = cv2.matchTemplate(
            _square(earlier, place, half + reach), _square(later, place, half), cv2.TM_CCOEFF_NORMED
        )
        _, score, _, (left, top) = cv2.minMaxLoc(likeness)
        if score < LOST:
            return steps
        step, lasted = complex(left - reach, top - reach), later.time - earlier.time
        sharpness = _sharpness(_square(earlier, place + step, half))
        if sharpness < FAR_OFF * at_rest and least < 0.8 * at_rest:
            return steps
        fast = abs(step) - 1 > FASTEST * small.radius * lasted
        if score < SMOOTH or fast or sharpness > least + FLUTTER * at_rest:
            return steps if least < 0.7 * at_rest and sharpness < 0.75 * at_rest else 0
        if step or sharpness < least - 0.02 * at_rest:
            steps += 1
        place, least = place + step, min(least, sharpness)
    return steps if least < 0.7 * at_rest else 0


def _square(glimpse: Glimpse, place: complex, reach: int) -> Array:
    """In cells."""
    side, middle = 4 * reach + 2, 2 * place + 0.5 + 0.5j
    shades = cv2.getRectSubPix(glimpse.shades, (side, side), (middle.real, middle.imag), patchType=cv2.CV_32F)
    return cv2.pyrDown(shades)


def _sharpness(cells: Array) -> float:
    return float(abs(texture_of(cells)).mean())
