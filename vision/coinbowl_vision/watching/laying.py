"""Was it put down? From below, the fingers that do that may hardly show, but the way that it comes does.

What is thrown comes with a jolt, and bounces or rings, so that its place changes to and fro. What is
carried in changes its place little by little, and always towards the way that it looks in the end.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Array
from coinbowl_vision.watching.hands import Hands
from coinbowl_vision.watching.motion import Glimpse, rounds_of, solid
from coinbowl_vision.watching.paths import PLAIN

LONGEST_WAY = 1.4  # seconds that are looked back over
LONGEST_HOVER = 2.5  # the same, for a thing that may have stopped under a hand
LONGEST_LAYING = 1.7  # seconds from a hand's coming to the rest of what it has put down
FURTHEST = 8  # radii from which it may have rolled there

# In shares of the whole change that the thing has made to its place.
NOISE = 0.08  # a step too small to count
# The largest step, times the way that all of them make to the power of 1.5.
GENTLE, GENTLE_BY_A_HAND = 1.3, 2.5


def was_carried(past: Sequence[Glimpse], thing: Circle, *, near_hand: bool) -> bool:
    recent = [one for one in past if one.time > past[-1].time - LONGEST_WAY]
    came = next((number for number, one in enumerate(recent) if one.stir(thing) > 0.03), None)
    if came is None or len(recent) < 2:
        return False
    steps = _steps([_disc(one, thing) for one in recent[max(came - 1, 0) :]])
    way = sum(step for step in steps if step > NOISE)
    return bool(max(steps) * way**1.5 < (GENTLE_BY_A_HAND if near_hand else GENTLE))


def had_long_hovered(past: Sequence[Glimpse], thing: Circle, hands: Hands) -> bool:
    """The hand was at that place before one that lays a thing down would have been."""
    now = past[-1].time
    return any(hands.touch(one, thing) for one in past if LONGEST_HOVER > now - one.time > LONGEST_LAYING)


def ran_under(past: Sequence[Glimpse], thing: Circle, hands: Hands) -> bool:
    """It came out from under a hand. But just before, something of its size was on the move there alone."""
    recent = (one for one in past if one.time > past[-1].time - LONGEST_HOVER and not one.upheaval)
    return sum(any(_is_loose(blot, one, thing, hands) for blot in _blots(one, hands)) for one in recent) > 1


def _blots(glimpse: Glimpse, hands: Hands) -> list[Circle]:
    return rounds_of(solid(hands.new(glimpse)), glimpse.scale)


def _is_loose(blot: Circle, glimpse: Glimpse, thing: Circle, hands: Hands) -> bool:
    height, width = (side / glimpse.scale for side in glimpse.shades.shape)
    in_view = min(blot.x, blot.y, width - blot.x, height - blot.y) > blot.radius  # or it may be a fingertip
    fits = 0.6 < blot.radius / thing.radius < 2 and 1 < blot.apart(thing) / thing.radius < FURTHEST
    moves = glimpse.stir(blot) > 0.15 and glimpse.contrast(blot) > 2 * PLAIN  # unlike a place that was left
    return in_view and fits and moves and not hands.touch(glimpse, blot)


def _steps(discs: Sequence[Array]) -> list[float]:
    whole = np.linalg.norm(discs[-1] - discs[0]) + 1e-6
    return [float(np.linalg.norm(later - earlier) / whole) for earlier, later in pairwise(discs)]


def _disc(glimpse: Glimpse, thing: Circle) -> Array:
    """Its shades by cell, and a little round it."""
    small = thing.scaled(glimpse.scale)
    side = 4 * round(0.65 * small.radius) + 2
    square = cv2.getRectSubPix(glimpse.shades, (side, side), (small.x, small.y), patchType=cv2.CV_32F)
    return cv2.pyrDown(square)[_inside(side // 2)]


@cache
def _inside(side: int) -> Array:
    radii = np.linspace(-1.3, 1.3, side)
    return np.asarray(np.hypot(radii, radii[:, None]) < 1.1)
