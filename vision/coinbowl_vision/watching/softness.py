"""Has the whole picture gone out of focus? Its own edges, as they were a moment ago, are the measure."""

import cv2
import numpy as np

from coinbowl_vision.pictures import Array, ranked

EDGE = 4  # grey levels of a cell's texture
FEWEST_EDGES = 30  # cells
GONE = 0.25  # the share of its contrast that is left to an edge that is covered, or has been taken away

# All in seconds.
SLOWEST = 1.5  # that a lens takes to go soft
CLEARING = 0.5  # and to come the last of the way back
SETTLED = 6.0  # after which a soft picture is simply how the camera now sees

# Shares of their steepness that are left to the edges of a picture that is:
SOFT = 0.86  # out of focus
CLEAR = 0.94  # in focus again
STEADY = 0.985  # not even on its way out

_NEAR = np.ones((7, 7), np.uint8)  # a jolt moves every edge a little, and is no blur


class Softness:
    """Works on pictures by cell, each with its texture."""

    def __init__(self, cells: Array, texture: Array, now: float) -> None:
        self.soft, self._low_at = False, now
        self._take(cells, texture, now)

    def see(self, cells: Array, texture: Array, now: float, *, still: bool) -> None:
        left = self._left_of_edges(cells, texture)
        self._low_at = now if left < SOFT else self._low_at
        self.soft = left < SOFT or (self.soft and left < CLEAR and now - self._low_at < CLEARING)
        # A lens goes soft little by little, so the measure must not follow it.
        if still and (left > STEADY or now - self._taken > (SETTLED if self.soft else SLOWEST)):
            self._take(cells, texture, now)

    def _left_of_edges(self, cells: Array, texture: Array) -> float:
        """A hand hides some, and leaves the rest sharp. With too few to tell, all is taken to be well."""
        steepness, contrast = self._measure(cells, texture)
        there = contrast > GONE * self._contrast
        if np.count_nonzero(there) < max(FEWEST_EDGES, 0.4 * len(there)):
            return 1
        return float(ranked(steepness[there] / self._steepness[there], 0.6)[0])

    def _measure(self, cells: Array, texture: Array) -> tuple[Array, Array]:
        """Steepness is fine detail against contrast, and so is the same in any light."""
        contrast = cv2.morphologyEx(cells, cv2.MORPH_GRADIENT, _NEAR).take(self._edges) + 1
        return cv2.dilate(abs(texture), _NEAR).take(self._edges) / contrast, contrast

    def _take(self, cells: Array, texture: Array, now: float) -> None:
        self._edges, self._taken = np.flatnonzero(abs(texture) > EDGE), now
        self._steepness, self._contrast = self._measure(cells, texture)
