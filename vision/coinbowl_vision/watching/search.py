"""Find the coins that have come to rest, looking only when and where something has changed."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from coinbowl_vision.disc import Disc
from coinbowl_vision.pictures import Array, Picture, circles
from coinbowl_vision.rims import Circle, Rim, guess_circles, outermost, trace
from coinbowl_vision.watching.motion import Motion, at

SMALLEST, LARGEST = 0.0375, 0.22  # a coin's radius, as a share of the frame's shorter side
STILL = 0.06  # seconds: two frames, so that the turning point of a wobble does not pass for rest
WHOLE = 0.78  # the share of its rim that a coin must show, where no other lies across it
FLAT = 0.35  # grey levels of detail, below which a round thing is a lamp or a ring

_DISC = circles(np.linspace(0.1, 1.1, 11), 64)


@dataclass(frozen=True, eq=False)
class Find:
    rim: Rim
    disc: Disc
    hidden: bool  # another coin lies across its face


class Search:
    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self._examined = np.zeros_like(motion.cells)

    def news(self) -> Picture | None:
        """Cells that have settled into something not yet examined, if there are enough to be a coin."""
        unsettled = cv2.blur(self._motion.recent(STILL), (9, 9)) > 20
        changed = (cv2.absdiff(self._texture(), self._examined) > 4) & ~unsettled
        return changed.astype(np.uint8) if np.count_nonzero(changed) > 12 else None

    def finds(self, frame: Picture, known: Sequence[Rim], news: Picture | None) -> list[Find]:
        """Coins at rest, other than those known: anywhere, or only where there is news."""
        side = min(frame.shape[:2])
        scale = self._motion.scale / 2
        guesses = [
            guess
            for guess in guess_circles(frame, SMALLEST * side, LARGEST * side)
            if not any(rim.holds(guess) for rim in known)
            and (news is None or at(news, scale, guess, _DISC).any())
            and self._motion.is_still(guess, STILL)
        ]
        rims: list[Rim] = []
        for guess in guesses:
            if not any(rim.whole > 0.9 and rim.holds(guess) and guess.radius < rim.radius for rim in rims):
                rims.append(trace(frame, guess))
        rims = [rim for rim in rims if not any(other.holds(rim) or rim.holds(other) for other in known)]
        clear = [*known, *outermost([rim for rim in rims if rim.whole > WHOLE])]
        coins = outermost([rim for rim in rims if _shows_enough(rim, clear)])
        finds = [Find(rim, Disc.cut(frame, rim), _is_hidden(rim, [*known, *coins])) for rim in coins]
        return [find for find in finds if find.disc.detail > FLAT]

    def done(self, but: Sequence[Circle]) -> None:
        """All that is still has been examined, but for these, which are to be looked at again."""
        still = self._motion.recent(STILL) == 0
        self._examined[still] = self._texture()[still]
        for circle in but:
            small = circle.scaled(self._motion.scale / 2)
            cv2.circle(
                self._examined, (round(small.x), round(small.y)), round(small.radius), (999,), cv2.FILLED
            )

    def _texture(self) -> Array:
        """Lamps, shadows and hands are out of focus, and leave little in this."""
        return self._motion.cells - cv2.blur(self._motion.cells, (5, 5))


def _across(rim: Rim, others: Sequence[Rim]) -> Array:
    """Which of its spokes end inside the coins that it overlaps."""
    spokes = np.zeros(len(rim.edge), bool)
    for other in others:
        if rim.overlaps(other) and not (other.holds(rim) or rim.holds(other)):
            spokes |= rim.under(other)
    return spokes


def _shows_enough(rim: Rim, others: Sequence[Rim]) -> bool:
    if rim.whole > WHOLE:
        return True
    covered = _across(rim, others)
    # The gap between a few coins is also round in parts, so a coin under another must fit it closely.
    sized = all(0.7 < rim.radius / other.radius < 1.4 for other in others if rim.overlaps(other))
    return bool(sized and covered.mean() < 0.55 and rim.edge[~covered].mean() > WHOLE + 0.05)


def _is_hidden(rim: Rim, others: Sequence[Rim]) -> bool:
    covered = _across(rim, others)
    return bool(covered.any() and rim.edge[covered].mean() < WHOLE)
