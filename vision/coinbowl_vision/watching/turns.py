"""A phone that lies flat cannot tell which way is up, and turns its picture round when it likes."""

import cv2
import numpy as np

from coinbowl_vision.pictures import Array, Picture, grey, unit
from coinbowl_vision.watching.drift import Shift
from coinbowl_vision.watching.light import is_other_light, without_bands
from coinbowl_vision.watching.motion import SHORT_SIDE

CHANGED = 16  # grey levels
MARKED = 10  # hundredths of the brightness
FEWEST_PIXELS = 60  # that must change for a turn to be thought of
SAMPLED = 3  # pixels apart, in the first look for one
BUSY = 0.18  # of the picture along each edge, where the room round the dish may never keep still
BETTER = 0.45  # the share of them that may still differ once the picture is turned back
SAME_PLACES = 0.7  # how well the detail of one scene correlates in two lights


def turned(picture: Picture, quarters: int) -> Picture:
    """By so many quarter turns, clockwise."""
    ways = {1: cv2.ROTATE_90_CLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_COUNTERCLOCKWISE}
    return cv2.rotate(picture, ways[quarters % 4]) if quarters % 4 else picture


def turn_of(shape: tuple[int, ...], quarters: int) -> Shift:
    """Where `turned` puts each place of a glimpse of this shape."""
    right, bottom = shape[1] - 1, shape[0] - 1
    corner = (0, bottom, complex(right, bottom), right * 1j)[quarters % 4]
    return Shift(1j ** (quarters % 4), corner / SHORT_SIDE)


def turns_between(before: tuple[int, ...], after: tuple[int, ...]) -> list[Shift]:
    """Each that makes a glimpse of the one shape into one of the other. No turn at all comes first."""
    shapes = before[:2], before[1::-1]
    return [turn_of(before, quarters) for quarters in range(4) if shapes[quarters % 2] == after[:2]]


def has_turned_half(small: Picture, before: Picture) -> bool:
    """This glimpse shows what the last did, upside down. A quarter turn would change its shape."""
    greens = (one[::SAMPLED, ::SAMPLED, 1].copy() for one in (small, before, before[::-1, ::-1]))
    now, then, then_turned = greens
    unturned = _changes(now, then)
    if unturned * SAMPLED**2 < FEWEST_PIXELS / 2 or _changes(now, then_turned) > 1.5 * unturned:
        return False
    return _is_turned(grey(small), grey(before))


def _is_turned(shades: Picture, before: Picture) -> bool:
    # The light may have changed in the same moment, and dark places lose their marks.
    levels = [cv2.mean(one)[0] + 1 for one in (shades, before)]
    now, then = (
        _marks(cv2.convertScaleAbs(one, alpha=min(levels) / level))
        for one, level in zip((shades, before), levels, strict=True)
    )
    if _is_upside_down(now, then) or _is_upside_down(_middle(now), _middle(then)):
        return True
    return is_other_light(levels[0] / levels[1]) and _has_detail_turned(shades, before)


def _middle(picture: Picture) -> Picture:
    rows, columns = (round(BUSY * side) for side in picture.shape)
    return picture[rows:-rows, columns:-columns]


def _has_detail_turned(shades: Picture, before: Picture) -> bool:
    """A light behind the coins turns their marks from bright to dark, but not the places that have any."""
    now, then, then_turned = (_detail(_middle(one)) for one in (shades, before, turned(before, 2)))
    return bool(np.vdot(now, then_turned) > SAME_PLACES and np.vdot(now, then) < SAME_PLACES / 2)


def _detail(shades: Picture) -> Array:
    """How much there is at each place, however bold, as a unit vector."""
    marks = np.minimum(cv2.absdiff(shades, cv2.blur(shades, (5, 5))), 4)
    detail = cv2.blur(marks.astype(np.float32), (7, 7))
    return unit(detail - detail.mean())


def _is_upside_down(marks: Picture, before: Picture) -> bool:
    unturned = _changes(marks, before, MARKED)
    return unturned > FEWEST_PIXELS and _changes(marks, turned(before, 2), MARKED) < BETTER * unturned


def _marks(shades: Picture) -> Picture:
    """Each pixel over those round it, which is the same in any light. Bands may fit either way up."""
    even = without_bands(cv2.blur(shades, (3, 3)))
    return cv2.convertScaleAbs(even / (cv2.blur(even, (15, 15)) + 16), alpha=100)


def _changes(shades: Picture, before: Picture, least: int = CHANGED) -> int:
    return cv2.countNonZero(cv2.threshold(cv2.absdiff(shades, before), least, 1, cv2.THRESH_BINARY)[1])
