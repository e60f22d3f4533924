"""Find a round dish or an oblong tray, from any side. Places are complex numbers, in a glimpse's pixels."""

from collections.abc import Iterator

import cv2
import numpy as np

from coinbowl_vision.outline import Outline
from coinbowl_vision.pictures import Array, Picture, blur, gradients, middle, sample

SMALLEST = 0.3  # its area, in squares of the picture's shorter side. A bowl that stands beside it is smaller
IN_VIEW = 0.6  # the share of its edge that must be in the picture
WHOLE = 0.88  # the share of that along which an edge must run
STEEP = 2.5  # grey levels a pixel, below which an edge is only shading
POINTS = 128
_LEEWAY = np.arange(-2, 2.1, 1)[:, None]


class Edges:
    """One picture's edges, and the outlines that they bear out."""

    def __init__(self, small: Picture) -> None:
        self._small = small
        self._height, self._width = small.shape[:2]
        self._across, self._down = gradients(blur(small, 0.8))

    def dish(self) -> Outline | None:
        """The largest clear outline round the picture's middle: a smaller one may be a mark on the floor."""
        contours = sorted(self._contours(), key=lambda pair: -pair[0])
        guesses = (guess for _, contour in contours for guess in self._fits(contour))
        return next((guess for guess in guesses if self._is_placed(guess) and self.bear_out(guess)), None)

    def _area(self, outline: Outline) -> float:
        return cv2.contourArea(pairs(outline.edge(self._width, self._height)))

    def bear_out(self, outline: Outline) -> bool:
        """An edge runs along all of it that is in view. A tray's corners may be rounded."""
        corners = outline.edge(self._width, self._height)
        ways = np.roll(corners, -1) - corners
        ends = (0.25, 0.75) if outline.round else (0.15, 0.85)
        places = (corners[:, None] + ways[:, None] * np.linspace(*ends, POINTS // len(corners))).ravel()
        normals = np.repeat(1j * ways / (abs(ways) + 1e-9), POINTS // len(corners))
        in_view = self._in_view(places)
        points = places + _LEEWAY * normals
        across, down = sample(self._across, points), sample(self._down, points)
        x, y = normals.real[:, None], normals.imag[:, None]
        outward, sideways = (abs(part).max(axis=2) for part in (across * x + down * y, down * x - across * y))
        edged = ((outward > STEEP) & (outward > 2.5 * sideways)).any(axis=0)
        return bool(in_view.mean() > IN_VIEW and edged[in_view].mean() > WHOLE)

    def _is_placed(self, outline: Outline) -> bool:
        edge = pairs(outline.edge(self._width, self._height))
        inset = cv2.pointPolygonTest(edge, (self._width / 2, self._height / 2), True)
        side = min(self._width, self._height)
        return bool(self._area(outline) > SMALLEST * side**2 and inset > 0.05 * side)

    def _in_view(self, places: Array) -> Array:
        x, y = places.real, places.imag
        return np.asarray((x > 2) & (y > 2) & (x < self._width - 3) & (y < self._height - 3))

    def _contours(self) -> Iterator[tuple[float, Array]]:
        """The area and border of each large region that is lighter, redder or bluer than some level."""
        smooth = cv2.medianBlur(self._small, 5)
        least = 0.8 * SMALLEST * min(self._width, self._height) ** 2
        seen = set()
        for number, plane in enumerate(cv2.split(cv2.cvtColor(smooth, cv2.COLOR_BGR2YCrCb))):
            low, high = np.quantile(plane[::4, ::4], (0.01, 0.99))
            levels = np.geomspace(low + 12, high + 12, 10) - 12 if number == 0 else np.linspace(low, high, 5)
            for level in levels[1:-1] if high - low > 8 else ():
                for way in (cv2.CMP_GT, cv2.CMP_LE):
                    region = cv2.compare(plane, np.array(level), way)
                    for contour in cv2.findContours(region, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
                        if len(contour) < 200:
                            continue
                        hull = cv2.convexHull(contour)
                        box = tuple(length // 3 for length in cv2.boundingRect(hull))
                        area = cv2.contourArea(hull)
                        if least < area < 0.97 * plane.size and (box, area // 400) not in seen:
                            seen.add((box, area // 400))
                            yield area, contour

    def _fits(self, contour: Array) -> Iterator[Outline]:
        """The ellipse and the four sides that fit best, for all the dents that coins and shadows make."""
        points = contour.reshape(-1, 2)[::3].astype(np.float32)
        points = points[self._in_view(points.view(np.complex64)[:, 0])]
        for shape, corners in ((True, _ellipse(points)), (False, _four_sides(contour))):
            if corners is not None:
                a, b, c, d = (
                    (round(z.real / self._width, 3), round(z.imag / self._height, 3)) for z in corners
                )
                yield Outline((a, b, c, d), shape)


def _ellipse(points: Array) -> list[complex] | None:
    """The corners of a box round it, as upright as may be."""
    near = points
    for leeway in (8, 3, 1.5):
        if len(near) < 40:
            return None
        (x, y), (wide, tall), degrees = cv2.fitEllipse(near)
        if not 0.45 * tall < wide < tall / 0.45:
            return None
        turn = np.exp(1j * np.radians(degrees))
        places = (points.view(np.complex64)[:, 0] - complex(x, y)) / turn
        off = abs(np.hypot(2 * places.real / wide, 2 * places.imag / tall) - 1) * wide / 2
        near = points[off < max(leeway, middle(off))]
    square = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / turn
    return [complex(x, y) + complex(turn * complex(z.real * wide, z.imag * tall)) / 2 for z in square]


def _four_sides(contour: Array) -> list[complex] | None:
    """Where the four longest sides of its hull would meet, clockwise from the top left."""
    hull = cv2.approxPolyDP(cv2.convexHull(contour), 2, True).astype(np.float32).view(np.complex64).ravel()
    ways = np.roll(hull, -1) - hull
    longest = sorted(np.argsort(abs(ways))[-4:])
    if len(longest) < 4 or abs(ways[longest]).sum() < 0.65 * abs(ways).sum():
        return None
    corners = []
    for one, other in zip(longest, np.roll(longest, -1), strict=True):
        crossing = (ways[one].conjugate() * ways[other]).imag
        if crossing < 0.6 * abs(ways[one] * ways[other]):
            return None
        along = ((hull[other] - hull[one]).conjugate() * ways[other]).imag / crossing
        corners.append(complex(hull[one] + along * ways[one]))
    first = min(range(4), key=lambda number: corners[number].real + corners[number].imag)
    return corners[first:] + corners[:first]


def pairs(places: Array) -> Array:
    return places.astype(np.complex64).view(np.float32).reshape(-1, 2)
