"""When are the dice worth reading? Reading is dear, and a hand or a shadow may never keep still."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.dice.scene import FEWEST_CELLS, LARGEST, NEAR, SHARP
from coinbowl_vision.floor import Floor
from coinbowl_vision.focus import SHARP_ENOUGH, SURELY_SHARP, sharpness
from coinbowl_vision.pictures import Picture, patches
from coinbowl_vision.watching.changes import STILL
from coinbowl_vision.watching.motion import SHORT_SIDE, Glimpse
from coinbowl_vision.watching.paths import blots_since
from coinbowl_vision.watching.view import SURELY_STILL, View

# All in seconds. Dice are read as soon as all is at rest, or else:
AMONG_SHADOWS = 0.3  # after anything sharp last moved
AMONG_HANDS = 0.7  # after anything sharp last moved by itself
WHATEVER_MOVES = 1.2  # after they themselves last moved
FOCUS_WAIT = 4.0  # after they were first seen out of focus

LONGEST_THROW = 6.0  # that is remembered, as a die may spin on its corner
FOLLOW_EVERY = 0.11  # between looks for what still moves


class Timing:
    """Follows the throw that is under way."""

    def __init__(self, view: View) -> None:
        self._view = view
        self.past: list[Glimpse] = []  # since the last scene. Empty while dice are not wanted
        self.wanted_since = -math.inf
        self._unread = False  # something may have come since the last look
        self._put_off = False  # all was at rest, but with all that was new under a hand or out of focus
        self._blurred_since = math.inf
        self._looked = self._followed = -math.inf
        self._moved = self._rolled = -math.inf  # when anything sharp last moved, and moved by itself

    def begin_at(self, scene: Glimpse) -> None:
        """The last throw is over."""
        self.past, self._blurred_since = [scene], math.inf

    def stop(self) -> None:
        """Dice are not wanted."""
        self.past, self._blurred_since = [], math.inf

    def follow(self, scene: Glimpse, *, hand: bool) -> None:
        """Keep the latest glimpse, and note whether a die may still be rolling in it."""
        view = self._view
        if not self.past:
            self.wanted_since = self._moved = self._rolled = view.now - SURELY_STILL
            self.past = [one for one in view.motion.past if scene.time <= one.time < view.now]
            self._unread = True
        self.past = [one for one in self.past if one.time > view.now - LONGEST_THROW]
        if view.at_rest and not (view.came_to_rest or self._put_off):
            self.past, self._unread = [], False
        self.past.append(view.motion.latest)
        if view.motion.calm > 0 or len(self.past) < 2 or view.now - self._followed < FOLLOW_EVERY:
            return
        self._followed = view.now
        if movers := _movers(*self.past[-2:]):
            self._moved, self._unread = view.now, True
            if not (hand and all(view.hands.touch(view.motion.latest, mover) for mover in movers)):
                self._rolled = view.now

    def due(self, floor: Floor) -> float | None:
        """If it is time to look, for how long the dice must have lain still."""
        if (still_for := self._still_for(floor)) is not None:
            self._looked, self._unread, self._put_off = self._view.now, False, False
        return still_for

    def look_again(self, *, moved: bool) -> None:
        """It was too soon, and a lamp or a shadow may never let the picture come to rest."""
        self._unread, self._moved = True, self._view.now if moved else self._moved

    def _still_for(self, floor: Floor) -> float | None:
        view, motion = self._view, self._view.motion
        if self._put_off and motion.calm > AMONG_HANDS:
            return AMONG_HANDS
        if self._blurred_since < math.inf and motion.past[-2].soft and not motion.latest.soft:
            return STILL  # they have lain still meanwhile, and a hand may be on its way
        if view.came_to_rest or (self._unread and view.now - self._moved > AMONG_SHADOWS):
            return SURELY_STILL
        if not self._unread:
            return None
        if motion.calm > STILL and not (view.at_rest or floor.settling or floor.hand):
            return STILL
        if view.now - self._looked <= AMONG_HANDS:
            return None
        if view.now - self._rolled > AMONG_HANDS:
            return AMONG_HANDS
        return WHATEVER_MOVES if view.now - self.past[0].time > WHATEVER_MOVES else None

    def waits_for_focus(self, before: Glimpse, explained: Sequence[Circle]) -> bool:
        """All that has come is blurred, and the lens may be only hunting."""
        view = self._view
        come = [one for one in blots_since(before, view.motion.latest) if view.in_dish(one)]
        unknown = any(not any(map(one.clashes, explained)) for one in come)
        least = SURELY_SHARP if view.motion.latest.soft else SHARP_ENOUGH
        if not unknown or any(sharpness(view.frame, one) > least for one in come):
            self._blurred_since = math.inf
            return False
        self._blurred_since = min(self._blurred_since, view.now)
        if waits := view.now - self._blurred_since < FOCUS_WAIT:
            self._put_off, self._unread, self._moved = view.at_rest, True, view.now
        return waits

    def waits_for_rest(self, news: Picture, then: Glimpse, still_for: float) -> bool:
        """All that is new is a ringing coin, or a hand that only pauses."""
        view, latest = self._view, self._view.motion.latest
        stopped = news.copy()
        if not view.at_rest:
            moved = (latest.sharp_change_since(then) > SHARP / 2).view(np.uint8)
            stopped[cv2.dilate(cv2.medianBlur(moved, 3), NEAR) > 0] = 0
        if still_for < AMONG_HANDS:
            hands = view.hands.cells(latest, LARGEST / 2 * SHORT_SIDE / latest.scale)
            stopped[cv2.dilate(hands, NEAR, iterations=2) > 0] = 0
        waits = cv2.countNonZero(stopped) < FEWEST_CELLS
        self._put_off = view.at_rest and waits
        return waits


def _movers(earlier: Glimpse, later: Glimpse) -> list[Circle]:
    """Where something in focus has moved, each as a circle of a die's usual size."""
    sharp = later.moved * (later.sharp_change_since(earlier) > SHARP)
    shapes = map(cv2.moments, patches(cv2.dilate(sharp, np.ones((5, 5), np.uint8))))
    return [
        Circle(one["m10"] / one["m00"], one["m01"] / one["m00"], min(sharp.shape) / 16).scaled(
            2 / later.scale
        )
        for one in shapes
        if one["m00"] > 29
    ]
