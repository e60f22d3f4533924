"""Read the marks on one face from close by, once the reader has found it and its way up."""

import cmath
import math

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
