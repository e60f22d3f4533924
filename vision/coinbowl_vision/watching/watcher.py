"""Frames in, floors out."""

import math
from collections import deque
from dataclasses import replace
from statistics import median

from coinbowl_vision.coins.purse import Purse
from coinbowl_vision.coins.reader import Reading
from coinbowl_vision.coins.rims import CRISP
from coinbowl_vision.floor import Floor
from coinbowl_vision.pictures import Picture
from coinbowl_vision.watching.arrivals import outline_was_there, rang_down
from coinbowl_vision.watching.census import Census
from coinbowl_vision.watching.health import BLACK, Health, is_black
from coinbowl_vision.watching.motion import Motion
from coinbowl_vision.watching.search import GRAIN, SOFT, Find, Search
from coinbowl_vision.watching.sighting import Sighting

# All in seconds.
SURELY_STILL = 0.19  # a coin that cannot be read gets this long, in case it was still ringing
DOZE = 0.09  # between the frames that are looked at while all is still; a throw lasts several times this
CHECK_EVERY = 2.0  # between looks at the picture's health
BLINK = 0.5  # a black spell shorter than this is passed over

CONVINCING = 0.9  # the confidence that vouches for a poor rim: a die's pips can pass the reader's own bar
CROWDED = 0.3  # the share of the floor under coins at which the next is likely to land on one


class Watcher:
    """Coins in the first frame, or that lie there after a spell of blindness, are not landings."""

    def __init__(self, purse: Purse) -> None:
        self._purse = purse
        self._vigil: _Vigil | None = None
        self._floor = Floor()
        self._black_since = math.inf

    def wants(self, now: float) -> bool:
        """Whether a frame of this time would be looked at, and so is worth unpacking."""
        return self._vigil is None or not self._vigil.dozes(now)

    def see(self, frame: Picture, now: float) -> Floor:
        if not self.wants(now):
            return self._floor
        if is_black(frame):
            self._black_since = min(self._black_since, now)
            if now - self._black_since > BLINK:
                self._vigil, self._floor = None, Floor(fault=BLACK)
            return self._floor
        if self._vigil is None or self._vigil.shape != frame.shape:
            self._vigil = _Vigil(self._purse, frame, now, blinded=self._black_since < now)
        self._black_since = math.inf
        floor = self._vigil.see(frame, now)
        self._floor = replace(floor, landings=())
        return floor


class _Vigil:
    """One unbroken spell of watching."""

    def __init__(self, purse: Purse, frame: Picture, now: float, blinded: bool) -> None:
        self.shape = frame.shape
        self._purse, self._reader = purse, purse.reader
        self._motion = motion = Motion(frame, now)
        self._search, self._census, self._health = Search(motion), Census(motion), Health(motion)
        self._radii: deque[float] = deque(maxlen=15)
        self._swept = False
        self._checked = now
        self._blinded = blinded  # until the view is clear and all is still

    def dozes(self, now: float) -> bool:
        return self._swept and self._motion.calm > 0.3 and now - self._motion.latest.time < DOZE

    def see(self, frame: Picture, now: float) -> Floor:
        motion, census, health = self._motion, self._census, self._health
        motion.see(frame, now)
        if motion.calm == 0:
            self._swept = False
            census.call_roll()
        due = now - self._checked > CHECK_EVERY or (self._blinded and not self._swept)
        if due or not self._swept:  # a light that fades up brings coins to view with nothing moving
            self._look(frame)
        if due and self._swept:
            self._checked = now
            health.check(frame, census.rims())
            self._blinded = health.blocked
        if self._reader is not self._purse.reader:
            self._reader = self._purse.reader
            for sighting in census.present:
                sighting.reading = self._reader.read(sighting.disc)
        landings = census.conclude()
        coins = census.coins()
        floor = health.bowl.radius if health.bowl else min(frame.shape[:2]) / 2
        crowded = sum(coin.radius**2 for coin in coins) > CROWDED * floor**2
        return Floor(landings, coins, motion.calm < 0.3, crowded, health.advice)

    def _look(self, frame: Picture) -> None:
        moved, self._swept = not self._swept, self._motion.calm > SURELY_STILL
        if self._swept:
            self._census.call_roll(everyone=True)
            finds = self._search.sweep(frame, self._census.rims())
        else:
            finds = self._search.glance(frame, self._census.rims(), 0.9 * min(self._radii, default=0))
        if finds:  # a coin may have crept away too slowly to be seen moving
            self._census.call_roll(everyone=True)
        for find in finds:
            self._consider(find)
        if self._swept and moved:
            self._census.remember_scene()

    def _consider(self, find: Find) -> None:
        bowl = self._health.bowl
        if bowl and find.rim.apart(bowl) > bowl.radius:
            return
        if any(map(find.rim.clashes, self._census.rims())):
            return
        reading = self._reader.read(find.disc)
        if not find.plain_to_see and reading.confidence < CONVINCING:
            reading = Reading()
        if (reading.face is None or find.rim.crisp < CRISP) and not self._motion.is_still(
            find.rim, SURELY_STILL
        ):
            self._search.again(find.rim)
        elif self._is_coin(find, reading):
            self._radii.append(find.rim.radius)
            pattern = self._motion.latest.pattern(find.rim, find.covers)
            arrival = Sighting(find.rim, find.disc, reading, find.covers, pattern)
            self._census.admit(arrival, after_blindness=self._blinded)

    def _is_coin(self, find: Find, reading: Reading) -> bool:
        """What was never taught must be of a likely size, and either a coin in every way or thrown."""
        rim, past = find.rim, self._motion.past
        size = rim.radius / median(self._radii) if self._radii else 1
        if reading.kind:
            return True
        if find.faint:
            return bool(find.covers) and 0.75 < size < 1.33 and not rim.square and rang_down(past, rim)
        if not 0.5 < size < 2 or (rim.square and not find.covers):
            return False
        # A coin out of focus, or the lamp with something in front of it.
        if rim.crisp < CRISP or rim.soft > SOFT:
            return rang_down(past, rim) and not outline_was_there(past, rim)
        return (find.disc.detail > GRAIN and (bool(find.covers) or not rim.broken)) or rang_down(past, rim)
