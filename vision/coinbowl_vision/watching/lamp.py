"""The colour of the light at one place. A lamp may tint only a part of the dish, and things tint none."""

import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.disc import Light
from coinbowl_vision.pictures import Array, Picture, circles
from coinbowl_vision.watching.light import BLACK
from coinbowl_vision.watching.motion import at
from coinbowl_vision.watching.view import View

BARE = 0.2  # the share of the floor round a thing that shows, though it lies among others
_ROUND_IT = circles(np.linspace(1.3, 2.2, 4), 32)


class Lamp:
    """Compares the floor with itself, as it was when the light was first asked for."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._first: tuple[Picture, Picture] | None = None  # by cell: its colours, and any hand

    def light_at(self, place: Circle) -> Light:
        latest = self._view.motion.latest
        now = latest.cell_colours, self._view.hands.cells(latest, place.radius)
        first = self._first = self._first or now
        light = np.median(_hues(now[0][::6, ::6]) - _hues(first[0][::6, ::6]), axis=0)
        colours, hand, old_colours, old_hand = (
            at(one, latest.scale / 2, place, _ROUND_IT) for one in (*now, *first)
        )
        near = (_hues(colours) - _hues(old_colours))[(hand | old_hand).ravel() == 0]
        enough = round(BARE * _ROUND_IT.size)
        if len(near) > enough:  # of those, the least changed are floor
            light = near[np.argsort(np.linalg.norm(near - light, axis=1))[:enough]].mean(axis=0)
        return float(light[0]), float(light[1])


def _hues(colours: Array) -> Array:
    blue, green, red = np.log(colours.reshape(-1, 3) + np.float32(BLACK)).T
    return np.column_stack([red - green, green - blue])
