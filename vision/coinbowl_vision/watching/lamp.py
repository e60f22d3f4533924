"""The colour of the light at one place. A lamp may tint only a part of the dish, and things tint none."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.disc import Disc, Light
from coinbowl_vision.pictures import Array, Picture, circles, hues, ranked, usual_colour
from coinbowl_vision.watching.light import BLACK
from coinbowl_vision.watching.motion import at
from coinbowl_vision.watching.view import View

BARE = 0.2  # the share of the floor round a thing that shows, though it lies among others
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

    def lit(self, disc: Disc, place: Circle) -> Disc:
        """With what is known of the light in which it lies."""
        return replace(disc, light=self._light_at(place), ground=self._ground_at(place))

    def _ground_at(self, place: Circle) -> Light | None:
        latest = self._view.motion.latest
        inside = at(self._view.dish_cells, latest.scale / 2, place, _ROUND_IT) == 255
        if not inside.any():
            return None
        colour = usual_colour(at(latest.cell_colours, latest.scale / 2, place, _ROUND_IT)[inside])
        red, green = hues(colour, BLACK)[0].tolist()
        return red, green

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
