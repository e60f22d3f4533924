"""What is the same whatever is thrown: a steady picture, its movement, its health, hands and the dish."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol, TypeVar

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.floor import Coin, Complaint, Die, Floor
from coinbowl_vision.outline import Outline
from coinbowl_vision.pictures import Picture, grey, shrink
from coinbowl_vision.watching.dish import Dish
from coinbowl_vision.watching.drift import Drift, Shift
from coinbowl_vision.watching.hands import Hands
from coinbowl_vision.watching.health import ADVICE, Health, poor_light
from coinbowl_vision.watching.motion import SHORT_SIDE, Motion, cells_of, differs, gain, paint

# All in seconds.
SURELY_STILL = 0.19  # without movement, after which nothing is still wobbling
BRISK = 0.045  # between the frames that are looked at, at the least: more would show nothing more
DOZE = 0.15  # the same while all is still; a throw lasts several times this
CHECK_EVERY = 2.0  # between looks at the picture's health
PASSING = 0.7  # for which the view may be lost, as behind a hand, with nothing said or begun afresh
SAID_FOR = 2.0  # for which a knock is spoken of

# All in shares of the picture's shorter side.
KNOCK = 0.025  # a move between two frames that blurs them
FAR = 0.06  # a drift after which too much of the picture is out of sight
NOTICED = 0.006  # a drift worth moving what is reported for
BESIDE = 0.05  # how far outside the dish a movement matters

Thing = TypeVar("Thing", Coin, Die)


class Finder(Protocol):
    """Finds one sort of thing, such as coins or dice. It is made with a `View`, and lasts no longer."""

    def look(self, floor: Floor) -> Floor:
        """Look at the view's latest frame, and add what lies there and what has landed."""

    def complaint(self) -> Complaint | None:
        """What the things that lie there show to be wrong with the light or the focus."""


class View:
    """One unbroken spell of watching, as of its latest frame.

    Finders see the picture as if the camera had never moved, and give places in the pixels of `frame`.
    """

    def __init__(
        self, frame: Picture, now: float, blinded: bool, outline: Outline | None, health: Health
    ) -> None:
        self.shape = frame.shape
        self._raw = frame
        self._steady: Picture | None = None
        scale = SHORT_SIDE / min(frame.shape[:2])
        small = shrink(frame, scale)
        self.motion = Motion(small, scale, now)
        self.hands = Hands(self.motion.latest)
        self.blinded = blinded  # what is found now may have come unseen, and so has not landed
        self.at_rest = False  # nothing has moved for SURELY_STILL
        self.came_to_rest = False  # and this is the first such frame
        self.changed = True  # else there is nothing new to look for
        self.over = False  # the camera or the dish has moved too far, and watching must begin afresh
        self._drift, self._reported = Drift(small), Shift()
        self._dish, self._health = Dish(self.motion, outline), health
        self._floor = Floor()
        self._checked, self._looked = now, -math.inf
        self._lost: _Lost | None = None
        self._backlit = False  # the floor is washed out, as by a bright ceiling, and yet coins are read on it
        self._watch_dish()

    @property
    def frame(self) -> Picture:
        if self._steady is None:  # by whole pixels, which blurs nothing
            self._steady = self._drift.shift.undo(self._raw, cv2.INTER_NEAREST)
        return self._steady

    @property
    def now(self) -> float:
        return self.motion.latest.time

    @property
    def floor_area(self) -> float:
        return self._dish.area

    def in_dish(self, place: Circle) -> bool:
        return self._dish.holds(place)

    def wants(self, now: float) -> bool:
        dozing = self.at_rest and self.motion.calm > 0.3 and not self._lost
        return not 0 <= now - self._looked < (DOZE if dozing else BRISK)

    def see(self, frame: Picture, now: float, finders: Sequence[Finder]) -> Floor:
        self._looked = now
        small = shrink(frame, self.motion.scale)  # if it aliased, a finely struck coin could not be followed
        before = self._drift.shift
        followed = self._drift.follow(small)
        shift = self._drift.shift
        if followed and shift.apart(before) < KNOCK:
            self._raw, self._steady = frame, None
            if shift != before:
                self._watch_dish()
            self.motion.see(shift.undo(small), now, shaken=shift != before, upheaval=bool(self._lost))
            self._lost = None
            floor = self._look(small, finders)
            self._floor = floor.without_news()
        else:
            self._lose(small, now, knocked=followed)
            floor = replace(self._floor, moving=True)
        complaint = self._health.complaint(now)
        return self._placed(replace(floor, complaint=complaint, advice=complaint and ADVICE[complaint]))

    def _look(self, small: Picture, finders: Sequence[Finder]) -> Floor:
        motion = self.motion
        rested, self.at_rest = self.at_rest and motion.calm > 0, motion.calm > SURELY_STILL
        self.came_to_rest = self.at_rest and not rested
        due = motion.calm > 0.5 and self.now - self._checked > CHECK_EVERY
        self.changed = due or not rested  # a light that fades up brings things to view with nothing moving
        floor = Floor(moving=motion.calm < 0.3)
        for finder in finders:
            floor = finder.look(floor)
        if self.at_rest and self.changed:
            self.blinded = False
            self.hands.remember(motion.latest)
            loose = np.zeros(motion.cells.shape, np.uint8)
            for coin in floor.coins:
                paint(loose, motion.scale, Circle(coin.x, coin.y, coin.radius), 255, margin=2)
            self._drift.remember(small, loose)
        if due:
            self._check(finders, floor.coins)
        return floor

    def _check(self, finders: Sequence[Finder], coins: Sequence[Coin]) -> None:
        self._checked = self.now
        light = poor_light(self.motion.cells[cv2.erode(self._dish.cells, _square(0.07)) > 0])
        # The things that lie there are the best witnesses, when there are any.
        witnessed = next(filter(None, (finder.complaint() for finder in finders)), None)
        if coins or light != "glare":
            self._backlit = light == "glare" and not witnessed and any(coin.face for coin in coins)
        light = None if self._backlit else light
        self._health.suspect(light if not coins or light == "glare" else witnessed)
        self.over = self._drift.shift.apart(Shift()) > FAR or self._dish.has_changed()

    def _lose(self, small: Picture, now: float, *, knocked: bool) -> None:
        """This frame is blurred by a knock, or shows something else than the last did."""
        cells = cells_of(grey(small))
        lost = self._lost = self._lost or _Lost(cells, now)
        lost.see(cells, now)
        if knocked:
            self._health.say("moving", now + SAID_FOR)
        elif now - lost.since > PASSING and self._drift.blank:
            self._health.say(poor_light(cells) or "blocked", now + PASSING)
        elif now - lost.since > PASSING:
            if 0.6 < gain(cells, self.motion.cells) < 1.6:  # or else it is the light that has changed
                self._health.say("moving", now + SAID_FOR)
            self.over = now - lost.moved > PASSING / 2

    def _watch_dish(self) -> None:
        """Hands at the bowls beside the dish hold nothing up. Nor does the edge that a drift has emptied."""
        watched: Picture = cv2.dilate(self._dish.cells, _square(BESIDE))
        if edge := math.ceil(self._drift.shift.apart(Shift()) * SHORT_SIDE / 2):
            watched[: edge + 1] = watched[-edge - 1 :] = watched[:, : edge + 1] = watched[:, -edge - 1 :] = 0
        self.motion.watched = watched

    def _placed(self, floor: Floor) -> Floor:
        """With every place where the camera shows it now."""
        if self._drift.shift.apart(self._reported) > NOTICED:
            self._reported = self._drift.shift
        outline = self._dish.outline
        if self._reported == Shift():
            return replace(floor, outline=outline)
        return replace(
            floor,
            outline=outline and self._moved(outline, self._reported),
            coins=tuple(map(self._shown, floor.coins)),
            landings=tuple(replace(one, coin=self._shown(one.coin)) for one in floor.landings),
            throws=tuple(replace(one, dice=tuple(map(self._shown, one.dice))) for one in floor.throws),
        )

    def _shown(self, thing: Thing) -> Thing:
        place = self._reported.place(complex(thing.x, thing.y), min(self.shape[:2]))
        return replace(thing, x=place.real, y=place.imag)

    def _moved(self, outline: Outline, shift: Shift) -> Outline:
        if shift == Shift():
            return outline
        height, width = self.shape[:2]
        places = (shift.place(complex(x * width, y * height), min(height, width)) for x, y in outline.corners)
        a, b, c, d = ((round(place.real / width, 4), round(place.imag / height, 4)) for place in places)
        return Outline((a, b, c, d), outline.round)


class _Lost:
    """A spell in which the picture cannot be followed."""

    def __init__(self, cells: Picture, now: float) -> None:
        self.since = self.moved = now
        self._cells = cells

    def see(self, cells: Picture, now: float) -> None:
        if cv2.countNonZero(differs(cells, self._cells, gain(cells, self._cells))) > cells.size / 10:
            self.moved = now
        self._cells = cells


def _square(reach: float) -> Picture:
    """For growing a mask of cells by this share of the picture's shorter side."""
    return np.ones((round(reach * SHORT_SIDE) | 1,) * 2, np.uint8)
