"""Frames in, floors out."""

from collections import deque
from statistics import median

from coinbowl_vision.floor import Floor
from coinbowl_vision.pictures import Picture
from coinbowl_vision.purse import Purse
from coinbowl_vision.reader import Reading
from coinbowl_vision.rims import Circle
from coinbowl_vision.watching.arrivals import rang_down
from coinbowl_vision.watching.bowl import find_bowl, inside
from coinbowl_vision.watching.census import Census, Sighting
from coinbowl_vision.watching.health import advise, is_black
from coinbowl_vision.watching.motion import Motion
from coinbowl_vision.watching.search import Find, Search

SURELY_STILL = 0.19  # seconds; a coin that cannot be read gets this long, in case it was still ringing
CHECK_EVERY = 2.0  # seconds between looks at the picture's health
WAKING = 0.25  # seconds for a light to come fully on
CROWDED = 0.3  # the share of the floor under coins at which the next is likely to land on one
BLACK = "The camera's picture is black: check its light, and that nothing covers the lens."


class Watcher:
    """Coins in the first frame, or in the first after a spell of darkness, are not landings."""

    def __init__(self, purse: Purse) -> None:
        self._purse = purse
        self._vigil: _Vigil | None = None
        self._black_since: float | None = None
        self._blind_until = -float("inf")

    def see(self, frame: Picture, now: float) -> Floor:
        if is_black(frame[::16, ::16, 1]):
            if self._black_since is None:
                self._black_since = now
            self._vigil, self._blind_until = None, now + WAKING
            return Floor(fault=BLACK if now - self._black_since > 1 else None)
        self._black_since = None
        if now < self._blind_until:
            return Floor()
        if self._vigil is None or self._vigil.shape != frame.shape:
            self._vigil = _Vigil(self._purse, frame, now)
        return self._vigil.see(frame, now)


class _Vigil:
    """One unbroken spell of watching."""

    def __init__(self, purse: Purse, frame: Picture, now: float) -> None:
        self.shape = frame.shape
        self._purse, self._reader = purse, purse.reader
        self._motion = Motion(frame, now)
        self._search, self._census = Search(self._motion), Census(self._motion)
        self._bowl: Circle | None = find_bowl(self._motion)
        self._radii: deque[float] = deque(maxlen=15)
        self._swept = False
        self._checked = now
        self._advice: str | None = None
        self._complaint: str | None = None

    def see(self, frame: Picture, now: float) -> Floor:
        motion, census = self._motion, self._census
        motion.see(frame, now)
        if motion.calm == 0:
            self._swept = False
            census.call_roll()
        if not self._swept:
            self._look(frame)
        if self._reader is not self._purse.reader:
            self._reader = self._purse.reader
            for sighting in census.present:
                sighting.reading = self._reader.read(sighting.disc)
        if now - self._checked > CHECK_EVERY and motion.calm > SURELY_STILL:
            self._checked = now
            self._check()
        landings = census.conclude()
        coins = census.coins()
        floor = self._bowl.radius if self._bowl else min(frame.shape[:2]) / 2
        crowded = sum(coin.radius**2 for coin in coins) > CROWDED * floor**2
        return Floor(landings, coins, motion.calm < 0.3, crowded, self._advice)

    def _look(self, frame: Picture) -> None:
        sweep = self._swept = self._motion.calm > SURELY_STILL
        if sweep:
            self._census.call_roll(everyone=True)
        search = self._search.sweep if sweep else self._search.glance
        finds = search(frame, [sighting.rim for sighting in self._census.present])
        if finds:  # a coin may have crept away too slowly to be seen moving
            self._census.call_roll(everyone=True)
        for find in finds:
            self._consider(find)
        if sweep:
            self._census.remember_scene()

    def _consider(self, find: Find) -> None:
        if self._bowl and find.rim.apart(self._bowl) > self._bowl.radius:
            return
        reading = self._reader.read(find.disc)
        if reading.face is None and not self._motion.is_still(find.rim, SURELY_STILL):
            self._search.again(find.rim)
        elif self._is_coin(find, reading):
            self._radii.append(find.rim.radius)
            pattern = self._motion.latest.pattern(find.rim, find.covers)
            self._census.admit(Sighting(find.rim, find.disc, reading, find.covers, pattern))

    def _is_coin(self, find: Find, reading: Reading) -> bool:
        """What was never taught must be of a likely size, and either round all the way or thrown."""
        if reading.kind:
            return True
        if self._radii and not 0.5 < find.rim.radius / median(self._radii) < 2:
            return False
        return bool(find.covers) or not find.rim.broken or rang_down(self._motion.past, find.rim)

    def _check(self) -> None:
        bowl = find_bowl(self._motion)
        self._bowl = bowl or self._bowl
        floor = inside(self._motion.cells, self._bowl and self._bowl.scaled(self._motion.scale / 2))
        discs = [sighting.disc for sighting in self._census.present]
        complaint = advise(floor, discs, rim_lost=bowl is not self._bowl)
        # Said only when seen twice running: a passing hand is no cause for advice.
        self._advice = complaint if complaint == self._complaint else None
        self._complaint = complaint
