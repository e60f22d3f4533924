"""A phone that lies flat cannot tell which way is up, and turns its picture round when it likes."""

import cv2
import numpy as np

from coinbowl_vision.pictures import Picture
from coinbowl_vision.watching.drift import Shift
from coinbowl_vision.watching.light import without_bands
from coinbowl_vision.watching.motion import SHORT_SIDE

CHANGED = 16  # grey levels
MARKED = 10  # hundredths of the brightness
FEWEST_PIXELS = 60  # that must change for a turn to be thought of
BUSY = 0.18  # of the picture along each edge, where the room round the dish may never keep still
BETTER = 0.45  # the share of them that may still differ once the picture is turned back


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


def has_turned_half(shades: Picture, before: Picture) -> bool:
    """This glimpse shows what the last did, upside down. A quarter turn would change its shape."""
    unturned = _changes(shades, before)
    if unturned <= FEWEST_PIXELS or _changes(shades, turned(before, 2)) > 1.5 * unturned:
        return False
    # The light may have changed in the same moment, and dark places lose their marks.
    levels = [cv2.mean(one)[0] + 1 for one in (shades, before)]
    now, then = (
        _marks(cv2.convertScaleAbs(one, alpha=min(levels) / level))
        for one, level in zip((shades, before), levels, strict=True)
    )
    rows, columns = (round(BUSY * side) for side in shades.shape)
    parts = np.s_[:, :], np.s_[rows:-rows, columns:-columns]
    return any(_is_upside_down(now[part], then[part]) for part in parts)


def _is_upside_down(marks: Picture, before: Picture) -> bool:
    unturned = _changes(marks, before, MARKED)
    return unturned > FEWEST_PIXELS and _changes(marks, turned(before, 2), MARKED) < BETTER * unturned


def _marks(shades: Picture) -> Picture:
    """Each pixel over those round it, which is the same in any light. Bands may fit either way up."""
    even = without_bands(cv2.blur(shades, (3, 3)))
    return cv2.convertScaleAbs(even / (cv2.blur(even, (15, 15)) + 16), alpha=100)


def _changes(shades: Picture, before: Picture, least: int = CHANGED) -> int:
    return cv2.countNonZero(cv2.threshold(cv2.absdiff(shades, before), least, 1, cv2.THRESH_BINARY)[1])
