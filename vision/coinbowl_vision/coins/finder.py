"""The finder of coins: which round things are coins, and what they show."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from coinbowl_vision.coins.disc import Disc
from coinbowl_vision.coins.purse import Purse
from coinbowl_vision.coins.reader import Reading
from coinbowl_vision.coins.rims import CRISP, Rim, trace
from coinbowl_vision.coins.search import GRAIN, SOFT, Find, Search
from coinbowl_vision.coins.sighting import Sighting
from coinbowl_vision.coins.tracker import Tracker
from coinbowl_vision.floor import Complaint, Floor
from coinbowl_vision.watching.arrivals import wobbled
from coinbowl_vision.watching.motion import Glimpse
from coinbowl_vision.watching.view import SURELY_STILL, View

CONVINCING = 0.9  # the confidence that vouches for a poor rim: a die's pips can pass the reader's own bar
CROWDED = 0.3  # the share of the floor under coins at which the next is likely to land on one
WITNESSES = 2  # coins that are looked at for the picture's health
SHARP = 0.45  # below this, reading starts to fail


class CoinFinder:
    """Adds the coins that lie there, and those that have landed, to each floor."""

    def __init__(self, view: View, purse: Purse) -> None:
        purse.camera_moved()  # or it may have, while nothing was watching
        self._view, self._motion = view, view.motion
        self._purse, self._reader = purse, purse.reader
        self._search, self._tracker = Search(view.motion), Tracker(view.motion)
        self._radii: deque[float] = deque(maxlen=15)

    def look(self, floor: Floor) -> Floor:
        tracker = self._tracker
        if self._motion.calm == 0:
            tracker.check_places()
        if self._view.changed:
            self._find()
        if self._reader is not self._purse.reader:
            self._reader = self._purse.reader
            for sighting in tracker.present:
                sighting.reading = self._reader.read(sighting.disc)
        landings, coins = tracker.take_landings(), tracker.coins()
        crowded = sum(math.pi * coin.radius**2 for coin in coins) > CROWDED * self._view.floor_area
        return replace(floor, landings=landings, coins=coins, crowded=crowded)

    def complaint(self) -> Complaint | None:
        frame, rims = self._view.frame, self._tracker.rims()[-WITNESSES:]
        if not (discs := [Disc.cut(frame, rim) for rim in rims]):
            return None
        if median(float(np.mean(disc.shades > 250)) for disc in discs) > 0.3:
            return "glare"
        if all(np.mean(disc.shades > 35) < 0.1 for disc in discs):
            return "dark"
        if all(disc.sharpness < SHARP for disc in discs) or all(
            trace(frame, rim).crisp < CRISP for rim in rims
        ):
            return "blurred"
        return None

    def _find(self) -> None:
        view, tracker = self._view, self._tracker
        if view.at_rest:
            tracker.check_places(everyone=True)
            finds = self._search.sweep(view.frame, tracker.rims())
        else:
            finds = self._search.glance(view.frame, tracker.rims(), 0.9 * min(self._radii, default=0))
        if finds:  # a coin may have crept away too slowly to be seen moving
            tracker.check_places(everyone=True)
        for find in finds:
            self._consider(find)
        if view.came_to_rest:
            tracker.remember_scene()

    def _consider(self, find: Find) -> None:
        if not self._view.in_dish(find.rim) or any(map(find.rim.clashes, self._tracker.rims())):
            return
        reading = self._reader.read(find.disc)
        if not find.plain_to_see and reading.confidence < CONVINCING:
            reading = Reading()
        if (reading.face is None or find.rim.crisp < CRISP) and not self._motion.is_still(
            find.rim, SURELY_STILL
        ):
            self._search.changes.again(find.rim)
        elif self._is_coin(find, reading):
            self._radii.append(find.rim.radius)
            pattern = self._motion.latest.pattern(find.rim, find.covers)
            arrival = Sighting(find.rim, find.disc, reading, find.covers, pattern)
            self._tracker.add(arrival, after_blindness=self._view.blinded)

    def _is_coin(self, find: Find, reading: Reading) -> bool:
        """What was never taught must be of a likely size, and either a coin in every way or thrown."""
        rim, past = find.rim, self._motion.past
        size = rim.radius / median(self._radii) if self._radii else 1
        if reading.kind:
            return True
        if find.faint:
            return bool(find.covers) and 0.75 < size < 1.33 and not rim.square and wobbled(past, rim)
        if not 0.5 < size < 2 or (rim.square and not find.covers):
            return False
        # A coin out of focus, or the lamp with something in front of it.
        if rim.crisp < CRISP or rim.soft > SOFT:
            return wobbled(past, rim) and not _outline_was_there(past, rim)
        return (find.disc.detail > GRAIN and (bool(find.covers) or not rim.broken)) or wobbled(past, rim)


def _outline_was_there(past: Sequence[Glimpse], rim: Rim) -> bool:
    """Something round lay just there as long ago as is remembered."""
    small = rim.scaled(past[0].scale)
    return trace(cv2.cvtColor(past[0].shades, cv2.COLOR_GRAY2BGR), small).whole > 0.7
