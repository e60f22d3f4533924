"""Find the coins that have come to rest, looking only when and where something has changed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.disc import Disc
from coinbowl_vision.coins.rims import CRISP, Rim, guess_circles, outermost, trace
from coinbowl_vision.pictures import Array, Picture, circles
from coinbowl_vision.watching.changes import STILL, Changes
from coinbowl_vision.watching.motion import AROUND, SHORT_SIDE, Motion, at, share

SMALLEST, LARGEST = 0.0375, 0.22  # a coin's radius, as a share of the frame's shorter side
WHOLE = 0.78  # the share of its rim that a coin must show, where no other lies across it
FAINT = 0.55  # the same, for a coin that is as bright as the lamp behind it, or mostly behind another
SOFT = 0.4  # the share of a rim that may stray on to the lamp
GRAIN = 0.6  # grey levels of detail that a sensor's noise alone can give a lamp

_SIZES = [SMALLEST * SHORT_SIDE * times for times in (1, 1.4, 2)]
_MIDDLE, _OUTER = circles(np.linspace(0.1, 0.5, 5), 48), circles(np.array([0.8, 1]), 48)


@dataclass(frozen=True, eq=False)
class Find:
    rim: Rim
    disc: Disc
    covers: tuple[Rim, ...]  # the coins that lie across its face
    faint: bool = False  # too little rim shows to be sure that it is a coin, unless its design is known

    @property
    def plain_to_see(self) -> bool:
        rim = self.rim
        return rim.crisp > CRISP and not (self.faint or rim.square or rim.soft > SOFT)


class Search:
    """Looks for rims where the floor shows something new."""

    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self.changes = Changes(motion)

    def glance(self, frame: Picture, known: Sequence[Rim], least: float) -> list[Find]:
        """New coins wherever the picture has just settled. Each settles by itself, whatever else moves.

        Small radii cost the most to search for, so those below `least` are left to the sweep.
        """
        if (news := self.changes.just_settled(known)) is None:
            return []
        return _coins(frame, self._rims(frame, known, news.changed, self._guesses(news.fresh, least)), known)

    def sweep(self, frame: Picture, known: Sequence[Rim]) -> list[Find]:
        """New coins wherever anything differs, however faintly, since all was last still."""
        if (changed := self.changes.since_last_rest(known)) is None:
            return []
        rims = self._rims(frame, known, changed, self._guesses(changed))
        finds = _coins(frame, rims, known)
        return finds + _faint(frame, rims, [*known, *(find.rim for find in finds if find.rim.crisp > CRISP)])

    def _rims(
        self, frame: Picture, known: Sequence[Rim], changed: Picture, guesses: list[Circle]
    ) -> list[Rim]:
        near, still = cv2.dilate(changed, np.ones((5, 5), np.uint8)), self._motion.is_still
        rims: list[Rim] = []
        sure = list(known)
        for guess in guesses:
            if any(_is_part(guess, rim) for rim in sure):
                continue
            if share(near, self._motion.scale / 2, guess, _OUTER) >= 0.25 and still(guess, STILL):
                rims.append(rim := trace(frame, guess))
                if rim.whole > 0.9 and rim.soft < 0.1:
                    sure.append(rim)
        return [rim for rim in rims if not any(map(rim.clashes, known))]

    def _guesses(self, news: Picture, least: float = 0) -> list[Circle]:
        """Rough circles in a square round the news. Squares come in few sizes, whose filters are kept."""
        small, scale = self._motion.small, self._motion.scale
        left, top, width, height = (2 * cells for cells in cv2.boundingRect(news))
        side = 48 * math.ceil((max(width, height) + 56) / 48)
        left = max(0, min(left + (width - side) // 2, small.shape[1] - side))
        top = max(0, min(top + (height - side) // 2, small.shape[0] - side))
        square = small[top : top + side, left : left + side]
        smallest = max(radius for radius in _SIZES if radius <= max(least * scale, _SIZES[0]))
        return [
            Circle(guess.x + left, guess.y + top, guess.radius).scaled(1 / scale)
            for guess in guess_circles(square, smallest, min(LARGEST * SHORT_SIDE, side / 2))
        ]


def _is_part(guess: Circle, rim: Rim) -> bool:
    """It lies too far within that coin to be another."""
    return guess.apart(rim) < 0.7 * rim.radius and guess.radius < 1.08 * rim.radius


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
    return [
        Find(rim, Disc.cut(frame, rim), tuple(filter(rim.overlaps, coins)), faint=True)
        for rim in outermost(rims)
    ]


def _is_hollow(frame: Picture, rim: Rim) -> bool:
    """A finger ring: its middle is plain, and just like the floor around it."""
    middle, floor = (at(frame, 1, rim, points)[..., 1] for points in (_MIDDLE, AROUND))
    low, usual, high = np.quantile(middle, (0.1, 0.5, 0.9))
    return bool(high - low + abs(usual - np.median(floor)) < 0.25 * rim.contrast)


def _across(rim: Rim, others: Sequence[Rim], grown: float = 1) -> Array:
    """Which of its spokes end inside the coins that it overlaps."""
    spokes = np.zeros(len(rim.edge), bool)
    for other in others:
        if rim.overlaps(other) and not rim.clashes(other):
            spokes |= rim.under(Circle(other.x, other.y, other.radius * grown))
    return spokes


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
