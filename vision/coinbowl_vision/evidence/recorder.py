"""The last throws, kept in memory in case someone saves a report. Nothing here touches the disk."""

import itertools
import math
import threading
from collections import deque
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.knowledge import Knowledge
from coinbowl_vision.coins.purse import Purse
from coinbowl_vision.evidence.clips import Clip, Evidence, Patch, Said, Seen, Still, seen_on
from coinbowl_vision.evidence.filming import Film
from coinbowl_vision.floor import Floor
from coinbowl_vision.pictures import Picture, shrink
from coinbowl_vision.watcher import Watcher
from coinbowl_vision.watching.motion import SHORT_SIDE

# In seconds.
LEAD_IN = 2.0  # of the floor as it lay, before anything moved
TAIL = 1.0  # of calm, which ends a clip
LONGEST = 12.0  # after which the next clip takes over
JUST_BEFORE = 20.0  # a press may be about a throw this long ago, which the camera missed

FEWEST_LEADING = 12  # stills, however long ago the camera last gave one
ROOM = 20_000_000  # bytes, for all clips
LARGEST = 4_000_000  # bytes, after which the next clip takes over
MOST_HELD = 12  # clips. They take at most two thirds of the room

_numbers = itertools.count(1)


class _Taken(NamedTuple):
    at: float  # by the table's clock
    backdrop: tuple[Patch, ...]
    still: Still
    moving: bool


@dataclass(eq=False)
class _Reel:
    """A clip that may still grow, and be spoken of."""

    taken: list[_Taken]
    first: _Taken  # after the lead-in
    knowledge: Knowledge
    dice: bool = False
    number: int = field(default_factory=lambda: next(_numbers))
    weight: int = 0  # bytes
    seen: list[Seen] = field(default_factory=list)
    said: dict[tuple[float, float | None, float | None], Said] = field(default_factory=dict)
    why: dict[str, None] = field(default_factory=dict)

    @property
    def has_throw(self) -> bool:
        return any(one.thing != "passed" for one in self.seen)

    def has(self, at: float) -> bool:
        return self.first.at <= at <= self.taken[-1].at

    def evidence(self) -> Evidence:
        stills = tuple(one.still for one in self.taken)
        times = {at: min(self.taken, key=lambda one: abs(one.at - at)).still.time for at, _, _ in self.said}
        said = tuple((times[at], what) for (at, _, _), what in self.said.items())
        backdrop, since = self.taken[0].backdrop, self.first.still.time
        return Clip(
            since, backdrop, stills, self.dice, tuple(self.seen), said, tuple(self.why)
        ), self.knowledge


class Recorder:
    """The camera's thread calls `watch`, and any may call the rest. Times are by the table's clock."""

    def __init__(self, purse: Purse) -> None:
        self._purse, self._lock = purse, threading.Lock()
        self._film: Film | None = None
        self._floor = Floor()
        self._recent: deque[_Taken] = deque()
        self._reels: list[_Reel] = []  # oldest first
        self._open: _Reel | None = None
        self._watcher: Watcher | None = None
        self._last = 0.0, math.inf  # the last frame's time, by the camera's clock and by the table's
        self._time = 0.0  # and by the stills' clock, which keeps the camera's pace and never jumps
        self._stirred = -math.inf

    def watch(
        self, watcher: Watcher, frame: Picture, taken: float, now: float, *, unbroken: bool = True
    ) -> Floor:
        """Show the watcher a frame, `taken` by the camera's own clock, and keep what it looks at."""
        if watcher is not self._watcher:
            with self._lock:
                self._watcher, self._open, self._film = watcher, None, None
                self._recent.clear()
        if unbroken and not watcher.wants(taken):
            return watcher.see(frame, taken)
        floor = watcher.see(frame, taken, unbroken=unbroken)
        follows = unbroken and bool(self._recent) and taken > self._last[0]
        self._time += taken - self._last[0] if follows else max(now - self._last[1], 0.001)
        self._last = taken, now
        backdrop, still = self._take(frame, watcher, floor, follows)
        self._keep(_Taken(now, backdrop, still, floor.moving), floor, watcher.dice)
        return floor

    def hold(self, time: float, why: str) -> None:
        """Keep the throw of this time for a report or, if none was seen, whatever moved just before."""
        with self._lock:
            for reel in self._about(time):
                reel.why[why] = None

    def said(self, time: float, what: Said) -> None:
        """A player has said what really happened then."""
        with self._lock:
            # A busy table hears of a landing late, when the next clip may have begun.
            earlier = (reel for reel in self._reels if reel.first.at <= time)
            placed = [
                reel for reel in earlier if any((one.x, one.y) == (what.x, what.y) for one in reel.seen)
            ]
            for reel in (about := placed[-1:] or self._about(time)):
                reel.why["a player said what happened"] = None
            if about:
                about[-1].said[time, what.x, what.y] = what

    def unsay(self, time: float, x: float | None = None, y: float | None = None) -> None:
        with self._lock:
            for reel in self._reels:
                reel.said.pop((time, x, y), None)

    def evidence(self, numbers: Collection[int] | None = None) -> dict[int, Evidence]:
        """Those clips by number or, with none given, the held ones, the newest throw and the newest."""
        with self._lock:
            if numbers is None:
                self._open = None  # so that a clip which has been shown is saved just as it was shown
            chosen = (
                self._worth_saving() if numbers is None else [r for r in self._reels if r.number in numbers]
            )
            return {reel.number: reel.evidence() for reel in chosen}

    def _take(
        self, frame: Picture, watcher: Watcher, floor: Floor, unbroken: bool
    ) -> tuple[tuple[Patch, ...], Still]:
        film, before, small = self._film, self._floor, watcher.small
        small = shrink(frame, SHORT_SIDE / min(frame.shape[:2])) if small is None else small
        same_size = film is not None and film.size == frame.shape[1::-1]
        # A dish that is only lost to view has not become the whole room.
        outline = floor.outline or (film.outline if film and same_size and floor.complaint else None)
        if film is None or not same_size or film.outline != outline:
            film = self._film = Film(frame, small, outline)
        backdrop, rested = film.backdrop, before.moving and not floor.moving
        still = film.take(
            frame,
            small,
            self._time,
            unbroken=unbroken,
            detail="all" if rested or not unbroken else "changes" if watcher.looked_closely else None,
            read=_newly_read(before, floor),
        )
        return backdrop, still

    def _keep(self, taken: _Taken, floor: Floor, dice: bool) -> None:
        time, before, self._floor = taken.still.time, self._floor, floor
        seen = seen_on(floor, time)
        complaint = floor.complaint if floor.complaint != before.complaint else None
        if seen or complaint or floor.moving or floor.settling or floor.coins != before.coins:
            self._stirred = time
        with self._lock:
            reel = self._open
            # What could not be made out may yet be read, and a replay must then have seen it land.
            pending = reel and floor.complaint and any(one.doubt == "unnamed" for one in reel.seen)
            if reel and ((time - self._stirred > TAIL and not pending) or self._is_full(reel)):
                reel = self._open = None
            if reel is None and time - self._stirred <= TAIL:
                reel = self._open = self._begin(taken)
            if reel:
                reel.taken.append(taken)
                reel.weight += _weight(taken.still)
                if seen and not reel.seen:
                    reel.knowledge = self._purse.knowledge()
                reel.seen += seen
                reel.dice |= dice
                reel.why.update(dict.fromkeys(_doubts(seen, complaint)))
            self._recent.append(taken)
            while len(self._recent) > FEWEST_LEADING and time - self._recent[0].still.time > LEAD_IN:
                self._recent.popleft()

    def _is_full(self, reel: _Reel) -> bool:
        """A clip is replayed with one purse, so a lesson ends it."""
        taught = bool(reel.seen) and reel.knowledge.looks is not self._purse.looks()
        return taught or reel.weight > LARGEST or self._time - reel.first.still.time > LONGEST

    def _begin(self, first: _Taken) -> _Reel:
        self._make_room()
        # A replay takes its first frame for the floor, so the hand that took the last coin must be gone.
        lead_in = list(itertools.dropwhile(lambda one: one.moving, self._recent)) or list(self._recent)
        reel = _Reel(lead_in, first, self._purse.knowledge())
        backdrop = (lead_in[0] if lead_in else first).backdrop
        reel.weight = sum(len(patch.jpeg) for patch in backdrop) + sum(
            _weight(one.still) for one in reel.taken
        )
        self._reels.append(reel)
        return reel

    def _make_room(self) -> None:
        held = [reel for reel in self._reels if reel.why]
        while len(held) > MOST_HELD or (held and sum(reel.weight for reel in held) > 2 * ROOM / 3):
            # What a player took the trouble to correct outlasts what the table only doubted.
            going = next((reel for reel in held[:-1] if not reel.said), held[0])
            going.why.clear()
            held.remove(going)
        worth = self._worth_saving()
        spare = [reel for reel in self._reels if reel not in worth]
        while spare and sum(reel.weight for reel in self._reels) > ROOM:
            self._reels.remove(spare.pop(0))

    def _worth_saving(self) -> list[_Reel]:
        newest = [reel for reel in self._reels if reel.has_throw][-1:] + self._reels[-1:]
        return [reel for reel in self._reels if reel.why or reel in newest]

    def _about(self, at: float) -> list[_Reel]:
        if told := [reel for reel in self._reels if reel.has(at) and reel.seen]:
            return told[-1:]
        if before := [r for r in self._reels if r.first.at <= at <= r.taken[-1].at + JUST_BEFORE]:
            return before[-2:]  # the last may be only a hand, which took the coin out again
        if self._recent and abs(at - self._recent[-1].at) < LEAD_IN:  # the camera saw nothing move
            return [self._begin(self._recent[0])]
        return []


def _weight(still: Still) -> int:
    return len(still.small) + sum(len(patch.jpeg) for patch in still.patches) + 500


def _newly_read(before: Floor, floor: Floor) -> Iterable[Circle]:
    discs, dice = {coin.disc for coin in before.coins}, {die.picture for die in before.dice}
    yield from (Circle(coin.x, coin.y, coin.radius) for coin in floor.coins if coin.disc not in discs)
    yield from (Circle(die.x, die.y, die.size) for die in floor.dice if die.picture not in dice)


def _doubts(seen: Iterable[Seen], complaint: str | None) -> Iterable[str]:
    if complaint:
        yield f"the picture was {complaint}" if complaint != "glare" else "the picture had glare"
    for one in seen:
        if one.doubt == "unnamed":
            yield "something could not be made out"
        elif one.thing != "passed" and (one.doubt or one.face is None):
            yield "the table was unsure"
