"""The finder of dice: when to read them, and which of them make a throw."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.dice.arrivals import Lying, thrown
from coinbowl_vision.dice.reading import read_dice, told_apart
from coinbowl_vision.floor import Complaint, Floor, Throw
from coinbowl_vision.watching.motion import Glimpse, cells_of, texture_of
from coinbowl_vision.watching.view import SURELY_STILL, View

# All in seconds. Dice are read as soon as all is at rest, or else:
AMONG_SHADOWS = 0.25  # after anything sharp last moved
AMONG_HANDS = 0.7  # after anything sharp last moved by itself
STRUCK_COIN = 1.5  # after a throw, in which a coin that it struck may come to rest
LONGEST_THROW = 6.0  # that is remembered, as a die may spin on its corner

SMALLEST, LARGEST = 1 / 27, 1 / 3  # a die's side, as a share of the picture's shorter side
SHARP = 8  # grey levels of change in a cell's texture
SCENES = 4  # that are remembered, as a hand may rest over old dice in the last few


class _Scene:
    """The dish at a moment when no die moved. It is read only if it is asked about."""

    def __init__(self, view: View) -> None:
        self.glimpse, self._frame, self._in_dish = view.motion.latest, view.frame, view.in_dish

    @cached_property
    def dice(self) -> list[Lying]:
        dice = read_dice(self._frame, self._may_be_die, SMALLEST * min(self._frame.shape[:2]))
        return [Lying(die, self.glimpse) for die in dice]

    def _may_be_die(self, place: Circle) -> bool:
        return 2 * place.radius < LARGEST * min(self._frame.shape[:2]) and self._in_dish(place)


class DiceFinder:
    """Adds each throw to the floor, once, while dice are `wanted`.

    Until then it only keeps hold of the last still picture, so that dice which are already in the air
    can be told from those that lay there.
    """

    def __init__(self, view: View, wanted: Callable[[], bool]) -> None:
        self._view, self._wanted = view, wanted
        self._scene = _Scene(view)
        self._stills = deque([view.motion.latest], SCENES)
        self._past: list[Glimpse] = []  # since the scene. Empty while dice are not wanted
        self._coins = 0  # that lay there when all was last at rest
        self._wanted_since = self._looked = self._thrown_at = -math.inf
        self._moved = self._rolled = -math.inf  # when anything sharp last moved, and moved by itself

    def look(self, floor: Floor) -> Floor:
        view = self._view
        if not self._wanted():
            self._past, self._coins = [], len(floor.coins) if view.at_rest else self._coins
            if view.came_to_rest:
                self._remember(_Scene(view))
            return floor
        self._follow()
        floor = replace(floor, throws=self._throws_if_due(floor))
        if floor.throws:
            self._thrown_at = view.now
        if floor.landings and self._was_struck(floor):
            floor = replace(floor, landings=())
        if view.at_rest:
            self._coins = len(floor.coins)
        return floor

    def _throws_if_due(self, floor: Floor) -> tuple[Throw, ...]:
        view = self._view
        unread = self._moved > self._looked
        if view.came_to_rest or (unread and view.now - self._moved > AMONG_SHADOWS):
            return self._throws(floor, still_for=SURELY_STILL)
        if unread and view.now - max(self._rolled, self._looked) > AMONG_HANDS:
            return self._throws(floor, still_for=AMONG_HANDS)
        return ()

    def complaint(self) -> Complaint | None:
        return None

    def _follow(self) -> None:
        """Keep this glimpse, and note whether a die may still be rolling in it."""
        view = self._view
        if not self._past:
            self._wanted_since = self._moved = self._rolled = view.now - SURELY_STILL
            self._past = [one for one in view.motion.past if self._scene.glimpse.time <= one.time < view.now]
        self._past = [one for one in self._past if one.time > view.now - LONGEST_THROW]
        if view.at_rest and not view.came_to_rest:
            self._past, self._moved = [], -math.inf
        self._past.append(view.motion.latest)
        if view.motion.calm == 0 and len(self._past) > 1 and (movers := _movers(*self._past[-2:])):
            self._moved = view.now
            if not all(view.hands.touch(view.motion.latest, mover) for mover in movers):
                self._rolled = view.now

    def _throws(self, floor: Floor, still_for: float) -> tuple[Throw, ...]:
        view, before, scene = self._view, self._scene, _Scene(self._view)
        self._looked = view.now
        new = self._new(scene, floor)
        then = next(one for one in self._past if one.time >= view.now - still_for)
        if not view.at_rest and not (new and all(lying.shows_in(then) for lying in new)):
            return ()
        dice = []
        if new and not view.blinded:
            gone = [lying for lying in before.dice if not lying.shows_in(scene.glimpse)]
            dice = thrown(new, gone, self._past, view.hands, self._wanted_since)
        self._remember(scene)
        self._past = [scene.glimpse]
        return (Throw(view.now, tuple(dice)),) if dice else ()

    def _new(self, scene: _Scene, floor: Floor) -> list[Lying]:
        _, dice = told_apart(floor.coins, [lying.die for lying in scene.dice])
        return [one for one in scene.dice if one.die in dice and not any(map(one.shows_in, self._stills))]

    def _was_struck(self, floor: Floor) -> bool:
        """What seems to have landed is an old coin: there are no more than there were, and dice have come."""
        just_thrown = self._view.now - self._thrown_at < STRUCK_COIN
        return len(floor.coins) <= self._coins and (just_thrown or bool(self._new(_Scene(self._view), floor)))

    def _remember(self, scene: _Scene) -> None:
        self._scene = scene
        self._stills.append(scene.glimpse)


def _movers(earlier: Glimpse, later: Glimpse) -> list[Circle]:
    """Where something in focus has moved, each as a circle of a die's usual size."""
    change = cv2.absdiff(*(texture_of(cells_of(one.shades)) for one in (earlier, later)))
    sharp = np.where(change > SHARP, later.moved, 0).astype(np.uint8)
    _, _, stats, middles = cv2.connectedComponentsWithStats(cv2.dilate(sharp, np.ones((5, 5), np.uint8)))
    return [
        Circle(x, y, min(sharp.shape) / 16).scaled(2 / later.scale)
        for (x, y), area in zip(middles[1:], stats[1:, cv2.CC_STAT_AREA], strict=True)
        if area > 40
    ]
