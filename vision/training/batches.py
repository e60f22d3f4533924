"""Endless batches for each network: pictures, the truth, and how much each part of the truth counts."""

import cmath
import math
from collections.abc import Iterator
from random import Random

import numpy as np

from coinbowl_vision.dice.finding import Place, likely_places
from coinbowl_vision.dice.networks import (
    GROWTH,
    KINDS,
    NO_DIE,
    OVAL,
    SHIFT,
    SIDES,
    STRIDE,
    UNREADABLE,
    USUAL,
    crop,
    evened,
)
from coinbowl_vision.pictures import Array, Picture, shrink
from training.clutter import SIDE, anywhere
from training.scenes import Drawn, Scene

Batch = tuple[Array, ...]
TILE = 144  # pixels that the finder is shown at once, at most


def finder_batches(scenes: list[Scene]) -> Iterator[Batch]:
    luck = Random(0)
    while True:
        # Now and then the dice are too large or too small, as they are in most of the finder's looks.
        side = (
            8
            * luck.choices([luck.randint(16, 22), luck.randint(7, 14), luck.randint(26, 40)], (75, 13, 12))[0]
        )
        yield _stack([_tile(luck, scene, side) for scene in luck.sample(scenes, 8)])


def _tile(luck: Random, scene: Scene, side: int) -> Batch:
    scale, cells = side / SIDE, min(side, TILE) // STRIDE
    left, top = (luck.randint(0, side - cells * STRIDE) for _ in range(2))
    picture = evened(shrink(scene.picture, scale)[top : top + TILE, left : left + TILE])
    middles = (np.arange(cells) + 0.5) + 1j * (np.arange(cells) + 0.5)[:, None]
    truth, weights = np.zeros((2, 4, cells, cells), np.float32)
    weights[0] = 1
    for die in scene.dice:
        size = die.size * scale
        offsets = ((die.place + 0.5 + 0.5j) * scale - complex(left, top)) / STRIDE - middles
        apart = abs(offsets) * STRIDE / size
        if 0.63 < size / USUAL < 1.55 and die.hidden < 0.6:
            near = apart < 0.25
            truth[0] = np.maximum(truth[0], np.exp(-((apart / 0.24) ** 4)))
            truth[1:3, near], truth[3, near] = (
                (offsets[near].real, offsets[near].imag),
                math.log(size / USUAL),
            )
            weights[1:3, near], weights[3, near] = 0.25, 1
        elif 0.45 < size / USUAL < 2.1:
            weights[0, apart < 0.4] = 0
    return picture[..., luck.sample(range(3), 3)], truth, weights


def reader_batches(scenes: list[Scene]) -> Iterator[Batch]:
    luck = Random(0)
    dice = [(scene, die) for scene in scenes for die in scene.dice if die.hidden < 0.7]
    mistakes = [
        (scene, place)
        for scene in scenes
        for place in likely_places(scene.picture, luck.choice([13, 25, 25, 25]))
        if _is_empty(scene, place)
    ]
    print(f"{len(dice)} dice, and {len(mistakes)} mistakes of the finder's", flush=True)
    while True:
        others = [
            *luck.choices(mistakes, k=12),
            *(_elsewhere(luck, scene) for scene in luck.sample(scenes, 9)),
        ]
        yield _stack(
            [_die(luck, scene.picture, die) for scene, die in luck.sample(dice, 43)]
            + [_no_die(luck, scene.picture, place) for scene, place in others]
        )


def _is_empty(scene: Scene, place: Place) -> bool:
    return not any(
        abs(die.place - place.centre) < 0.42 * die.size and 0.55 < place.size / die.size < 1.8
        for die in scene.dice
    )


def _elsewhere(luck: Random, scene: Scene) -> tuple[Scene, Place]:
    """A coin, a pip, a die's side, the gap between dice, a heap of them seen as one, or anything."""
    while True:
        die = luck.choice(scene.dice)
        places = [
            Place(anywhere(luck), 16 * 8 ** luck.random()),
            Place(die.place + cmath.rect(die.size * luck.uniform(0.4, 0.8), luck.uniform(0, 7)), die.size),
            Place(die.side, die.size * luck.uniform(0.7, 1)),
            Place(die.place + _scatter(luck, die.size / 4), die.size * luck.uniform(0.18, 0.55)),
            Place(die.place + _scatter(luck, die.size / 3), die.size * luck.uniform(1.8, 5)),
            *(Place(centre, size * luck.uniform(0.6, 1.1)) for centre, size in scene.decoys),
        ]
        if _is_empty(scene, place := luck.choice(places)):
            return scene, place


def _die(luck: Random, picture: Picture, die: Drawn) -> Batch:
    shift, growth, oval = _scatter(luck, 0.07), luck.gauss(0, 0.11), _stretch(luck)
    if die.sides > 0.5 and luck.random() < 0.25:  # a stretch that hides the slant is the most misleading
        oval = die.oval * luck.uniform(0.4, 1.1)
    size = die.size / math.exp(growth)
    square = crop(picture, die.place - shift * size, size, oval)
    square, shift, oval = _mirror(luck, square, shift, die.oval - oval)
    truth, weights = np.zeros((2, OVAL.stop), np.float32)
    truth[die.kind] = 1
    if die.sides > 0.85:  # two faces look equally large
        truth[KINDS] = np.arange(KINDS.stop) != NO_DIE
    elif die.hidden > 0.05:
        truth[UNREADABLE] = 1
    truth[SHIFT], truth[GROWTH], truth[SIDES] = (shift.real, shift.imag), growth, die.sides
    truth[OVAL] = 10 * oval.real, 10 * oval.imag
    weights[:] = 1
    weights[OVAL] = die.sides < 0.7
    return square, truth, weights


def _no_die(luck: Random, picture: Picture, place: Place) -> Batch:
    square = crop(
        picture,
        place.centre + _scatter(luck, 0.03 * place.size),
        place.size * luck.uniform(0.92, 1.08),
        _stretch(luck),
    )
    truth, weights = np.zeros((2, OVAL.stop), np.float32)
    truth[NO_DIE] = 1
    return _mirror(luck, square, 0, 0)[0], truth, weights


def _mirror(luck: Random, square: Array, shift: complex, oval: complex) -> tuple[Array, complex, complex]:
    """One of its eight turns and mirror images, in other colours."""
    if luck.random() < 0.5:
        square, shift, oval = square[::-1], shift.conjugate(), oval.conjugate()
    quarters = luck.randrange(4)
    square = np.rot90(square, quarters)[..., luck.choice([[0, 1, 2], luck.sample(range(3), 3)])]
    return square, shift * (-1j) ** quarters, oval * (-1) ** quarters


def _stretch(luck: Random) -> complex:
    """Now and then a photo has been resized out of shape."""
    return _scatter(luck, 0.09 if luck.random() < 0.15 else 0.015)


def _scatter(luck: Random, spread: float) -> complex:
    return complex(luck.gauss(0, spread), luck.gauss(0, spread))


def _stack(examples: list[Batch]) -> Batch:
    return tuple(np.ascontiguousarray(np.stack(column)) for column in zip(*examples, strict=True))
