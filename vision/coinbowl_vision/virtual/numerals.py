"""Numerals as an engraver cuts them, in strokes of one width, and where they stand on a die's faces."""

import cmath
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from coinbowl_vision.dice.kinds import NUMBERS
from coinbowl_vision.floor import DieKind
from coinbowl_vision.pictures import Picture
from coinbowl_vision.virtual.solids import Solid, solid_of

Stroke = Sequence[complex]  # a digit is 6 wide and 10 high, from its top left
Font = Callable[[str], Picture]  # the ink of one sign, LINE pixels high

LINE = 64
REACH = 0.75  # from the middle of a face's tile to its edge, in sides of a d6
# A numeral's usual height, and the width that two digits may have.
ROOM: dict[DieKind, tuple[float, float]] = {
    "d4": (0.3, 0.3),
    "d6": (0.56, 0.7),
    "d8": (0.43, 0.5),
    "d10": (0.46, 0.52),
    "d100": (0.36, 0.52),
    "d12": (0.45, 0.56),
    "d20": (0.3, 0.39),
}
# A kite is widest below the place where the die's ball touches it.
LOWER: dict[DieKind, float] = {"d10": 0.05, "d100": 0.1}
# Nearly every maker's d20: for each number in turn, those to its left, to its right and below it.
BESIDE = (
    *((7, 19, 13), (12, 18, 20), (17, 16, 19), (18, 11, 14), (18, 15, 13), (9, 16, 14), (15, 17, 1)),
    *((16, 10, 20), (6, 11, 19), (17, 12, 8), (9, 4, 13), (10, 15, 2), (11, 5, 1), (4, 6, 20)),
    *((5, 12, 7), (6, 3, 8), (10, 3, 7), (5, 4, 2), (3, 9, 1), (2, 14, 8)),
)


def _arc(middle: complex, across: float, down: float, start: float, end: float) -> list[complex]:
    """Degrees go clockwise from the right."""
    angles = np.radians(np.linspace(start, end, 20))
    return list(middle + across * np.cos(angles) + 1j * down * np.sin(angles))


_BOWL = _arc(3 + 6.9j, 3, 3.1, 0, 360)
_SIXES = [
    [_BOWL, [*_arc(3.2 + 4j, 3.2, 4, -45, -180), 6.9j]],
    [_BOWL, [4.2, 0.35 + 5.5j]],
    [_BOWL, _arc(5 + 6.9j, 5, 6.9, -92, -180)],
]
# The ways in which each digit is cut, the commonest first.
DIGITS: dict[str, Sequence[Sequence[Stroke]]] = {
    "0": [
        [_arc(3 + 5j, 3, 5, 0, 360)],
        [[*_arc(3 + 3j, 3, 3, 180, 360), *_arc(3 + 7j, 3, 3, 0, 180), 3j]],
    ],
    "1": [[[2.2j, 2.5, 2.5 + 10j]], [[0, 10j]], [[1.8j, 2.3, 2.3 + 10j], [10j, 4.6 + 10j]]],
    "2": [
        [[*_arc(3 + 2.8j, 2.8, 2.8, -175, 35), 10j, 6 + 10j]],
        [[*_arc(3 + 2.8j, 2.9, 2.8, -180, 60), *_arc(4 + 10j, 4, 4.2, -105, -180), 6 + 10j]],
    ],
    "3": [
        [_arc(2.9 + 2.35j, 2.7, 2.35, -160, 95), _arc(2.9 + 7.35j, 3.1, 2.65, -95, 160)],
        [[0.4, 5.6, *_arc(2.9 + 7j, 3.1, 3, -100, 155)]],
    ],
    "4": [[[4.7 + 10j, 4.7, 7.2j, 6.4 + 7.2j]], [[2.6, 7.3j, 6.4 + 7.3j], [4.6 + 4j, 4.6 + 10j]]],
    "5": [[[5.5, 1, *_arc(2.8 + 6.7j, 3.2, 3.3, -138, 150)]]],
    "6": _SIXES,
    "7": [[[0, 6, 2 + 10j]], [[1.5j, 0, *_arc(11 + 10j, 8.8, 12, -124, -180)]]],
    "8": [[_arc(3 + 2.3j, 2.6, 2.3, 0, 360), _arc(3 + 7.3j, 3, 2.7, 0, 360)]],
    "9": [[[6 + 10j - point for point in stroke] for stroke in six] for six in _SIXES],
}


@dataclass(frozen=True, eq=False)
class Mark:
    """Ink on a face. Places are from the face's middle, with `1j` below its numeral."""

    ink: Picture
    width: float
    height: float
    at: complex = 0
    turn: float = 0.0  # clockwise, in radians


def stroked(strokes: Iterable[Stroke], weight: float = 1.5) -> Picture:
    """The ink of one digit."""
    scale = 2 * LINE / (10 + weight)
    lines = [(np.array(stroke, complex) + weight * (0.5 + 0.5j)) * scale for stroke in strokes]
    width = max(line.real.max() for line in lines) + weight * scale / 2
    ink = np.zeros((2 * LINE, math.ceil(width)), np.uint8)
    points = [np.column_stack([line.real, line.imag]).round().astype(np.int32) for line in lines]
    cv2.polylines(ink, points, False, (255,), round(weight * scale), cv2.LINE_AA)
    return cv2.resize(ink, (ink.shape[1] // 2, LINE), interpolation=cv2.INTER_AREA)


@cache
def plain(digit: str) -> Picture:
    return stroked(DIGITS[digit][0])


def printed(kind: DieKind, number: int) -> str:
    return f"{number:02}" if kind == "d100" else str(number % 10 if kind == "d10" else number)


def numeral(text: str, font: Font, height: float, widest: float, gap: int = 7) -> Mark:
    """Two digits are squeezed to fit. `gap` is the pixels of the font between them."""
    ink = np.hstack([np.pad(font(sign), ((0, 0), (gap, 0))) for sign in text])[:, gap:]
    return Mark(ink, min(widest, height * ink.shape[1] / LINE), height)


def dot(at: complex, radius: float) -> Mark:
    return Mark(_disc(), 2 * radius, 2 * radius, at)


@cache
def _disc() -> Picture:
    steps = np.arange(LINE) - (LINE - 1) / 2
    return np.asarray(255 * np.clip(LINE / 2 - np.hypot(steps, steps[:, None]), 0, 1), np.uint8)


def full_stop(digit: Mark, radius: float = 0.1) -> Mark:
    """What tells a 6 from a 9. Its radius is a share of their height."""
    radius *= digit.height
    return dot(digit.at + complex(digit.width / 2 + 1.5 * radius, digit.height / 2 - radius), radius)


def d4_marks(face: int, numerals: Sequence[Mark], out: float) -> list[Mark]:
    """A d4 that rests on a face gives that face's numeral, which stands on each of the other three.

    It stands so far `out` towards the tip, or along the base if that is less than 0.
    """
    solid, marks = solid_of("d4"), []
    for other, mark in enumerate(numerals):
        if other != face:
            tip = -solid.normals[other]
            way = complex(tip @ solid.rights[face], -tip @ solid.ups[face])
            turn = cmath.phase(way) + math.pi / 2
            marks.append(Mark(mark.ink, mark.width, mark.height, out * way / abs(way), turn))
    return marks


def tile(marks: Iterable[Mark], side: int) -> Picture:
    """The ink of one face, so many pixels wide."""
    face: Picture = np.zeros((side, side), np.uint8)
    scale = side / (2 * REACH)
    for mark in marks:
        size = max(1, round(mark.width * scale)), max(1, round(mark.height * scale))
        ink = cv2.resize(mark.ink, size, interpolation=cv2.INTER_AREA)
        middle = complex(size[0] - 1, size[1] - 1) / 2
        way = cmath.rect(1, mark.turn)
        shift = mark.at * scale + (side - 1) * (0.5 + 0.5j) - way * middle
        placing = np.array([[way.real, -way.imag, shift.real], [way.imag, way.real, shift.imag]])
        face = cv2.max(face, cv2.warpAffine(ink, placing, (side, side)))
    return face


@cache
def usual_die(kind: DieKind) -> tuple[Solid, tuple[int, ...]]:
    """The shape, and the number of each face, with the usual opposites."""
    solid, left = solid_of(kind), list(NUMBERS[kind])
    if kind == "d20":
        return _usual_d20(solid)
    if kind == "d4":
        return solid, tuple(left)
    numbers: dict[int, int] = {}
    for face in range(len(left)):
        if face not in numbers:
            low, high = left.pop(0), left.pop()
            numbers[face], numbers[solid.opposite(face)] = (high, low) if face % 4 > 1 else (low, high)
    return solid, tuple(numbers[face] for face in sorted(numbers))


def _usual_d20(solid: Solid) -> tuple[Solid, tuple[int, ...]]:
    """Go from face to face, turning each numeral so that the last lies on the right side of it."""
    numbers, ups, reached = {0: 1}, solid.ups.copy(), [0]
    sides = (cmath.rect(1, math.radians(60)), cmath.rect(1, math.radians(-60)), -1)  # anticlockwise from up
    for face in reached:
        normal = solid.normals[face]
        for side, number in zip(sides, BESIDE[numbers[face] - 1], strict=True):
            way = side.real * ups[face] + side.imag * np.cross(normal, ups[face])
            other = int((solid.normals @ (normal + way)).argmax())
            if other not in numbers:
                back = normal - solid.normals[other] * (normal @ solid.normals[other])
                back /= np.linalg.norm(back)
                there = sides[BESIDE[number - 1].index(numbers[face])]
                ups[other] = there.real * back - there.imag * np.cross(solid.normals[other], back)
                numbers[other] = number
                reached.append(other)
    return Solid(solid.normals, solid.depths, ups), tuple(numbers[face] for face in sorted(numbers))
