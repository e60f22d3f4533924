"""A coin's design as the directions of its edges, which hold still when the light moves.

After Reisert, Ronneberger and Burkhardt (2007). Places on a coin are complex numbers, with the rim at 1.
"""

import math
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from coinbowl_vision.coins.disc import SIDE, Disc
from coinbowl_vision.pictures import Array, blur, circles, gradients, grey, middle, sample, unit

RADIUS = 64  # pixels
FINE = circles(np.linspace(0.1, 0.9, 30), 192)
ROUGH = circles(np.linspace(0.2, 0.88, 16), 96)
# Below three waves to the turn lie the rim and the lighting, which every coin shares.
HARMONICS = np.arange(3, 36)


class Pose(NamedTuple):
    """How a coin lies in its disc. `turn` also holds the scale, as its size."""

    shift: complex = 0
    turn: complex = 1
    tilt: complex = 0

    @property
    def strain(self) -> float:
        """How far it is from a mere turn."""
        return math.hypot(abs(self.shift), abs(self.turn) - 1, abs(self.tilt))

    def place(self, points: Array) -> Array:
        return self.shift + self.turn * points + self.tilt * points.conj()

    def after(self, step: "Pose") -> "Pose":
        return Pose(
            self.shift + self.turn * step.shift + self.tilt * step.shift.conjugate(),
            self.turn * step.turn + self.tilt * step.tilt.conjugate(),
            self.turn * step.tilt + self.tilt * step.turn.conjugate(),
        )


def _ring(radius: float, count: int) -> list[complex]:
    return list(circles(np.array([radius]), count)[0].tolist())


def _hexagon(size: float, turn: float = 0) -> list[complex]:
    return [complex(size * np.exp(1j * np.pi * (corner + turn) / 3)) for corner in range(6)]


# Shadows and raised rims put a traced rim out by a few hundredths, so the rough pass tries all of these.
TRIALS = (
    *(Pose(shift, scale) for shift in (0, *_hexagon(0.045)) for scale in (0.95, 1, 1.05)),
    *(Pose(shift, scale) for shift in _hexagon(0.08, 0.5) for scale in (0.975, 1.025)),
    *(Pose(0, scale) for scale in (0.9, 1.1)),
)
# A low lamp's shadow can pass for part of the coin, and puts the rim much further out.
WIDER_TRIALS = (
    *(Pose(shift, scale) for shift in _ring(0.115, 14) for scale in (0.95, 1.02)),
    *(Pose(shift, 0.95) for shift in _ring(0.16, 18)),
)
# A slanted photo shows the coin's edge, which puts its rim further out still, and leaves it a little oval.
SLANTED_TRIALS = (
    *(Pose(shift, scale) for shift in _ring(0.075, 9) for scale in (0.9, 1.1)),
    *(Pose(shift, scale) for shift in _ring(0.125, 14) for scale in (0.88, 1.08)),
    *(Pose(shift, 1.02) for shift in _ring(0.165, 18)),
    *(Pose(shift, 0.97) for shift in _ring(0.21, 22)),
    *(Pose(shift, 1, tilt) for tilt in _ring(0.055, 5) for shift in (0, *_ring(0.06, 6), *_ring(0.115, 11))),
)


def _pixels(points: Array) -> Array:
    return np.asarray(points * RADIUS + (RADIUS - 0.5) * (1 + 1j))


def _from_radius(points: Array) -> Array:
    """Takes directions relative to the radius, and weighs each ring by its length."""
    return np.asarray(points.conj() ** 2 / abs(points) ** 1.5, np.complex64)


def _waves(harmonics: Array, spokes: int) -> Array:
    return np.exp(-2j * np.pi * np.outer(np.arange(spokes), harmonics) / spokes).astype(np.complex64)


_OFFSETS = np.arange(2 * RADIUS, dtype=np.float32) - (RADIUS - 0.5)
_INSIDE = np.clip((0.975 * RADIUS - np.hypot(_OFFSETS, _OFFSETS[:, None])) / 2, 0, 1)
_TYPICAL = np.flatnonzero(np.hypot(_OFFSETS, _OFFSETS[:, None]) < 0.85 * RADIUS)[::7]
_FINE_WEIGHTS, _ROUGH_WEIGHTS = _from_radius(FINE), _from_radius(ROUGH)
_LIGHTING = _waves(np.arange(1 - HARMONICS[0], HARMONICS[0]), FINE.shape[1]) / FINE.shape[1] ** 0.5
_ROUGH_WAVES = _waves(HARMONICS, ROUGH.shape[1]).view(np.float32)


class Relief:
    """A coin's design, in the form in which two are compared."""

    def __init__(self, disc: Disc) -> None:
        shade = blur(grey(disc.pixels).astype(np.float32), SIDE / RADIUS / 4)
        slopes = cv2.merge(gradients(cv2.resize(shade, (2 * RADIUS, 2 * RADIUS)))).view(np.complex64)[..., 0]
        # A low light favours the edges that face it. Their excess shows in the mean, and is evened out.
        typical = slopes.ravel()[_TYPICAL]
        noise = 3 * middle(abs(typical)) ** 2 + 0.3
        usual = _directions(typical, noise)
        slopes -= complex(0.7 * usual.sum() / (abs(usual).sum() + 1e-9)) * slopes.conj()
        directions = (_directions(slopes, noise) * _INSIDE)[..., None].view(np.float32)
        self._fine, self._rough = blur(directions, 0.55), blur(directions, 0.9)

    def fine(self, pose: Pose) -> Array:
        """Rings of directions, of unit length, with the lighting taken out."""
        rings = _read(self._fine, pose, FINE) * _FINE_WEIGHTS
        return unit(rings - (rings @ _LIGHTING) @ _LIGHTING.conj().T)

    def rough(self, pose: Pose) -> Array:
        """The spectrum of fewer, blurred rings: a row for each harmonic."""
        return _spectra(_read(self._rough, pose, ROUGH)[None])[:, 0]

    def tried(self, trials: tuple[Pose, ...]) -> Array:
        """`rough` at each of these poses: harmonics by poses by rings."""
        return _spectra(sample(self._rough, _places(trials)).view(np.complex64).reshape(-1, *ROUGH.shape))


@cache
def _places(trials: tuple[Pose, ...]) -> Array:
    return np.concatenate([_pixels(pose.place(ROUGH)) for pose in trials])


def _directions(slopes: Array, noise: float) -> Array:
    """Squaring doubles the angle, so that light from the opposite side gives the same value.

    Faint edges count as much as bright ones, down to the grain of the coin's plain field, which is
    most of what a washed-out picture shows.
    """
    return np.asarray(slopes * slopes * (1 / ((slopes * slopes.conj()).real + noise)))


def _read(directions: Array, pose: Pose, points: Array) -> Array:
    values = sample(directions, _pixels(pose.place(points))).view(np.complex64)[..., 0]
    return values * complex((abs(pose.turn) / pose.turn) ** 2)


def _spectra(poses: Array) -> Array:
    poses = poses * _ROUGH_WEIGHTS
    rings = np.concatenate([poses.real, poses.imag], axis=1)
    waves = (rings.reshape(-1, ROUGH.shape[1]) @ _ROUGH_WAVES).reshape(len(poses), -1)
    waves /= np.sqrt(np.einsum("ij,ij->i", waves, waves))[:, None] + 1e-9
    return np.ascontiguousarray(waves.view(np.complex64).reshape(*rings.shape[:2], -1).transpose(2, 0, 1))
