"""The demo coin: a stag on one face and a bow on the other, as relief that can be lit from any side."""

import cmath
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from coinbowl_vision.coins.disc import Face
from coinbowl_vision.pictures import Array, Picture, blur, circles, gradients, shrink

SIDE = 200  # pixels of a struck face
BRASS = (0.36, 0.72, 0.92)


@dataclass(frozen=True, eq=False)
class Struck:
    """One face of a coin."""

    slope: Array  # complex: the way that the relief rises
    colour: Array
    solid: Array  # 1 on the coin, 0 off it

    def lit(self, light: float) -> Array:
        """BGR and opacity, with the light at this angle: bright on slopes that face it."""
        facing = -(self.slope * cmath.rect(1, -light)).real
        shade = np.clip(150 + 150 * facing + 70 * abs(self.slope), 25, 290)
        return np.dstack([self.colour * (shade * self.solid)[..., None], self.solid]).astype(np.float32)


class Die:
    """A blank to engrave. Places are complex numbers, with the rim at 1 and `1j` at the foot."""

    def __init__(self) -> None:
        self.depths: Picture = np.zeros((2 * SIDE, 2 * SIDE), np.uint8)

    def line(self, *places: complex, width: float = 0.04) -> None:
        cv2.polylines(self.depths, [_pixels(places)], False, (255,), round(width * SIDE), cv2.LINE_AA)

    def shape(self, *places: complex, height: int = 255) -> None:
        cv2.fillPoly(self.depths, [_pixels(places)], (height,), cv2.LINE_AA)

    def dot(self, place: complex, size: float, height: int = 255) -> None:
        self.shape(*(place + circles(np.array([size]), 24)[0]), height=height)

    def strike(self, colour: tuple[float, float, float] = BRASS, outline: Array | None = None) -> Struck:
        """`outline` is the corners of a coin that is not round."""
        blank = Die()
        blank.shape(*(circles(np.array([0.99]), 180)[0] if outline is None else outline))
        field = cv2.erode(blank.depths, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (23, 23)))
        heights = np.maximum(self.depths, blank.depths - field).astype(np.float32) / 255
        across, down = gradients(blur(shrink(heights, 0.5), 1.1) * 2.2)
        solid = shrink(blank.depths.astype(np.float32) / 255, 0.5)
        return Struck(across + 1j * down, np.full((SIDE, SIDE, 3), colour, np.float32), solid)


def _pixels(places: tuple[complex, ...]) -> Array:
    points = (np.array(places) + (1 + 1j)) * SIDE
    return np.stack([points.real, points.imag], axis=1).round().astype(np.int32)


@cache
def demo_coin() -> dict[Face, Struck]:
    return {"heads": _stag().strike(), "tails": _bow().strike()}


def _mirrored(place: complex) -> complex:
    return -place.conjugate()


def _stag() -> Die:
    die = Die()
    for side in (complex, _mirrored):
        die.shape(*map(side, (-0.08j, 0.17 - 0.06j, 0.23 + 0.14j, 0.12 + 0.45j, 0.09 + 0.64j, 0.68j)))
        die.shape(*map(side, (0.2 + 0.03j, 0.36 - 0.1j, 0.55 - 0.08j, 0.42 + 0.08j)))
        die.line(*map(side, (0.1 - 0.06j, 0.2 - 0.25j, 0.42 - 0.38j, 0.5 - 0.6j)), width=0.05)
        for tine in ((0.2 - 0.25j, 0.1 - 0.48j), (0.32 - 0.33j, 0.26 - 0.68j), (0.42 - 0.38j, 0.68 - 0.4j)):
            die.line(*map(side, tine))
        die.dot(side(0.11 + 0.17j), 0.04, height=0)
        for angle in (0.15, 0.42, 0.69, 0.96):
            leaf = (0.62, 0.7 + 0.06j, 0.84 + 0.03j, 0.75 - 0.05j)
            die.shape(*(side(corner * cmath.rect(1, angle)) for corner in leaf))
    die.dot(0.57j, 0.05, height=60)
    return die


def _bow() -> Die:
    die = Die()
    limbs = [-0.5 + cmath.rect(0.8, angle) for angle in np.linspace(-1.05, 1.05, 24)]
    die.line(*limbs, width=0.07)
    die.line(limbs[0], -0.5, limbs[-1], width=0.02)
    die.line(-0.72, 0.62)
    die.shape(0.84, 0.56 + 0.12j, 0.62, 0.56 - 0.12j)
    for root in (-0.66, -0.57, -0.48):
        die.line(root - 0.13 - 0.12j, root, root - 0.13 + 0.12j, width=0.03)
    for star in (0.5 - 0.48j, 0.5 + 0.48j, -0.52 - 0.52j, -0.52 + 0.52j, -0.02 + 0.24j):
        die.shape(*(star + cmath.rect(0.06 if point % 2 else 0.15, point * np.pi / 5) for point in range(10)))
    return die


SILVER, COPPER = (0.86, 0.84, 0.8), (0.3, 0.48, 0.9)


@cache
def silver_coin() -> dict[Face, Struck]:
    """A second archer's: a keep and a ship."""
    keep, ship = Die(), Die()
    keep.shape(-0.3 + 0.6j, -0.24 - 0.3j, 0.24 - 0.3j, 0.3 + 0.6j)
    for left in (-0.36, -0.08, 0.2):
        keep.shape(left - 0.3j, left - 0.55j, left + 0.16 - 0.55j, left + 0.16 - 0.3j)
    keep.shape(-0.09 + 0.6j, -0.09 + 0.3j, 0.2j, 0.09 + 0.3j, 0.09 + 0.6j, height=0)
    keep.dot(-0.08j, 0.07, height=0)
    keep.line(-0.75 + 0.3j, -0.55 + 0.12j, -0.36 + 0.4j)
    keep.line(0.36 + 0.25j, 0.6 - 0.05j, 0.8 + 0.2j)
    keep.dot(-0.6 - 0.35j, 0.1)
    ship.shape(-0.7 + 0.15j, 0.72 + 0.08j, 0.42 + 0.45j, -0.48 + 0.45j)
    ship.shape(0.04 - 0.75j, 0.55, 0.04)
    ship.shape(-0.08 - 0.55j, -0.08, -0.5 + 0.02j)
    for depth in (0.58j, 0.7j):
        ship.line(
            *(depth + across + 0.035j * (-1) ** n for n, across in enumerate(np.linspace(-0.42, 0.42, 8)))
        )
    return {"heads": keep.strike(SILVER), "tails": ship.strike(SILVER)}


def strange_coin(seed: int) -> Struck:
    """One face, of a design that no other seed gives."""
    luck, die = np.random.default_rng(seed), Die()
    for _ in range(9):
        die.line(*(cmath.rect(0.78 * luck.random() ** 0.5, luck.uniform(0, 7)) for _ in range(3)), width=0.05)
    return die.strike(COPPER)
