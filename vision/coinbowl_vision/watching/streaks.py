"""The edge of a shadow runs straight across a thing, and stays on the floor when the thing has gone."""

import numpy as np

from coinbowl_vision.pictures import Array, unit

WAYS = 24  # in which a streak may run
WAVES = 9  # across a face, of which any streak is a sum
MOSTLY = 0.4  # the share of a pattern that one must make up, to be left out


class Streak:
    """What runs straight across one pattern, if that is much of it."""

    def __init__(self, pattern: Array, streaks: Array) -> None:
        shares = np.square(pattern @ streaks).sum(axis=1)
        self._waves = streaks[shares.argmax()] if shares.max() > MOSTLY else None

    def taken_from(self, pattern: Array) -> Array:
        return pattern if self._waves is None else unit(pattern - self._waves @ (pattern @ self._waves))


def streaks_over(points: Array, *, by_ring: bool) -> Array:
    """For each way, orthonormal patterns that change only along it. Like a pattern, each loses its mean."""
    ways = np.exp(1j * np.pi * np.arange(WAYS) / WAYS)[:, None, None]
    along = (points * ways).real / abs(points).max()
    waves = np.cos(np.pi / 2 * (along[..., None] + 1) * np.arange(1, WAVES + 1))
    waves -= waves.mean(axis=2 if by_ring else (1, 2), keepdims=True)
    return np.asarray(np.linalg.qr(waves.reshape(WAYS, points.size, WAVES))[0], np.float32)
