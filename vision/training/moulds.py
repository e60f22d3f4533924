"""Dice as their makers shape and mark them, before they have any colour."""

import cmath
import math
import string
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

import numpy as np

from coinbowl_vision.dice.kinds import NUMBERS, usual_opposite
from coinbowl_vision.dice.networks import DIE, FACES, MARKS, NEITHER, NO_MARK, NUMERALS, Make
from coinbowl_vision.floor import DieKind
from coinbowl_vision.pictures import Array, Picture, blur, circles
from coinbowl_vision.virtual.dice import PIPS
from coinbowl_vision.virtual.numerals import (
    LOWER,
    ROOM,
    Font,
    Mark,
    d4_marks,
    dot,
    full_stop,
    numeral,
    printed,
    tile,
    usual_die,
)
from coinbowl_vision.virtual.solids import Solid, kites, long_d4, solid_of
from training.fonts import Fonts
from training.records import TILE

BAR = np.full((4, 4), 255, np.uint8)
# Most d10 have these round one pole, and the odd numbers opposite them.
EVEN_POLE = (6, 2, 8, 10, 4)
# How far a corner may be ground down, as a share of the way to it; and the widest radius of an edge.
ROUNDING: dict[DieKind, tuple[float, float]] = {
    "d4": (0.76, 0.06),
    "d6": (0.8, 0.14),
    "d8": (0.88, 0.07),
    "d10": (0.86, 0.07),
    "d100": (0.86, 0.07),
    "d12": (0.93, 0.06),
    "d20": (0.93, 0.05),
}


@dataclass
class Mould:
    sort: str  # a die, or one of the things in decoys.py
    solid: Solid
    tiles: list[Picture]  # for each face
    edge: float
    ball: float
    answers: list[int] = field(default_factory=lambda: [NEITHER])  # the reader's, for each face
    make: Make | None = None
    numerals: list[int] = field(default_factory=list)  # for each face, its place in NUMERALS
    red: list[bool] = field(default_factory=list)
    hole: float = 0.0
    out: float = 0.0  # how far a pyramid's numerals stand towards its tips

    def mark(self, face: int) -> int:
        """The speller's answer. A pyramid's is the numeral that it shows when it rests on that face."""
        if not self.make:
            return NO_MARK
        if not self.make.pips:
            return MARKS.index(NUMERALS[self.numerals[face]])
        pips = FACES[self.answers[face] - DIE][1]
        return MARKS.index(f"{pips} pips" if pips else "")

    @cached_property
    def outline(self) -> Array:
        """Points that it just reaches, but for what its ball takes off."""
        if len(self.solid.ups) > 2:
            return self.solid.corners
        rim, half = circles(np.array([self.ball]), 16)[0], self.solid.depths[0]
        return np.array([(point.real, point.imag, side) for point in rim for side in (half, -half)])

    @cached_property
    def tipping(self) -> float:
        """The lean at which it would balance on an edge, in radians."""
        normals = self.solid.normals[: len(self.solid.ups)]
        return min(0.8, math.acos(max(normals[1:] @ normals[0])) / 2)


def engraved(marks: list[Mark]) -> Picture:
    """How deep the marks are cut: with steep walls, and a rounded bottom."""
    ink = tile(marks, TILE).astype(np.float32)
    return np.asarray(0.7 * blur(ink, 0.8) + 0.3 * blur(ink, 4), np.uint8)


def any_die(luck: Random, fonts: Fonts, make: Make) -> Mould:
    if make.pips:
        return _pipped(luck, fonts, make)
    solid, numbers = _numbered(luck, make)
    texts = [printed(make.kind, number) for number in numbers]
    if make.kind == "d10" and luck.random() < 0.15:
        texts[numbers.index(10)] = "10"
    out = luck.uniform(0.29, 0.43) if luck.random() < 0.62 else -luck.uniform(0.17, 0.26)
    marks = _marks(luck, fonts.for_numerals(luck), make, texts, out)
    faces: list[int | None] = list(numbers)
    pyramid = make == Make("d4")
    for face in [] if pyramid else _unnumbered(luck, make, numbers):
        size = ROOM[make.kind][0] * luck.uniform(1, 1.4)
        sign = (
            fonts.emblem(luck) if luck.random() < 0.8 else fonts.typeface(luck)(luck.choice("ACDEFHKMNRWXY"))
        )
        marks[face], faces[face], texts[face] = [Mark(sign, size, size)], None, ""
    if luck.random() < 0.05:
        ornament = _ornament(luck, fonts, solid)
        marks = [[*own, *ornament] for own in marks]
    ball, edge = ROUNDING["d6" if make.long else make.kind]
    return Mould(
        "die",
        solid,
        [engraved(own) for own in marks],
        luck.uniform(0.008, edge / 2 if make.long else edge),
        solid.radius * luck.choice([1, luck.uniform(0.9 if make.long else ball, 1)]),
        [DIE + FACES.index((make, face)) for face in faces],
        make,
        [NUMERALS.index(text) for text in texts],
        out=out,
    )


def _numbered(luck: Random, make: Make) -> tuple[Solid, list[int]]:
    """Many dice are numbered in the commonest way, but the reader must not count on that."""
    kind, numbers = make.kind, list(NUMBERS[make.kind])
    if kind == "d20" and luck.random() < 0.5:
        return usual_die(kind)[0], list(usual_die(kind)[1])
    solid = kites(luck.randint(47, 54)) if kind in ("d10", "d100") else solid_of(kind)
    if make.long:
        solid = long_d4(luck.choice(["arched", "arched", "wedged", "pointed"]), luck.randint(66, 78) / 100)
    if kind == "d12" and luck.random() < 0.12:  # its numerals point at edges
        solid = Solid(solid.normals, solid.depths, -solid.ups)
    luck.shuffle(numbers)
    if kind in ("d10", "d100") and luck.random() < 0.8:
        evens = luck.choice([EVEN_POLE, EVEN_POLE[::-1], luck.sample(EVEN_POLE, 5)])
        for face, number in zip(range(0, 10, 2), evens, strict=True):
            numbers[face], numbers[solid.opposite(face)] = number, (9 - number) % 10
        numbers = numbers if kind == "d10" else [number % 10 * 10 for number in numbers]
    elif kind == "d20" and luck.random() < 0.3:  # a spindown counts round and round from one corner
        pole = solid.corners[0] / np.linalg.norm(solid.corners[0])
        side, way = np.cross(pole, (1, 2, 3)), luck.choice([1, -1])
        turns = way * np.arctan2(solid.normals @ side, solid.normals @ np.cross(pole, side))
        numbers = list(np.lexsort([turns, (solid.normals @ pole).round()]).argsort() + 1)
    elif kind != "d4" and luck.random() < 0.7:
        for face in range(len(numbers)):
            other, wanted = solid.opposite(face), numbers.index(usual_opposite(kind, numbers[face]))
            numbers[other], numbers[wanted] = numbers[wanted], numbers[other]
    return solid, numbers


def _marks(luck: Random, font: Font, make: Make, texts: list[str], out: float) -> list[list[Mark]]:
    height, widest = (0.48, 0.5) if make.long else ROOM[make.kind]
    height *= luck.triangular(0.74, 1.26)
    widest, gap, wide = widest * luck.uniform(0.9, 1.1), luck.randint(3, 14), luck.uniform(0.85, 1.12)
    smaller = luck.choice([1, luck.uniform(0.85, 1)])  # are two digits than one
    numerals = [numeral(text, font, height * smaller ** (len(text) - 1), widest, gap) for text in texts]
    numerals = [replace(mark, width=min(widest, mark.width * wide)) for mark in numerals]
    if make == Make("d4"):
        return [d4_marks(face, numerals, out) for face in range(4)]
    lower = -0.12 if make.long else LOWER.get(make.kind, 0)
    at = complex(luck.gauss(0, 0.008), lower + luck.gauss(0, 0.022))
    if make.kind == "d100" and luck.random() < 0.55:
        return _lengthwise(luck, font, texts, height)
    plain = 0.5 if make.kind in ("d6", "d8") else 0.04  # where there is no 9, a 6 needs no mark
    sign = luck.choices(["none", "dot", "bar"], (plain, 0.55, 0.45))[0]
    radius, thick, below = luck.uniform(0.07, 0.12), luck.uniform(0.08, 0.15), luck.uniform(0.6, 0.72)
    under = luck.random() < 0.12
    faces = []
    for text, mark in zip(texts, numerals, strict=True):
        marks = [mark]
        if text in ("6", "9") and sign == "dot":
            marks.append(
                dot(1j * height * (below + 0.05), radius * height) if under else full_stop(mark, radius)
            )
        elif text in ("6", "9") and sign == "bar":
            bar = Mark(BAR, mark.width * luck.uniform(0.7, 1.1), thick * height, 1j * height * below)
            marks = [replace(one, at=one.at - 0.07j * height) for one in (mark, bar)]
        faces.append([replace(one, at=at + one.at) for one in marks])
    return faces


def _lengthwise(luck: Random, font: Font, texts: list[str], height: float) -> list[list[Mark]]:
    """On many percentile dice the digits run along the kite, with the smaller one at its narrow end."""
    way = luck.choice([1, 1, 1, -1])
    sizes = (height * luck.uniform(1, 1.25), height * luck.uniform(0.72, 1))[::way]
    at, gap = 1j * luck.uniform(0, 0.12), luck.uniform(0.01, 0.03)
    faces = []
    for text in texts:
        digits = [numeral(sign, font, size, 0.3) for sign, size in zip(text, sizes, strict=True)]
        faces.append(
            [
                replace(digit, at=at + 1j * way * side * (digit.width / 2 + gap), turn=-way * math.pi / 2)
                for digit, side in zip(digits, (1, -1), strict=True)
            ]
        )
    return faces


def _unnumbered(luck: Random, make: Make, numbers: list[int]) -> list[int]:
    """The faces that bear an emblem or a letter."""
    if make.kind == "d6" and luck.random() < 0.04:
        return list(range(6))
    return [numbers.index(luck.choice([max, max, min])(numbers))] if luck.random() < 0.12 else []


def _ornament(luck: Random, fonts: Fonts, solid: Solid) -> list[Mark]:
    """A flourish in each corner of a face."""
    corners = solid.corners_of(0)
    sign, size, out = fonts.emblem(luck), luck.uniform(0.08, 0.15), luck.uniform(0.68, 0.8)
    places = corners @ solid.rights[0] - 1j * (corners @ solid.ups[0])
    return [Mark(sign, size, size, out * place, cmath.phase(place)) for place in places]


def _pipped(luck: Random, fonts: Fonts, make: Make) -> Mould:
    spread = luck.uniform(0.17, 0.32)
    pip = min(luck.uniform(0.06, 0.145), 0.55 * spread)
    chinese = luck.random() < 0.12
    one = luck.uniform(0.125, 0.24) if chinese or luck.random() < 0.12 else pip
    six = complex(
        max(1.15 * pip, spread * luck.uniform(0.5, 1.05)),
        min(0.34, max(2.05 * pip, spread * luck.uniform(1, 1.25))),
    )
    upright_two, ringed = luck.random() < (0.6 if chinese else 0.05), luck.random() < 0.03

    def marks(number: int) -> list[Mark]:
        reach, mirror = six if number == 6 else spread * (1 + 1j), luck.choice([1, -1])
        places = [complex(mirror * at.real * reach.real, at.imag * reach.imag) for at in PIPS[number]]
        if number == 2 and upright_two:
            places = [0.8j * spread, -0.8j * spread]
        dots = [dot(place, one if number == 1 else pip) for place in places]
        return [replace(mark, ink=_ringed(mark.ink)) for mark in dots] if ringed else dots

    numbers = [1, 6, *luck.choice([(2, 5), (5, 2)]), 3, 4]
    tiles, faces = [engraved(marks(number)) for number in numbers], list[int | None](numbers)
    if luck.random() < 0.05:
        face, size = luck.randrange(2), luck.uniform(0.45, 0.7)
        tiles[face], faces[face] = engraved([Mark(fonts.emblem(luck), size, size)]), None
    ball = luck.choice([0.87, luck.uniform(0.665, 0.75), luck.uniform(0.7, 0.85)])
    reds = luck.choice([(1,), (1, 4)]) if chinese else ()
    return Mould(
        "pips",
        solid_of("d6"),
        tiles,
        luck.uniform(0.012, 0.15),
        max(ball, math.hypot(0.5, 1.41 * spread + pip - 0.05)),  # or the corner pips would be ground away
        [DIE + FACES.index((make, face)) for face in faces],
        make,
        red=[number in reds for number in numbers],
    )


def _ringed(disc: Picture) -> Picture:
    steps = np.linspace(-1, 1, len(disc))
    return np.asarray(disc * (abs(np.hypot(steps, steps[:, None]) - 0.55) > 0.13))


def words(luck: Random, most: int) -> str:
    return "".join(luck.choices(string.ascii_uppercase + string.digits, k=luck.randint(1, most)))
