"""The last finder: whatever is new on the floor, and is no coin or die that another finder has named."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.floor import Complaint, Floor, Passed
from coinbowl_vision.focus import is_blurred
from coinbowl_vision.pictures import Array, Picture, middle, patches, usual_colour
from coinbowl_vision.watching.arrivals import rough_likeness, was_revealed
from coinbowl_vision.watching.changes import STILL
from coinbowl_vision.watching.light import BLACK, WASHED_OUT, gain, unlike
from coinbowl_vision.watching.motion import AROUND, FACE, SHORT_SIDE, Glimpse, at, paint
from coinbowl_vision.watching.peeping import Peeping, is_shade
from coinbowl_vision.watching.view import View

# All in seconds.
LAST_CHANCE = 0.45  # of stillness, in which the other finders may yet name a thing
LONGEST_THROW = 5.0  # from one thing of a throw to the next
ASK_EVERY = 0.15  # between looks for the rest of a throw, while no more of it lands
WITH_A_HAND = 1.0  # the same while a hand is over the dish, as its shadow may pass for a thing

# A thing's radius, as a share of the picture's shorter side.
SMALLEST, LARGEST = 0.025, 0.22
SHADOW = 0.4  # of a thing's area: a smaller patch beside it is its shadow
PEEPING = 0.12  # of its area: so much may show of a coin that has slid under it
BOLD = 12  # grey levels of marks, which no shadow has
FAINTEST = 0.7  # grey levels of an outline
REFOCUSED = 0.93  # how well a place correlates with itself, sharp and blurred
ALIKE = 0.8  # and with another thing of the same look in it
COMPACT = 0.4  # the share of the circle round it that a thing fills
_THINGS: dict[str, Literal["coin", "die"]] = {"coin": "coin", "die": "die"}


class Strays:
    """Passes over what it cannot name, or what lies outside the dish, and says when a throw is all in.

    `thing_at` says whether a "coin" or a "die" lies at a place in the frame, and `dice` whether dice
    are looked for.
    """

    def __init__(
        self, view: View, thing_at: Callable[[Picture, Circle], str], dice: Callable[[], bool]
    ) -> None:
        self._view, self._motion, self._thing_at = view, view.motion, thing_at
        self._dice = dice
        self._scene = view.motion.latest  # the last still picture that was gone through
        self._named: list[Circle] = []  # the things that lay there then
        self._unnamed: list[tuple[Circle, Glimpse]] = []  # each with the picture from before it came
        self._blurred = False  # the last of those was out of focus
        self._struck = False  # since the scene, an old thing has been
        self._due = False
        self._last_news = self._asked = -math.inf

    def look(self, floor: Floor) -> Floor:
        view = self._view
        if floor.landings or floor.throws:
            self._last_news = view.now
            self._unnamed = []  # the picture is good enough after all
        self._struck |= any(one.why == "struck" for one in floor.passed)
        self._due |= view.changed
        # Out of focus, the others can name little, and a hand may soon take it. `Refocus` waits for them.
        if self._due and self._motion.calm > (STILL if self._motion.latest.soft else LAST_CHANCE):
            floor = replace(floor, passed=(*floor.passed, *self._go_through(floor.places())))
        settling = self._is_settling(floor)
        if not settling:
            self._last_news = -math.inf
        return replace(floor, settling=settling, complaint=self._why_unnamed())

    def complaint(self) -> Complaint | None:
        return None

    def _why_unnamed(self) -> Complaint | None:
        """A lamp may wash out bright metal and leave a dark floor as it was. More light would not help."""
        if not self._unnamed:
            return None
        latest, (place, _) = self._motion.latest, self._unnamed[-1]
        if middle(at(latest.shades, latest.scale, place, FACE)) > WASHED_OUT:
            return "glare"
        return "blurred" if self._blurred else "faint"

    def _is_settling(self, floor: Floor) -> bool:
        now = self._view.now
        if now - self._last_news > (WITH_A_HAND if floor.hand else LONGEST_THROW):
            return False
        if floor.settling or (self._last_news <= self._asked and now - self._asked < ASK_EVERY):
            return True
        self._asked = now
        return any(
            self._view.in_dish(place) and not self._view.hands.touch(self._motion.latest, place)
            for place, _ in self._patches(floor.places())
        )

    def _go_through(self, named: list[Circle]) -> list[Passed]:
        view, latest = self._view, self._motion.latest
        self._unnamed = [
            (place, before)
            for place, before in self._unnamed
            if _has_come(place, before, latest) and not any(map(place.overlaps, named))
        ]
        passed = []
        for place in self._strays(named):
            if view.hands.touch(latest, place) or any(place.clashes(one) for one, _ in self._unnamed):
                continue
            thing = self._thing_at(view.frame, place)
            if not view.in_dish(place):
                if latest.soft:
                    continue
                if not _has_stopped(self._motion.past, place):
                    return []  # movement out there wakes nothing, so come back to it
                if not any(one.upheaval or view.hands.touch(one, place) for one in self._since_scene()):
                    passed.append(view.passed(_THINGS.get(thing, "unknown"), "outside", place))
            elif not self._came_to_light(place) and (thing != "die" or self._dice()):
                self._unnamed.append((place, self._scene))
                self._blurred = latest.soft or is_blurred(view.frame, place)
                passed.append(view.passed("unknown", "unnamed", place))
        if not latest.soft:  # or each mark that came into focus would be new
            self._scene, self._named, self._struck = latest, named, False
        self._due = False
        return passed

    def _came_to_light(self, place: Circle) -> bool:
        """In an unchanged light, a thing whose coming is no longer remembered has come all the same."""
        relit = not 0.8 < gain(self._motion.latest.cells, self._scene.cells) < 1.25
        upset = relit or any(one.upheaval for one in self._since_scene())
        return upset and was_revealed(self._motion.past, place)

    def _strays(self, named: Sequence[Circle]) -> list[Circle]:
        old = [one for one in named if self._lay_there(one)]
        found = self._patches(named)
        whole = [place for place, plain in found if plain or any(map(place.overlaps, old))]
        if self._motion.latest.soft:
            return whole
        parts = [
            *self._replaced(named),
            *Peeping(self._scene, self._motion.latest, self._named, named).parts(),
        ]
        return whole + [place for place in parts if not any(map(place.overlaps, whole))]

    def _replaced(self, named: Sequence[Circle]) -> Iterator[Circle]:
        """A thing was struck away, and its place looks as it did. So its twin has stopped there."""
        left = (old for old in self._named if self._struck and not any(map(old.overlaps, named)))
        return (old for old in left if rough_likeness(self._scene, self._motion.latest, old) > ALIKE)

    def _since_scene(self) -> list[Glimpse]:
        return [one for one in self._motion.past if one.time > self._scene.time]

    def _patches(self, named: Sequence[Circle]) -> Iterator[tuple[Circle, bool]]:
        """Round each thing that has come since the scene, and whether it is plainly more than a line."""
        latest, cell = self._motion.latest, 2 / self._motion.scale
        new = unlike(latest.cell_colours, self._scene.cell_colours)
        for place in named:
            paint(new, latest.scale, replace(place, radius=1.15 * place.radius), 0, margin=1)
        new = cv2.morphologyEx(new, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        new = cv2.morphologyEx(new, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        for contour in patches(new):
            (x, y), radius = cv2.minEnclosingCircle(contour)
            left, top, width, height = cv2.boundingRect(contour)
            cut_off = min(left, top, new.shape[1] - left - width, new.shape[0] - top - height) == 0
            if cut_off or not SMALLEST < 2 * radius / SHORT_SIDE < LARGEST:
                continue
            place, area = Circle(x, y, radius).scaled(cell), cv2.contourArea(contour) * cell**2
            marked = not any(map(place.overlaps, self._named)) and self._has_marks(contour)
            if self._is_shadow(place, area, named, marked) or self._is_vacated(place):
                continue
            if _has_come(place, self._scene, latest):
                yield place, marked or area >= COMPACT * math.pi * place.radius**2

    def _is_shadow(self, place: Circle, area: float, named: Sequence[Circle], marked: bool) -> bool:
        """It lies beside a thing, and is the floor but darker, or is small and came with it."""
        beside = [one for one in (*named, *self._named) if one.apart(place) < 1.4 * one.radius + place.radius]
        if not (largest := max((math.pi * one.radius**2 for one in beside), default=0)):
            return False
        undisturbed = all(self._lay_there(one) and any(one.apart(now) < 1 for now in named) for one in beside)
        now, before = (_tone(one, place) for one in (self._motion.latest, self._scene))
        if marked:
            return area < largest * PEEPING
        return bool(area < largest * (2 if is_shade(now - before) else PEEPING if undisturbed else SHADOW))

    def _has_marks(self, contour: Array) -> bool:
        """Well within its outline, and more than the floor had there."""
        latest = self._motion.latest
        inside = cv2.erode(cv2.fillPoly(np.zeros_like(latest.moved), [contour], (1,)), np.ones((5, 5)))
        now, before = (cv2.mean(abs(one.grain), inside)[0] for one in (latest, self._scene))
        return now > gain(latest.cells, self._scene.cells) * before + BOLD

    def _is_vacated(self, place: Circle) -> bool:
        """A thing lay just there, and its outline has gone. On a rim, the floor itself may stand out."""
        latest = self._motion.latest
        same = (
            one for one in self._named if one.apart(place) + abs(one.radius - place.radius) < 0.3 * one.radius
        )
        return not latest.soft and any(latest.edge(one) < 0.6 * self._scene.edge(one) for one in same)

    def _lay_there(self, thing: Circle) -> bool:
        return any(thing.apart(old) < 1 for old in self._named)


def _tone(glimpse: Glimpse, place: Circle) -> Array:
    """How many times brighter than the floor round it, in each colour, as logarithms."""
    inside, around = (at(glimpse.colours, glimpse.scale, place, points) for points in (FACE, AROUND))
    return np.asarray(np.log((usual_colour(inside) + BLACK) / (usual_colour(around) + BLACK)))


def _has_come(place: Circle, before: Glimpse, now: Glimpse) -> bool:
    """It is no soft shadow, nor the place that something has left, nor a mark that has come into focus."""
    if rough_likeness(before, now, place) > REFOCUSED:
        return False
    brighter = gain(now.cell_colours[..., 1], before.cell_colours[..., 1])
    edge, contrast = now.edge(place), now.contrast(place)
    old_edge, old_contrast = brighter * before.edge(place), brighter * before.contrast(place)
    if edge > 1.15 * old_edge + FAINTEST:
        return contrast > 0.7 * old_contrast
    # On a grain that is bolder than its outline, it shows by hiding that grain.
    bolder = edge > 3 * FAINTEST and contrast > 1.5 * old_contrast + 5
    return bolder and float(now.pattern(place) @ before.pattern(place)) < 0.3


def _has_stopped(past: Sequence[Glimpse], place: Circle) -> bool:
    return len(past) > 1 and float(past[-1].pattern(place) @ past[-2].pattern(place)) > 0.6
