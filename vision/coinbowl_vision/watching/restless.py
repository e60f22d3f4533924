"""A candle, or a screen's reflection, never keeps still. It must not hold up all the rest."""

import math

import cv2
import numpy as np

from coinbowl_vision.pictures import Picture

# All in seconds.
USUAL = 3.0  # of movement without a pause, after which its places are noted
LONGEST_SPIN = 4.0  # more at one place, after which it is no coin or die
PAUSE, LOCAL_PAUSE = 0.3, 1.5  # that end it: for all of the picture, and for one place

MOST = 0.15  # of the picture, that may be left out


class Restless:
    """The cells that have been moving for longer than anything that is thrown."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.everywhere = False  # there are too many to leave out
        self.lasting = False  # there has been no pause for longer than a throw takes
        self.left_out: Picture | None = None  # by cell: 255 on those, at the last glimpse
        self.has_stopped = False  # what was left out until now. It may have been a coin after all
        self._began = self._last = self._everywhere_at = -math.inf
        self._began_at, self._last_at = np.full(shape, -np.inf), np.full(shape, -np.inf)

    def leave_out(self, moved: Picture, now: float) -> None:
        """Clear them in this mask of the cells that have just moved."""
        still = cv2.countNonZero(moved) <= 4
        self.has_stopped = still and self.left_out is not None
        self.everywhere, self.lasting, self.left_out = False, False, None
        if still:
            return
        if now - self._last > (LOCAL_PAUSE if self._last - self._began > USUAL + LONGEST_SPIN else PAUSE):
            self._began = now
        self._last = now
        if now - self._began < USUAL:
            return
        self.lasting = True
        near = cv2.dilate(moved, np.ones((7, 7), np.uint8)) > 0
        self._began_at[near & (now - self._last_at > LOCAL_PAUSE)] = now
        self._last_at[near] = now
        restless = (now - self._last_at < LOCAL_PAUSE) & (now - self._began_at > LONGEST_SPIN)
        self.everywhere = bool(restless.mean() > MOST)
        if self.everywhere:
            self._everywhere_at = now
        elif now - self._everywhere_at > LONGEST_SPIN:  # or a coin that spins would be all that is left of it
            moved[restless], self.left_out = 0, restless.view(np.uint8) * np.uint8(255)
