"""Read a pyramid d4, whose numerals are much shortened from above, but many.

Each tip has a number, which stands on all three faces that meet there. The result is the top tip's.
"""

import cmath
import math
from collections.abc import Iterator
from itertools import permutations

import numpy as np

from coinbowl_vision.dice.finding import Place
from coinbowl_vision.dice.networks import FACES, MARKS, PATCH, SPELLER, SPELT, Make, chances, turned
from coinbowl_vision.pictures import Array, Picture, cut

# All in sides of a d6.
CORNER, HEIGHT = 0.79, 1.12  # from the middle of a face to a tip, and from the floor to the top
STYLES = (0.36, -0.22)  # how far a numeral stands from its face's middle: towards its tip, or by the far edge
REACH = 0.3  # from a numeral's middle to the edge of the speller's patch
SURROUND = 1.4

SIDE = 6 * PATCH  # pixels of the square that is looked at
EDGE_ON = 0.12  # the share of the floor face's area under which a face shows nothing
LOOKS = 3  # at the numerals. Each puts the tips where the numerals are seen to be
ANY = 0.9  # numerals, short of which a look is not worth another
SETTLED = 0.95  # the chance of a result that is not worth one either
STIFFNESS = 0.2  # the weight of the reader's word on where a tip is, beside that of a plain numeral
# How many times likelier a plain numeral makes its number. Any streak is like a 1.
TELLING = np.array([15, 30, 30, 30])
ILLEGIBLE = 300  # the odds that a reading must beat, as three plain numerals do and one does not
FEW = 6  # how many times more the floor face's odds weigh, as it has no more than three to show
SUREST = 10_000  # odds of its sides, as one of those can be just like the floor face

TOP = 3  # of the four tips
# The faces that show from above, and from below. Each is its tips, clockwise.
Faces = tuple[tuple[int, ...], ...]
_SIDES, _FLOOR = ((0, 1, TOP), (1, 2, TOP), (2, 0, TOP)), ((0, 1, 2),)
_NUMBERINGS = np.array(list(permutations(range(4))))
_NUMERALS = [MARKS.index(str(number)) for number in range(1, 5)]
_RESULTS = [FACES.index((Make("d4"), number)) for number in range(1, 5)]


def spell_pyramid(picture: Picture, die: Place, turn: float, slant: complex) -> tuple[Array, bool]:
    """For each of FACES, the chance that it is the result, and whether that rests on one face alone.

    At this turn, a corner of its floor face is up.
    """
    square = cut(picture, die.centre.real, die.centre.imag, SURROUND * die.size, SIDE)
    slant /= max(1, abs(slant))
    ways = np.array([cmath.rect(CORNER, turn - math.pi / 2 + third * math.tau / 3) for third in range(3)])
    ways -= (ways * slant.conjugate()).real * slant / 2  # the floor is shortened along its slant

    def looks_at(faces: Faces, top: complex) -> Iterator[Array]:
        """The odds after each look. `top` is the way from the middle of the floor face to the top tip."""
        tips = (np.append(ways, top) - top / 4) * SIDE / (2 * SURROUND) + (SIDE - 1) * (0.5 + 0.5j)
        styles = (_numerals(square, tips, faces, out) for out in STYLES)
        return (np.sum([_odds(*one) for one in both], axis=0) for both in zip(*styles, strict=True))

    spelt = np.zeros(len(FACES), np.float32)
    for sides, below in zip(looks_at(_SIDES, HEIGHT * slant), looks_at(_FLOOR, -HEIGHT * slant), strict=True):
        above = sides / (1 + sides.sum() / SUREST)
        odds = above + FEW * below
        spelt[_RESULTS] = odds / (odds.sum() + ILLEGIBLE)
        if spelt.max() > SETTLED:
            break
    return spelt, bool(FEW * below.max() > above.max())


def _numerals(square: Picture, tips: Array, faces: Faces, out: float) -> Iterator[tuple[Array, Array]]:
    """At each look: the tip of each numeral that should show, and the chances that it is a 1, 2, 3 or 4."""
    shown = [face for face in faces if _area(*tips[list(face)]) > EDGE_ON * _area(*tips[:TOP])]
    # Each numeral as a sum of the tips: its own, and those to the right and the left of its foot.
    own, right, left = np.eye(4)[np.array([np.roll(face, -at) for face in shown for at in range(3)]).T]
    middles = (own + right + left) / 3
    ups = (own - middles) / CORNER
    places, rights = middles + out * ups, (right - left) / (CORNER * 3**0.5)
    moved = tips
    for left_to_take in range(LOOKS, 0, -1):
        at, across, down = places @ moved, REACH * rights @ moved, -REACH * ups @ moved
        spots = zip(at, across, down, strict=True)
        said = SPELLER(np.stack([turned(square, middle, way, PATCH, foot) for middle, way, foot in spots]))
        seen = chances(said[:, SPELT])[:, _NUMERALS]
        if seen.sum() < ANY:
            yield from [(own.argmax(axis=1), seen)] * left_to_take
            return
        yield own.argmax(axis=1), seen
        astray = at + said[:, 0] * across + said[:, 1] * down - places @ tips
        weighed = places.T * (seen.sum(axis=1) + 0.02)
        moved = tips + np.linalg.solve(weighed @ places + STIFFNESS * np.eye(4), weighed @ astray)


def _odds(owners: Array, seen: Array) -> Array:
    """Of each result, over all the ways in which the tips may be numbered."""
    plain = seen.astype(float) ** 2
    fits = 1 + TELLING * plain - 0.9 * (plain.sum(axis=1, keepdims=True) - plain)
    odds = fits[np.arange(len(owners)), _NUMBERINGS[:, owners]].prod(axis=1)
    return np.bincount(_NUMBERINGS[:, TOP], odds) / 6


def _area(first: complex, second: complex, third: complex) -> float:
    """Twice that of a face, and less than 0 if it looks away from the camera."""
    return float(((second - first).conjugate() * (third - first)).imag)
