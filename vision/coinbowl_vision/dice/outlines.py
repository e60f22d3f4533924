"""Does a thing stand out from what lies round it? Lint, a printed die and a part of a die do not."""

from collections.abc import Iterable

import numpy as np

from coinbowl_vision.dice.finding import Place
from coinbowl_vision.pictures import Array, Picture, circles, cut, gradients, ranked, sample, usual_colour

# The least step in colour from a die's body to the ground: in grey levels, and beside its marks' contrast.
FAINTEST, BESIDE_MARKS = 10.0, 0.05
_STEPS = np.linspace(-0.9, 0.9, 40)
_EDGE = abs(np.hypot(_STEPS, _STEPS[:, None]) - 0.56) < 0.14
_SIDE, _REACH = 48, 1.2  # pixels that are looked at, and sides of the die from their middle to their edge
_WAYS = circles(np.ones(1), 24)[0]
_BODY, _GROUND = (circles(np.linspace(*radii, 5), len(_WAYS)) for radii in ((0.1, 0.45), (0.75, 1.05)))


def steps_round(picture: Picture, place: Place) -> Array:
    """For each way round the thing, how much the ground differs from it. Above 1, it stands out."""
    square = cut(picture, place.centre.real, place.centre.imag, _REACH * place.size, _SIDE).astype(np.float32)
    middle = (_SIDE - 1) * (0.5 + 0.5j)
    inside, outside = (sample(square, middle + rings * _SIDE / (2 * _REACH)) for rings in (_BODY, _GROUND))
    body = usual_colour(inside)
    marks = float(abs(inside - body).max())
    return np.asarray(ranked(abs(outside - body).max(axis=2), 0.5)[0] / max(FAINTEST, BESIDE_MARKS * marks))


def share_outlined(steps: Array, place: Place, fellows: Iterable[Place] = ()) -> float:
    """Where another die touches it, it need not stand out."""
    outlined = steps > 1
    for other in fellows:
        outlined |= abs(place.centre + 0.9 * place.size * _WAYS - other.centre) < 0.75 * other.size
    return float(outlined.mean())


def squareness(picture: Picture, place: Place) -> float:
    """How much of its outline runs in two directions at right angles: about 0 for anything round."""
    square = cut(picture, place.centre.real, place.centre.imag, 0.9 * place.size, len(_EDGE))
    across, down = gradients(square.astype(np.float32))
    slopes = (across + 1j * down)[_EDGE]
    strengths = abs(slopes) ** 2 + 1e-9
    return float(abs((slopes**4 / strengths).sum()) / strengths.sum())
