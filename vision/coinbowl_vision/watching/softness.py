"""Has the whole picture gone out of focus? Its own edges, as they were a moment ago, are the measure."""

import numpy as np

from coinbowl_vision.pictures import Array, ranked
from coinbowl_vision.watching.light import gain

EDGE = 4  # grey levels of a cell's texture
FEWEST_EDGES = 30  # cells
SOFT = 0.68  # the share of their strength that is left to the edges of a picture out of focus
CLEAR = 0.9  # to one that has cleared again
STEADY = 0.97  # to one that is not even on its way there
GONE = 0.12  # and to one that is covered, or has been taken away
SETTLED = 6.0  # seconds, after which a soft picture is simply how the camera now sees


class Softness:
    """Works on pictures by cell, each with its texture."""

    def __init__(self, cells: Array, texture: Array, now: float) -> None:
        self.soft = False
        self._take(cells, texture, now)

    def see(self, cells: Array, texture: Array, now: float, *, still: bool) -> None:
        left = self._left_of_edges(cells, texture)
        self.soft = left < (CLEAR if self.soft else SOFT)
        # A lens goes soft little by little, so the measure must not follow it.
        if still and (left > STEADY or now - self._taken > SETTLED):
            self._take(cells, texture, now)

    def _left_of_edges(self, cells: Array, texture: Array) -> float:
        """A hand hides some, and leaves the rest sharp. With too few to tell, all is taken to be well."""
        if len(self._strengths) < FEWEST_EDGES:
            return 1
        left = texture.take(self._edges) / (self._strengths * gain(cells, self._cells))
        usual, sharpest = ranked(left, 0.4, 0.7)
        return float(sharpest) if usual > GONE else 1

    def _take(self, cells: Array, texture: Array, now: float) -> None:
        self._cells, self._taken = cells, now
        self._edges = np.flatnonzero(abs(texture) > EDGE)
        self._strengths = texture.take(self._edges)
