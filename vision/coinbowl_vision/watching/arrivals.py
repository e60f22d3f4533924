"""How did this coin get here? Each answer is found by looking back through the last glimpses."""

import cmath
from collections.abc import Iterator, Sequence
from itertools import pairwise

import cv2
import numpy as np

from coinbowl_vision.rims import Circle, trace
from coinbowl_vision.watching.motion import AROUND, Glimpse

TWISTS = (0, 10, -10, 20, -20)  # degrees that a sliding coin may have turned since the last frame


def trail(past: Sequence[Glimpse], coin: Circle) -> Iterator[tuple[float, Circle]]:
    """Earlier and earlier times and places, for as long as the coin lay flat and showed this face.

    A coin that slid can be followed towards where it lay. A coin that tumbled in is lost at once.
    """
    for later, earlier in pairwise(reversed(past)):
        if later.stir(coin) > 0:
            if not (before := _step_back(coin, later, earlier)):
                return
            coin = before
        yield earlier.time, coin


def _step_back(coin: Circle, later: Glimpse, earlier: Glimpse) -> Circle | None:
    small = coin.scaled(later.scale)
    half, reach = round(0.6 * small.radius), round(1.2 * small.radius)
    side = 2 * half + 1
    area = cv2.getRectSubPix(earlier.texture, (side + 2 * reach, side + 2 * reach), (small.x, small.y))
    for twist in TWISTS:
        turning = cv2.getRotationMatrix2D((small.x, small.y), twist, 1)
        centring = np.array([[0, 0, half - small.x], [0, 0, half - small.y]])
        patch = cv2.warpAffine(later.texture, turning + centring, (side, side))
        _, score, _, (left, top) = cv2.minMaxLoc(cv2.matchTemplate(area, patch, cv2.TM_CCOEFF_NORMED))
        if score > 0.55:
            return Circle(small.x + left - reach, small.y + top - reach, small.radius).scaled(1 / later.scale)
    return None


def came_from(past: Sequence[Glimpse], coin: Circle, place: Circle) -> bool:
    """Its trail, though it is lost before the start, points back to that place."""
    last = coin
    for _, last in trail(past, coin):
        if last.apart(coin) > coin.radius:
            break
    travel, way = last.centre - coin.centre, place.centre - coin.centre
    return abs(travel) > 0.2 * coin.radius and abs(cmath.phase(way / travel)) < 0.35


def rang_down(past: Sequence[Glimpse], coin: Circle) -> bool:
    """It rocked on the spot with nothing moving beside it, as a thrown coin does before it lies still."""
    rocking = sum(
        later.time - earlier.time
        for earlier, later in pairwise(past)
        if later.time > past[-1].time - 0.8 and later.stir(coin) > 0.15 and later.stir(coin, AROUND) < 0.06
    )
    return rocking > 0.18


def came_to_light(past: Sequence[Glimpse], coin: Circle) -> bool:
    """Nothing moved there, unless the whole picture did: it lay unseen until the light changed."""
    return not any(glimpse.stir(coin) > 0.05 and not glimpse.upheaval for glimpse in reversed(past))


def outline_was_there(past: Sequence[Glimpse], coin: Circle) -> bool:
    """Something round lay just there as long ago as is remembered."""
    small = coin.scaled(past[0].scale)
    return trace(cv2.cvtColor(past[0].shades, cv2.COLOR_GRAY2BGR), small).whole > 0.7
