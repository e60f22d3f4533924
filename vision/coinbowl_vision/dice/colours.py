"""Tell one die from others of its kind, by the colours of its body and its ink."""

from functools import lru_cache

import cv2
import numpy as np

from coinbowl_vision.pictures import Array, cut

REACH = 0.22  # of a portrait's side from its middle, within which every kind of die fills it
# How far apart two pictures of one die may be, in CIELAB units. A face's own light differs most.
BODY, INK, LIGHTNESS = 14.0, 30.0, 0.5

_STEPS = np.linspace(-1, 1, 48)
_INSIDE = np.hypot(_STEPS, _STEPS[:, None]) < 1


def same_colours(portrait: bytes, other: bytes) -> bool:
    if not portrait or not other:
        return False
    body, ink = np.linalg.norm((_colours(portrait) - _colours(other)) * (LIGHTNESS, 1, 1), axis=1)
    return bool(body < BODY and ink < INK)


@lru_cache(maxsize=1024)
def _colours(portrait: bytes) -> Array:
    """The body is most of a die, and the ink is what differs most from it."""
    picture = np.asarray(cv2.imdecode(np.frombuffer(portrait, np.uint8), cv2.IMREAD_COLOR))
    side = len(picture)
    middle = cut(picture, side / 2, side / 2, REACH * side, len(_STEPS))
    colours = cv2.cvtColor(middle.astype(np.float32) / 255, cv2.COLOR_BGR2Lab)[_INSIDE]
    body = np.median(colours, axis=0)
    apart = np.linalg.norm(colours - body, axis=1)
    return np.stack([body, np.median(colours[apart >= np.quantile(apart, 0.95)], axis=0)])
