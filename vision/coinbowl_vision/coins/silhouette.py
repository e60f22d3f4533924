"""Find a coin's rim by where its fine detail ends, for a coin that is much the colour of its ground.

The search for rings works at a few pixels, where such a rim vanishes, and it settles on a shadow, an
inner ring, or half of each. A soft shadow has no fine detail, and an inner ring has more beyond it.
"""

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Array, Picture, blur, circles, cut, sample

RADIUS, SIDE = 48, 192  # pixels: the seed's radius, in the square that is searched
SPOKES = 72
SPREAD = 2  # pixels by which detail seems to reach past the rim
CLEAR = 0.6  # the share of the spokes on which the detail must end at one circle

_STEPS = np.arange(0.6 * RADIUS, 1.95 * RADIUS, dtype=np.float32)
_RAYS = circles(_STEPS, SPOKES)
_EACH = np.arange(SPOKES)
# Spokes in threes, some of which will miss a neighbouring coin.
_TRIPLES = (
    np.concatenate([_EACH[:, None] + gaps for gaps in ((0, 24, 48), (0, 14, 38), (0, 38, 58))]) % SPOKES
)


def silhouette(picture: Picture, seed: Circle) -> Circle | None:
    """A circle round the seed, and up to 1.6 times as large, beyond which the ground is plain."""
    pixel = seed.radius / RADIUS
    ends = _ends_of_detail(cut(picture, seed.x, seed.y, SIDE / 2 * pixel, SIDE))
    centres, radii = _circles_through(ends)
    shares = _shares(ends, centres, radii)
    if not (shares > CLEAR).any():
        return None
    best = (shares * radii * (shares > CLEAR)).argmax()
    centre, radius = _fit(_RAYS[ends], complex(centres[best]), float(radii[best]))
    return Circle(seed.x + centre.real * pixel, seed.y + centre.imag * pixel, (radius - SPREAD) * pixel)


def _ends_of_detail(square: Picture) -> Array:
    """For each step along each spoke: it has fine detail, and the next few have none."""
    bends = cv2.Laplacian(blur(square.astype(np.float32), 0.8), cv2.CV_32F)
    bends -= blur(bends, 1.2)  # the edge of a shadow bends too, but evenly
    power = blur(cv2.transform(bends * bends, np.ones((1, 3), np.float32)), 1)
    rays = np.sqrt(sample(power, _RAYS + (SIDE - 1) / 2 * (1 + 1j)))
    ground, coin = np.quantile(rays[len(rays) // 3 :], 0.3), np.median(rays[: len(rays) // 4])
    busy = rays > max(2.5 * ground + 0.1, 0.4 * coin)
    quiet = cv2.dilate(busy.view(np.uint8), np.ones((4, 1), np.uint8), anchor=(0, 0)) == 0
    return np.asarray(busy & np.pad(quiet[1:], ((0, 1), (0, 0))))


def _circles_through(ends: Array) -> tuple[Array, Array]:
    """The centres and radii of likely circles through three spokes' first ends, or their last."""
    first, last = _RAYS[ends.argmax(axis=0), _EACH], _RAYS[-1 - ends[::-1].argmax(axis=0), _EACH]
    a, b, c = np.concatenate([last[_TRIPLES], first[_TRIPLES]]).T
    ratio = (c - a) / (b - a)
    centres = a + (b - a) * (ratio - abs(ratio) ** 2) / (2j * ratio.imag + 1e-6)
    radii = abs(a - centres)
    likely = (abs(centres) < 0.45 * RADIUS) & (radii > 0.85 * RADIUS) & (radii < 1.6 * RADIUS)
    return centres[likely], radii[likely]


def _shares(ends: Array, centres: Array, radii: Array) -> Array:
    """For each circle, the share of the spokes whose detail ends where they cross it."""
    along = (centres[:, None] * (_RAYS[0] / _STEPS[0]).conj()).real
    crossings = along + np.sqrt((radii**2 - abs(centres) ** 2)[:, None] + along**2)
    steps = np.clip(np.rint(crossings - _STEPS[0]).astype(int), 0, len(_STEPS) - 1)
    near = cv2.dilate(ends.view(np.uint8), np.ones((5, 1), np.uint8))
    return np.asarray(near[steps, _EACH].mean(axis=1))


def _fit(points: Array, centre: complex, radius: float) -> tuple[complex, float]:
    """By least squares, to the points that lie near it."""
    for _ in range(2):
        near = points[abs(abs(points - centre) - radius) < 3] - centre
        terms = np.column_stack([near.real, near.imag, abs(near)]) / abs(near)[:, None]
        right, down, radius = np.linalg.lstsq(terms, abs(near), rcond=None)[0].tolist()
        centre += complex(right, down)
    return centre, radius
