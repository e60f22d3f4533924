"""A hand that keeps still passes for a part of the scene. That it was a hand shows when it leaves."""

import cv2
import numpy as np

from coinbowl_vision.pictures import Picture
from coinbowl_vision.watching.light import unlike
from coinbowl_vision.watching.motion import Glimpse, solid

LONGEST = 10.0  # seconds for which it is remembered
LEFT = 0.08  # the share of it that must change, which is more than a thrown thing would cover


class Lingering:
    """Something that is shaped like a hand, and kept still."""

    def __init__(self, glimpse: Glimpse, cells: Picture) -> None:
        self.since, self.stirred = glimpse.time, False
        self._colours, self._cells = glimpse.cell_colours, solid(cells)

    def stirs_in(self, glimpse: Glimpse) -> bool:
        """Whether it is seen to move now, for the first time."""
        if self.stirred or glimpse.time > self.since + LONGEST:
            return False
        self.stirred = cv2.countNonZero(self.cells_in(glimpse)) < (1 - LEFT) * cv2.countNonZero(self._cells)
        return self.stirred

    def cells_in(self, glimpse: Glimpse) -> Picture:
        """By cell: 255 on as much of it as is there."""
        if glimpse.time < self.since:
            return np.zeros_like(self._cells)
        there: Picture = self._cells & ~unlike(glimpse.cell_colours, self._colours)
        return solid(there)
