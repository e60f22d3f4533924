"""What is the same whatever is thrown: a steady picture, its movement, its health, hands and the dish."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, Protocol

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.disc import Disc
from coinbowl_vision.floor import Coin, Complaint, Floor, Passed, Why
from coinbowl_vision.outline import Outline
from coinbowl_vision.pictures import Picture, grey, shrink
from coinbowl_vision.watching.dish import Dish
from coinbowl_vision.watching.drift import Drift, Shift
from coinbowl_vision.watching.hands import LARGEST_HAND, LONGEST_REST, Hands
from coinbowl_vision.watching.health import ADVICE, Health, poor_light
from coinbowl_vision.watching.light import gain, is_other_light, unlike
from coinbowl_vision.watching.motion import SHORT_SIDE, Motion, cells_of, differs, paint
from coinbowl_vision.watching.placing import Placing
from coinbowl_vision.watching.turns import has_turned_half, turn_of, turned

# All in seconds.
SURELY_STILL = 0.19  # without movement, after which nothing is still wobbling
BRISK = 0.045  # between the frames that are looked at, at the least: more would show nothing more
DOZE = 0.15  # the same while all is still; a throw lasts several times this
CHECK_EVERY = 2.0  # between looks at the picture's health
PASSING = 0.7  # for which the view may be lost, as behind a hand, with nothing said or begun afresh
SAID_FOR = 2.0  # for which a knock is spoken of
STALL = 0.9  # between frames, in which a thing may have been thrown or laid down unseen
LONG_STALL = 1.8  # in which it may have been picked up again too. One that was on its way needs less
RELAPSE = 10.0  # within which a picture that is restless again has the same cause
HAND_EVERY = 0.4  # between looks for a hand over the dish

# All in shares of the picture's shorter side.
KNOCK = 0.025  # a move between two frames that blurs them
FAR = 0.06  # a drift after which too much of the picture is out of sight
BESIDE = 0.05  # how far outside the dish a movement matters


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

    def __init__(self, frame: Picture, now: float, outline: Outline | None, health: Health) -> None:
        self.shape, self.banded = frame.shape, health.banded
        self._raw = frame
        self._steady: Picture | None = None
        scale = SHORT_SIDE / min(frame.shape[:2])
        small = shrink(frame, scale)
        self.motion = Motion(small, scale, now)
        self.hands = Hands(self.motion.latest)
        self.blind_for = 0.0  # seconds since the last rest, in which what is found now may have come unseen
        self.resumed = -math.inf  # after a stall
        self.at_rest = False  # nothing has moved for SURELY_STILL
        self.came_to_rest = False  # and this is the first such frame
        self.changed = True  # else there is nothing new to look for
        self.over = False  # the camera or the dish has moved too far, and watching must begin afresh
        self._drift, self._placing = Drift(small, banded=health.banded), Placing(frame.shape, scale)
        self._table = self.motion.first  # with nothing loose on it, as far as is known
        self._quarters = 0  # turns by which the camera has since turned its picture
        self._small = small  # the last frame, turned back
        self._hand, self._hand_at = False, -math.inf
        self._dish, self._health = Dish(self.motion, outline), health
        self._floor = Floor(outline=self._dish.outline)
        self._checked, self._looked = now, now - DOZE
        self._lost: _Lost | None = None
        self._lost_at = self._shaken_at = self._restless_at = -math.inf
        self._backlit = False  # the floor is washed out, as by a bright ceiling, and yet coins are read on it
        self._watch_dish()

    @property
    def frame(self) -> Picture:
        if self._steady is None:  # by whole pixels, which blurs nothing
            self._steady = self._drift.shift.undo(turned(self._raw, -self._quarters), cv2.INTER_NEAREST)
        return self._steady

    @property
    def looked_closely(self) -> bool:
        """A finder has asked for this `frame`."""
        return self._steady is not None

    @property
    def now(self) -> float:
        return self.motion.latest.time

    @property
    def floor_area(self) -> float:
        return self._dish.area

    @property
    def dish_cells(self) -> Picture:
        """By cell: 255 inside it."""
        return self._dish.cells

    @property
    def blinded(self) -> bool:
        return self.blind_for > 0

    @property
    def troubled(self) -> bool:
        """The picture cannot be followed, or seems to shake, as it may under a lamp's bands."""
        return self._lost is not None or self.now - self._shaken_at < PASSING

    @property
    def has_dish(self) -> bool:
        return self._dish.outline is not None

    @property
    def shift(self) -> Shift:
        """From the steady picture to the camera's own."""
        return self._turn.after(self._drift.shift)

    @property
    def _turn(self) -> Shift:
        return turn_of(self._small.shape, self._quarters)

    def passed(
        self, thing: Literal["coin", "die", "unknown"], why: Why, place: Circle, *, stacked: bool = False
    ) -> Passed:
        """With a picture of that thing alone, as the camera may see people behind it."""
        picture = Disc.cut(self.frame, place).jpeg()
        return Passed(self.now, thing, why, place.x, place.y, place.radius, picture, stacked=stacked)

    def in_dish(self, place: Circle) -> bool:
        return self._dish.holds(place)

    def wants(self, now: float) -> bool:
        dozing = self.at_rest and not self._lost
        return not 0 <= now - self._looked < (DOZE if dozing else BRISK)

    def see(self, frame: Picture, small: Picture, now: float, finders: Sequence[Finder]) -> Floor:
        """`small` is the frame at the motion's scale. Places are given in the steady picture."""
        if now - self._looked > (LONG_STALL if self.motion.calm else STALL):
            self._health.say("stalled", now + SAID_FOR)
            self.resumed = now
        self._looked = now
        small = self._upright(small)
        before = self._drift.shift
        followed = self._drift.follow(small) or self._lost_only_landmarks(small)
        shift = self._drift.shift
        if followed and shift.apart(before) < KNOCK:
            self._raw, self._steady = frame, None
            if shift != before:
                self._shaken_at = now
                self._watch_dish()
                self.over = shift.apart(Shift()) > 2 * FAR
            step = now - self.now
            gap = bool(self._lost) or step > STALL
            self.motion.see(shift.undo(small), now, shaken=shift != before, gap=gap)
            if gap and self.motion.latest.upheaval:
                self.blind_for += step
            self._lost = None
            floor = self._look(small, finders)
            self._floor = floor.without_news()
        else:
            self._lose(small, now, knocked=followed)
            floor = replace(self._floor, moving=True, settling=False)
        complaint = self._health.complaint(now) or floor.complaint
        return replace(floor, complaint=complaint, advice=ADVICE[complaint]) if complaint else floor

    def _lost_only_landmarks(self, small: Picture) -> bool:
        """A plain floor has few. A hand may hide them all, or have been all of them and gone."""
        colours = cv2.resize(self._drift.shift.undo(small), self.motion.latest.cells.shape[::-1])
        if self._lost or np.mean(self.hands.unlike_scene(colours) > 0) > LARGEST_HAND:
            return False
        gone = self._drift.blank and self._drift.sparse and not self.has_dish
        return gone or self.hands.over(self.motion.latest, self.motion.watched)

    def _upright(self, small: Picture) -> Picture:
        """Turned as the first frame was."""
        small = turned(small, -self._quarters)
        quarters = 2 if has_turned_half(small, self._small) else 0
        self._quarters, self._small = (self._quarters + quarters) % 4, turned(small, -quarters)
        return self._small

    def _look(self, small: Picture, finders: Sequence[Finder]) -> Floor:
        motion = self.motion
        rested, self.at_rest = self.at_rest and motion.calm > 0, motion.calm > SURELY_STILL
        self.came_to_rest = self.at_rest and not rested
        due = motion.calm > 0.5 and self.now - self._checked > CHECK_EVERY
        # A light that fades up brings things to view with nothing moving.
        self.changed = due or not rested or motion.restless.has_stopped
        if motion.calm == 0:
            self.hands.see_movement(motion.latest)
        floor = Floor(moving=motion.calm < 0.3, hand=self._hand, outline=self._dish.outline)
        for finder in finders:
            floor = finder.look(floor)
        if self.changed and (self.at_rest or self.now - self._hand_at > HAND_EVERY):
            self._hand, self._hand_at = self.hands.over(motion.latest, self._dish.cells), self.now
            floor = replace(floor, hand=self._hand)
        if self.at_rest and self.changed:
            self.blind_for = 0
            self.hands.remember(motion.latest)
            self._drift.remember(small, lambda: self._loose(floor))
        if self.came_to_rest and not motion.latest.soft:
            self.over |= self._dish.has_moved(hand=self._hand)
        # Busy hands are no fault of the picture. But its own unrest can pass for a hand.
        if motion.restless.everywhere and (not self._hand or self.now - self._restless_at < RELAPSE):
            self._restless_at = self.now
            self._health.say("grainy" if motion.grainy else "flicker", self.now + PASSING)
            self.blind_for, self.resumed = math.inf, self.now  # it cannot tell what lay there from what came
        if due:
            self._check(finders, floor.coins)
        return floor

    def _loose(self, floor: Floor) -> Picture:
        """By cell: 255 on what may move by itself, such as a die or an arm that rests there."""
        # In another light the dish's own rim differs too, and would never again serve as a landmark.
        if not floor.hand and is_other_light(gain(self.motion.latest.cells, self._table.cells)):
            self._table = self.motion.latest
        loose = unlike(self.motion.latest.cell_colours, self._table.cell_colours)
        if np.mean(loose > 0) > LARGEST_HAND and self.motion.calm > LONGEST_REST:
            self._table, loose = self.motion.latest, np.zeros_like(loose)  # the table itself has changed
        for place in floor.places():
            paint(loose, self.motion.scale, place, 255)
        return cv2.dilate(loose, _square(BESIDE))

    def _check(self, finders: Sequence[Finder], coins: Sequence[Coin]) -> None:
        self._checked = self.now
        light = poor_light(self.motion.latest.cells[cv2.erode(self._dish.cells, _square(0.07)) > 0])
        # The things that lie there are the best witnesses, when there are any.
        witnessed = next(filter(None, (finder.complaint() for finder in finders)), None)
        if coins or light != "glare":
            self._backlit = light == "glare" and not witnessed and any(coin.face for coin in coins)
        light = None if self._backlit else light
        self._health.suspect(witnessed if coins and light != "glare" else light or witnessed)
        self.over |= self._drift.shift.apart(Shift()) > FAR or self._dish.has_changed()

    def _lose(self, small: Picture, now: float, *, knocked: bool) -> None:
        """This frame is blurred by a knock, or shows something else than the last did."""
        cells = cells_of(grey(small))
        if self._health.banded and not self._lost and now - self._lost_at < SAID_FOR:  # again and again
            self._health.say("flicker", now + SAID_FOR)
        lost, self._lost_at = self._lost or _Lost(cells, now), now
        self._lost = lost
        lost.see(cells, now)
        if knocked:
            self._health.say("moving", now + SAID_FOR)
        elif now - lost.since > PASSING and self._drift.blank:
            self._health.say(poor_light(cells) or "blocked", now + PASSING)
        elif now - lost.since > PASSING:
            if 0.6 < gain(cells, self.motion.latest.cells) < 1.6:  # or else it is the light that has changed
                self._health.say("flicker" if self._health.banded else "moving", now + SAID_FOR)
            self.over = now - lost.moved > PASSING / 2

    def _watch_dish(self) -> None:
        """Hands at the bowls beside the dish hold nothing up. Nor does the edge that a drift has emptied."""
        watched: Picture = cv2.dilate(self._dish.cells, _square(BESIDE))
        if edge := math.ceil(self._drift.shift.apart(Shift()) * SHORT_SIDE / 2):
            watched[: edge + 1] = watched[-edge - 1 :] = watched[:, : edge + 1] = watched[:, -edge - 1 :] = 0
        self.motion.watched = watched

    def placed(self, floor: Floor) -> Floor:
        """With every place where the camera shows it now."""
        return self._placing.placed(floor, self.shift)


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
