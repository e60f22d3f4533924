"""Pick out the coins from the round things in a photo, which may show anything from any angle."""

from collections.abc import Callable
from dataclasses import replace
from statistics import median

import cv2

from coinbowl_vision.coins.disc import FLAT, Disc
from coinbowl_vision.coins.rims import Rim, find_rims, merit, outermost, trace
from coinbowl_vision.coins.silhouette import silhouette
from coinbowl_vision.pictures import Picture

SMALLEST = 20  # pixels of radius, below which no design can be read
WHOLE = 0.7  # the share of its rim that a coin must show
PART = 0.5  # the share that is worth a second look
SOFT = 0.7  # a rim less crisp than this is a lamp's or a shadow's
SLANT = 1.45  # how many times wider than tall a coin is, seen from a chair


def spot_coins(picture: Picture, wanted: Callable[[Rim], bool] = lambda rim: True) -> dict[Rim, Disc]:
    """Largest first."""
    traces = _round(picture, PART)
    truer = _silhouettes(picture, traces)
    rims = [*(rim for rim in traces if rim.whole >= WHOLE), *_slanted(picture)]
    rims = [*truer, *(rim for rim in rims if not any(_supersedes(other, rim) for other in truer))]
    rims = list(filter(wanted, rims))
    discs = {
        rim: replace(Disc.cut(picture, rim), radius=0.0)
        for rim in rims
        if rim.crisp > SOFT and not rim.square
    }
    rims = outermost([rim for rim, disc in discs.items() if disc.detail > FLAT and not _is_plate(rim, discs)])
    discs = {rim: discs[rim] for rim in rims if not _is_buried(rim, rims)}
    rims = [rim for rim in discs if not _is_pattern(rim, discs)]
    # No coin is three times the size of another.
    return {rim: discs[rim] for rim in rims if rim.radius > median(other.radius for other in rims) / 3}


def _round(picture: Picture, whole: float) -> list[Rim]:
    short, long = sorted(picture.shape[:2])
    return find_rims(picture, max(SMALLEST, short / 40, long / 80), 0.55 * short, whole)


def _silhouettes(picture: Picture, traces: list[Rim]) -> list[Rim]:
    """The true rims, where what was traced is an inner ring, a shadow, or a part of each."""
    guesses = (silhouette(picture, seed) for seed in outermost(traces))
    rims = (trace(picture, guess, closely=True) for guess in guesses if guess)
    return [rim for rim in rims if rim.whole >= WHOLE and rim.crisp > SOFT and not rim.square]


def _supersedes(truer: Rim, rim: Rim) -> bool:
    """The rim is a less exact tracing of the same coin."""
    return truer.whole > rim.whole - 0.1 and truer.clashes(rim) and 0.6 < rim.radius / truer.radius < 1.15


def _slanted(picture: Picture) -> list[Rim]:
    """Coins too oval for the search for circles, which are round in a narrower copy of the picture."""
    height, width = picture.shape[:2]
    narrow = cv2.resize(picture, (round(width / SLANT), height), interpolation=cv2.INTER_AREA)
    return [_widened(rim) for rim in _round(narrow, 0.85)]


def _widened(rim: Rim) -> Rim:
    mean, excess = (SLANT + 1) / 2, (SLANT - 1) / 2
    size = mean + excess * rim.oval.conjugate()
    oval = (excess + mean * rim.oval) / size
    return replace(rim, x=(rim.x + 0.5) * SLANT - 0.5, radius=rim.radius * abs(size), oval=oval)


def _is_plate(rim: Rim, discs: dict[Rim, Disc]) -> bool:
    """Coins lie on it: separate, clear rims, or one that has far more design than it has."""
    inside = outermost([r for r in discs if r.radius < 0.5 * rim.radius and rim.holds(r) and r.whole > 0.88])
    coins = [r for r in inside if discs[r].detail > 0.5 * discs[rim].detail]
    return len(coins) > 2 or any(discs[r].detail > 3 * discs[rim].detail for r in coins)


def _is_buried(rim: Rim, rims: list[Rim]) -> bool:
    """A coin whose middle lay under another could not show so much rim, so this is a part of that other."""
    return any(rim.apart(other) < other.radius and merit(other) > merit(rim) for other in rims)


def _is_pattern(rim: Rim, discs: dict[Rim, Disc]) -> bool:
    """Far larger and far plainer than the rest, as a dot on a tablecloth is."""
    others = [other for other in discs if other is not rim]
    return bool(others) and all(
        rim.radius > 1.7 * other.radius and discs[rim].detail < discs[other].detail / 3 for other in others
    )
