"""Where the camera looks from, as the dice themselves show it.

A face that is square to the floor looks past the camera: outwards, by more the further the die lies from
the picture's middle, and one way all over if the camera is tilted. Slants are as `networks.py` has them.
"""

from collections import deque
from collections.abc import Iterable

import numpy as np

from coinbowl_vision.pictures import Array

Sample = tuple[complex, complex]  # a die's offset from the picture's middle, and the slant of its face

# What is expected of an unknown camera, each with its deviation. An offset is 1 at the picture's far edge.
UPWARD, TILT = 0.04, 0.2  # a camera is more often tilted to look away than to look back
WIDTH, WIDTH_DEVIATION = 0.35, 0.2  # the slant at that edge
ERROR = 0.08  # of a slant as it is read
ELSEWHERE = 0.05  # an offset, within which it may be the same die
REMEMBERED = 24  # dice


class Viewpoint:
    """Keep one for as long as the camera stays where it is."""

    def __init__(self) -> None:
        self._samples: deque[Sample] = deque(maxlen=REMEMBERED)
        self._doubted: deque[Sample] = deque(maxlen=3)

    def has_seen_the_like(self, offset: complex, slant: complex) -> bool:
        """One steep face may be of a die that leans. Another like it elsewhere shows the camera's tilt."""
        alike = any(
            abs(offset - place) > ELSEWHERE and abs(slant - WIDTH * (offset - place) - other) < 2 * ERROR
            for place, other in self._doubted
        )
        self._doubted.append((offset, slant))
        return alike

    def note(self, samples: Iterable[Sample]) -> None:
        self._samples += samples

    def slant_at(self, offset: complex, fellows: Iterable[Sample] = ()) -> tuple[complex, float]:
        """The likeliest slant of a level face there, and its deviation, by weighted least squares."""
        weights = np.diag(1 / np.square([TILT, TILT, WIDTH_DEVIATION]))
        evidence = weights @ (0, -UPWARD, WIDTH)
        places, slants = np.array([*self._samples, *fellows], complex).reshape(-1, 2).T
        terms = _terms(places) / ERROR
        weights += terms.T @ terms
        evidence += terms.T @ np.concatenate([slants.real, slants.imag]) / ERROR
        here = _terms(np.array([offset]))
        there = here @ np.linalg.inv(weights)
        return complex(*there @ evidence), float(np.sqrt(np.trace(there @ here.T) / 2))


def _terms(offsets: Array) -> Array:
    """A row for each one's slant across, and then for each one's slant down."""
    return np.column_stack(
        [np.eye(2).repeat(len(offsets), axis=0), np.concatenate([offsets.real, offsets.imag])]
    )
