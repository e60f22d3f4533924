"""What has come between two still pictures, and is none of the things that have been named?"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Array, patches, usual_colour
from coinbowl_vision.watching.light import BLACK, gain, is_shade, unlike
from coinbowl_vision.watching.likeness import rough_likeness
from coinbowl_vision.watching.motion import AROUND, FACE, SHORT_SIDE, Glimpse, at, paint, share
from coinbowl_vision.watching.peeping import Peeping
from coinbowl_vision.watching.ringing import Ringing

# A thing's radius, as a share of the picture's shorter side.
SMALLEST, LARGEST = 0.025, 0.22
SHADOW = 0.4  # of a thing's area: a smaller patch beside it is its shadow
PEEPING = 0.12  # of its area: so much may show of a coin that has slid under it
BOLD = 12  # grey levels of marks, which no shadow has
FAINTEST = 0.7  # grey levels of an outline
REFOCUSED = 0.93  # how well a place correlates with itself, sharp and blurred
ALIKE = 0.8  # and with another thing of the same look in it
COMPACT = 0.4  # the share of the circle round it that a thing fills


class Newcomers:
    """The `old` things lay there `before`, and the `named` ones do `now`."""

    def __init__(
        self,
        before: Glimpse,
        now: Glimpse,
        old: Sequence[Circle],
        named: Sequence[Circle],
        ringing: Ringing,
    ) -> None:
        self._before, self._now, self._old, self._named, self._ringing = before, now, old, named, ringing

    def places(self, coins: Sequence[Circle], *, struck: bool) -> list[Circle]:
        """Round each, or round what shows of it. With `struck`, an old thing has been sent elsewhere.

        A mere line counts if its place glinted, as only a bit of a dark coin's rim may catch the light.
        """
        unmoved = [one for one in self._named if one.is_among(self._old)]
        whole = [
            one
            for one, plain in self.patches()
            if plain or any(map(one.overlaps, unmoved)) or self._ringing.glinted(one)
        ]
        if self._now.soft:
            return whole
        peeping = Peeping(self._before, self._now, self._old, self._named, coins).parts()
        parts = [*(self._replaced() if struck else ()), *self._overlaid(), *peeping]
        return whole + [place for place in parts if not any(map(place.overlaps, whole))]

    def patches(self) -> Iterator[tuple[Circle, bool]]:
        """Round each that lies clear of the named things, and whether it is plainly more than a line."""
        now, cell = self._now, 2 / self._now.scale
        new = unlike(now.cell_colours, self._before.cell_colours)
        for place in self._named:
            paint(new, now.scale, replace(place, radius=1.15 * place.radius), 0, margin=1)
        new = cv2.morphologyEx(new, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        new = cv2.morphologyEx(new, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        for contour in patches(new):
            (x, y), radius = cv2.minEnclosingCircle(contour)
            left, top, width, height = cv2.boundingRect(contour)
            cut_off = min(left, top, new.shape[1] - left - width, new.shape[0] - top - height) == 0
            if not SMALLEST < 2 * radius / SHORT_SIDE < LARGEST:
                continue
            place, area = Circle(x, y, radius).scaled(cell), cv2.contourArea(contour) * cell**2
            marked = not any(map(place.overlaps, self._old)) and self._has_marks(contour)
            if self._is_shadow(place, area, marked=marked) or self._is_vacated(place):
                continue
            # Most that the picture's edge cuts off are fingers and sleeves.
            if (not cut_off and has_come(place, self._before, now)) or self._has_rung_down(place):
                yield place, marked or area >= COMPACT * math.pi * place.radius**2

    def _has_rung_down(self, place: Circle) -> bool:
        """If old things lie across it, they are as they were, and it is no lamp that flickers behind them."""
        if across := [old for old in self._old if place.overlaps(old)]:
            then, now = (one.pattern(place, across) for one in (self._before, self._now))
            if not all(old.is_among(self._named) for old in across) or float(then @ now) > 0.5:
                return False
        return self._ringing.rang(place)

    def _replaced(self) -> Iterator[Circle]:
        """A thing has left its place, which looks as it did. So its twin has stopped there."""
        return (old for old in self._lost() if rough_likeness(self._before, self._now, old) > ALIKE)

    def _overlaid(self) -> Iterator[Circle]:
        """A thing's outline still shows, and within it is something else, as when a die stops on a coin."""
        before, now = self._before, self._now
        for old in self._lost():
            outlined = now.edge(old) > 0.8 * before.edge(old) and now.contrast(old) > 0.5 * before.contrast(
                old
            )
            if (
                outlined
                and share(unlike(now.cell_colours, before.cell_colours), now.scale / 2, old, FACE) > 0.4
            ):
                yield old

    def _lost(self) -> Iterator[Circle]:
        """The places of the old things where nothing has been named."""
        return (old for old in self._old if not any(map(old.overlaps, self._named)))

    def _is_shadow(self, place: Circle, area: float, *, marked: bool) -> bool:
        """It lies beside a thing, and is the floor but darker, or is small and came with it."""
        things = (*self._named, *self._old)
        beside = [one for one in things if one.apart(place) < 1.4 * one.radius + place.radius]
        if not (largest := max((math.pi * one.radius**2 for one in beside), default=0)):
            return False
        if marked:
            return area < largest * PEEPING
        if is_shade(_tone(self._now, place) - _tone(self._before, place)):
            return area < 2 * largest
        undisturbed = all(one.is_among(self._old) and one.is_among(self._named) for one in beside)
        return area < largest * (PEEPING if undisturbed else SHADOW)

    def _has_marks(self, contour: Array) -> bool:
        """Well within its outline, and more than the floor had there."""
        inside = cv2.erode(cv2.fillPoly(np.zeros_like(self._now.moved), [contour], (1,)), np.ones((5, 5)))
        marks, old_marks = (cv2.mean(abs(one.grain), inside)[0] for one in (self._now, self._before))
        spread = cv2.meanStdDev(self._now.cells, mask=inside)[1].item()  # a sharp outline gives grain too
        return min(marks, spread) > gain(self._now.cells, self._before.cells) * old_marks + BOLD

    def _is_vacated(self, place: Circle) -> bool:
        """A thing lay just there, and its outline has gone. On a rim, the floor itself may stand out."""
        same = (
            old for old in self._old if old.apart(place) + abs(old.radius - place.radius) < 0.3 * old.radius
        )
        return not self._now.soft and any(self._now.edge(old) < 0.6 * self._before.edge(old) for old in same)


def _tone(glimpse: Glimpse, place: Circle) -> Array:
    """How many times brighter than the floor round it, in each colour, as logarithms."""
    inside, around = (at(glimpse.colours, glimpse.scale, place, points) for points in (FACE, AROUND))
    return np.asarray(np.log((usual_colour(inside) + BLACK) / (usual_colour(around) + BLACK)))


def has_come(place: Circle, before: Glimpse, now: Glimpse) -> bool:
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


def is_uncovered(place: Circle, first: Glimpse, before: Glimpse, now: Glimpse) -> bool:
    """Something has been taken away, and all that has changed there is as it was at first."""
    changed = unlike(now.cell_colours, before.cell_colours)
    new = cv2.bitwise_and(changed, unlike(now.cell_colours, first.cell_colours))
    return share(new, now.scale / 2, place, FACE) < 0.1 * share(changed, now.scale / 2, place, FACE)
