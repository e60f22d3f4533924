"""Where the picture is moving, and what it showed a moment ago. Small, so it costs little."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import (
    Array,
    Picture,
    blur,
    circles,
    grey,
    middle,
    patches,
    sample,
    unit,
    usual_colour,
)
from coinbowl_vision.watching.light import BLACK, WASHED_OUT, gain, is_other_light, relit, without_steps
from coinbowl_vision.watching.restless import Restless
from coinbowl_vision.watching.softness import Softness

SHORT_SIDE = 240  # pixels of a glimpse; movement is kept in cells of two by two
REMEMBERED = 48  # glimpses: at least two seconds
UNEVEN = 1.2  # grey levels that one gain for all of the picture usually leaves unexplained
MOST_SPECKLE = 6.0  # grey levels
FEWEST_SPECKS = 10  # cells

FACE = circles(np.linspace(0.2, 0.8, 7), 48)
AROUND = circles(np.linspace(1.35, 1.75, 3), 48)
_EDGE = circles(np.linspace(0.6, 1.3, 6), 32)
_NEIGHBOURS, _FINGER = np.ones((3, 3), np.uint8), np.ones((5, 5), np.uint8)


def at(picture: Array, scale: float, circle: Circle, points: Array) -> Array:
    """Values at points of a circle that is given in the full frame's pixels."""
    small = circle.scaled(scale)
    return sample(picture, points * small.radius + small.centre)


def share(mask: Picture, scale: float, circle: Circle, points: Array) -> float:
    """How many of these points are set in a mask of 0 and 255, from 0 to 1."""
    return cv2.mean(at(mask, scale, circle, points))[0] / 255


def clear_of(covers: Sequence[Circle], circle: Circle, points: Array, margin: float = 0) -> Array:
    """Which of these points of a circle lie outside all of the covers, by so many pixels."""
    places = points * circle.radius + circle.centre
    clear = np.ones(points.shape, bool)
    for cover in covers:
        clear &= abs(places - cover.centre) > cover.radius + margin
    return clear


@dataclass(frozen=True, eq=False)
class Glimpse:
    """One frame, small."""

    time: float
    scale: float  # its pixels to each of the frame's
    colours: Picture
    shades: Picture
    cells: Array
    moved: Picture  # by cell: 255 where it differs from the glimpse before
    brighter: float = 1  # how many times, than the glimpse before
    upheaval: bool = False  # too much of the picture changed for a throw to be the cause
    soft: bool = False  # all of it has gone out of focus

    @cached_property
    def cell_colours(self) -> Picture:
        return cv2.resize(self.colours, self.moved.shape[::-1])

    @cached_property
    def grain(self) -> Array:
        """By cell: its texture."""
        return texture_of(self.cells)

    @cached_property
    def _stirred(self) -> Sequence[int]:
        """The box round all that moved. Most places lie outside it, and need not be sampled."""
        return cv2.boundingRect(self.moved)

    def changed_since(self, earlier: "Glimpse") -> Picture:
        """By cell: 255 on what differs, whatever the exposure."""
        return differs(self.cells, earlier.cells, gain(self.cells, earlier.cells))

    def sharp_change_since(self, earlier: "Glimpse") -> Array:
        """By cell: the grey levels by which its texture differs, whatever the exposure."""
        return cv2.absdiff(self.grain, gain(self.cells, earlier.cells) * earlier.grain)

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
        if not covers:
            return unit((rings - rings.mean(axis=1, keepdims=True)).ravel())
        # Each cover goes with the halo that taking out the lighting gives a bright one.
        clear = clear_of(covers, circle, points, margin=5 / self.scale)
        means = (rings * clear).sum(axis=1, keepdims=True) / np.maximum(clear.sum(axis=1, keepdims=True), 1)
        return unit(((rings - means) * clear * (clear.mean() > 0.08)).ravel())

    def colour(self, circle: Circle) -> Array:
        return np.asarray(at(self.colours, self.scale, circle, FACE).mean(axis=(0, 1)))

    def contrast(self, circle: Circle) -> float:
        """How far its colour is from that of the floor round it, in grey levels of blue, green and red."""
        around = usual_colour(at(self.colours, self.scale, circle, AROUND))
        return float(abs(self.colour(circle) - around).sum())

    def edge(self, circle: Circle) -> float:
        """How sharp its outline usually is, in grey levels."""
        small = circle.scaled(self.scale)
        reach = round(1.3 * small.radius) + 2
        around = Circle(reach, reach, small.radius)
        return middle(abs(at(self.texture(small, reach), 1, around, _EDGE)).max(axis=0))

    def stir(self, circle: Circle, points: Array = FACE) -> float:
        """The share of these points that moved."""
        left, top, width, height = self._stirred
        x, y, reach = (length * self.scale / 2 for length in (circle.x, circle.y, 1.8 * circle.radius))
        if not (left - reach < x < left + width + reach and top - reach < y < top + height + reach):
            return 0.0
        return share(self.moved, self.scale / 2, circle, points)


class Motion:
    """The last few seconds of the picture, and where in it anything has moved."""

    def __init__(self, small: Picture, scale: float, now: float) -> None:
        """`small` is the frame times `scale`, which makes its shorter side SHORT_SIDE."""
        self.scale, shades = scale, grey(small)
        cells = cells_of(shades)
        self.watched: Picture = np.full(cells.shape, 255, np.uint8)  # by cell: where movement matters
        self.first = Glimpse(now, scale, small, shades, cells, self.watched * 0)
        self.past = deque([self.first], REMEMBERED)
        self._moved_at = np.full(cells.shape, -np.inf)
        self._last_move = -np.inf
        self._speckle = 0.0  # grey levels by which compression has been seen to change a cell
        self._softness = Softness(cells, now)
        self.grainy = False  # all that moves is noise
        self.restless = Restless(cells.shape)

    @property
    def latest(self) -> Glimpse:
        return self.past[-1]

    @property
    def has_just_begun(self) -> bool:
        """This is the first glimpse to be compared with another."""
        return self.first.time == self.past[-2].time < self.latest.time

    @property
    def calm(self) -> float:
        """Seconds since anything moved."""
        return self.latest.time - self._last_move

    def see(self, small: Picture, now: float, *, shaken: bool = False, gap: bool = False) -> None:
        """A picture that was `shaken` and has been put back is not quite the same along its edges.

        After a `gap` in what was seen, any change is an upheaval.
        """
        before, shades = self.latest.cells, grey(small)
        cells = cells_of(shades)
        brighter = gain(cells, before)
        slack = 0.15 * cv2.morphologyEx(before, cv2.MORPH_GRADIENT, _NEIGHBOURS) if shaken else 0
        moved = differs(cells, before, brighter, slack + self._speckle)
        moved = self._without_specks(without_steps(moved, cells, before) if brighter == 1 else moved)
        upheaval = cv2.countNonZero(moved) > moved.size / 3 or is_other_light(brighter)
        moved &= self.watched
        self.restless.leave_out(moved, now)
        self.grainy = self.restless.lasting and _is_grain(cells - before * brighter, moved)
        if self.grainy:
            self._speckle = min(self._speckle + 1, MOST_SPECKLE)
        if cv2.countNonZero(moved) > 4 or upheaval:  # fewer are noise
            self._moved_at[moved > 0] = self._last_move = now
            upheaval |= gap
        self._softness.see(cells, now, still=self._last_move < self.latest.time)
        soft = self._softness.soft
        if self.latest.soft and not soft:  # it may clear too gently to stir, and must be looked at anew
            self._last_move = now
        self.past.append(Glimpse(now, self.scale, small, shades, cells, moved, brighter, upheaval, soft))

    def _without_specks(self, moved: Picture) -> Picture:
        """Heavy compression changes a few cells here and there all over the picture, as no throw does."""
        self._speckle = max(0, self._speckle - MOST_SPECKLE / 200)
        count = cv2.countNonZero(moved)
        if count > moved.size / 20 or (count < FEWEST_SPECKS and self._speckle <= 1):
            return moved
        specks = cv2.bitwise_and(moved, cv2.compare(cv2.blur(moved, (9, 9)), np.array(25.0), cv2.CMP_LT))
        _, _, width, height = cv2.boundingRect(specks)
        if cv2.countNonZero(specks) > max(FEWEST_SPECKS, 0.4 * count) and max(width, height) > SHORT_SIDE / 4:
            self._speckle = min(self._speckle + 1, MOST_SPECKLE)
        return cv2.subtract(moved, specks) if self._speckle > 1 else moved

    def recent(self, seconds: float) -> Picture:
        """By cell: 255 where anything moved in the last so many seconds."""
        return (self._moved_at > self.latest.time - seconds).view(np.uint8) * np.uint8(255)

    def is_still(self, circle: Circle, seconds: float) -> bool:
        """Only its face is looked at, so that a hand behind it or a coin beside it holds nothing up."""
        if share(self.recent(seconds), self.scale / 2, circle, FACE) >= 0.05:
            return False
        if not self._is_left_out(circle):
            return True
        # A place that has been busy for long hides movement, so only its own pattern can tell.
        return float(self.latest.pattern(circle) @ self.past[-2].pattern(circle)) > 0.9

    def may_have_stirred(self, circle: Circle) -> bool:
        return self.latest.stir(circle) > 0.02 or self._is_left_out(circle)

    def _is_left_out(self, circle: Circle) -> bool:
        left_out = self.restless.left_out
        return left_out is not None and share(left_out, self.scale / 2, circle, FACE) > 0


def _is_grain(change: Array, moved: Picture) -> bool:
    """It is faint, and brighter here but darker close by. A lamp or a shadow changes broad parts alike."""
    rows, columns = (abs(change.mean(axis=axis)).mean() for axis in (0, 1))
    fine, broad = (cv2.mean(abs(one), moved)[0] for one in (change, cv2.blur(change, (9, 9))))
    return bool(
        fine < 2 * MOST_SPECKLE and broad < 0.4 * fine and max(rows, columns) < 0.5 * abs(change).mean()
    )


def cells_of(shades: Picture) -> Array:
    return cv2.pyrDown(shades).astype(np.float32)


def texture_of(cells: Array) -> Array:
    """Lamps, shadows and hands are out of focus, and leave little in this."""
    return cv2.subtract(cells, cv2.blur(cells, (5, 5)))


def solid(mask: Picture) -> Picture:
    """A mask of cells, without whatever is thinner than a finger."""
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, _FINGER)


def rounds_of(mask: Picture, scale: float, least_area: float = 0) -> list[Circle]:
    """Round each patch of a mask of cells. The circles and the area are in the frame's pixels."""
    large = (one for one in patches(mask) if cv2.contourArea(one) * (2 / scale) ** 2 >= least_area)
    return [Circle(x, y, radius).scaled(2 / scale) for (x, y), radius in map(cv2.minEnclosingCircle, large)]


def paint(cells: Array, scale: float, circle: Circle, value: float, margin: int = 0) -> None:
    """Set the cells under a circle, and `margin` more all round."""
    small = circle.scaled(scale / 2)
    cv2.circle(cells, (round(small.x), round(small.y)), round(small.radius) + margin, (value,), cv2.FILLED)


def differs(cells: Array, before: Array, brighter: float, slack: Array | float = 0) -> Picture:
    """255 where two pictures differ by more than noise, flicker and a change of light or exposure explain."""
    change = _change(cells, before, before * brighter + BLACK * (brighter - 1), brighter < 0.99)
    if (usual := middle(change[::5, ::5])) > UNEVEN:
        change = _change(cells, before, relit(before, cells), dimmer=True)
        usual = middle(change[::5, ::5])
    return cv2.compare(change, cells * 0.02 + (slack + 2.5 + 4 * usual), cv2.CMP_GT)


def _change(cells: Array, before: Array, expected: Array, dimmer: bool) -> Array:
    np.minimum(expected, 255, out=expected)
    if dimmer:  # what was washed out may have been any brighter
        np.maximum(expected, cells, out=expected, where=before > WASHED_OUT)
    return cv2.absdiff(cells, expected)
