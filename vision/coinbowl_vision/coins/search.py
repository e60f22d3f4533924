"""Find the coins that have come to rest, looking only when and where something has changed."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.disc import Disc
from coinbowl_vision.coins.leaning import oval_rims
from coinbowl_vision.coins.rims import CRISP, OCTAVE, Rim, guess_circles, nearer_of_two, outermost, trace
from coinbowl_vision.dice.things import ACROSS, is_plainly_die
from coinbowl_vision.pictures import Array, Picture, blur, circles, grey, middle, patches, ranked, sample
from coinbowl_vision.watching.changes import STILL, Changes
from coinbowl_vision.watching.hands import LARGEST_HAND
from coinbowl_vision.watching.motion import AROUND, FACE, SHORT_SIDE, Glimpse, at, paint, share
from coinbowl_vision.watching.view import View

SMALLEST, LARGEST = 0.0375, 0.22  # a coin's radius, as a share of the frame's shorter side
SURE = 0.85  # the share of a rim that leaves no doubt of it
WHOLE = 0.78  # the share of its rim that a coin must show, where no other lies across it
FAINT = 0.55  # the same, for a coin that is as bright as the lamp behind it, or mostly behind another
SOFT = 0.4  # the share of a rim that may stray on to the lamp
SPOTTED = 0.04  # a face's plain parts against its deepest: up to 0.03 on dice, and from 0.06 on coins
QUICK, THOROUGH = 6, 40  # rims that one search traces in vain
GRAIN = 0.6  # grey levels of detail that a sensor's noise alone can give a lamp

_SPREAD = circles(np.linspace(0.15, 0.75, 10), 48)
_MIDDLE, _OUTER = circles(np.linspace(0.1, 0.5, 5), 48), circles(np.array([0.8, 1]), 48)


@dataclass(frozen=True, eq=False)
class Find:
    """A coin that a search of the floor has found, before it is read."""

    rim: Rim
    disc: Disc
    covers: tuple[Rim, ...]  # the coins that lie across its face
    faint: bool = False  # too little rim shows to be sure that it is a coin, unless its design is known

    @property
    def detail(self) -> float:
        """As `Disc.detail`, of what no other coin covers."""
        return self._depths[1] if self.covers else self.disc.detail

    @property
    def spotted(self) -> bool:
        """Its face is plain but for a few sharp marks, as a die's is. A coin has some design all over."""
        plainest, _, deepest = self._depths
        return plainest < SPOTTED * deepest

    @cached_property
    def _depths(self) -> list[float]:
        """How deep its design is, in grey levels: where it is plain, where it is deep, and at the most."""
        places = _SPREAD * self.rim.radius + self.rim.centre
        clear = np.ones(places.shape, bool)
        for cover in self.covers:
            clear &= abs(places - cover.centre) > 1.15 * cover.radius
        shade = grey(self.disc.pixels).astype(np.float32)
        depths = sample(abs(blur(shade, 1.2) - blur(shade, 3)), (_SPREAD + 1 + 1j) * len(shade) / 2)[clear]
        return list(ranked(depths, 0.3, 0.75, 0.97)) if depths.size else [0, 0, 0]

    @property
    def shown(self) -> float:
        return _shown(self.rim, self.covers)

    @property
    def plain_to_see(self) -> bool:
        rim = self.rim
        return rim.crisp > CRISP and not (self.faint or rim.square or rim.soft > SOFT)


class _Square(NamedTuple):
    """Of a glimpse."""

    left: int
    top: int
    side: int

    def holds(self, place: Circle) -> bool:
        """With room round it."""
        half = self.side // 2
        return max(abs(place.x - self.left - half), abs(place.y - self.top - half)) + place.radius + 8 < half


class _Tried:
    """What has been guessed and traced in one frame, which is searched again for each layer of a heap."""

    def __init__(self, frame: Picture, glimpse: Glimpse) -> None:
        self._frame, self.glimpse = frame, glimpse
        self._guesses: dict[tuple[_Square, float, float], list[Circle]] = {}
        self._rims: dict[Circle, Rim] = {}

    def guesses(self, square: _Square, smallest: float, largest: float) -> list[Circle]:
        """In the frame's pixels."""
        if (asked := (square, smallest, largest)) not in self._guesses:
            left, top, side = square
            picture = self.glimpse.colours[top : top + side, left : left + side]
            self._guesses[asked] = [
                Circle(one.x + left, one.y + top, one.radius).scaled(1 / self.glimpse.scale)
                for one in guess_circles(picture, smallest, largest)
            ]
        return self._guesses[asked]

    def rim(self, guess: Circle) -> Rim:
        if guess not in self._rims:
            self._rims[guess] = nearer_of_two(self._frame, trace(self._frame, guess))
        return self._rims[guess]


class Search:
    """Looks for rims where the floor shows something new."""

    def __init__(self, view: View) -> None:
        self._view, self._motion = view, view.motion
        self.changes = Changes(view.motion)
        self._tried = _Tried(view.frame, view.motion.latest)

    def glance(self, known: Sequence[Rim], usual: float) -> list[Find]:
        """New coins wherever the picture has just settled. Each settles by itself, whatever else moves.

        Once there is a `usual` radius, coins of a very different size are left to the sweep.
        """
        if (news := self.changes.just_settled(known, usual, self._view.hands)) is None:
            return []
        places = self._places(news.fresh, usual, 0.6)
        if len(places) > 1:  # a search of several dice would hold up their throw
            places = [place for place in places if not self._is_die(place, usual)]
        guesses = self._guesses(places, self._sizes(usual), usual)
        return self._finds(known, news.changed, guesses, thorough=False)

    def sweep(self, known: Sequence[Rim], usual: float, *, any_size: bool = True) -> list[Find]:
        """New coins wherever anything differs from the bare floor, however faintly."""
        if (changed := self.unexplained(known, usual)) is None:
            return []
        guesses = self._guesses(
            self._places(changed, usual, 0.6), self._sizes(0 if any_size else usual), usual
        )
        return self._finds(known, changed, guesses, thorough=any_size)

    def leaning(self, known: Sequence[Rim], usual: float) -> list[Find]:
        """Coins that lean on the wall or on another, and so are too oval for the search for circles."""
        if (changed := self.unexplained(known, usual)) is None:
            return []
        rims = []
        for place in self._places(changed, usual, 0.8 * math.pi):
            filled = share(self._view.hands.new(self._motion.latest), self._motion.scale / 2, place, FACE)
            if 0.6 * usual < place.radius < 2.2 * usual and filled > 0.3:
                rims += oval_rims(self._view.frame, self._motion, place, usual)
        rims = [rim for rim in rims if self._is_new(changed, rim) and not any(map(rim.clashes, known))]
        return [replace(find, faint=True) for find in _coins(self._view.frame, rims, known)]

    def unexplained(self, known: Sequence[Rim], usual: float) -> Picture | None:
        """By cell: what differs from the bare floor, and is neither a known coin nor a hand."""
        changed = self.changes.since_last_rest(known)
        return None if changed is None else changed & ~self._hands(usual)

    def accept(self, known: Sequence[Rim], usual: float) -> None:
        """All is still and has been searched."""
        self.changes.accept(known, self._hands(usual))

    def _hands(self, usual: float) -> Picture:
        motion = self._motion
        hands = self._view.hands.cells(motion.latest, usual or SHORT_SIDE / 14 / motion.scale)
        if hands.mean() / 255 > LARGEST_HAND:
            return np.zeros_like(hands)
        return cv2.dilate(hands, np.ones((9, 9), np.uint8))  # skin can match the wood here and there

    def _sizes(self, usual: float) -> tuple[float, float]:
        side = SHORT_SIDE / self._motion.scale
        return (0.7 * usual, 1.35 * usual) if usual else (SMALLEST * side, LARGEST * side)

    def _finds(
        self, known: Sequence[Rim], changed: Picture, guesses: Iterable[Circle], *, thorough: bool
    ) -> list[Find]:
        """Tracing is dear, so it gives up after so many tries, and two more for each sure coin."""
        frame, motion, most = self._view.frame, self._motion, THOROUGH if thorough else QUICK
        unexplained = cv2.dilate(changed, np.ones((5, 5), np.uint8))
        rims: list[Rim] = []
        sure = list(known)
        for guess in guesses:
            if len(rims) >= most + 2 * (len(sure) - len(known)):
                break
            if any(_is_part(guess, rim) for rim in sure) or any(_surrounds(guess, rim) for rim in known):
                continue
            if not self._view.in_dish(guess):
                continue
            enough = 0.25 if any(map(guess.overlaps, sure)) else 0.45
            if share(unexplained, motion.scale / 2, guess, _OUTER) >= enough and motion.is_still(
                guess, STILL
            ):
                rims.append(rim := self._tried_now().rim(guess))
                if rim.whole > SURE and rim.soft < 0.1:
                    sure.append(rim)
                    paint(unexplained, motion.scale, rim, 0)
        rims = [rim for rim in rims if not any(map(rim.clashes, known))]
        if not thorough:
            rims = self._with_larger(rims, known)
        finds = _coins(frame, rims, known)
        return finds + _faint(frame, rims, [*known, *(find.rim for find in finds if find.rim.crisp > CRISP)])

    def _with_larger(self, rims: list[Rim], known: Sequence[Rim]) -> list[Rim]:
        """A coin that is larger than those sought is traced as broken rims, which are parts of it."""
        for part in outermost([rim for rim in rims if rim.crisp > CRISP and rim.whole > FAINT]):
            if part not in rims or _shown(part, known) > SURE:
                continue
            place, sizes = Circle(part.x, part.y, 2 * part.radius), (1.05 * part.radius, 2.1 * part.radius)
            guess = next((one for one in self._guesses([place], sizes, part.radius) if one.holds(part)), None)
            larger = self._tried_now().rim(guess) if guess else None
            if larger and not any(map(larger.clashes, known)) and _shown(larger, known) > SURE:
                rims = [larger, *(rim for rim in rims if not larger.holds(rim))]
        return rims

    def _tried_now(self) -> _Tried:
        if self._tried.glimpse is not self._motion.latest:
            self._tried = _Tried(self._view.frame, self._motion.latest)
        return self._tried

    def _is_die(self, place: Circle, usual: float) -> bool:
        """If it is a coin after all, the sweep finds it."""
        if 0.8 * usual < place.radius < 1.2 * usual or place.radius > self._sizes(0)[1]:
            return False
        return is_plainly_die(self._view.frame, place.centre, place.radius / ACROSS)

    def _is_new(self, changed: Picture, rim: Rim) -> bool:
        return share(changed, self._motion.scale / 2, rim, FACE) > 0.25

    def _places(self, news: Picture, usual: float, least: float) -> list[Circle]:
        """Round each patch of news that has an area of at least so many squares of the usual radius."""
        cell = 2 / self._motion.scale
        large = max(45, least * (usual / cell) ** 2)
        grown = cv2.dilate(news, np.ones((5, 5), np.uint8))
        boxes = (cv2.boundingRect(one) for one in patches(grown))
        return [
            Circle((left + width / 2) * cell, (top + height / 2) * cell, (max(width, height) / 2 - 2) * cell)
            for left, top, width, height in boxes
            if cv2.countNonZero(grown[top : top + height, left : left + width]) > large
        ]

    def _guesses(
        self, places: Sequence[Circle], sizes: tuple[float, float], usual: float
    ) -> Iterator[Circle]:
        """Rough circles in a square round each patch."""
        shape, scale = self._motion.latest.shades.shape, self._motion.scale
        smallest = OCTAVE[0] * 2 ** (max(0, round(4 * math.log2(sizes[0] * scale / OCTAVE[0]))) / 4)
        margin = max(36, 2 * usual * scale) if usual else 72
        for square in _squares([place.scaled(scale) for place in places], shape, margin, step=4 * smallest):
            yield from self._tried_now().guesses(square, smallest, min(sizes[1] * scale, square.side / 2))


def _squares(places: Sequence[Circle], shape: tuple[int, ...], margin: float, step: float) -> list[_Square]:
    """Round these places of a glimpse. They come in few sizes, whose filters are kept."""
    height, width = shape
    squares: list[_Square] = []
    for place in sorted(places, key=lambda place: -place.radius):
        if not any(square.holds(place) for square in squares):
            side = round(step * math.ceil((2 * place.radius + margin) / step))
            left = max(0, min(round(place.x - side / 2), width - side))
            top = max(0, min(round(place.y - side / 2), height - side))
            squares.append(_Square(left, top, side))
    if len(squares) > 1 and sum(square.side**2 for square in squares) > width * height:
        return [_Square(0, 0, max(shape))]  # as after a change of light
    return squares


def _is_part(guess: Circle, rim: Rim) -> bool:
    """It lies too far within that coin to be another."""
    return guess.apart(rim) < 0.7 * rim.radius and guess.radius < 1.08 * rim.radius


def _surrounds(guess: Circle, rim: Rim) -> bool:
    """It has that coin within it, and is too large for the coin and another that peeps from under it."""
    return guess.holds(rim) and guess.radius > 1.5 * rim.radius


def _coins(frame: Picture, rims: Sequence[Rim], known: Sequence[Rim]) -> list[Find]:
    crisp = [rim for rim in rims if rim.crisp > CRISP]
    clear = [*known, *outermost([rim for rim in crisp if rim.whole > WHOLE])]
    coins = outermost([rim for rim in crisp if _shows_enough(rim, clear)])
    # These may be coins out of focus, but must not crowd out a sure one, as the lamp behind it would.
    soft = [rim for rim in rims if rim.whole > WHOLE and not any(map(rim.overlaps, [*known, *coins]))]
    coins += outermost(soft)
    finds = [Find(rim, Disc.cut(frame, rim), _covers(rim, [*known, *coins])) for rim in coins]
    solid = [find for find in finds if not _is_hollow(frame, find.rim)]
    return [find for find in solid if find.rim.crisp > CRISP or find.disc.detail > GRAIN]


def _faint(frame: Picture, rims: Sequence[Rim], coins: Sequence[Rim]) -> list[Find]:
    rims = [
        rim for rim in rims if rim.crisp > CRISP and rim.whole > FAINT and not any(map(rim.clashes, coins))
    ]
    return [Find(rim, Disc.cut(frame, rim), _covers(rim, coins), faint=True) for rim in outermost(rims)]


def _is_hollow(frame: Picture, rim: Rim) -> bool:
    """A finger ring: its middle is plain, and just like the floor around it."""
    inside, floor = (at(frame, 1, rim, points)[..., 1] for points in (_MIDDLE, AROUND))
    low, usual, high = ranked(inside.ravel(), 0.1, 0.5, 0.9)
    return bool(high - low + abs(usual - middle(floor)) < 0.25 * rim.contrast)


def _across(rim: Rim, others: Sequence[Rim], grown: float = 1) -> Array:
    """Which of its spokes end inside the coins that it overlaps."""
    spokes = np.zeros(len(rim.edge), bool)
    for other in others:
        if rim.overlaps(other) and not rim.clashes(other):
            spokes |= rim.under(Circle(other.x, other.y, other.radius * grown))
    return spokes


def _shown(rim: Rim, others: Sequence[Rim]) -> float:
    """As `Rim.whole`, of what no other coin covers."""
    edge = rim.edge[~_across(rim, others)]
    return float(edge.mean()) if edge.size else 0


def _shows_enough(rim: Rim, others: Sequence[Rim]) -> bool:
    covered = _across(rim, others)
    if not covered.any():
        return rim.whole > WHOLE
    # Parts of a design, and the gaps between coins, are round here and there. They stick out less.
    return bool(_across(rim, others, 1.15).mean() < 0.6 and rim.edge[~covered].mean() > WHOLE + 0.07)


def _covers(rim: Rim, others: Sequence[Rim]) -> tuple[Rim, ...]:
    """Of two coins that overlap, the nearer to the camera shows its rim all the way."""
    crossings = [(other, _across(rim, [other])) for other in others]
    return tuple(other for other, spokes in crossings if spokes.any() and rim.edge[spokes].mean() < WHOLE)
