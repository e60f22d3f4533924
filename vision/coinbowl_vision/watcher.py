"""Frames in, floors out: one view of the dish, and a finder for each sort of thing that is thrown."""

import math

from coinbowl_vision.coins.finder import CoinFinder
from coinbowl_vision.coins.purse import Purse
from coinbowl_vision.dice.finder import DiceFinder
from coinbowl_vision.dice.things import thing_at
from coinbowl_vision.floor import Floor
from coinbowl_vision.gaps import Gaps
from coinbowl_vision.headcount import Headcount
from coinbowl_vision.outline import Outline
from coinbowl_vision.pictures import Picture, shrink
from coinbowl_vision.watching.bands import Bands
from coinbowl_vision.watching.health import ADVICE, Health, is_black
from coinbowl_vision.watching.hindsight import Hindsight
from coinbowl_vision.watching.refocus import Refocus
from coinbowl_vision.watching.strays import Strays
from coinbowl_vision.watching.view import SAID_FOR, Finder, View

BLINK = 0.5  # seconds: a black spell shorter than this is passed over


class Watcher:
    """What lies there in the first frame has not landed. What comes while it cannot see is in doubt.

    What it tells depends only on its frames, their times, the purse, and `outline` and `dice`, which may
    be set between frames.
    """

    def __init__(self, purse: Purse) -> None:
        self.outline: Outline | None = None  # the dish as a person drew it. With none, it is found
        self.dice = False  # whether dice are looked for
        self.small: Picture | None = None  # the last frame that was looked at, shrunk. None if it was black
        self._purse = purse
        self._view: View | None = None
        self._finders: list[Finder] = []
        self._health, self._gaps, self._bands = Health(), Gaps(), Bands()
        self._hindsight = Hindsight()
        self._refocus: Refocus | None = None
        self._floor = Floor()
        self._black_since = math.inf
        self._drawn: Outline | None = None  # `outline` as it was last seen
        self._followed: dict[float, Outline] = {}  # where it has drifted to, by the shape it was drawn on

    @property
    def looked_closely(self) -> bool:
        """At the last frame itself, and not only at `small`."""
        return self._view is not None and self._view.looked_closely

    def wants(self, now: float) -> bool:
        """Whether a frame of this time would be looked at, and so is worth unpacking."""
        return self._view is None or self._view.wants(now)

    def see(self, frame: Picture, now: float, *, unbroken: bool = True) -> Floor:
        """A frame that is not `unbroken` does not follow from the last, and its clock may be another."""
        if not unbroken or (self._view and now < self._view.now):
            self._view, self._health, self._black_since = None, Health(), math.inf
        if not self.wants(now):
            return self._floor
        if is_black(frame):
            self._black_since, self.small = min(self._black_since, now), None
            if now - self._black_since > BLINK:
                self._view, self._floor = None, Floor(fault=ADVICE["black"], complaint="black")
            return self._floor
        if self._bands.begin_in(frame, now, troubled=not self._view or self._view.troubled):
            self._view = None  # it has taken them for marks on the floor
        raw, frame = frame, self._bands.taken_from(frame)
        self._health.banded = raw is not frame
        if self._bands.too_deep:
            self._health.say("flicker", now + SAID_FOR)
        refocus, view = self._refocus, self._view_for(frame, now)
        self._black_since = math.inf
        small = shrink(frame, view.motion.scale)  # if it aliased, a finely struck coin could not be followed
        self.small = small if raw is frame else shrink(raw, view.motion.scale)
        floor = view.see(frame, small, now, self._finders)
        floor = self._gaps.look(view, floor, dice=self.dice)
        if self._refocus:
            floor = self._refocus.look(floor)
        floor = view.placed(self._hindsight.look(view, floor))
        if refocus and refocus is not self._refocus:
            floor = refocus.give_up(floor, now)
        if floor.outline and _proportions(frame.shape) in self._followed:
            self._followed[_proportions(frame.shape)] = floor.outline
        self._floor = floor.without_news()
        return floor

    def _view_for(self, frame: Picture, now: float) -> View:
        """The same view for as long as the camera, the dish and the picture's shape stay as they are."""
        view = self._view
        if view and _proportions(view.shape) != _proportions(frame.shape):
            self._health.say("moving", now + SAID_FOR)
        if self.outline != self._drawn:
            view, self._drawn = None, self.outline
            self._followed = {_proportions(frame.shape): self.outline} if self.outline else {}
        if view is None or view.over or view.shape != frame.shape:
            # On a picture that has been turned on its side, the drawn outline means nothing.
            outline = self._followed.get(_proportions(frame.shape))
            view = self._view = View(frame, now, outline, self._health)
            self._hindsight = Hindsight()
            coins = CoinFinder(view, self._purse)
            self._refocus = Refocus(view, coins.read_again)
            # Each finder is handed the floor as those before it left it.
            self._finders = [
                coins,
                DiceFinder(view, lambda: self.dice, self._purse.bag),
                Strays(view, thing_at, lambda: self.dice),
                Headcount(view),
            ]
        return view


def _proportions(shape: tuple[int, ...]) -> float:
    return round(shape[1] / shape[0], 1)
