"""What one place in a picture shows: a die or not, its number, and how it lies."""

import math
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from coinbowl_vision.dice.finding import Place
from coinbowl_vision.dice.networks import (
    CROP,
    GROWTH,
    KINDS,
    NO_DIE,
    OVAL,
    REACH,
    READER,
    SHIFT,
    SIDES,
    UNREADABLE,
    crop,
)
from coinbowl_vision.pictures import Array, Picture, blur, gradients

PLAIN = 0.985  # how likely a thing must be a die for there to be no doubt of it
ENOUGH = 0.94  # for its number to be given, or to be asked about though it shows none
ENOUGH_FOR_A_ONE = 0.85  # a one is always a little like a washer or a button
PERHAPS = 0.7  # to be asked about, if it shows a number
SURE = 0.98  # how likely that number must be, beside the other numbers
SPOILT = 0.25  # how likely at most the face may be covered or bear numerals, or the die lie on another
SYMMETRICAL = 0.7  # how well a face must correlate with itself after half a turn
ROUND, SQUARE = 0.13, 0.45  # of an outline's squareness

_STEPS = np.linspace(-REACH, REACH, CROP)
_OUTLINE = abs(np.hypot(_STEPS, _STEPS[:, None]) - 0.56) < 0.14


@dataclass(frozen=True)
class Look:
    """What the reader makes of one place, whatever lies round it."""

    place: Place
    is_die: float  # how likely
    face: int | None
    sides: float  # how large a second face looks, beside the one that is read
    oval: complex  # how the face is foreshortened


def glance(picture: Picture, place: Place) -> tuple[float, Place]:
    """How likely a die lies about there, and just where."""
    first = _glance(picture, place.centre, place.size)
    if first[0] > PLAIN or place.odds < 0:
        return first
    # With few pips and a faint outline to go by, the finder can be far out in a die's size.
    others = (_glance(picture, place.centre, place.size * zoom) for zoom in (0.7, 1.35))
    return max(first, *others, key=lambda pair: pair[0])


def _glance(picture: Picture, centre: complex, size: float) -> tuple[float, Place]:
    said = READER(crop(picture, centre, size)[None])
    place = Place(centre + complex(*said[0, SHIFT]) * size, size * math.exp(said[0, GROWTH]))
    return 1 - float(_chances(said)[NO_DIE]), place


def study(picture: Picture, place: Place) -> Look | None:
    """Four views, mirrored and at two sizes. A pip that only some of them see leaves it unsure."""
    near, far = (crop(picture, place.centre, place.size * zoom) for zoom in (0.95, 1.05))
    said = READER(np.stack([near, far[::-1, ::-1], far[::-1], near[:, ::-1]]))
    chances, squareness = _chances(said), _squareness(near)
    lone_pip = chances[1:].argmax() == 0
    # A holed coin is like a one, and a dish with things in it like any number. But they are round.
    if squareness < ROUND and (lone_pip or place.size > 0.6 * min(picture.shape[:2])):
        return None
    if squareness > SQUARE and lone_pip:  # the reader, taught on so many lone dots, doubts it too much
        chances[NO_DIE] /= 20
        chances /= chances.sum()
    kind, is_die = int(chances.argmax()), 1 - float(chances[NO_DIE])
    one_number = (
        NO_DIE < kind < UNREADABLE
        and chances[kind] > SURE * (is_die - chances[UNREADABLE])
        and _symmetry(near) > SYMMETRICAL
    )
    if is_die < (PERHAPS if one_number else ENOUGH):
        return None
    sure = (
        one_number and chances[UNREADABLE] < SPOILT and is_die > (ENOUGH_FOR_A_ONE if kind == 1 else ENOUGH)
    )
    across, slanting = said[:, OVAL].T / 10
    oval = complex(across.mean(), (slanting * (1, 1, -1, -1)).mean())
    return Look(place, is_die, kind if sure else None, float(said[:, SIDES].mean()), oval)


def _chances(said: Array) -> Array:
    odds = np.exp(said[:, KINDS].astype(np.float64))
    return np.asarray((odds / odds.sum(axis=1, keepdims=True)).mean(axis=0))


def _symmetry(square: Array) -> float:
    """Every face with pips is the same after half a turn. Two marks on a key are not."""
    marks = blur(square, 0.8) - blur(square, 3)

    def about(top: int, left: int) -> float:
        turned = cv2.flip(marks[top : top + 17, left : left + 17], -1)
        around = marks[top - 3 : top + 20, left - 3 : left + 20]
        return float(cv2.matchTemplate(around, turned, cv2.TM_CCOEFF_NORMED).max())

    # The face of a die that shows its sides is off the middle.
    return max(about(top, left) for top, left in product((9, 12, 15), repeat=2))


def _squareness(square: Array) -> float:
    """How much of the outline runs in two directions at right angles: about 0 for anything round."""
    across, down = gradients(square)
    slopes = (across + 1j * down)[_OUTLINE]
    strengths = abs(slopes) ** 2 + 1e-9
    return float(abs((slopes**4 / strengths).sum()) / strengths.sum())
