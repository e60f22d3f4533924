"""A thing can stop on a coin so squarely that the two pass for one. But the lower one was down first.

So something came to a place that was already taken, and stayed: it still stirred there, and did not go on.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Picture, circles
from coinbowl_vision.watching.arrivals import rocks_in
from coinbowl_vision.watching.footage import ROCKS, Footage
from coinbowl_vision.watching.hands import Hands
from coinbowl_vision.watching.light import changes
from coinbowl_vision.watching.likeness import rough_likeness
from coinbowl_vision.watching.motion import AROUND, FACE, Glimpse, at, paint, share

BESIDE, BEYOND = 3.5, 5.0  # radii of the lower thing

# What moves beside it in one glimpse, in shares of its area.
QUIET, LEAST, MOST = 0.08, 0.15, 3.5

# In glimpses.
PAUSE = 2  # with nothing beside it
RINGS = 4  # in which it rings down, at the least
TOGETHER = 3  # that show two things. In fewer, one thing and its blur can fill a place and reach beyond it

QUICK = 0.5  # seconds in which a thrown thing comes from beside it, and a finger seldom comes and goes
THERE = 0.7  # how well a place correlates roughly, once its thing is down
TAKEN, KEPT = 0.85, 0.3  # the share that then differs from the floor: of the place, and of each side of it
CRESCENT = 0.03  # the same of its rim, where another peeps out
SETTLES = 0.07  # and of its rim that stirs straight after, which is more than noise does
_RIM = circles(np.linspace(0.7, ROCKS, 5), 48)
_SIDES = circles(np.linspace(0.6, 0.85, 3), 48).T.reshape(8, -1)  # a row for each


class Latecomers:
    """Those of one throw."""

    def __init__(self, footage: Footage, hands: Hands) -> None:
        self._footage, self._hands = footage, hands

    def stopped_on(self, thing: Circle) -> bool:
        if not share(self._footage.stirred, self._footage.first.scale / 2, thing, _RIM):
            return False
        stirring = [one for one in self._footage.glimpses if one.stir(thing, _RIM) > 0.02]
        if len(stirring) < PAUSE:
            return False
        seen = (
            self._way_to(thing)
            or self._ringing_behind(thing, stirring)
            or self._ringing_again(thing, stirring)
        )
        return bool(seen) and not any(one.upheaval or self._hands.touch(one, thing) for one in seen)

    def _way_to(self, thing: Circle) -> Sequence[Glimpse]:
        """The glimpses in which one more came to it, if any did."""
        glimpses, beside = self._footage.glimpses, self._floor_round(thing, BESIDE)
        moves = [self._area(one.moved & beside, thing) for one in glimpses]
        end = 1 + max((number for number, move in enumerate(moves) if move > LEAST), default=-1)
        start = 1 + max((number for number, move in enumerate(moves[:end]) if move < QUIET), default=-1)
        way = glimpses[start:end]
        settles = sum(one.stir(thing, _RIM) > SETTLES for one in glimpses[end : end + PAUSE]) == PAUSE
        if not (way and settles) or max(moves[start:end]) > MOST:
            return ()
        beyond = self._floor_round(thing, BEYOND) & ~beside
        if all(self._area(one.moved & beyond, thing) > QUIET for one in way):  # a shadow's edge, or the light
            return ()
        paused = start >= PAUSE and max(moves[start - PAUSE : start]) < QUIET
        late = paused and way[-1].time - way[0].time < QUICK and self._all_were_down(start)
        if thing not in self._footage.come:
            return way if late else ()
        return way if (late and self._stayed(way, thing)) or self._seen_apart(way, thing, beside) else ()

    def _stayed(self, way: Sequence[Glimpse], thing: Circle) -> bool:
        """Or else it was the thing itself that wandered off and came back, as a spinning coin does."""
        sides = (at(self._footage.changed(one), one.scale / 2, thing, _SIDES) for one in way)
        return all(side.mean(axis=1).min() > KEPT * 255 for side in sides)

    def _ringing_behind(self, thing: Circle, stirring: Sequence[Glimpse]) -> Sequence[Glimpse]:
        """From below, all that shows may be a crescent that flashes, and then stays."""
        if self._footage.come or any(one.stir(thing) > 0.05 for one in stirring):
            return ()
        now = self._footage.last
        crescent = share(self._footage.changed(now), now.scale / 2, thing, _RIM) > CRESCENT
        return stirring if crescent and _rings(stirring, thing) else ()

    def _ringing_again(self, thing: Circle, stirring: Sequence[Glimpse]) -> Sequence[Glimpse]:
        """It had lain still, and no other has come that could have struck it. No coin starts by itself."""
        footage = self._footage
        if list(footage.come) != [thing]:
            return ()
        for number, (stopped, began) in enumerate(pairwise(stirring), 1):
            still = [one for one in footage.glimpses if stopped.time < one.time < began.time]
            if len(still) > PAUSE and self._lay_in(still[-1], thing) and _rings(stirring[number:], thing):
                return stirring[number:]
        return ()

    def _lay_in(self, glimpse: Glimpse, thing: Circle) -> bool:
        """And it did not before the throw."""
        first, last = self._footage.first, self._footage.last
        return rough_likeness(glimpse, last, thing) > THERE > rough_likeness(first, last, thing)

    def _all_were_down(self, until: int) -> bool:
        """By that glimpse each had rung in its place, or lay there, and so was not what came next."""
        earlier = self._footage.glimpses[:until]
        return all(
            sum(rocks_in(one, thing, 0.3) for one in earlier) >= PAUSE or self._lay_in(earlier[-1], thing)
            for thing in self._footage.come
        )

    def _seen_apart(self, way: Sequence[Glimpse], thing: Circle, beside: Picture) -> bool:
        """All the places were taken while it came, and it was no shadow."""
        bare = self._footage.first
        taken = [one for one in way if self._all_taken(one)] if len(way) >= TOGETHER else []
        if len(taken) < TOGETHER:
            return False
        lit = (changes(one.cell_colours, bare.cell_colours)[1] & one.moved & beside for one in taken)
        return sum(self._area(cells, thing) > LEAST for cells in lit) >= TOGETHER

    def _all_taken(self, glimpse: Glimpse) -> bool:
        changed = self._footage.changed(glimpse)
        return all(share(changed, glimpse.scale / 2, thing, FACE) > TAKEN for thing in self._footage.come)

    def _floor_round(self, thing: Circle, radii: float) -> Picture:
        """By cell: 255 where it is bare."""
        footage = self._footage
        cells = np.zeros_like(footage.first.moved)
        paint(cells, footage.first.scale, replace(thing, radius=radii * thing.radius), 255)
        return footage.clear_of(cells, [*footage.old, *footage.come])

    def _area(self, cells: Picture, thing: Circle) -> float:
        """In shares of the thing's own."""
        return cv2.countNonZero(cells) / (math.pi * (thing.radius * self._footage.first.scale / 2) ** 2)


def _rings(stirring: Sequence[Glimpse], thing: Circle) -> bool:
    """Enough of these show nothing moving beside it."""
    return sum(one.stir(thing, AROUND) < 0.02 for one in stirring) >= RINGS
