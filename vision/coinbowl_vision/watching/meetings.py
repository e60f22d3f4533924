"""Two things that are thrown together can run together, and stop as one. But they were seen apart first."""

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import circles
from coinbowl_vision.watching.footage import Footage
from coinbowl_vision.watching.hands import Hands
from coinbowl_vision.watching.light import gain, has_hue_of, is_shade, log_ratios
from coinbowl_vision.watching.motion import FACE, Glimpse, at, rounds_of, share

SMALLEST = 0.5  # the area of a coin on its edge, in squares of its radius
FAINTEST = 0.25  # of the thing's own contrast. Its reflection in a glazed dish has far less
MEETS_WITHIN = 0.25  # seconds after the two are last seen apart

# All in radii of the thing.
ONE, TWO = 1.5, 1.25  # the radius of a blot of one thing, at the most, and of two that meet, at the least
APART = 1.4  # between the middles of two things, which two parts of one never are
NEARBY = 5.0  # within which both are last seen

_WAY = circles(np.linspace(1.5, NEARBY, 6), 48)
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Meetings:
    """Those of one throw."""

    def __init__(self, footage: Footage, hands: Hands) -> None:
        self._footage, self._hands = footage, hands

    def ended_at(self, thing: Circle) -> bool:
        """The last that was seen of one too many, two were near this thing's place, and then they met."""
        glimpses = self._footage.glimpses
        busy = (one for one in glimpses[::-1] if share(one.moved, one.scale / 2, thing, _WAY) > 0.02)
        last = next(((one, things) for one in busy if (things := self._too_many(one, thing))), None)
        if last is None or self._too_many(self._footage.last, thing):
            return False
        glimpse, things = last
        nearer, further = sorted(things, key=thing.apart)[:2]
        if nearer.apart(further) < APART * thing.radius or further.apart(thing) > NEARBY * thing.radius:
            return False
        after = (one for one in glimpses if 0 < one.time - glimpse.time < MEETS_WITHIN)
        return any(self._shows_two_at(thing, one) for one in after)

    def _too_many(self, glimpse: Glimpse, like: Circle) -> list[Circle]:
        """The new things that it shows, if they are more than have come."""
        blots = [one for one in self._blots(glimpse, like) if one.radius < ONE * like.radius]
        if glimpse.upheaval or len(blots) <= len(self._footage.come):
            return []
        things = [one for one in blots if self._is_thing(one, glimpse, like)]
        return things if len(things) > len(self._footage.come) else []

    def _shows_two_at(self, thing: Circle, glimpse: Glimpse) -> bool:
        large = (one for one in self._blots(glimpse, thing) if TWO < one.radius / thing.radius < 2 * TWO)
        return any(one.overlaps(thing) and sum(map(one.holds, self._footage.come)) <= 1 for one in large)

    def _blots(self, glimpse: Glimpse, like: Circle) -> list[Circle]:
        """Clear of where the old things lay, as the place that one has left is new too."""
        new = cv2.morphologyEx(self._footage.changed(glimpse), cv2.MORPH_CLOSE, _NEIGHBOURS)
        self._footage.clear_of(new, self._footage.old)
        return rounds_of(new, glimpse.scale, least_area=SMALLEST * like.radius**2)

    def _is_thing(self, blot: Circle, glimpse: Glimpse, like: Circle) -> bool:
        """It is no reflection, shadow or finger."""
        bare, now = self._footage.first, self._footage.last
        changed = self._footage.changed(glimpse)
        filled = at(changed, glimpse.scale / 2, blot, FACE) > 127  # little, if it is on edge
        if not filled.any():
            return False
        colour, floor = (
            at(one.colours, one.scale, blot, FACE)[filled].mean(axis=0) for one in (glimpse, bare)
        )
        floor *= gain(glimpse.cells, bare.cells)
        shadow = is_shade(log_ratios(colour, floor)) and not has_hue_of(now.colour(like), colour, floor)
        bold = abs(colour - floor).sum() > FAINTEST * now.contrast(like)
        return bold and not shadow and not self._hands.touch(glimpse, blot)
