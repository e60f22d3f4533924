"""Where the picture is moving, and what it showed a moment ago. Small and grey, so it costs little."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Array, Picture, blur, circles, grey, middle, sample, shrink, unit

SHORT_SIDE = 240  # pixels of a glimpse; movement is kept in cells of two by two
REMEMBERED = 64  # glimpses: two seconds at 30 frames a second

FACE = circles(np.linspace(0.2, 0.8, 7), 48)
AROUND = circles(np.linspace(1.35, 1.75, 3), 48)


def at(picture: Array, scale: float, circle: Circle, points: Array) -> Array:
    """Values at points of a circle that is given in the full frame's pixels."""
    small = circle.scaled(scale)
    return sample(picture, points * small.radius + small.centre)


def share(mask: Picture, scale: float, circle: Circle, points: Array) -> float:
    """How many of these points are set in a mask of 0 and 255, from 0 to 1."""
    return cv2.mean(at(mask, scale, circle, points))[0] / 255


@dataclass(frozen=True, eq=False)
class Glimpse:
    """One frame, small and grey."""

    time: float
    scale: float  # its pixels to each of the frame's
    shades: Picture
    moved: Picture  # by cell: 255 where it differs from the glimpse before
    upheaval: bool = False  # too much of the picture changed for a throw to be the cause

    def texture(self, small: Circle, reach: int) -> Array:
        """The square round a place in this glimpse's own pixels, without its lighting."""
        side = 2 * reach + 1
        shades = cv2.getRectSubPix(self.shades, (side, side), (small.x, small.y), patchType=cv2.CV_32F)
        return blur(shades, 0.8) - cv2.blur(shades, (9, 9))

    def in_focus(self) -> Array:
        """Cells with edges too sharp for a hand above the floor."""
        return cv2.pyrDown(cv2.absdiff(self.shades, cv2.blur(self.shades, (3, 3)))) > 1

    def pattern(self, circle: Circle, covers: Sequence[Circle] = ()) -> Array:
        """What lies there, as a unit vector. Only the same thing, not moved or turned, gives it again."""
        points = FACE * 1.25 if covers else FACE  # of a covered coin, little may show but the rim
        small = circle.scaled(self.scale)
        reach = round(small.radius) + 5
        rings = sample(self.texture(small, reach), points * small.radius + complex(reach, reach))
        places = points * circle.radius + circle.centre
        for cover in covers:  # with the halo that taking out the lighting gives a bright one
            rings[abs(places - cover.centre) < cover.radius + 5 / self.scale] = 0
        return unit((rings - rings.mean(axis=1, keepdims=True)).ravel())

    def stir(self, circle: Circle, points: Array = FACE) -> float:
        """The share of these points that moved."""
        return share(self.moved, self.scale / 2, circle, points)


class Motion:
    """The last two seconds of the picture, and where in it anything has moved."""

    def __init__(self, frame: Picture, now: float) -> None:
        self.scale = SHORT_SIDE / min(frame.shape[:2])
        self.small, shades, self.cells = self._reduce(frame)
        self.past = deque(
            [Glimpse(now, self.scale, shades, np.zeros(self.cells.shape, np.uint8))], REMEMBERED
        )
        self._moved_at = np.full(self.cells.shape, -np.inf)
        self._last_move = -np.inf

    @property
    def latest(self) -> Glimpse:
        return self.past[-1]

    @property
    def calm(self) -> float:
        """Seconds since anything moved."""
        return self.latest.time - self._last_move

    def see(self, frame: Picture, now: float) -> None:
        before = self.cells
        self.small, shades, self.cells = self._reduce(frame)
        moved = differs(self.cells, before)
        count, upheaval = cv2.countNonZero(moved), False
        if count > 4:  # fewer are noise
            self._moved_at[moved > 0] = self._last_move = now
            upheaval = count > moved.size / 4 or not 0.7 < _gain(self.cells, before) < 1.4
        self.past.append(Glimpse(now, self.scale, shades, moved, upheaval))

    def recent(self, seconds: float) -> Picture:
        """By cell: 255 where anything moved in the last so many seconds."""
        return (self._moved_at > self.latest.time - seconds).view(np.uint8) * np.uint8(255)

    def is_still(self, circle: Circle, seconds: float) -> bool:
        """Only its face is looked at, so that a hand behind it or a coin beside it holds nothing up."""
        return share(self.recent(seconds), self.scale / 2, circle, FACE) < 0.05

    def _reduce(self, frame: Picture) -> tuple[Picture, Picture, Array]:
        small = shrink(frame, self.scale)  # if it aliased, a finely struck coin could not be followed
        shades = grey(small)
        return small, shades, cv2.pyrDown(shades).astype(np.float32)


def differs(cells: Array, before: Array) -> Picture:
    """255 where two pictures differ by more than noise, flicker and a change of exposure explain."""
    gain = _gain(cells, before)
    change = cv2.absdiff(cells, before * gain + 8 * (gain - 1))
    allowed = cells * 0.02 + (2.5 + 4 * middle(change[::5, ::5]))
    return cv2.compare(change, allowed, cv2.CMP_GT)


def _gain(cells: Array, before: Array) -> float:
    return middle((cells[::5, ::5] + 8) / (before[::5, ::5] + 8))
