"""Two things that are thrown together can run together, and stop as one. But they were seen apart first."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import circles
from coinbowl_vision.watching.hands import Hands
from coinbowl_vision.watching.light import gain, hue_apart, is_shade, log_ratios
from coinbowl_vision.watching.motion import FACE, Glimpse, at, paint, rounds_of, share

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
    """The glimpses of one throw, from a still one on. The `old` things lay there, and others have `come`."""

    def __init__(
        self, throw: Sequence[Glimpse], old: Sequence[Circle], come: Sequence[Circle], hands: Hands
    ) -> None:
        self._throw, self._old, self._come, self._hands = throw, old, come, hands
        self._changed = cache(lambda glimpse: glimpse.changed_since(throw[0]))

    def ended_at(self, thing: Circle) -> bool:
        """The last that was seen of one too many, two were near this thing's place, and then they met."""
        busy = (one for one in self._throw[::-1] if share(one.moved, one.scale / 2, thing, _WAY) > 0.02)
        last = next(((one, things) for one in busy if (things := self._too_many(one, thing))), None)
        if last is None or self._too_many(self._throw[-1], thing):
            return False
        glimpse, things = last
        nearer, further = sorted(things, key=thing.apart)[:2]
        if nearer.apart(further) < APART * thing.radius or further.apart(thing) > NEARBY * thing.radius:
            return False
        after = (one for one in self._throw if 0 < one.time - glimpse.time < MEETS_WITHIN)
        return any(self._shows_two_at(thing, one) for one in after)

    def _too_many(self, glimpse: Glimpse, like: Circle) -> list[Circle]:
        """The new things that it shows, if they are more than have come."""
        blots = [one for one in self._blots(glimpse, like) if one.radius < ONE * like.radius]
        if glimpse.upheaval or len(blots) <= len(self._come):
            return []
        things = [one for one in blots if self._is_thing(one, glimpse, like)]
        return things if len(things) > len(self._come) else []

    def _shows_two_at(self, thing: Circle, glimpse: Glimpse) -> bool:
        large = (one for one in self._blots(glimpse, thing) if TWO < one.radius / thing.radius < 2 * TWO)
        return any(one.overlaps(thing) and sum(map(one.holds, self._come)) <= 1 for one in large)

    def _blots(self, glimpse: Glimpse, like: Circle) -> list[Circle]:
        """Clear of where the old things lay, as the place that one has left is new too."""
        new = cv2.morphologyEx(self._changed(glimpse), cv2.MORPH_CLOSE, _NEIGHBOURS)
        for old in self._old:
            paint(new, glimpse.scale, replace(old, radius=1.3 * old.radius), 0)
        return rounds_of(new, glimpse.scale, least_area=SMALLEST * like.radius**2)

    def _is_thing(self, blot: Circle, glimpse: Glimpse, like: Circle) -> bool:
        """It is no reflection, shadow or finger. Brass on wood is darker too, but has the hue of its like."""
        bare, now = self._throw[0], self._throw[-1]
        filled = at(self._changed(glimpse), glimpse.scale / 2, blot, FACE) > 127  # little, if it is on edge
        if not filled.any():
            return False
        colour, floor = (
            at(one.colours, one.scale, blot, FACE)[filled].mean(axis=0) for one in (glimpse, bare)
        )
        floor *= gain(glimpse.cells, bare.cells)
        other_hue = hue_apart(colour, floor) > hue_apart(colour, now.colour(like))
        shadow = is_shade(log_ratios(colour, floor)) and not other_hue
        bold = abs(colour - floor).sum() > FAINTEST * now.contrast(like)
        return bold and not shadow and not self._hands.touch(glimpse, blot)
