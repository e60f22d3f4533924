"""The edge of a shadow runs straight across a thing, and stays on the floor when the thing has gone."""

from functools import cache

import numpy as np

from coinbowl_vision.pictures import Array, unit
from coinbowl_vision.watching.motion import FACE

WAYS = 24  # in which a streak may run
WAVES = 9  # across a face, of which any streak is a sum
MOSTLY = 0.4  # the share of a pattern that one must make up, to be left out


class Streak:
    """What runs straight across one pattern, if that is much of it."""

    def __init__(self, pattern: Array) -> None:
        shares = np.square(pattern @ _streaks()).sum(axis=1)
        self._waves = _streaks()[shares.argmax()] if shares.max() > MOSTLY else None

    def taken_from(self, pattern: Array) -> Array:
        return pattern if self._waves is None else unit(pattern - self._waves @ (pattern @ self._waves))


@cache
def _streaks() -> Array:
    """For each way, orthonormal patterns that change only along it."""
    ways = np.exp(1j * np.pi * np.arange(WAYS) / WAYS)[:, None, None]
    along = (FACE * ways).real / abs(FACE).max()
    waves = np.cos(np.pi / 2 * (along[..., None] + 1) * np.arange(1, WAVES + 1))
    waves -= waves.mean(axis=2, keepdims=True)  # as each ring of a pattern loses its mean
    return np.asarray(np.linalg.qr(waves.reshape(WAYS, FACE.size, WAVES))[0])
