"""The colour of the light at one place. A lamp may tint only a part of the dish, and things tint none."""

from typing import NamedTuple

import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.disc import Light
from coinbowl_vision.pictures import Array, Picture, circles, hues, ranked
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

    def light_at(self, place: Circle) -> Light:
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
        return float(light[0]), float(light[1])


def _change(colours: Array, before: Array) -> Array:
    return np.asarray(hues(colours, BLACK) - hues(before, BLACK))
