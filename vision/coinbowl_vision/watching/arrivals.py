"""How did this thing get here? Each answer is found by looking back through the last glimpses."""

import cmath
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

import cv2

from coinbowl_vision.circle import Circle
from coinbowl_vision.watching.motion import AROUND, Glimpse

TWISTS = (0, 10, -10, 20, -20)  # degrees that a sliding thing may have turned since the last frame


def trail(past: Sequence[Glimpse], thing: Circle) -> Iterator[tuple[float, Circle]]:
    """Earlier and earlier times and places, for as long as it lay flat and showed this face.

    What slid can be followed towards where it lay. What tumbled in is lost at once.
    """
    anchor = past[-1]
    for earlier in islice(reversed(past), 1, None):
        score, place = _seek(thing, anchor, earlier)
        if score < 0.55:
            return
        # Places are found to a whole pixel, so a new anchor in every frame would lose a creeping thing.
        if score < 0.8 or place.apart(thing) > 0.3 * thing.radius:
            anchor, thing = earlier, place
        yield earlier.time, place


def _seek(thing: Circle, anchor: Glimpse, earlier: Glimpse) -> tuple[float, Circle]:
    """How well, and where, the face that lies there in the anchor shows in an earlier glimpse."""
    small = thing.scaled(anchor.scale)
    half, reach = round(0.6 * small.radius), round(1.3 * small.radius)
    area = earlier.texture(small, half + reach)
    face = anchor.texture(small, 2 * half)
    for twist in TWISTS:
        turning = cv2.getRotationMatrix2D((2 * half, 2 * half), twist, 1)
        patch = cv2.warpAffine(face, turning, face.shape[::-1])[half:-half, half:-half]
        _, score, _, (left, top) = cv2.minMaxLoc(cv2.matchTemplate(area, patch, cv2.TM_CCOEFF_NORMED))
        if score > 0.55:
            break
    return score, Circle(small.x + left - reach, small.y + top - reach, small.radius).scaled(1 / anchor.scale)


def came_from(past: Sequence[Glimpse], thing: Circle, place: Circle) -> bool:
    """Its trail, though it is lost before the start, points back to that place."""
    last = thing
    for _, last in trail(past, thing):
        if last.apart(thing) > thing.radius:
            break
    travel, way = last.centre - thing.centre, place.centre - thing.centre
    return abs(travel) > 0.2 * thing.radius and abs(cmath.phase(way / travel)) < 0.35


def wobbled(past: Sequence[Glimpse], thing: Circle, fellows: Sequence[Circle] = ()) -> bool:
    """It rocked on the spot, with nothing moving beside it but its fellows, as a thrown thing does."""
    around = AROUND.ravel()
    for fellow in fellows:
        around = around[abs(thing.centre + around * thing.radius - fellow.centre) > 1.25 * fellow.radius]
    if around.size < AROUND.size / 4:
        return False
    rocking = sum(
        later.time - earlier.time
        for earlier, later in pairwise(past)
        if later.time > past[-1].time - 0.8
        and later.stir(thing) > 0.15
        and later.stir(thing, around[None]) < 0.06
    )
    return rocking > 0.18


def was_revealed(past: Sequence[Glimpse], thing: Circle) -> bool:
    """It last changed only as the whole picture did, if at all: it lay unseen until the light changed."""
    stirs = [glimpse for glimpse in past if glimpse.stir(thing) > 0.05]
    return all(glimpse.upheaval for glimpse in stirs if glimpse.time > stirs[-1].time - 0.5)
