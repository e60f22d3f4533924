"""Has the whole picture gone out of focus? Its own edges, as they were a moment ago, are the measure."""

import cv2
import numpy as np

from coinbowl_vision.pictures import Array, ranked
from coinbowl_vision.watching.light import gain

EDGE = 4  # grey levels of a cell's texture
FEWEST_EDGES, MOST_EDGES = 30, 400  # cells
UNCHANGED = 0.8  # grey levels by which edges usually differ from one look to the next
RELIT = 1.9  # times as bright or as dark, so that other edges show
GONE = 0.25  # the share of its contrast that is left to an edge that is covered, or has been taken away

# All in seconds.
EVERY = 0.12  # between looks, as a lens is slower than a throw
FRESH = 0.6  # for which the measure is not worth taking again
SLOWEST = 1.5  # that a lens takes to go soft
CLEARING = 0.5  # and to come the last of the way back
SETTLED = 6.0  # after which a soft picture is simply how the camera now sees

# Shares of their steepness that are left to the edges of a picture that is:
SOFT = 0.91  # out of focus
CLEAR = 0.96  # in focus again
STEADY = 0.985  # not even on its way out

_NEAR = np.ones((7, 7), np.uint8)  # a jolt moves every edge a little, and is no blur


class Softness:
    """Works on pictures by cell."""

    def __init__(self, cells: Array, now: float) -> None:
        self.soft, self._low_at, self._looked = False, now, now
        self._shades: Array  # of the edges, when they were last measured
        self._left = 1.0
        self._stale = False  # something has changed since the measure was taken
        self._take(cells, now)

    def see(self, cells: Array, now: float, *, still: bool) -> None:
        self._stale |= not still
        if now - self._looked < EVERY:
            return
        shades, self._looked = cells.take(self._edges), now
        changed = abs(shades - self._shades).sum() > UNCHANGED * len(shades)  # measuring is dearer
        if changed or self._left < STEADY:
            self._left, self._shades, self._stale = self._left_of_edges(cells), shades, True
        self._low_at = now if self._left < SOFT else self._low_at
        self.soft = self._left < SOFT or (self.soft and self._left < CLEAR and now - self._low_at < CLEARING)
        # A lens goes soft little by little, so the measure must not follow it.
        wait = SETTLED if self.soft else FRESH if self._left > STEADY else SLOWEST
        if still and self._stale and now - self._taken > wait:
            self._take(cells, now)

    def _left_of_edges(self, cells: Array) -> float:
        """A hand hides some, and leaves the rest sharp. With too few to tell, all is taken to be well."""
        steepness, contrast = self._measure(cells)
        there = contrast > GONE * self._contrast
        relit = not 1 / RELIT < gain(cells, self._cells) < RELIT
        if relit or np.count_nonzero(there) < max(FEWEST_EDGES, 0.4 * len(there)):
            return 1
        return float(ranked(steepness[there] / self._steepness[there], 0.6)[0])

    def _measure(self, cells: Array) -> tuple[Array, Array]:
        """Steepness is fine detail against contrast, and so is the same in any light."""
        shades = cv2.convertScaleAbs(cells)
        detail = cv2.convertScaleAbs(cells - cv2.blur(cells, (5, 5)), alpha=4)
        contrast = cv2.morphologyEx(shades, cv2.MORPH_GRADIENT, _NEAR).take(self._edges) + np.float32(1)
        return cv2.dilate(detail, _NEAR).take(self._edges) / contrast, contrast

    def _take(self, cells: Array, now: float) -> None:
        edges = np.flatnonzero(cv2.absdiff(cells, cv2.blur(cells, (5, 5))) > EDGE)
        self._cells, self._edges, self._taken = cells, edges[:: len(edges) // MOST_EDGES + 1], now
        self._steepness, self._contrast = self._measure(cells)
        self._left, self._shades, self._stale = 1.0, cells.take(self._edges), False
