"""Read the marks on one face from close by, once the reader has found it and its way up."""

import cmath
import math
from itertools import permutations

import numpy as np

from coinbowl_vision.dice.finding import Place
from coinbowl_vision.dice.networks import (
    FACES,
    GROWTH,
    MARK_REACH,
    MARKS,
    PATCH,
    SHIFT,
    SPELLER,
    SPELT,
    Make,
    chances,
    turned,
)
from coinbowl_vision.pictures import Array, Picture, cut

SURROUND = 2.2  # patches, from edge to edge of what may be looked at
# A d4's numerals stand towards its tips or along its edges, so far from a face's middle in sides of a d6.
D4_STYLES = (0.36, -0.22)
D4_REACH = 0.3
STRAY = 0.004  # the chance that is left to a numeral of a d4's that is not seen, as it has three
_D4 = [MARKS.index(str(number)) for number in range(1, 5)]
_D4_FACES = [FACES.index((Make("d4"), number)) for number in range(1, 5)]


def _marks(make: Make, face: int | None) -> tuple[str, ...]:
    if face is None:
        return ("",)
    if make.pips:
        return (f"{face} pips",)
    if make.kind == "d10" and face == 10:
        return "0", "10"
    return (f"{face:02}" if make.kind == "d100" else str(face),)


_BORNE = np.array([[mark in _marks(*face) for mark in MARKS] for face in FACES], np.float32)


def spell(picture: Picture, face: Place, turn: float, make: Make) -> Array:
    """For each of FACES, the chance that its marks are those that are seen. They are centred first."""
    side = round(SURROUND * PATCH)
    square = cut(picture, face.centre.real, face.centre.imag, SURROUND * MARK_REACH[make] * face.size, side)
    middle, reach = (side - 1) * (0.5 + 0.5j), cmath.rect(side / SURROUND / 2, turn)
    first = SPELLER(turned(square, middle, reach, PATCH)[None])[0]
    middle, reach = middle + complex(*first[SHIFT]) * reach, reach * math.exp(first[GROWTH])
    seconds = SPELLER(
        np.stack([turned(square, middle, reach * aside, PATCH) for aside in (1 + 0.1j, 1 - 0.1j)])
    )
    return np.asarray(_BORNE @ chances(seconds[:, SPELT]).mean(axis=0))


def spell_d4(picture: Picture, die: Place, turn: float, slant: complex) -> Array:
    """The same for a pyramid, which is turned so that a corner of its floor face is at the top.

    From above, all three faces show its result, much shortened. From below, its floor face lacks it.
    """
    side = 5 * PATCH
    square = cut(picture, die.centre.real, die.centre.imag, 1.2 * die.size, side)
    scale, corners = (
        side / 2.4,
        [cmath.rect(1, turn - math.pi / 2 + third * math.tau / 3) for third in range(3)],
    )
    places = []  # of each numeral that may be there: its middle, and the ways to its right and its foot
    for out in D4_STYLES:
        for way in corners:
            up = way / 3 + 0.94 * slant
            places.append((-0.264 * way + 0.093 * slant + out * up, 1j * way, -up))
        places += [(0.28 * slant + out * way, 1j * way, -way) for way in corners]
    middles, rights, downs = np.array(places).T * [[scale], [scale * D4_REACH], [scale * D4_REACH]]
    middles += (side - 1) * (0.5 + 0.5j)
    for _ in range(2):
        patches = zip(middles, rights, downs, strict=True)
        said = SPELLER(
            np.stack([turned(square, middle, right, PATCH, down) for middle, right, down in patches])
        )
        middles += said[:, 0] * rights + said[:, 1] * downs
    above, below = (chances(said[:, SPELT])[:, _D4] + STRAY).reshape(-1, 2, 3, 4).transpose(1, 0, 2, 3)
    results = above.prod(axis=1).max(axis=0)
    for result, *seen in permutations(range(4)):
        results[result] = max(results[result], below[:, range(3), seen].prod(axis=1).max())
    spelt = np.zeros(len(FACES), np.float32)
    spelt[_D4_FACES] = np.minimum(results**0.75, 1)
    return spelt
