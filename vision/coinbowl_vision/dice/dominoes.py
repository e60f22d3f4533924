"""Half a domino is like a die with pips, and so is a part of a face with nine. What lies beside it tells."""

import cmath

import numpy as np

from coinbowl_vision.dice.finding import Place
from coinbowl_vision.pictures import Array, Picture, cut, sample

_SIDE, _REACH = 96, 1.2  # pixels that are looked at, and sides of the die from their middle to their edge
# In sides of the die: from its middle over an edge, and along that edge.
_OUT, _ALONG = np.arange(0.36, 0.95, 0.025), np.linspace(-0.55, 0.55, 45)
_MIDDLE, _ENDS = abs(_ALONG) < 0.3, (_ALONG < -0.4, _ALONG > 0.4)
_FACE = np.linspace(-0.36, 0.36, 19) + 1j * np.linspace(-0.36, 0.36, 19)[:, None]
# As shares of the way from the body's colour to the ink's.
SEAMLESS, BARE, INKED = 0.04, 0.3, 0.55
_BAR = slice(2, 13)  # the steps out at which a domino's bar may lie
_PAST_IT = 5  # steps


def runs_on(picture: Picture, place: Place, turn: float) -> bool:
    """Its body goes on past one of its edges, with a bar of its ink across it, or with no seam at all."""
    square = cut(picture, place.centre.real, place.centre.imag, _REACH * place.size, _SIDE).astype(np.float32)

    def colours(points: Array, quarter: int = 0) -> Array:
        way = cmath.rect(_SIDE / (2 * _REACH), turn) * 1j**quarter
        return sample(square, points * way + (_SIDE - 1) * (0.5 + 0.5j))

    face = colours(_FACE).reshape(-1, 3)
    body = np.median(face, axis=0)
    ink = face[np.linalg.norm(face - body, axis=1).argsort()[-6]] - body
    contrast = float(np.linalg.norm(ink)) + 1e-6
    for quarter in range(4):
        beside = colours(_OUT[:, None] + 1j * _ALONG, quarter) - body
        unlike, inked = np.linalg.norm(beside, axis=2) / contrast, beside @ ink / contrast**2 > INKED
        if _has_bar(unlike, inked, light=ink.sum() > 0) or _has_more_pips(unlike, inked):
            return True
    return False


def _has_bar(unlike: Array, inked: Array, light: bool) -> bool:
    """The dark seam between two dice is like a dark bar, but runs right to their corners."""
    bars = inked[:, _MIDDLE].mean(axis=1) > 0.7
    if not light:
        for end in _ENDS:
            bars &= unlike[:, end].min(axis=1) < BARE / 2
    bare = np.quantile(unlike[:, _MIDDLE], 0.4, axis=1) < BARE
    return bool((bars & np.roll(bare, -_PAST_IT) & np.roll(bare, _PAST_IT - 2))[_BAR].any())


def _has_more_pips(unlike: Array, inked: Array) -> bool:
    lanes = unlike[:, _MIDDLE].max(axis=0) < SEAMLESS
    return bool(lanes.any() and inked[_BAR.stop :, _MIDDLE].mean() > 0.15)
