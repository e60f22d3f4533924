"""What is new on the floor, whatever it is. Places are given by cell, as 255 among 0."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Array, Picture
from coinbowl_vision.watching.hands import Hands
from coinbowl_vision.watching.light import gain
from coinbowl_vision.watching.motion import Motion, paint

STILL = 0.06  # seconds: so that the turning point of a wobble does not pass for rest
PAUSE = 0.18  # seconds for which what lies over a hand must have been still
RELIT = 1.8  # times as bright or as dark
_OUTLINE = np.ones((7, 7), np.uint8)


class News(NamedTuple):
    """Where to look."""

    changed: Picture  # from the bare floor
    fresh: Picture  # those of them that have settled, and were not given before


class Changes:
    """Tells one finder where the floor shows something that it has not looked at."""

    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self._cells = motion.latest.cells  # for the exposure of these two:
        self._given = np.zeros_like(self._cells)  # the texture of each cell when it was last given
        self._bare = np.zeros_like(self._cells)  # the same when all was at rest and nothing known lay there

    def just_settled(
        self, known: Sequence[Circle], size: float = 0, hands: Hands | None = None
    ) -> News | None:
        """Each place settles by itself, whatever else moves. `size` is the usual radius of what is sought."""
        motion = self._motion
        radius = max(6, size * motion.scale / 2)
        side, enough = round(1.5 * radius) | 1, max(25, 0.35 * radius**2)
        texture = self._texture()
        settled = ~_above(cv2.blur(motion.recent(STILL), (side, side)), 19)
        fresh: Picture = settled & motion.watched & _above(cv2.absdiff(texture, self._given), 4)
        if cv2.countNonZero(fresh) < enough:
            return None
        changed = self._changed(texture, 4, known)
        fresh &= changed * motion.latest.in_focus()
        if hands and size and cv2.countNonZero(fresh) >= enough:
            # A hand is full of creases, and pauses as it turns. Its outline is never worth a search.
            hand = hands.cells(motion.latest, size)
            restless = _above(cv2.blur(motion.recent(PAUSE), (side, side)), 19)
            settled &= ~(hand & restless)
            outline: Picture = cv2.morphologyEx(hand, cv2.MORPH_GRADIENT, _OUTLINE)
            fresh &= settled & ~outline
        if cv2.countNonZero(fresh) < enough:
            return None
        cv2.copyTo(texture, settled, self._given)
        return News(changed, fresh)

    def since_last_rest(self, known: Sequence[Circle]) -> Picture | None:
        """Wherever anything differs from the bare floor, however faintly."""
        latest = self._motion.latest
        if not 1 / RELIT < (brighter := gain(latest.cells, self._cells)) < RELIT:
            self._bare[:] = 0  # what passed for floor in that light may be a thing
        changed = self._changed(latest.grain * (1 / brighter), 2, known)
        return changed if cv2.countNonZero(changed) > 12 else None

    def accept(self, known: Sequence[Circle], hands: Picture) -> None:
        """All is still and has been looked at, so what is not known, a hand or restless is floor."""
        restless = self._motion.restless.left_out
        clear: Picture = ~hands if restless is None else ~(hands | restless)
        for place in known:
            paint(clear, self._motion.scale, place, 0, margin=3)
        self._bare *= gain(self._motion.latest.cells, self._cells)
        self._cells = self._motion.latest.cells
        self._given = self._texture()
        cv2.copyTo(self._given, clear, self._bare)

    def again(self, place: Circle) -> None:
        """Give this place once more."""
        paint(self._given, self._motion.scale, place, 999, margin=1)

    def _texture(self) -> Array:
        return self._motion.latest.grain * (1 / gain(self._motion.latest.cells, self._cells))

    def _changed(self, texture: Array, least: float, known: Sequence[Circle]) -> Picture:
        # A shadow dims the floor's own grain, and is no news.
        change = cv2.absdiff(texture, self._bare) - 0.25 * abs(self._bare)
        changed: Picture = _above(change, least) & _above(abs(texture), least / 2) & self._motion.watched
        for place in known:
            paint(changed, self._motion.scale, place, 0, margin=3)
        return cv2.bitwise_and(changed, _above(cv2.blur(changed, (9, 9)), 24))  # without specks


def _above(values: Array, level: float) -> Picture:
    return (values > level).view(np.uint8) * np.uint8(255)
