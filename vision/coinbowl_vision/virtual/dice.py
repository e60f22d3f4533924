"""Draw a die from any side, by following a ray from each pixel to a rounded cube.

Lengths are in half sides from the die's middle. x is to the right, y down, and z away from the camera.
"""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np

from coinbowl_vision.pictures import Array

Colour = tuple[float, float, float]  # blue, green and red, from 0 to 1

TILE = 64  # pixels of a face's markings
NUMBERS = ((3, 4), (2, 5), (1, 6))  # on the near and the far face of each axis
_CORNERS = (-1 - 1j, 1 + 1j, 1 - 1j, -1 + 1j)
PIPS = {
    1: (0,),
    2: _CORNERS[:2],
    3: (0, *_CORNERS[:2]),
    4: _CORNERS,
    5: (0, *_CORNERS),
    6: (-1, 1, *_CORNERS),
}
RED: Colour = (0.1, 0.1, 0.8)


@dataclass(frozen=True)
class Cube:
    """How a die is made."""

    body: Colour = (0.82, 0.9, 0.93)
    ink: Colour = (0.08, 0.08, 0.08)
    pip: float = 0.19  # a pip's radius
    one: float = 0.19  # that of the lone pip
    spread: float = 0.52  # from the middle to a corner pip, along each axis
    six: complex = 0.52 + 0.52j  # the same for the six, whose rows often lie closer
    upright_two: bool = False  # its pips lie along an axis, as on Chinese dice
    red: tuple[int, ...] = ()  # the numbers whose pips are red
    edge: float = 0.15  # the radius of its edges
    ball: float = 1.6  # the corners are ground down to a ball of this radius
    gloss: float = 0.3
    hollow: float = 0.5  # how steep a pip's wall is
    clear: float = 0.0  # how well the far pips show through

    @cached_property
    def markings(self) -> Array:
        """The six faces in a row. Its channels are ink, red ink, and the two slopes of the hollows."""
        tiles = np.zeros((6, TILE, TILE, 4), np.float32)
        for tile, number in zip(tiles, np.ravel(NUMBERS).tolist(), strict=True):
            pip = _pip(self.one if number == 1 else self.pip, number in self.red)
            for place in self._places(number):
                left, top = (round((at + 1) * TILE / 2 - len(pip) / 2) for at in (place.real, place.imag))
                tile[top : top + len(pip), left : left + len(pip)] += pip
        return np.hstack(list(tiles))

    def _places(self, number: int) -> list[complex]:
        if number == 2 and self.upright_two:
            return [0.8j * self.spread, -0.8j * self.spread]
        reach = self.six if number == 6 else complex(self.spread, self.spread)
        return [complex(pip.real * reach.real, pip.imag * reach.imag) for pip in PIPS[number]]


@dataclass(frozen=True)
class Pips:
    """One face of a die."""

    number: int
    cube: Cube = Cube()


@lru_cache(maxsize=8)
def _pip(radius: float, red: bool) -> Array:
    pixels = radius * TILE / 2
    steps = (np.arange(-math.ceil(pixels), math.ceil(pixels)) + 0.5) / pixels
    across, down = np.meshgrid(steps, steps)
    out = np.hypot(across, down)
    ink = np.clip((1 - out) * pixels + 0.5, 0, 1)
    return np.dstack([ink * (not red), ink * red, -across * ink, -down * ink]).astype(np.float32)


def rotation(turn: float = 0.0, lean: complex = 0) -> Array:
    """Turn about the camera's axis, and then lean: the size of `lean` is the tilt, and its angle the axis."""
    leaning, turning = (
        cv2.Rodrigues(np.array(by, float))[0] for by in ((lean.real, lean.imag, 0), (0, 0, turn))
    )
    return np.asarray(leaning @ turning)


def showing(number: int) -> Array:
    """The pose in which this number faces the camera."""
    quarters = {1: 0, 6: 2, 2: 1, 5: -1, 3: -1j, 4: 1j}[number]
    return rotation(lean=quarters * math.pi / 2)


def draw_die(cube: Cube, pose: Array, side: float, slant: complex = 0, light: complex = 0.5) -> Array:
    """A square of BGR and opacity, with the die in its middle and `side` pixels to an edge.

    `slant` is how far a ray goes sideways for each step away: off the camera's axis, a die shows its sides.
    The size of `light` is the lamp's angle from the camera's axis, and its angle is the lamp's direction.
    """
    flat = pose[:2] - np.outer((slant.real, slant.imag), pose[2])
    reach = math.ceil(side / 2 * min(abs(flat).sum(axis=1).max(), cube.ball * math.hypot(1, abs(slant)))) + 1
    steps = (np.arange(-reach, reach + 1) * 2 / side).astype(np.float32)
    pose = pose.astype(np.float32)
    starts = (pose[0, :, None, None] * steps + pose[1, :, None, None] * steps[:, None]).reshape(3, -1)
    ray = _unit(pose.T @ np.array([[slant.real], [slant.imag], [1]], np.float32) + 1e-4)
    points, missed_by = _meet(cube, starts, ray)
    opacity = np.clip(1 - missed_by * side / 2, 0, 1)
    hit = np.flatnonzero(opacity)
    towards = cmath.rect(math.sin(abs(light)), cmath.phase(light))
    lamp = pose.T @ np.array([[towards.real], [towards.imag], [-math.cos(abs(light))]], np.float32)
    image = np.zeros((len(opacity), 4), np.float32)
    image[:, 3] = opacity
    image[hit, :3] = (_shade(cube, points.take(hit, axis=1), ray, lamp) * 255 * opacity[hit]).T
    return image.reshape(len(steps), len(steps), 4)


def _meet(cube: Cube, starts: Array, ray: Array) -> tuple[Array, Array]:
    """Where each ray comes nearest to the die, and by how much it misses."""
    middle = -(starts * ray).sum(axis=0)
    in_ball = np.sqrt(np.maximum(cube.ball**2 - (starts * starts).sum(axis=0) + middle**2, 0))
    in_box = ((-np.sign(ray) - starts) / ray).max(axis=0)
    points = starts + ray * np.clip(in_box, middle - in_ball, middle + in_ball)
    nearest = np.full(len(middle), np.inf, np.float32)
    for _ in range(6):
        gap = np.maximum(
            _length(np.maximum(abs(points) - (1 - cube.edge), 0)) - cube.edge, _length(points) - cube.ball
        )
        points += ray * (2 * gap * (gap < nearest))
        nearest = np.minimum(nearest, gap)
    return points, nearest


def _shade(cube: Cube, points: Array, ray: Array, lamp: Array) -> Array:
    ground = np.clip((_length(points) - cube.ball) * 25 + 1, 0, 1)
    normal = _unit(np.maximum(abs(points) - (1 - cube.edge), 1e-6) * np.sign(points))
    (ink, red, across, down), axis = _marks(cube, points)
    slopes = np.stack(
        [np.choose(axis, order) for order in ((0, down, across), (across, 0, down), (down, across, 0))]
    )
    normal = _unit(normal * (1 - ground) + points * (ground / cube.ball) + cube.hollow * slopes)
    body = np.array(cube.body, np.float32)[:, None]
    if cube.clear:
        bent = _unit(ray - 0.7 * normal) + 1e-4
        far = points + bent * ((np.sign(bent) - points) / bent).min(axis=0)
        (far_ink, *_), far_axis = _marks(cube, far)
        glow = (0.25 + body) * (np.mean(cube.ink) - body.mean())
        body = body * (1 - cube.clear * 0.8 * (far_axis != axis)) + cube.clear * far_ink * glow
    colour = body * (1 - ink - red) + np.outer(cube.ink, ink) + np.outer(RED, red)
    shine = np.maximum((normal * _unit(lamp - ray)).sum(axis=0), 0.5) ** 40
    return np.asarray(colour * (0.45 + 0.6 * np.maximum((normal * lamp).sum(axis=0), 0)) + cube.gloss * shine)


def _marks(cube: Cube, points: Array) -> tuple[Array, Array]:
    """The markings at these points, and the axis of the face that each is on."""
    axis, each = abs(points).argmax(axis=0), np.arange(points.shape[1])
    out, across, down = (points[(axis + step) % 3, each] for step in range(3))
    across = (
        (np.clip(across, -0.97, 0.97) + 1) * (TILE / 2)
        - 0.5
        + (TILE * (2 * axis + (out > 0))).astype(np.float32)
    )
    down = (down + 1) * (TILE / 2) - 0.5
    # OpenCV takes no table with more than 32,767 columns.
    table = [np.resize(values, (len(each) // 256 + 1, 256)).astype(np.float32) for values in (across, down)]
    return cv2.remap(cube.markings, table[0], table[1], cv2.INTER_LINEAR).reshape(-1, 4)[: len(each)].T, axis


def _length(vectors: Array) -> Array:
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=0)))


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / (_length(vectors) + 1e-9))
