"""Things that lie among dice and are none: coins, chips, dominoes, tiles, buttons, sweets and pens."""

import cmath
import math
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from coinbowl_vision.dice.networks import COIN
from coinbowl_vision.pictures import Picture, blur, circles
from coinbowl_vision.virtual.dice import PIPS
from coinbowl_vision.virtual.numerals import REACH, Mark, dot, numeral, tile
from coinbowl_vision.virtual.solids import Solid, box
from training.fonts import Fonts
from training.grounds import mottle
from training.moulds import BAR, Mould, engraved, words
from training.records import TILE

RADIUS = 0.72  # of a round thing that looks as large as a die
BLANK = np.zeros((TILE, TILE), np.uint8)
MORE_PIPS = {0: (), **PIPS, 7: (0, *PIPS[6]), 8: (1j, -1j, *PIPS[6]), 9: (0, 1j, -1j, *PIPS[6])}
_STEPS = np.linspace(-REACH, REACH, TILE)
_OUT = np.hypot(_STEPS, _STEPS[:, None]) / RADIUS


def _slab(half: float, sides: int = 0, width: float = RADIUS) -> Solid:
    """With no sides, the mould's ball makes it round."""
    turns = np.arange(sides) * math.tau / max(sides, 1)
    normals = np.vstack(
        [box(1, 1, 1).normals[:2], np.column_stack([np.cos(turns), np.sin(turns), 0 * turns])]
    )
    return Solid(normals, np.array([half, half, *[width] * sides]), box(1, 1, 1).ups[:2])


def _round_the_rim(marks: list[Mark], out: float, apart: float, first: float = 0) -> list[Mark]:
    turns = (first + apart * number for number in range(len(marks)))
    return [
        replace(mark, at=cmath.rect(out, t - math.pi / 2), turn=t)
        for mark, t in zip(marks, turns, strict=True)
    ]


def coin(luck: Random, fonts: Fonts) -> Mould:
    sides = luck.choice([0] * 9 + [6, 7, 7, 8, 11, 12])
    solid = _slab(
        luck.uniform(0.035, 0.07), sides, RADIUS * luck.uniform(math.cos(math.pi / (sides or 1)), 0.97)
    )
    hole = luck.uniform(0.09, 0.2) if luck.random() < 0.08 else 0
    return Mould("coin", solid, [_struck(luck, fonts) for _ in range(2)], 0.015, RADIUS, [COIN], hole=hole)


def _struck(luck: Random, fonts: Fonts) -> Picture:
    """The heights of one face of a coin."""
    font, marks = fonts.typeface(luck), []
    heights = np.zeros((TILE, TILE), np.float32)
    if luck.random() < 0.55:  # a head, a beast or a shield
        lumps = mottle(luck, luck.uniform(12, 35), side=TILE) + 3 - 3 * _OUT / luck.uniform(0.4, 0.75)
        detail = mottle(luck, luck.uniform(2, 9), luck.uniform(2, 9), side=TILE) * luck.uniform(0.03, 0.25)
        heights = (np.clip(3 * lumps, 0, 1) * (0.5 + 0.08 * lumps + detail)).astype(np.float32)
    if not heights.any() or luck.random() < 0.25:
        value = numeral(str(luck.choice([1, 1, 2, 5, 10, 20, 25, 50, 100])), font, luck.uniform(0.3, 0.9), 1)
        figure = value if luck.random() < 0.7 else Mark(fonts.emblem(luck), 0.85, 0.85)
        marks.append(replace(figure, at=complex(luck.gauss(0, 0.1), luck.gauss(0, 0.1))))
    for _ in range(luck.choice([0, 0, 1, 2])):
        line = numeral(words(luck, 6), font, luck.uniform(0.09, 0.2), 0.9)
        marks.append(replace(line, at=complex(luck.gauss(0, 0.1), luck.uniform(-0.45, 0.45))))
    if luck.random() < 0.8:
        size = luck.uniform(0.08, 0.17)
        signs = [numeral(sign, font, size, size) for sign in words(luck, round(3.4 / size))]
        if luck.random() < 0.25:  # stars or a wreath
            signs = [Mark(fonts.emblem(luck), size, size)] * round(3.4 / size)
        marks += _round_the_rim(signs, 0.62 - size / 2, size / 0.55, luck.uniform(0, math.tau))
    if luck.random() < 0.35:
        marks += [dot(bead, 0.014) for bead in circles(np.array([luck.choice([0.45, 0.64])]), 60)[0]]
    heights = np.maximum(heights, tile(marks, TILE) * np.float32(luck.uniform(0.5, 0.9) / 255))
    heights = np.maximum(heights, np.float32(0.8) * (luck.uniform(0.88, 0.97) < _OUT))
    wear = mottle(luck, luck.uniform(1.5, 6), side=TILE) * luck.uniform(0, 0.04)
    return np.clip(255 * (blur(heights, luck.uniform(0.5, 1.2)) + wear + 0.08), 0, 255).astype(np.uint8)


def chip(luck: Random, fonts: Fonts) -> Mould:
    """Or a counter, or a cap."""
    count = luck.choice([4, 6, 6, 8])
    apart, block = math.tau / count, Mark(BAR, luck.uniform(0.1, 0.3), luck.uniform(0.12, 0.25))
    marks = _round_the_rim([block] * count, 0.65, apart) if luck.random() < 0.7 else []
    if luck.random() < 0.7:
        signs = [Mark(_printed_die(luck, 1 + number % 6), 0.2, 0.2) for number in range(count)]
        marks += _round_the_rim(signs, 0.57, apart, apart / 2)
    if luck.random() < 0.7:
        marks += _round_the_rim([Mark(BAR, luck.uniform(0.1, 0.23), 0.025)] * 12, 0.43, math.tau / 12)
    if luck.random() < 0.5:
        marks.append(numeral(words(luck, 3), fonts.typeface(luck), luck.uniform(0.25, 0.6), 0.7))
    return Mould("plastic", _slab(luck.uniform(0.05, 0.15)), [engraved(marks)] * 2, 0.03, RADIUS)


def _printed_die(luck: Random, number: int) -> Picture:
    face = tile([dot(0.38 * at, 0.13) for at in PIPS[number]], 48)
    return cv2.rectangle(face, (0, 0), (47, 47), (255,), luck.randint(4, 8))


def domino(luck: Random, fonts: Fonts) -> Mould:
    spread, most = luck.uniform(0.16, 0.22), luck.choice([6, 6, 6, 9])
    pip = spread * luck.uniform(0.25, 0.42)
    marks = [Mark(BAR, luck.uniform(0.5, 0.72), luck.uniform(0.015, 0.04))]
    for half in (0.36j, -0.36j):
        turn = luck.choice([1, 1, 1j])
        marks += [dot(half + spread * turn * at, pip) for at in MORE_PIPS[luck.randint(0, most)]]
    if luck.random() < 0.3:
        marks.append(dot(0, 0.04))
    solid = box(0.36, 0.72, luck.uniform(0.07, 0.16))
    return Mould("domino", solid, [engraved(marks)] * 2 + [BLANK] * 4, luck.uniform(0.01, 0.06), 0.83)


def block(luck: Random, fonts: Fonts) -> Mould:
    """A cube with no pips or too many, or a flat tile with letters."""
    spread, half, marks = luck.uniform(0.24, 0.32), 0.5, []
    pip, sort = spread * luck.uniform(0.25, 0.44), luck.random()
    if sort < 0.5:
        marks = [dot(spread * at, pip) for at in MORE_PIPS[luck.choice([7, 8, 9, 9])]]
    elif sort < 0.6:
        rows = np.linspace(-0.3, 0.3, 4)
        marks = [dot(complex(x, y), 0.07) for x in np.linspace(-0.3, 0.3, luck.randint(3, 4)) for y in rows]
    elif sort < 0.85:
        font, half = fonts.typeface(luck), luck.uniform(0.06, 0.15)
        score = replace(numeral(str(luck.randint(1, 9)), font, 0.18, 0.2), at=0.33 + 0.32j)
        marks = [numeral(luck.choice("ABCDEFGHKMNPRSTUVWXY"), font, luck.uniform(0.4, 0.6), 0.5), score]
    tiles = [engraved(marks)] * 2 + [engraved(marks) if half == 0.5 else BLANK] * 4
    return Mould("pips", box(0.5, 0.5, half), tiles, luck.uniform(0.01, 0.06), luck.uniform(0.75, 0.87))


def button(luck: Random, fonts: Fonts) -> Mould:
    """Or a washer, a bead or a sweet."""
    holes = MORE_PIPS[luck.choice([0, 0, 1, 1, 2, 4])]
    marks = [
        dot(luck.uniform(0.15, 0.17) * at, 0.08 if len(holes) > 1 else luck.uniform(0.1, 0.4)) for at in holes
    ]
    half = luck.choice([0.08, luck.uniform(0.1, 0.7)])
    return Mould("plastic", _slab(half), [engraved(marks)] * 2, half * luck.uniform(0.3, 0.9), RADIUS)


def stick(luck: Random, fonts: Fonts) -> Mould:
    """A pen, a finger, a rubber or the wall of a tray."""
    halves = luck.uniform(0.15, 0.55), 0.8 * 6 ** luck.random(), luck.uniform(0.15, 0.55)
    edge = min(halves) * luck.choice([0.1, 0.5, 0.95])
    return Mould("stick", box(*halves), [BLANK] * 6, edge, math.hypot(*halves))
