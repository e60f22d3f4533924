"""Draw a die with numerals from any side, by following a ray from each pixel to its faces."""

import cmath
import math
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from coinbowl_vision.dice.kinds import NUMBERS
from coinbowl_vision.floor import DieKind
from coinbowl_vision.pictures import Array
from coinbowl_vision.virtual.dice import Colour
from coinbowl_vision.virtual.numerals import (
    LOWER,
    REACH,
    ROOM,
    Mark,
    d4_marks,
    full_stop,
    numeral,
    plain,
    printed,
    tile,
    usual_die,
)

TILE = 128  # pixels of a face's markings
EDGE = 0.03  # how far from an edge the light begins to turn, in sides of a d6
WHITE: Colour = (0.95, 0.95, 0.95)
BODIES: dict[DieKind, Colour] = {
    "d4": (0.25, 0.6, 0.15),
    "d6": (0.1, 0.4, 0.85),
    "d8": (0.8, 0.4, 0.15),
    "d10": (0.6, 0.2, 0.7),
    "d100": (0.55, 0.55, 0.1),
    "d12": (0.7, 0.25, 0.45),
    "d20": (0.15, 0.12, 0.75),
}


@dataclass(frozen=True)
class Numbered:
    """A die with numerals, and the number that it shows the camera. A d4 shows its result."""

    kind: DieKind
    number: int
    body: Colour | None = None  # with none, each kind has a colour of its own
    ink: Colour = WHITE
    tip_away: bool = False  # a d4 as it is seen from below

    def __post_init__(self) -> None:
        if self.number not in NUMBERS[self.kind]:
            raise ValueError(f"A {self.kind} has no {self.number}.")

    @property
    def pose(self) -> Array:
        solid, numbers = usual_die(self.kind)
        pose = solid.showing(numbers.index(self.number))
        return pose * [[1], [-1], [-1]] if self.kind == "d4" and not self.tip_away else pose


@cache
def _markings(kind: DieKind) -> Array:
    """The faces in a column."""
    numbers = usual_die(kind)[1]
    numerals = [numeral(printed(kind, number), plain, *ROOM[kind]) for number in numbers]

    def marks(face: int) -> list[Mark]:
        if kind == "d4":
            return d4_marks(face, numerals, 0.36)
        mark = replace(numerals[face], at=1j * LOWER.get(kind, 0))
        return [mark, full_stop(mark)] if numbers[face] in (6, 9) else [mark]

    return np.vstack([tile(marks(face), TILE) for face in range(len(numbers))]).astype(np.float32) / 255


def draw_numbered(die: Numbered, pose: Array, side: float, slant: complex = 0, light: complex = 0.5) -> Array:
    """A square of BGR and opacity, as `draw_die` gives of a die with pips."""
    solid = usual_die(die.kind)[0]
    reach = math.ceil(side * solid.radius * math.hypot(1, abs(slant))) + 1
    steps = (np.arange(-reach, reach + 1) / side).astype(np.float32)
    normals = (solid.normals @ pose.T).astype(np.float32)
    ray = np.array([slant.real, slant.imag, 1], np.float32)
    closing = (normals @ ray)[:, None, None] + 1e-6
    clear = solid.depths.astype(np.float32)[:, None, None] - normals[:, 0, None, None] * steps
    crossings = (clear - normals[:, 1, None, None] * steps[:, None]) / closing
    near = np.flatnonzero(closing < 0)
    face, depth = near[crossings[near].argmax(axis=0)], crossings[near].max(axis=0)
    opacity = np.clip((crossings[closing.ravel() > 0].min(axis=0) - depth) * side / 3, 0, 1)
    points = np.dstack([steps + depth * ray[0], steps[:, None] + depth * ray[1], depth])

    across, up = ((points * (ways @ pose.T)[face]).sum(axis=2) for ways in (solid.rights, solid.ups))
    column, row = (np.clip((way / REACH + 1) * TILE / 2 - 0.5, 0, TILE - 1) for way in (across, -up))
    table = column.astype(np.float32), (row + TILE * face).astype(np.float32)
    ink = cv2.remap(_markings(die.kind), *table, cv2.INTER_LINEAR)[..., None]

    nearness = np.maximum(EDGE - (depth - crossings[near]) * -closing[near], 0)
    normal = np.tensordot(nearness, normals[near], (0, 0))
    normal /= np.linalg.norm(normal, axis=2, keepdims=True) + 1e-9
    towards = cmath.rect(math.sin(abs(light)), cmath.phase(light))
    lamp = np.array([towards.real, towards.imag, -math.cos(abs(light))], np.float32)
    shade = 0.45 + 0.6 * np.maximum(normal @ lamp, 0) + 3 * (nearness.sum(axis=0) - EDGE)
    colour = np.array(die.body or BODIES[die.kind]) * (1 - ink) + np.array(die.ink) * ink
    return np.dstack([255 * colour * (shade * opacity)[..., None], opacity]).astype(np.float32)
