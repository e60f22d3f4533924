"""The colour of the light at one place. A lamp may tint only a part of the dish, and things tint none."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.disc import Disc, Light
from coinbowl_vision.pictures import Array, Picture, circles, hues, ranked
from coinbowl_vision.watching.light import BLACK
from coinbowl_vision.watching.motion import at
from coinbowl_vision.watching.view import View

BARE = 0.2  # the share of the floor round a thing that shows, though it lies among others
PATCH = 4  # cells a side
BROAD = 9  # patches, over which things and marks are outnumbered by the floor
STEEPEST = 0.07  # the change of hue from patch to patch, at the edge of a lamp's pool
_ROUND_IT = circles(np.linspace(1.3, 2.2, 4), 32)


class _Cells(NamedTuple):
    """The floor at one moment."""

    colours: Picture
    hands: Picture


class Lamp:
    """Compares the floor with itself, as it was when the light was first asked for."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._first: _Cells | None = None
        self._uneven = np.full(2, np.inf)  # the least so far, as a hand or a heap may have added to it

    def see_floor(self) -> None:
        """A lamp that has been on from the start shows no change, but its pool shows on the floor."""
        view = self._view
        colours = cv2.medianBlur(view.motion.latest.cell_colours[::PATCH, ::PATCH], BROAD)
        hue = hues(colours, BLACK).reshape(*colours.shape[:2], 2)
        inside = cv2.erode(view.dish_cells[::PATCH, ::PATCH], np.ones((3, 3), np.uint8)) > 0
        down, across = _gentle_spread(hue, inside), _gentle_spread(hue.swapaxes(0, 1), inside.T)
        self._uneven = np.minimum(self._uneven, np.maximum(down, across))

    def lit(self, disc: Disc, place: Circle) -> Disc:
        """With what is known of the light in which it lies."""
        if self._first is None:
            self.see_floor()
        red, green = self._uneven.tolist()
        return replace(disc, light=self._light_at(place), uneven=(red, green))

    def _light_at(self, place: Circle) -> Light:
        latest = self._view.motion.latest
        now = _Cells(latest.cell_colours, self._view.hands.cells(latest, place.radius))
        first = self._first = self._first or now

        def round_it(cells: Picture) -> Array:
            return at(cells, latest.scale / 2, place, _ROUND_IT)

        light = ranked(_change(now.colours[::6, ::6], first.colours[::6, ::6]), 0.5)[0]
        clear = (round_it(now.hands) | round_it(first.hands)).ravel() == 0
        near = _change(round_it(now.colours), round_it(first.colours))[clear]
        enough = round(BARE * _ROUND_IT.size)
        if len(near) > enough:  # of those, the least changed are floor
            light = near[np.argsort(np.linalg.norm(near - light, axis=1))[:enough]].mean(axis=0)
        if self._view.has_dish:
            light = max(light, self._on_rim(now, first), key=lambda change: float(change @ change))
        return float(light[0]), float(light[1])

    def _on_rim(self, now: _Cells, first: _Cells) -> Array:
        """From below, the lamp that lights the coins does not reach what shows behind them."""
        before, after = (one.colours.reshape(-1, 3)[self._rim] for one in (first, now))
        return np.asarray(ranked(_change(after, before), 0.5)[0])

    @cached_property
    def _rim(self) -> Array:
        """The brightest quarter of the cells along the dish's edge."""
        edge = np.flatnonzero(cv2.morphologyEx(self._view.dish_cells, cv2.MORPH_GRADIENT, np.ones((5, 5))))
        return edge[np.argsort(self._view.motion.latest.cells.take(edge))[-len(edge) // 4 :]]


def _change(colours: Array, before: Array) -> Array:
    return np.asarray(hues(colours, BLACK) - hues(before, BLACK))


def _gentle_spread(hue: Array, inside: Array) -> Array:
    """How far the hue wanders down the columns. It does so by steps in a pattern, and gently under lamps."""
    slopes = np.diff(hue, axis=0)
    steps = (abs(slopes).max(axis=-1) > STEEPEST) | ~(inside[1:] & inside[:-1])
    slopes[cv2.dilate(steps.view(np.uint8), np.ones((3, 1), np.uint8)) > 0] = 0
    return np.asarray(ranked(np.ptp(slopes.cumsum(axis=0), axis=0), 0.9)[0])
