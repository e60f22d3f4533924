"""Where a hand is: anything new in the picture that is far larger than the things that are thrown."""

import math
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Picture, circles
from coinbowl_vision.watching.arrivals import stirs
from coinbowl_vision.watching.light import hue_apart, rebanded, unlike, without_ceiling_bands
from coinbowl_vision.watching.lingering import Lingering
from coinbowl_vision.watching.motion import SHORT_SIDE, Glimpse, share, solid

PALM = 3.0  # the side of a square that a hand fills, in radii of the thing that it touches
BROAD = 1.25  # the radius of a circle that fits in it, likewise
FILLED = 0.65
SOFT_PALMS = 1.35  # that it fills, at the least, if all is out of focus
SKIN_HUE = 0.26  # apart from that of the floor, at the least
LARGEST_HAND = 0.45  # of the picture: if more is new, it is the light that has changed
WHOLE_FLOOR = 0.6  # of the picture: so large a hand may be only the floor in a new light
LONGEST_REST = 1.5  # seconds: what keeps still for longer is part of the scene
SHORTEST_HOLD = 0.25  # seconds that a hand is there to lay something down
SETTLING = 0.25  # seconds for which that may go on moving once the hand has gone
_WITHIN_REACH = circles(np.array([0.5, 1.0, 1.4]), 32)


class Hands:
    """Worked out only for the glimpses that are asked about."""

    def __init__(self, first: Glimpse) -> None:
        self._began: float | None = first.time  # until anything moves
        self._is_bare = False  # the scene has no hand in it, so what differs from it is no gap that one left
        self._lingering: Lingering | None = None
        self._seen = -math.inf  # when a hand last was
        self._resting_since = math.inf
        self._resting: Picture  # by cell: the hand that has been there since then
        self._take_scene(first)
        self._new: WeakKeyDictionary[Glimpse, Picture] = WeakKeyDictionary()
        self._hands: WeakKeyDictionary[Glimpse, dict[int, Picture]] = WeakKeyDictionary()

    def remember(self, glimpse: Glimpse) -> None:
        """All is still, so this is how the scene looks with no hand in it, unless one is resting there."""
        self._resting_since = min(self._resting_since, glimpse.time)
        self._resting = self._find(glimpse, SHORT_SIDE / 28)
        like_a_hand = 0 < self._resting.mean() / 255 < LARGEST_HAND
        if self._lingering and self._lingering.stirred:  # this may be only the gap that it has left
            like_a_hand &= cv2.countNonZero(self._lingering.cells_in(glimpse)) > 0
            self._lingering = None
        if like_a_hand and self._is_bare:
            self._lingering = Lingering(glimpse, self._resting)
        if not (like_a_hand and self._is_bare) or glimpse.time - self._resting_since > LONGEST_REST:
            self._is_bare = self._began is None and not self._resting.any()
            self._take_scene(glimpse)

    def see_movement(self, glimpse: Glimpse) -> None:
        if self._began is not None:  # a hand in the first frame would have moved sooner
            self._is_bare, self._began = glimpse.time - self._began > 2 * SHORTEST_HOLD, None
        if self._lingering and self._lingering.stirs_in(glimpse):
            self._hands.clear()

    def new(self, glimpse: Glimpse) -> Picture:
        """By cell: 255 where the colour is not that of the scene."""
        if glimpse not in self._new:
            self._new[glimpse] = self.unlike_scene(glimpse.cell_colours)
        return self._new[glimpse]

    def unlike_scene(self, colours: Picture) -> Picture:
        new = unlike(colours, self._scene)
        if cv2.countNonZero(new) < new.size / 16:
            return new
        if (banded := rebanded(self._scene, colours)) is not None:
            new = unlike(colours, banded)
        new = without_ceiling_bands(new, colours, self._scene)
        if cv2.countNonZero(new) < LARGEST_HAND * new.size:  # what is left of a band runs from edge to edge
            rows, columns = (cv2.reduce(new, axis, cv2.REDUCE_AVG).ravel() > 0.92 * 255 for axis in (1, 0))
            if rows.any() or columns.any():  # but a broad hand is taken for a band too, and shows by its hue
                new[(rows[:, None] | columns) & (hue_apart(colours, self._scene) < SKIN_HUE)] = 0
        return new

    def cells(self, glimpse: Glimpse, radius: float) -> Picture:
        """By cell: 255 on each hand. `radius` is about that of the things that are thrown, in the frame."""
        size = round(2 * math.log2(radius * glimpse.scale / 2))  # few sizes, so that each is worked out once
        by_size = self._hands.setdefault(glimpse, {})
        if size not in by_size:
            found = self._find(glimpse, 2 ** (size / 2))
            by_size[size] = np.zeros_like(found) if self._is_gap(glimpse, found) else found
            if self._lingering and self._lingering.stirred:
                by_size[size] = found | self._lingering.cells_in(glimpse)
            if glimpse.time > self._seen and cv2.countNonZero(by_size[size]):
                self._seen = glimpse.time
        return by_size[size]

    def over(self, glimpse: Glimpse, cells: Picture) -> bool:
        """One is over any of these cells, and it is not just a large die with its shadow."""
        found = next(iter(self._hands.get(glimpse, {}).values()), None)
        if found is None:
            found = self.cells(glimpse, SHORT_SIDE / 14 / glimpse.scale)
        reaches_in = any(edge.any() for edge in (found[0], found[-1], found[:, 0], found[:, -1]))
        return bool(found[cells > 0].any()) and (reaches_in or cv2.countNonZero(found) > found.size / 8)

    def touch(self, glimpse: Glimpse, thing: Circle) -> bool:
        """A hand reaches to that place, over it or behind it."""
        return share(self.cells(glimpse, thing.radius), glimpse.scale / 2, thing, _WITHIN_REACH) > 0.04

    def was_at(self, past: Sequence[Glimpse], thing: Circle) -> bool:
        """A hand was there when that place last changed."""
        return any(self.touch(one, thing) for step in stirs(past, thing)[-1:] for one in step)

    def laid(self, past: Sequence[Glimpse], thing: Circle) -> bool:
        """A hand was there whenever anything moved at that place, for longer than a throw passes by."""
        steps = stirs(past, thing)
        steps = [step for step in steps if step[1].time > steps[-1][1].time - 1.2]
        held = [one for one in past if steps and one.time >= steps[0][0].time and self.touch(one, thing)]
        alone = [step for step in steps if set(step).isdisjoint(held)]
        if not held or steps[-1] in alone:
            return False
        return held[-1].time - held[0].time > SHORTEST_HOLD and len(alone) <= len(steps) / 4

    def was_plain(self, past: Sequence[Glimpse], thing: Circle) -> bool:
        """The hand at that place was too broad to be only some things, and a rim that a lamp has changed."""
        least = BROAD * thing.radius * past[-1].scale / 2
        held = (one for one in past if one.time > past[-1].time - 1.2 and self.touch(one, thing))
        hands = [self.cells(one, thing.radius) for one in held]
        if any(cv2.countNonZero(hand) > WHOLE_FLOOR * hand.size for hand in hands):
            return False
        return any(cv2.distanceTransform(hand, cv2.DIST_L2, 3).max() > least for hand in hands)

    def let_go(self, past: Sequence[Glimpse], thing: Circle) -> bool:
        """A hand had been at that place for a while, until just before it last changed."""
        if past[-1].time - self._seen > 1 or not (steps := stirs(past, thing)):
            return False
        stopped = steps[-1][1].time
        held = [one for one in past if one.time > stopped - 1.2 and self.touch(one, thing)]
        if len(held) <= 2 or stopped - held[-1].time >= SETTLING:
            return False
        paused = any(one.time < stopped and not one.stir(thing) for one in held[1:])  # as no blur does
        return paused or held[-1].time - held[0].time > SHORTEST_HOLD

    def _is_gap(self, glimpse: Glimpse, found: Picture) -> bool:
        """It keeps too still for a hand: it may be where one was when the scene was taken."""
        if glimpse.time - self._resting_since < SHORTEST_HOLD * 2:
            return False
        resting = cv2.countNonZero(self._resting)
        return (
            cv2.countNonZero(cv2.bitwise_and(found, self._resting)) > 0.9 * resting
            and cv2.countNonZero(found) < 1.6 * resting
        )

    def _take_scene(self, glimpse: Glimpse) -> None:
        self._scene, self._resting_since = glimpse.cell_colours, math.inf
        self._resting = np.zeros_like(glimpse.moved)
        self._sharp = _sharp(glimpse)  # such as a coin, whose empty place will be new and show nothing sharp

    def _find(self, glimpse: Glimpse, radius: float) -> Picture:
        """By cell: 255 on each hand, for things of a radius of so many cells.

        A heap of things is as large, but neither reaches in from outside the picture, as an arm does from
        above, nor is out of focus, as a hand is from below.
        """
        new, palm = self.new(glimpse), (PALM * radius) ** 2
        if cv2.countNonZero(new) < FILLED * palm:
            return np.zeros_like(new)
        new = solid(new)  # or a rim that has changed joins up all else
        count, labels = cv2.connectedComponents(new)
        parts: Picture = labels
        areas = np.bincount(parts[new > 0], minlength=count)
        large = areas > FILLED * palm
        border = np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])
        is_hand = large & (np.bincount(border, minlength=count) > radius)
        if glimpse.soft:  # all is out of focus, so only its size tells a hand from a heap
            large &= areas > SOFT_PALMS * palm
        if large.any() and not is_hand.any():
            blurred = cv2.blur(new * ~(_sharp(glimpse) | self._sharp), (round(PALM * radius),) * 2)
            is_hand[parts[(blurred > FILLED * 255) & (new > 0)]] = True
            is_hand &= large
        return np.asarray((is_hand.view(np.uint8) * np.uint8(255)).take(parts))


def _sharp(glimpse: Glimpse) -> Picture:
    return cv2.blur(glimpse.in_focus().view(np.uint8) * np.uint8(255), (5, 5)) > 128
