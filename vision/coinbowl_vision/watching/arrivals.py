"""How did this coin get here? Each answer is found by looking back through the last glimpses."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import cv2

from coinbowl_vision.rims import Circle
from coinbowl_vision.watching.motion import AROUND, Glimpse


def trail(past: Sequence[Glimpse], coin: Circle) -> Iterator[tuple[float, Circle]]:
    """Earlier and earlier times and places, for as long as the coin lay flat and showed this face.

    A coin that slid can be followed to where it lay. A coin that tumbled in is lost at once.
    """
    scale = past[-1].scale
    small = coin.scaled(scale)
    x, y = round(small.x), round(small.y)
    side, reach = 2 * round(0.6 * small.radius) + 1, round(1.2 * small.radius)
    for later, earlier in pairwise(reversed(past)):
        patch = cv2.getRectSubPix(later.texture, (side, side), (x, y))
        area = cv2.getRectSubPix(earlier.texture, (side + 2 * reach, side + 2 * reach), (x, y))
        _, score, _, (left, top) = cv2.minMaxLoc(cv2.matchTemplate(area, patch, cv2.TM_CCOEFF_NORMED))
        if score < 0.55:
            return
        x, y = x + left - reach, y + top - reach
        yield earlier.time, Circle(x, y, small.radius).scaled(1 / scale)


def rang_down(past: Sequence[Glimpse], coin: Circle) -> bool:
    """It rocked on the spot with nothing moving beside it, as a thrown coin does before it lies still."""
    rocking = sum(
        later.time - earlier.time
        for earlier, later in pairwise(past)
        if later.time > past[-1].time - 0.8 and later.stir(coin) > 0.15 and later.stir(coin, AROUND) < 0.06
    )
    return rocking > 0.18
