"""What is the same whatever is thrown: the picture, its movement, its health and the dish."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from coinbowl_vision.circle import Circle
from coinbowl_vision.floor import Complaint, Floor
from coinbowl_vision.pictures import Picture
from coinbowl_vision.watching.health import ADVICE, Health
from coinbowl_vision.watching.motion import Motion

# All in seconds.
SURELY_STILL = 0.19  # without movement, after which nothing is still wobbling
DOZE = 0.09  # between the frames that are looked at while all is still; a throw lasts several times this
CHECK_EVERY = 2.0  # between looks at the picture's health


class Finder(Protocol):
    """Finds one sort of thing, such as coins or dice. It is made with a `View`, and lasts no longer."""

    def look(self, floor: Floor) -> Floor:
        """Look at the view's latest frame, and add what lies there and what has landed."""

    def complaint(self) -> Complaint | None:
        """What the things that lie there show to be wrong with the light or the focus."""


class View:
    """One unbroken spell of watching, as of its latest frame. Places are in the pixels of `frame`."""

    def __init__(self, frame: Picture, now: float, blinded: bool) -> None:
        self.frame = frame
        self.motion = Motion(frame, now)
        self.blinded = blinded  # what is found now may have come unseen, and so has not landed
        self.at_rest = False  # nothing has moved for SURELY_STILL
        self.came_to_rest = False  # and this is the first such frame
        self.changed = True  # else there is nothing new to look for
        self._health = Health(self.motion)
        self._checked = now

    @property
    def now(self) -> float:
        return self.motion.latest.time

    @property
    def floor_area(self) -> float:
        dish = self._health.dish
        return 3.1416 * (dish.radius if dish else min(self.frame.shape[:2]) / 2) ** 2

    def in_dish(self, place: Circle) -> bool:
        dish = self._health.dish
        return dish is None or place.apart(dish) <= dish.radius

    def dozes(self, now: float) -> bool:
        return self.at_rest and self.motion.calm > 0.3 and now - self.now < DOZE

    def see(self, frame: Picture, now: float, finders: Sequence[Finder]) -> Floor:
        motion, health = self.motion, self._health
        self.frame = frame
        motion.see(frame, now)
        rested, self.at_rest = self.at_rest and motion.calm > 0, motion.calm > SURELY_STILL
        self.came_to_rest = self.at_rest and not rested
        due = now - self._checked > CHECK_EVERY or (self.blinded and not rested)
        self.changed = due or not rested  # a light that fades up brings things to view with nothing moving
        floor = Floor(moving=motion.calm < 0.3)
        for finder in finders:
            floor = finder.look(floor)
        if due and self.at_rest:
            self._checked = now
            complaints = (finder.complaint() for finder in finders)
            health.check(next(filter(None, complaints), None), empty=not floor.coins)
            self.blinded = health.blocked
        return replace(
            floor, complaint=health.complaint, advice=health.complaint and ADVICE[health.complaint]
        )
