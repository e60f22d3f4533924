"""Find a round dish or any convex tray, from any side. Places are complex numbers, in a glimpse's pixels."""

from collections.abc import Iterator

import cv2
import numpy as np

from coinbowl_vision.outline import MOST_CORNERS, Outline
from coinbowl_vision.pictures import Array, Picture, blur, gradients, middle, ranked, sample

SMALLEST = 0.2  # its area, in squares of the picture's shorter side. A bowl that stands beside it is smaller
IN_VIEW = 0.55  # the share of its edge that must be in the picture
WHOLE = 0.88  # the share of that along which an edge must run
STEEP = 2.5  # grey levels a pixel, below which an edge is only shading
POINTS = 128
MOST_SIDES = 8  # that are tried as those of a tray with rounded corners
THINNEST = 3.2  # pixels of a wall
THICKEST_LINE = 4  # pixels, of one that is drawn with a marker
STEP = 14  # grey levels between the two sides of an edge that is not the grain of a table
ROUNDED = 0.18  # of a side: how much of a corner may be missing
WITHIN = 0.8  # of a mat's area: a tray on it is smaller
WELL_WITHIN = 0.65  # and the floor of a dish is seldom so small, with a thin wall of its own
ONE_WAY = 0.8  # how well the directions of a stripe's edges agree, where a square's cancel out
_LEEWAY = np.arange(-2, 2.1, 1)[:, None]
_ACROSS = np.arange(-9, 10)[:, None]


class Edges:
    """One picture's edges, and the outlines that they bear out."""

    def __init__(self, small: Picture) -> None:
        self._small, self._smooth = small, cv2.medianBlur(small, 5)
        self._height, self._width = small.shape[:2]
        self._across, self._down = gradients(blur(small, 0.8))

    def dish(self) -> Outline | None:
        """The largest clear outline round the picture's middle, unless that is a mat with the dish on it."""
        shapes: list[Outline] = []
        for area, contour in sorted(self._contours(), key=lambda pair: -pair[0]):
            if shapes and area > 0.95 * self._area(shapes[-1]):  # the same edge again
                continue
            guesses = (
                guess for guess in self._fits(contour) if self._is_placed(guess) and self.bear_out(guess)
            )
            if shape := next(guesses, None):
                shapes.append(shape)
        shapes = [shape for shape in shapes if not self._is_drawn(shape)]
        dish = next(iter(shapes), None)
        for shape in shapes:
            if dish and self._stands_on(shape, dish, shapes):
                dish = shape
        return dish

    def _stands_on(self, inner: Outline, outer: Outline, shapes: list[Outline]) -> bool:
        """It is a tray on a mat, and not the floor within a dish's wall, nor a mark on that floor."""
        gaps = self._gaps(inner, outer)
        if (smaller := self._area(inner) / self._area(outer)) > WITHIN or gaps.min() < -3:
            return False
        floors = [one for one in shapes if self._is_floor(one, outer)]  # largest first
        walled = any(self._is_floor(one, inner) for one in shapes)
        if inner in floors:  # a tray may lie in the middle of a mat of its own shape
            return walled and inner is floors[0] and smaller < WELL_WITHIN
        return walled or not floors

    def _is_floor(self, inner: Outline, outer: Outline) -> bool:
        """It is the other again, but smaller, as the two edges of a wall are."""
        edges = [pairs(one.edge(self._width, self._height)) for one in (inner, outer)]
        smaller = self._area(inner) / self._area(outer)
        if inner.round != outer.round or smaller < 0.3 or self._gaps(inner, outer).mean() < THINNEST:
            return False
        small, large = (_middle_of(edge) for edge in edges)
        grown = ((edges[0] - small) / smaller**0.5 + large).astype(np.float32)
        shared, _ = cv2.intersectConvexConvex(cv2.convexHull(grown), cv2.convexHull(edges[1]))
        size = self._area(outer) ** 0.5
        return bool(shared > 0.92 * size**2 and np.hypot(*(small - large)) < 0.08 * size)

    def _gaps(self, inner: Outline, outer: Outline) -> Array:
        """How far each point of the one lies inside the other."""
        points, edge = (pairs(one.edge(self._width, self._height)) for one in (inner, outer))
        return np.array([cv2.pointPolygonTest(edge, point, True) for point in map(tuple, points.tolist())])

    def _area(self, outline: Outline) -> float:
        return cv2.contourArea(pairs(outline.edge(self._width, self._height)))

    def bear_out(self, outline: Outline, least: float = WHOLE) -> bool:
        """An edge runs along so much of what is in view of it. A tray's corners may be rounded."""
        places, normals = self._along(outline)
        in_view = self._in_view(places)
        points = places + _LEEWAY * normals
        across, down = sample(self._across, points), sample(self._down, points)
        x, y = normals.real[:, None], normals.imag[:, None]
        outward, sideways = (abs(part).max(axis=2) for part in (across * x + down * y, down * x - across * y))
        edged = ((outward > STEEP) & (outward > 2.5 * sideways)).any(axis=0)
        if outline.round or len(outline.corners) > 4:  # so free a shape could follow any grain
            inside, outside = (sample(self._smooth, places[None] + way * normals) for way in (3, -3))
            edged &= cv2.absdiff(inside, outside)[0].max(axis=1) > STEP
        return bool(in_view.mean() > IN_VIEW and edged[in_view].mean() > least)

    def _is_drawn(self, outline: Outline) -> bool:
        """It is a thin dark line with the same floor on both sides, as a room on a battle mat is."""
        if outline.round:  # so is the rim of a glass dish
            return False
        places, normals = self._along(outline)
        points = places + _ACROSS * normals
        across, in_view = sample(self._small, points).astype(int), self._in_view(points).all(axis=0)
        same_floor = abs(across[0] - across[-1]).max(axis=1) < STEP
        depths = (across[0] - across).mean(axis=2)
        deepest = depths.max(axis=0)
        inked = (deepest > 3 * STEP) & ((depths > deepest / 2).sum(axis=0) <= THICKEST_LINE)
        return bool(np.sum(same_floor & inked & in_view) > in_view.sum() / 2)

    def _along(self, outline: Outline) -> tuple[Array, Array]:
        """Places clear of its corners, and the way across it at each. A long side has more than a short."""
        corners = outline.edge(self._width, self._height)
        ways = np.roll(corners, -1) - corners
        along = np.interp(
            np.linspace(0, 1, POINTS, endpoint=False),
            np.r_[0, np.cumsum(abs(ways))] / abs(ways).sum(),
            range(len(ways) + 1),
        )
        sides, inset = along.astype(int), 0.25 if outline.round else 0.15
        places = corners[sides] + ways[sides] * (inset + (1 - 2 * inset) * (along % 1))
        return places, (1j * ways / (abs(ways) + 1e-9))[sides]

    def _is_placed(self, outline: Outline) -> bool:
        edge = pairs(outline.edge(self._width, self._height))
        inset = cv2.pointPolygonTest(edge, (self._width / 2, self._height / 2), True)
        side = min(self._width, self._height)
        central = self._area(outline) > SMALLEST * side**2 and inset > 0.05 * side
        return central and not self._is_stripe(outline)

    def _is_stripe(self, outline: Outline) -> bool:
        """All that is in view of its edge runs one way, as with a plank, a sunbeam or streaks of grain."""
        corners = outline.edge(self._width, self._height)
        ways = np.roll(corners, -1) - corners
        ways = ways[self._in_view(corners + ways / 2)]
        return bool(abs(np.sum(ways**2 / (abs(ways) + 1e-9))) > ONE_WAY * abs(ways).sum())

    def _in_view(self, places: Array) -> Array:
        x, y = places.real, places.imag
        return np.asarray((x > 2) & (y > 2) & (x < self._width - 3) & (y < self._height - 3))

    def _contours(self) -> Iterator[tuple[float, Array]]:
        """The area and border of each large region that is lighter, redder or bluer than some level."""
        least = 0.8 * SMALLEST * min(self._width, self._height) ** 2
        seen = set()
        for number, plane in enumerate(cv2.split(cv2.cvtColor(self._smooth, cv2.COLOR_BGR2YCrCb))):
            low, high = ranked(plane[::4, ::4].ravel(), 0.01, 0.99).tolist()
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
        """Simple shapes first, fitted for all the dents that coins and shadows make."""
        points = contour.reshape(-1, 2)[::3].astype(np.float32)
        points = points[self._in_view(points.view(np.complex64)[:, 0])]
        hull = (
            cv2.approxPolyDP(cv2.convexHull(contour), 2, True).astype(np.float32).view(np.complex64).ravel()
        )
        if box := _ellipse(points):
            yield Outline.through(box, self._width, self._height, is_round=True)
        polygons = [_longest_sides(hull, count) for count in range(3, min(len(hull), MOST_SIDES) + 1)]
        for corners in (*polygons, hull.tolist() if 2 < len(hull) <= MOST_CORNERS else None):
            if corners:
                first = min(range(len(corners)), key=lambda n: corners[n].real + corners[n].imag)
                yield Outline.through(corners[first:] + corners[:first], self._width, self._height)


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
    if middle(off) > 1.5:  # as for a tray with many sides
        return None
    square = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / turn
    return [complex(x, y) + complex(turn * complex(z.real * wide, z.imag * tall)) / 2 for z in square]


def _longest_sides(hull: Array, count: int) -> list[complex] | None:
    """Where so many of its longest sides would meet, clockwise. None if that is far from the hull."""
    ways = np.roll(hull, -1) - hull
    longest = sorted(np.argsort(abs(ways))[-count:])
    if abs(ways[longest]).sum() < 0.65 * abs(ways).sum():
        return None
    corners = []
    for one, other in zip(longest, np.roll(longest, -1), strict=True):
        crossing = (ways[one].conjugate() * ways[other]).imag
        if crossing < 0.3 * abs(ways[one] * ways[other]):
            return None
        along = ((hull[other] - hull[one]).conjugate() * ways[other]).imag / crossing
        corners.append(complex(hull[one] + along * ways[one]))
    beyond = np.array([-cv2.pointPolygonTest(pairs(hull), (z.real, z.imag), True) for z in corners])
    sides = abs(np.roll(corners, -1) - np.array(corners))
    return corners if (beyond < ROUNDED * np.minimum(sides, np.roll(sides, 1))).all() else None


def _middle_of(edge: Array) -> Array:
    moments = cv2.moments(edge)
    return np.array([moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]])


def pairs(places: Array) -> Array:
    return places.astype(np.complex64).view(np.float32).reshape(-1, 2)
