"""Find round things in a picture, by how well its edges run round a centre."""

import cmath
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import combinations

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import (
    Array,
    Picture,
    blur,
    circles,
    cut,
    gradients,
    middle,
    sample,
    shrink,
    solved,
)

# The search tries one octave of radii, in pixels, then halves the picture and tries them again.
OCTAVE = tuple(9 * 2 ** (step / 8) for step in range(8))
LIKELY = 0.33  # a ring score worth a closer look; texture alone seldom reaches it
MOST_GUESSES = 400
CRISP = 0.85  # a coin lies on the floor, in focus, and a lamp or a fingertip does not
SQUARE = 0.04  # of the radius: how far a die's corners stand out. Shadows give a coin up to 0.03
STACKED = 0.04  # how oval two coins are at the least, if one shows beyond the other
_DOWN, _ACROSS = np.mgrid[-20:21, -20:21]  # from a ring's middle
_DISTANCES = np.hypot(_ACROSS, _DOWN)
_RADIAL = np.stack([wave(2 * np.arctan2(_DOWN, _ACROSS)) for wave in (np.cos, np.sin)])

FIT_RADIUS = 40  # pixels, in the square where a rim is traced
FIT_SIDE = 112
SPOKES = 96
_STEPS = np.arange(0.72 * FIT_RADIUS, 1.32 * FIT_RADIUS, 0.5, dtype=np.float32)
_RAYS = circles(_STEPS, SPOKES) + (FIT_SIDE - 1) / 2 * (1 + 1j)
_ANGLES = 2 * np.pi * np.arange(SPOKES) / SPOKES
# A slightly shifted, slightly oval circle's distance from the origin is a sum of these.
_SHAPES = np.stack([_ANGLES * 0 + 1, *(wave(n * _ANGLES) for n in (1, 2) for wave in (np.cos, np.sin))], 1)
_CORNERS = np.exp(4j * _ANGLES) * 2 / SPOKES
_STIFFNESS = np.diag([0.01, 0.01, 0.01, 2, 2])


@dataclass(frozen=True, eq=False)
class Rim(Circle):
    """A circle that may be a coin's edge, with the evidence for it."""

    oval: complex  # how far from round, as a share of the radius, at twice the long axis's angle
    contrast: float  # the edge's usual steepness, in grey levels a pixel
    crisp: float  # near 1 for an edge in focus, and near 0 for that of a lamp or a shadow
    soft: float  # the share of it that is out of focus, as where it strays on to a lamp behind
    square: bool  # it has four corners, however rounded, as a die has
    edge: Array = field(repr=False)  # for each spoke, how surely an edge runs along the rim there: 0 to 1

    @cached_property
    def whole(self) -> float:
        return float(self.edge.mean())

    @property
    def weakest(self) -> float:
        """As `whole`, of its poorest stretch. One is missing where a key's head meets its blade."""
        stretch = SPOKES // 12
        return float(np.convolve(np.tile(self.edge, 2), np.ones(stretch) / stretch, "valid").min())

    def under(self, other: Circle) -> Array:
        """Which spokes end inside another circle."""
        ends = self.centre - other.centre + self.radius * np.exp(1j * _ANGLES)
        return np.asarray(abs(ends) < other.radius)


def find_rims(picture: Picture, smallest: float, largest: float, whole: float) -> list[Rim]:
    """Round things with a radius in this range, and rings within them too."""
    traced = (trace(picture, guess) for guess in guess_circles(picture, smallest, largest))
    return [rim for rim in traced if rim.whole >= whole]


def outermost(rims: list[Rim]) -> list[Rim]:
    """Drop each rim that lies inside another, or that is a poorer tracing of the same thing."""
    kept: list[Rim] = []
    for rim in sorted(rims, key=merit, reverse=True):
        if not any(map(rim.clashes, kept)) and not _spans_a_pair(rim, rims):
            kept.append(rim)
    return sorted(kept, key=lambda rim: -rim.radius)


def _spans_a_pair(rim: Rim, rims: list[Rim]) -> bool:
    """Two coins that overlap make a rough oval. Their own rims are clearer, and reach just beyond it."""
    clearer = (one for one in rims if one.whole > rim.whole and one.radius < 0.88 * rim.radius)
    ends = [one for one in clearer if rim.radius - one.radius < rim.apart(one) < 0.7 * rim.radius]
    return any(one.overlaps(other) and not one.clashes(other) for one, other in combinations(ends, 2))


def nearer_of_two(picture: Picture, rim: Rim) -> Rim:
    """A coin with another peeping from under it is traced as one oval. Its own rim is round, at one end."""
    if abs(rim.oval) < STACKED or rim.whole < 0.6:
        return rim
    radius = rim.radius * (1 - abs(rim.oval))
    way = cmath.rect(2.3 * (rim.radius - radius), cmath.phase(rim.oval) / 2)
    middles = (rim.centre + way, rim.centre - way)
    rough = (trace(picture, Circle(one.real, one.imag, radius), closely=True) for one in middles)
    ends = (trace(picture, one, closely=True) for one in rough)
    rounder = (one for one in ends if abs(one.oval) < abs(rim.oval) / 2 and one.whole > rim.whole)
    return max(rounder, key=lambda one: one.whole, default=rim)


def merit(rim: Rim) -> float:
    """Among rims that are all but whole, the largest is the coin's own and the rest are its design."""
    return float(
        rim.radius * (min(rim.whole, 0.92) * (1 - max(rim.soft - 0.1, 0) / 2)) ** 4 * rim.contrast**0.15
    )


def guess_circles(picture: Picture, smallest: float, largest: float) -> list[Circle]:
    """Rough circles, likeliest first."""
    scale = OCTAVE[0] / smallest
    picture = shrink(picture, scale)
    guesses: list[tuple[float, Circle]] = []
    while OCTAVE[0] / scale <= largest:
        radii = sum(radius / scale <= largest for radius in OCTAVE)
        guesses += [(score, circle.scaled(1 / scale)) for score, circle in _ring_peaks(picture, radii)]
        picture, scale = shrink(picture, 0.5), scale / 2
    ranked = [guess for _, guess in sorted(guesses, key=lambda pair: -pair[0])[:MOST_GUESSES]]
    centres = np.array([guess.centre for guess in ranked])
    sizes = np.array([guess.radius for guess in ranked])
    repeats = abs(centres - centres[:, None]) + abs(sizes - sizes[:, None]) < 0.15 * sizes
    return [guess for guess, again in zip(ranked, np.tril(repeats, -1).any(axis=1), strict=True) if not again]


def _ring_peaks(picture: Picture, radii: int) -> Iterator[tuple[float, Circle]]:
    height, width = picture.shape[:2]
    shape = cv2.getOptimalDFTSize(height + 18), cv2.getOptimalDFTSize(width + 18)
    spectra = [
        cv2.dft(cv2.copyMakeBorder(part, 0, shape[0] - height, 0, shape[1] - width, cv2.BORDER_CONSTANT))
        for part in _edge_directions(picture)
    ]
    scores = np.zeros((radii + 2, height, width), np.float32)  # with none for a radius on either side
    for score, radius in zip(scores[1:-1], OCTAVE, strict=False):
        ring = _ring(shape, radius)
        product = spectra[0] * ring[0] + spectra[1] * ring[1]
        score[:] = cv2.idft(product, flags=cv2.DFT_REAL_OUTPUT | cv2.DFT_SCALE)[:height, :width]
    best = scores.max(axis=0)
    peaks = (best > LIKELY) & (best == cv2.dilate(best, np.ones((5, 5), np.uint8)))
    down, across = np.divmod(np.flatnonzero(peaks), width)
    # Rings within rings are all kept, as the outermost may not be the clearest.
    columns = scores[:, down, across]
    for size, peak in np.argwhere(
        columns[1:-1] > np.maximum(columns[:-2], columns[2:]).clip(LIKELY)
    ).tolist():
        yield float(columns[size + 1, peak]), Circle(int(across[peak]), int(down[peak]), OCTAVE[size])


def _edge_directions(picture: Picture) -> tuple[Array, Array]:
    """Each edge's direction at twice its angle, so that dark-to-light equals light-to-dark."""
    across, down = gradients(picture)
    add = np.ones((1, picture.shape[2]), np.float32)
    xx, yy, xy = (cv2.transform(part, add) for part in (across * across, down * down, across * down))
    power = xx + yy
    power += 1 + 2 * middle(power[::4, ::4])
    return (xx - yy) / power, 2 * xy / power


@lru_cache(maxsize=24 * len(OCTAVE))
def _ring(shape: tuple[int, int], radius: float) -> tuple[Array, Array]:
    """The spectrum of a ring of radial directions. It is real, and so is given as plain factors."""
    ring, kernels = _bell(_DISTANCES - radius, 0.6), np.zeros((2, *shape), np.float32)
    kernels[:, _DOWN % shape[0], _ACROSS % shape[1]] = ring / ring.sum() * _RADIAL
    straight, slanted = (cv2.mulSpectrums(np.ones_like(one), cv2.dft(one), 0) for one in kernels)
    return straight, slanted


def trace(picture: Picture, guess: Circle, *, closely: bool = False) -> Rim:
    """Fit an oval to the edge that runs near a guess: `closely` if no bolder edge may draw it away."""
    pixel = guess.radius / FIT_RADIUS
    patch = cut(picture, guess.x, guess.y, FIT_SIDE / 2 * pixel, FIT_SIDE)
    rays = sample(blur(patch.astype(np.float32), 0.8), _RAYS)
    add = np.ones((1, picture.shape[2]), np.float32)
    outward = cv2.transform(cv2.Sobel(rays, cv2.CV_32F, 0, 1, scale=1 / 4) ** 2, add)
    sideways = cv2.transform(cv2.Sobel(rays, cv2.CV_32F, 1, 0, scale=1 / 8 / 2.6) ** 2, add)
    noise = 1.5 + middle(outward[-10:, ::2] + sideways[-10:, ::2])
    edges = outward / (outward + 6 * sideways + 2 * noise)
    # A sharp edge stands out from the slopes beside it. The soft one of a lamp or a shadow does not.
    prominence = outward / (cv2.blur(outward, (1, 13)) + noise)
    strength = edges * prominence * np.sqrt(np.sqrt(outward))

    spokes = np.arange(SPOKES)
    curve = np.full(SPOKES, FIT_RADIUS, np.float32)
    for leeway in (1.5, 1.2, 1.2) if closely else (4.0, 2.5, 1.5, 1.2):
        steps = (strength * _bell(_STEPS[:, None] - curve, leeway)).argmax(axis=0)
        trust = edges[steps, spokes] * np.minimum(prominence[steps, spokes] / 2.5, 1) ** 2
        weight = trust / (1 + ((_STEPS[steps] - curve) / leeway) ** 2)
        weighed = _SHAPES.T * weight
        fit = solved(weighed @ _SHAPES + _STIFFNESS, weighed @ (_STEPS[steps] - FIT_RADIUS))
        curve = (FIT_RADIUS + _SHAPES @ fit).astype(np.float32)
    off = np.maximum(0, abs(_STEPS[:, None] - curve) - 0.75)
    edge = (edges * _bell(off, 0.7)).max(axis=0)
    grown, right, down, *oval = fit.tolist()
    radius = FIT_RADIUS + grown
    x, y = guess.x + right * pixel, guess.y + down * pixel
    contrast = float(np.mean(outward[steps, spokes] ** 0.25) ** 2)
    beside = [outward[np.clip(steps + way, 0, len(_STEPS) - 1), spokes] for way in (-5, 5)]
    blurs = np.sort(np.minimum(*beside) / (outward[steps, spokes] + 1e-3))
    crisp, soft = 1 - float(blurs[SPOKES // 2]), float(np.mean(blurs > 0.3))
    outline = _STEPS[(strength * _bell(_STEPS[:, None] - curve, 5)).argmax(axis=0)] - curve
    square = bool(abs(outline @ _CORNERS) > SQUARE * radius)
    return Rim(x, y, radius * pixel, complex(*oval) / radius, contrast, crisp, soft, square, edge)


def _bell(distance: Array, width: float) -> Array:
    # Cut off, since arithmetic on the tiny numbers in its tails is very slow.
    return np.asarray(np.exp(np.maximum(distance * distance * (-0.5 / width**2), -20)))
