"""Turn frames into stills, at a fraction of what a JPEG of each would cost in time and in room.

Most of a frame is as the last was. So each is kept small, which holds its movement, light and noise. Only
when the watcher looks more closely are the parts whose pattern has changed kept at full size.
"""

import math
from collections.abc import Iterable
from typing import Literal

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.evidence.clips import Patch, Still
from coinbowl_vision.evidence.stencil import Box, Stencil, cells_in
from coinbowl_vision.outline import Outline
from coinbowl_vision.pictures import Array, Picture, jpeg, middle, patches

SMALL_QUALITY, PATCH_QUALITY = 93, 94
CHANGE = 2.5  # grey levels of pattern in a cell, on top of the picture's usual unrest
THING = 0.08  # the share of the picture that a moving thing may take and be kept sharp. A hand takes more
ALLOWANCE = 0.06  # pictures' worth of patches that each frame earns
SAVED_UP = 2.0  # the most of that which is carried over
MOST_PATCHES = 12  # in a frame
LONGEST_BACKDROP = 150  # patches, after which the whole picture is taken afresh

Detail = Literal["all", "changes"] | None  # what of a frame is kept at full size
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Film:
    """Stills of one size and one outline."""

    def __init__(self, frame: Picture, small: Picture, outline: Outline | None) -> None:
        self.size, self.outline = (frame.shape[1], frame.shape[0]), outline
        self.backdrop: tuple[Patch, ...] = ()  # the patches that make up the picture so far
        self._stencil, self._small_stencil = (Stencil(outline, *one.shape[1::-1]) for one in (frame, small))
        self._cells = cells_in(small)
        self._dish = self._small_stencil.box_of_cells()
        self._patched: Array = np.zeros(small.shape[:2], np.int16)  # each part's pattern when it was patched
        self._last = small
        self._allowance = SAVED_UP

    def take(
        self,
        frame: Picture,
        small: Picture,
        time: float,
        *,
        unbroken: bool,
        detail: Detail,
        read: Iterable[Circle],
    ) -> Still:
        """The things that were `read` in this frame are kept just as it shows them."""
        small = self._small_stencil.cut(small)
        self._allowance = min(self._allowance + ALLOWANCE, SAVED_UP)
        new: tuple[Patch, ...] = ()
        if detail or not self.backdrop:
            pattern = pattern_of(small)
            if detail == "all" or not 0 < len(self.backdrop) < LONGEST_BACKDROP:
                self.backdrop, boxes = (), [self._dish]
            else:
                boxes = [*self._worth_keeping(pattern), *map(self._round, read)]
            new = tuple(self._patch(frame, pattern, box) for box in boxes if box[2] > 0 < box[3])
        self.backdrop, self._last = (*self.backdrop, *new), small
        return Still(time, unbroken, self.size, self.outline, jpeg(small, SMALL_QUALITY), new)

    def _worth_keeping(self, pattern: Array) -> list[Box]:
        """Each small thing that has changed, and whatever part of a large one keeps still."""
        if self._allowance <= 0:
            return []
        stale = changed_cells(pattern, self._patched)
        boxes = _boxes(stale)
        small = [box for box in boxes if box[2] * box[3] <= THING * stale.size]
        if len(small) < len(boxes):
            resting: Picture = stale & ~changed_cells(pattern, pattern_of(self._last))
            for left, top, width, height in small:
                resting[top : top + height, left : left + width] = 0
            small += _boxes(cv2.morphologyEx(resting, cv2.MORPH_OPEN, _NEIGHBOURS))
        return sorted(small, key=lambda box: -box[2] * box[3])[:MOST_PATCHES]

    def _round(self, thing: Circle) -> Box:
        scale = self._cells[0] / self.size[0]
        middle_, reach = np.array([thing.x, thing.y]) * scale, 1.3 * thing.radius * scale + 1
        (left, top), (right, bottom) = np.clip([middle_ - reach, middle_ + reach + 1], 0, self._cells).astype(
            int
        )
        return int(left), int(top), int(right - left), int(bottom - top)

    def _patch(self, frame: Picture, pattern: Array, box: Box) -> Patch:
        part = self._part(pattern, box)
        self._patched[part] = pattern[part]
        self._allowance = max(self._allowance - box[2] * box[3] / math.prod(self._cells), -ALLOWANCE)
        rows, columns = self._part(frame, box)
        picture = self._stencil.cut(frame[rows, columns], columns.start, rows.start)
        return Patch(columns.start, rows.start, jpeg(picture, PATCH_QUALITY))

    def _part(self, picture: Array, box: Box) -> tuple[slice, slice]:
        left, top, width, height = box
        across, down = picture.shape[1] / self._cells[0], picture.shape[0] / self._cells[1]
        return (
            slice(round(top * down), round((top + height) * down)),
            slice(round(left * across), round((left + width) * across)),
        )


def pattern_of(small: Picture) -> Array:
    shades = cv2.extractChannel(small, 1)
    return cv2.subtract(shades, cv2.blur(shades, (5, 5)), dtype=cv2.CV_16S)


def changed_cells(pattern: Array, other: Array) -> Picture:
    """With the cells next to them."""
    change = cv2.resize(cv2.blur(cv2.convertScaleAbs(pattern - other, alpha=4), (4, 4)), cells_in(pattern))
    unrest = change[::3, ::3][change[::3, ::3] > 0]
    level = min(4 * CHANGE + (2 * middle(unrest) if unrest.size else 0), 12 * CHANGE)
    return cv2.dilate(cv2.threshold(change, level, 255, cv2.THRESH_BINARY)[1], _NEIGHBOURS)


def _boxes(cells: Picture) -> list[Box]:
    return [(left, top, width, height) for left, top, width, height in map(cv2.boundingRect, patches(cells))]
