"""Small operations on pictures that finding, reading and watching share."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

# OpenCV's type stubs do not follow the element type through a call, so these name the intent only.
Picture = NDArray[Any]  # bytes: BGR, or grey
Array = NDArray[Any]  # float32, unless said otherwise


def grey(picture: Picture) -> Picture:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def blur(picture: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(picture, (0, 0), sigma)


def shrink(picture: Picture, scale: float) -> Picture:
    """Scale down without aliasing. Exact halvings come first, as OpenCV does those much faster."""
    size = max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale))
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, size)


def cut(picture: Picture, x: float, y: float, reach: float, size: int, oval: complex = 0) -> Picture:
    """The square that reaches so far from a point, as `size` pixels a side, with an oval made round."""
    side = size
    while side < min(1.4 * reach, 4 * size):  # sample densely enough not to alias, and halve afterwards
        side *= 2
    steps = 2 * reach / side * np.array([[1 + oval.real, oval.imag], [oval.imag, 1 - oval.real]])
    square = cv2.warpAffine(
        picture,
        np.column_stack([steps, (x, y) - steps.sum(axis=1) * (side - 1) / 2]),
        (side, side),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return shrink(square, size / side)


def circles(radii: Array, spokes: int) -> Array:
    """Points on circles round the origin, as complex numbers: a row for each radius."""
    return np.outer(radii, np.exp(2j * np.pi * np.arange(spokes) / spokes)).astype(np.complex64)


def sample(picture: Array, points: Array) -> Array:
    """The picture's values at a table of complex points, and zero outside it."""
    places = points.astype(np.complex64, copy=False).view(np.float32).reshape(*points.shape, 2)
    return cv2.remap(picture, places, None, cv2.INTER_LINEAR)


def gradients(picture: Array) -> tuple[Array, Array]:
    """Slopes across and down, in grey levels a pixel."""
    return (
        cv2.Scharr(picture, cv2.CV_32F, 1, 0, scale=1 / 32),
        cv2.Scharr(picture, cv2.CV_32F, 0, 1, scale=1 / 32),
    )


def middle(values: Array) -> float:
    """The median, at a fifth of numpy's cost."""
    ordered = values.flatten()
    ordered.partition(values.size // 2)
    return float(ordered[values.size // 2])


def ranked(values: Array, *shares: float) -> Array:
    """The quantiles along the first axis, each the nearest of the values, at a fifth of numpy's cost."""
    return np.sort(values, axis=0)[[round(share * (len(values) - 1)) for share in shares]].astype(np.float32)


def solved(matrix: Array, values: Array) -> Array:
    """The solution of a few linear equations, at a third of numpy's cost. All are float64."""
    return cv2.solve(matrix, values[:, None])[1][:, 0]


def usual_colour(colours: Array) -> Array:
    return np.asarray(ranked(colours.reshape(-1, 3), 0.5)[0])


def hues(colours: Array, black: float) -> Array:
    """A row for each: the logarithms of red over green and green over blue. `black` is added to all three."""
    blue, green, red = np.log(colours.reshape(-1, 3) + np.float32(black)).T
    return np.column_stack([red - green, green - blue])


def patches(mask: Picture) -> Sequence[Array]:
    """The outline of each, which costs far less than labelling its pixels."""
    return cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]


def unit(values: Array) -> Array:
    return np.asarray(values * (1 / (float(np.vdot(values, values).real) ** 0.5 + 1e-9)))


def jpeg(picture: Picture, quality: int = 90) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
