"""The glimpses of one throw, to be gone through once all has stopped."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Picture
from coinbowl_vision.watching.motion import Glimpse, paint

ROCKS = 1.3  # radii of a thing, within which it keeps as it rings down


class Footage:
    """From a still glimpse on. The `old` things lay there then, and others have `come`."""

    def __init__(self, glimpses: Sequence[Glimpse], old: Sequence[Circle], come: Sequence[Circle]) -> None:
        self.glimpses, self.old, self.come = glimpses, old, come
        self.first, self.last = glimpses[0], glimpses[-1]
        self.stirred: Picture = np.max([one.moved for one in glimpses], axis=0)  # by cell, at any time
        self._changed: dict[Glimpse, Picture] = {}

    def changed(self, glimpse: Glimpse) -> Picture:
        """By cell: 255 on what differs from the first glimpse."""
        if glimpse not in self._changed:
            self._changed[glimpse] = glimpse.changed_since(self.first)
        return self._changed[glimpse]

    def clear_of(self, cells: Picture, things: Sequence[Circle]) -> Picture:
        """Empties a mask of cells wherever one of these things may have rocked."""
        for thing in things:
            paint(cells, self.first.scale, replace(thing, radius=ROCKS * thing.radius), 0)
        return cells
