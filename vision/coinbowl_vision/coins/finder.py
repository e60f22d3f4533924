"""The finder of coins: which round things are coins, and what they show."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from statistics import median
from weakref import WeakSet

import cv2
import numpy as np

from coinbowl_vision.coins.disc import FAINT, Disc
from coinbowl_vision.coins.purse import Purse
from coinbowl_vision.coins.reader import Reading
from coinbowl_vision.coins.rims import CRISP, Rim, trace
from coinbowl_vision.coins.search import GRAIN, SOFT, WHOLE, Find, Search
from coinbowl_vision.coins.sighting import Sighting
from coinbowl_vision.coins.tracker import Tracker
from coinbowl_vision.dice.things import ACROSS, is_plainly_die, thing_at
from coinbowl_vision.floor import Coin, Complaint, Floor
from coinbowl_vision.focus import sharpness
from coinbowl_vision.watching.arrivals import wobbled
from coinbowl_vision.watching.changes import STILL
from coinbowl_vision.watching.lamp import Lamp
from coinbowl_vision.watching.motion import FACE, Glimpse, clear_of, share
from coinbowl_vision.watching.view import SURELY_STILL, View

CONVINCING = 0.9  # the confidence that vouches for a poor rim: a die's pips can pass the reader's own bar
LIKELY = 0.7  # the same for a rim that is sharp and round, but shows only in part
ROUND = 0.64  # the share of its rim that an unread coin must show, where no other lies across it
JOINED, WELL_JOINED = 0.4, 0.6  # the same for its poorest stretch. What a hand brings may be a key
AFTERTHOUGHT = 0.4  # seconds after a find, when its neighbours are sought though other things still move
LAYERS = 3  # searches of a heap: each coin that is found explains the gaps in its neighbours' rims
CROWDED = 0.3  # the share of the floor under coins at which the next is likely to land on one
WITNESSES = 2  # coins that are looked at for the picture's health
SHARP = 0.45  # below this, reading starts to fail
SOFT_FACE = 0.65  # of `focus.sharpness`


class CoinFinder:
    """Adds the coins that lie there, and those that have landed, to each floor."""

    def __init__(self, view: View, purse: Purse) -> None:
        purse.camera_moved()  # or it may have, while nothing was watching
        self._view, self._motion = view, view.motion
        self._purse, self._reader = purse, purse.reader
        self._search, self._tracker = Search(view), Tracker(view)
        self._present, self._lamp = self._tracker.present, Lamp(view)
        self._radii: deque[float] = deque(maxlen=15)
        self._unread: list[tuple[Find, Glimpse]] = []  # each may yet turn out to be still wobbling
        self._refreshed: WeakSet[Sighting] = WeakSet()
        self._sweep_at = math.inf

    def look(self, floor: Floor) -> Floor:
        tracker = self._tracker
        if self._motion.calm == 0:
            tracker.check_places()
        if self._view.changed:
            self._find()
        if not self._motion.latest.soft:
            self._refresh()
        if self._reader is not self._purse.reader:
            self._reader = self._purse.reader
            for sighting in self._present.coins:
                sighting.reading = self._reader.read(sighting.disc)
        landings, coins = tracker.take_landings(), tracker.coins()
        crowded = sum(math.pi * coin.radius**2 for coin in coins) > CROWDED * self._view.floor_area
        passed, settling = tracker.take_passed(), bool(self._unread) or tracker.undecided
        return replace(
            floor, landings=landings, coins=coins, crowded=crowded, passed=passed, settling=settling
        )

    def complaint(self) -> Complaint | None:
        frame, rims = self._view.frame, self._present.rims()[-WITNESSES:]
        if not (discs := [Disc.cut(frame, rim) for rim in rims]):
            return None
        if median(float(np.mean(disc.shades > 250)) for disc in discs) > 0.3:
            return "glare"
        if all(np.mean(disc.shades > 35) < 0.1 for disc in discs):
            return "dark"
        # A shadow softens a rim too, but leaves the design sharp.
        soft_rims = (sharpness(frame, rim) < SOFT_FACE and trace(frame, rim).crisp < CRISP for rim in rims)
        if all(disc.sharpness < SHARP for disc in discs) or all(soft_rims):
            return "blurred"
        unread = [one.disc for one in self._present.coins[-WITNESSES:] if one.reading.kind is None]
        if any(map(self._reader.is_mirrored, unread)):
            return "mirrored"
        return None

    def read_again(self, coin: Coin) -> Coin | None:
        """It was out of focus, and is no longer. None is a die."""
        frame, present = self._view.frame, self._present.coins
        rim = trace(frame, coin.place)
        disc = self._lamp.lit(Disc.cut(frame, rim), rim)
        if self._is_die(rim, reading := self._reader.read(disc)):
            return None
        old = next((one for one in present if one.id == coin.id), None)
        if rim.whole < WHOLE or rim.apart(coin.place) > 0.3 * coin.radius or not old:
            return coin
        new = present[present.index(old)] = Sighting(
            rim, disc, reading, old.covers, self._motion.latest, old.id
        )
        return coin if self._tracker.expects_more else new.coin()  # it may be the one that is missing

    def _refresh(self) -> None:
        """A coin that is known only as a blur would pass for any other."""
        blurred = {one.id: one for one in self._present.coins if one.seen.soft and not one.reading.face}
        for coin in self._tracker.coins() if blurred else ():
            if (
                (old := blurred.get(coin.id))
                and old not in self._refreshed
                and self._motion.is_still(old.rim, STILL)
            ):
                self._refreshed.add(old)
                self.read_again(coin)

    @property
    def _usual(self) -> float:
        """The radius of the coins so far, or 0."""
        return median(self._radii or [0])

    def _find(self) -> None:
        self._look_again()
        if self._view.at_rest:
            self._find_all()
        else:
            self._find_settled()

    def _find_settled(self) -> None:
        """Something still moves, so look only where it has just stopped."""
        search, tracker = self._search, self._tracker
        if self._consider(search.glance(self._known(), self._usual)):
            self._sweep_at = self._view.now + AFTERTHOUGHT
        elif self._motion.calm == 0 and self._view.now > self._sweep_at:
            self._sweep_at = math.inf
            self._consider(search.sweep(self._known(), self._usual, any_size=False))
        elif (
            self._motion.calm
            and tracker.expects_more
            and search.changes.since_last_rest(self._present.rims()) is None
        ):
            tracker.expect_no_more()

    def _find_all(self) -> None:
        search, tracker = self._search, self._tracker
        self._sweep_at = math.inf
        tracker.check_places(everyone=True)
        if self._usual:  # far cheaper than the search for any size, and it leaves that little to do
            self._consider(search.glance(self._known(), self._usual))
        unexplained = search.unexplained(self._present.rims(), self._usual)
        if unexplained is not None:
            self._search_all_over()
            unexplained = search.unexplained(self._present.rims(), self._usual)
        self._present.unexplained = (
            np.zeros_like(self._motion.watched) if unexplained is None else unexplained
        )
        if not self._motion.latest.soft:  # or a coin too blurred to be found would pass for floor
            search.accept(self._present.rims(), self._usual)

    def _search_all_over(self) -> None:
        for _ in range(LAYERS):
            if not self._consider(self._search.sweep(self._known(), self._usual)):
                break
        if self._usual:
            self._consider(self._search.leaning(self._known(), self._usual))

    def _known(self) -> list[Rim]:
        return [*self._present.rims(), *(find.rim for find, _ in self._unread)]

    def _look_again(self) -> None:
        """What could not be read at first gets a second chance, once it is surely still."""
        unread, self._unread = self._unread, []
        for find, seen in unread:
            now, then = (one.pattern(find.rim, find.covers) for one in (self._motion.latest, seen))
            moved = not self._motion.is_still(find.rim, STILL) and now @ then < 0.85
            if moved or (find.faint and self._view.at_rest):  # the sweep may trace it better
                self._search.changes.again(find.rim)
            elif self._motion.is_still(find.rim, SURELY_STILL):
                self._take(replace(find, disc=Disc.cut(self._view.frame, find.rim)))
            else:
                self._unread.append((find, seen))

    def _consider(self, finds: Sequence[Find]) -> bool:
        """Whether any was a coin."""
        if finds and not self._view.at_rest:  # a coin may have crept away too slowly to be seen moving
            self._tracker.check_places(everyone=True)
        before = len(self._present.coins)
        for find in filter(self._may_be_coin, finds):
            self._take(find)
        return len(self._present.coins) > before

    def _may_be_coin(self, find: Find) -> bool:
        """Scraps of rim are many, and reading is dear."""
        if not find.faint:
            return True
        if not (self._radii or self._view.at_rest):  # it may be a part of the first coin's design
            return False
        off = min((abs(math.log(find.rim.radius / radius)) for radius in self._radii), default=0)
        return off < (0.3 if self._view.at_rest else 0.12) and not find.spotted

    def _take(self, find: Find) -> None:
        if any(map(find.rim.clashes, self._known())):
            return
        find, reading = self._read(find)
        if not reading.face:
            find, reading = self._read_as_missing(find) or (find, reading)
        rim = find.rim
        if (reading.face is None or rim.crisp < CRISP) and not self._motion.is_still(rim, SURELY_STILL):
            # A die that waited here would hold up its throw.
            if not is_plainly_die(self._view.frame, rim.centre, rim.radius / ACROSS):
                self._unread.append((find, self._motion.latest))
        elif self._is_coin(find, reading) and not self._is_of_a_die(find, reading):
            self._radii.append(rim.radius)
            self._tracker.add(Sighting(rim, find.disc, reading, find.covers, self._motion.latest))

    def _read(self, find: Find) -> tuple[Find, Reading]:
        """The find comes back with the light that it lies in."""
        rim = find.rim
        disc = self._lamp.lit(find.disc, rim)
        reading = self._reader.read(disc)
        least = CONVINCING if rim.square or rim.crisp < CRISP else LIKELY
        believed = find.plain_to_see or reading.confidence >= least
        return replace(find, disc=disc), reading if believed else Reading()

    def _read_as_missing(self, find: Find) -> tuple[Find, Reading] | None:
        """A bold curve in a design can pass for the rim, and a coin that is ill traced is not known again."""
        if not (rim := self._tracker.rim_of_missing(find.rim)):
            return None
        truer, reading = self._read(replace(find, rim=rim, disc=Disc.cut(self._view.frame, rim)))
        return (truer, reading) if reading.face else None

    def _is_of_a_die(self, find: Find, reading: Reading) -> bool:
        return self._is_die(find.rim, reading) or (reading.kind is None and self._is_shadow(find))

    def _is_die(self, rim: Rim, reading: Reading) -> bool:
        """A d12 or a d20 is as round as a coin, and as full of marks."""
        return reading.confidence < CONVINCING and thing_at(self._view.frame, rim) == "die"

    def _is_coin(self, find: Find, reading: Reading) -> bool:
        """What was never taught must be of a likely size, and either a coin in every way or thrown."""
        rim, past = find.rim, self._motion.past
        size = rim.radius / (self._usual or rim.radius)
        if reading.kind:
            return True
        if find.faint:
            likely = 0.75 < size < 1.33 and not rim.square and find.detail > GRAIN and find.shown > ROUND
            return likely and self._fell(find) and not _outline_was_there(past, rim)
        if not 0.5 < size < 2 or (rim.square and not find.covers) or (rim.whole < 0.88 and find.spotted):
            return False
        if not 0.8 < size < 1.25 and self._view.hands.touch(past[-1], rim):  # a knuckle or a nail
            return wobbled(past, rim)
        # A coin that is out of focus or washed out, or else the lamp.
        if rim.crisp < CRISP or rim.soft > SOFT or find.detail <= GRAIN:
            return wobbled(past, rim) and not _outline_was_there(past, rim)
        broken = rim.weakest < JOINED or (rim.weakest < WELL_JOINED and self._view.hands.was_at(past, rim))
        return bool(find.covers) or not broken or self._fell(find) or wobbled(past, rim)

    def _is_shadow(self, find: Find) -> bool:
        """A bare lamp gives a die a sharp one, with no design in it."""
        plain = find.rim.crisp >= CRISP and find.detail <= FAINT
        return plain and self._present.has_die_at(find.rim, radii=2)

    def _fell(self, find: Find) -> bool:
        """It fills a place that was bare a moment ago, and no hand put it there."""
        hands, latest = self._view.hands, self._motion.latest
        clear = clear_of(self._present.rims(), find.rim, FACE)
        if clear.mean() < 0.25 or hands.was_at(self._motion.past, find.rim):
            return False
        points = FACE[clear].reshape(1, -1)
        return share(hands.new(latest), latest.scale / 2, find.rim, points) > 0.7


def _outline_was_there(past: Sequence[Glimpse], rim: Rim) -> bool:
    """Something round lay just there about as long ago as is remembered. A coin may have been passing it."""
    small, earliest = rim.scaled(past[0].scale), (past[0], past[len(past) // 5])
    return any(trace(cv2.cvtColor(one.shades, cv2.COLOR_GRAY2BGR), small).whole > 0.7 for one in earliest)
