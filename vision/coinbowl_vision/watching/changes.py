"""What is new on the floor, whatever it is. Places are given by cell, as 255 among 0."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Array, Picture
from coinbowl_vision.watching.motion import Motion

STILL = 0.06  # seconds: two frames, so that the turning point of a wobble does not pass for rest


class News(NamedTuple):
    """Where to look."""

    changed: Picture  # since all was last at rest
    fresh: Picture  # those of them that have settled, and were not given before


class Changes:
    """Tells one finder where the floor shows something that it has not looked at."""

    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self._given = np.zeros_like(motion.cells)  # the texture of each cell when it was last given
        self._at_rest = np.zeros_like(motion.cells)

    def just_settled(self, known: Sequence[Circle]) -> News | None:
        """Each place settles by itself, whatever else moves."""
        texture = self._texture()
        changed = self._changed(texture, 4, known)
        settled = cv2.blur(self._motion.recent(STILL), (9, 9)) < 20
        fresh = changed * (settled & (cv2.absdiff(texture, self._given) > 4))
        if (
            cv2.countNonZero(fresh) < 25
            or cv2.countNonZero(fresh := fresh * self._motion.latest.in_focus()) < 25
        ):
            return None
        self._given[settled] = texture[settled]
        return News(changed, fresh)

    def since_last_rest(self, known: Sequence[Circle]) -> Picture | None:
        """Wherever anything differs, however faintly, since the last call. Call it when all is still."""
        texture = self._texture()
        changed = self._changed(texture, 2, known)
        self._at_rest, self._given = texture, texture.copy()
        return changed if cv2.countNonZero(changed) > 12 else None

    def again(self, place: Circle) -> None:
        """Give this place once more."""
        self._paint(self._given, place, 999, margin=1)

    def _texture(self) -> Array:
        """Lamps, shadows and hands are out of focus, and leave little in this."""
        return self._motion.cells - cv2.blur(self._motion.cells, (5, 5))

    def _changed(self, texture: Array, least: float, known: Sequence[Circle]) -> Picture:
        new = (cv2.absdiff(texture, self._at_rest) > least) & (abs(texture) > least / 2)
        changed = new.view(np.uint8) * np.uint8(255)
        for place in known:
            self._paint(changed, place, 0, margin=3)
        changed[cv2.blur(changed, (9, 9)) < 25] = 0  # specks
        return changed

    def _paint(self, cells: Array, circle: Circle, value: float, margin: int) -> None:
        small = circle.scaled(self._motion.scale / 2)
        cv2.circle(
            cells, (round(small.x), round(small.y)), round(small.radius) + margin, (value,), cv2.FILLED
        )
