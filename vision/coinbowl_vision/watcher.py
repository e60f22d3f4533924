"""Frames in, floors out: one view of the dish, and a finder for each sort of thing that is thrown."""

import math
from dataclasses import replace

from coinbowl_vision.coins.finder import CoinFinder
from coinbowl_vision.coins.purse import Purse
from coinbowl_vision.floor import Floor
from coinbowl_vision.outline import Outline
from coinbowl_vision.pictures import Picture
from coinbowl_vision.watching.health import ADVICE, is_black
from coinbowl_vision.watching.view import Finder, View

BLINK = 0.5  # seconds: a black spell shorter than this is passed over


class Watcher:
    """What lies there in the first frame, or after a spell of blindness, has not landed.

    `outline` and `dice` may be set between frames.
    """

    def __init__(self, purse: Purse) -> None:
        self.outline: Outline | None = None  # the dish as a person drew it. With none, it is found
        self.dice = False  # whether dice are looked for
        self._purse = purse
        self._view: View | None = None
        self._finders: dict[str, Finder] = {}
        self._floor = Floor()
        self._black_since = math.inf

    def wants(self, now: float) -> bool:
        """Whether a frame of this time would be looked at, and so is worth unpacking."""
        return self._view is None or not self._view.dozes(now)

    def see(self, frame: Picture, now: float) -> Floor:
        if not self.wants(now):
            return self._floor
        if is_black(frame):
            self._black_since = min(self._black_since, now)
            if now - self._black_since > BLINK:
                self._view, self._floor = None, Floor(fault=ADVICE["black"], complaint="black")
            return self._floor
        if self._view is None or self._view.frame.shape != frame.shape:
            self._view, self._finders = View(frame, now, blinded=self._black_since < now), {}
        self._black_since = math.inf
        floor = self._view.see(frame, now, self._finders_for(self._view))
        self._floor = replace(floor, landings=(), throws=())
        return floor

    def _finders_for(self, view: View) -> list[Finder]:
        """Each finder is handed the floor as those before it left it."""
        if "coins" not in self._finders:
            self._finders["coins"] = CoinFinder(view, self._purse)
        return list(self._finders.values())
