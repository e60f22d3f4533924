"""The shapes of dice, each as the planes that bound it.

Lengths are in sides of a d6 from the same set. x is to the right, y down, and z away from the camera.
"""

import math
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, product

import numpy as np

from coinbowl_vision.floor import DieKind
from coinbowl_vision.pictures import Array

GOLDEN = (1 + 5**0.5) / 2


@dataclass(frozen=True, eq=False)
class Solid:
    """A row for each plane. The faces come first, and any planes after them only shape the ends."""

    normals: Array
    depths: Array  # from the solid's middle
    ups: Array  # for each face, the way to the top of its numeral

    @property
    def rights(self) -> Array:
        return np.cross(self.ups, self.normals[: len(self.ups)])

    @cached_property
    def corners(self) -> Array:
        threes = np.array(list(combinations(range(len(self.depths)), 3)))
        threes = threes[abs(np.linalg.det(self.normals[threes])) > 1e-6]
        points = np.linalg.solve(self.normals[threes], self.depths[threes][..., None])[..., 0]
        inside = (points @ self.normals.T < self.depths + 1e-6).all(axis=1)
        return np.unique(points[inside].round(5), axis=0)

    @cached_property
    def radius(self) -> float:
        return float(np.linalg.norm(self.corners, axis=1).max())

    def corners_of(self, face: int) -> Array:
        return np.asarray(self.corners[self.corners @ self.normals[face] > self.depths[face] - 1e-4])

    def opposite(self, face: int) -> int:
        return int((self.normals[: len(self.ups)] @ self.normals[face]).argmin())

    def showing(self, face: int) -> Array:
        """The pose in which this face is square to the camera, with its numeral upright."""
        return np.stack([self.rights[face], -self.ups[face], -self.normals[face]])


def solid_of(kind: DieKind) -> Solid:
    match kind:
        case "d4":
            return _regular(tuple(way for way in product((1, -1), repeat=3) if math.prod(way) > 0), 0.28)
        case "d6":
            return box(0.5, 0.5, 0.5)
        case "d8":
            return _regular(tuple(product((1, -1), repeat=3)), 0.47)
        case "d10" | "d100":
            return kites(50)
        case "d12":
            return _regular(_cycled(1, GOLDEN), 0.59)
        case "d20":
            return _regular((*product((1, -1), repeat=3), *_cycled(1 / GOLDEN, GOLDEN)), 0.62)


def box(*halves: float) -> Solid:
    """Its first two faces are the near and the far one."""
    axes = [2, 2, 0, 0, 1, 1]
    normals = np.eye(3)[axes] * np.array([-1, 1] * 3)[:, None]
    return Solid(normals, np.array(halves)[axes], -np.eye(3)[[1, 1, 1, 1, 2, 2]])


@cache
def kites(degrees: int) -> Solid:
    """A d10, whose faces look so far from its poles. Every other face is at the same pole."""
    out, along = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    turns, poles = np.arange(10) * math.tau / 10, np.outer([1, -1] * 5, (0, 0, 1))
    normals = np.column_stack([out * np.cos(turns), out * np.sin(turns), along * poles[:, 2]])
    return Solid(normals, np.full(10, 0.52), _towards(poles, normals))


@cache
def long_d4(ends: str, length: float = 0.72) -> Solid:
    """A d4 that lies on a flat side. Its `ends` are "arched", "wedged" or "pointed"."""
    half, sides = 0.42, np.array([(0, 0, -1), (0, 0, 1), (1, 0, 0), (-1, 0, 0)], float)
    ups = np.outer([-1, -1, 1, 1], (0, 1, 0))
    planes = [(side, half) for side in sides]
    for side, up in zip(sides, ups, strict=True):
        if ends == "arched":  # each face is arched above its numeral, and falls away below it
            for angle in np.radians([13, 35, 57, 79]):
                slope = side * math.cos(angle) - up * math.sin(angle)
                planes.append((slope, half + (length - half) * math.sin(angle)))
        else:
            tips = (up, -up) if ends == "pointed" else (-up,)
            planes += [(0.75 * side + 0.66 * tip, 0.66 * 1.15 * length) for tip in tips]
    normals, depths = (np.array(column) for column in zip(*planes, strict=True))
    return Solid(normals / np.linalg.norm(normals, axis=1, keepdims=True), depths, ups.astype(float))


@cache
def _regular(ways: tuple[tuple[float, ...], ...], depth: float) -> Solid:
    """Each numeral points at a corner of its face: on a d8, at one of two poles."""
    normals = np.array(ways) / np.linalg.norm(ways[0])
    blank = Solid(normals, np.full(len(ways), depth), normals)
    tips = [max(blank.corners_of(face), key=lambda corner: abs(corner[2])) for face in range(len(ways))]
    return Solid(normals, blank.depths, _towards(np.array(tips), normals))


def _cycled(short: float, long: float) -> tuple[tuple[float, ...], ...]:
    signed = [(0, one * short, two * long) for one, two in product((1, -1), repeat=2)]
    return tuple(way[shift:] + way[:shift] for way in signed for shift in range(3))


def _towards(points: Array, normals: Array) -> Array:
    """The way along each face to its point."""
    ways = points - normals * (points * normals).sum(axis=1, keepdims=True)
    return np.asarray(ways / np.linalg.norm(ways, axis=1, keepdims=True))
