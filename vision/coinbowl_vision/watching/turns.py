"""A phone that lies flat cannot tell which way is up, and turns its picture round when it likes."""

import cv2
import numpy as np

from coinbowl_vision.pictures import Picture
from coinbowl_vision.watching.drift import Shift
from coinbowl_vision.watching.motion import SHORT_SIDE, cells_of, differs

FEWEST_CELLS = 20  # that must change for a turn to be thought of
BETTER = 0.25  # the share of them that may still differ once the picture is turned back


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


def quarters_turned(shades: Picture, before: Picture) -> int:
    """By how many quarter turns this glimpse shows what the last did. Usually 0."""
    now, then = shades[::4, ::4], before[::4, ::4]
    if np.count_nonzero(cv2.absdiff(now, then) > 12) < FEWEST_CELLS / 4:
        return 0
    ways = (0, 2, 1, 3) if shades.shape[0] == shades.shape[1] else (0, 2)
    rough = {way: cv2.norm(now, np.rot90(before, -way)[::4, ::4], cv2.NORM_L1) for way in ways}
    if (likeliest := min(ways, key=rough.__getitem__)) == 0:
        return 0
    unturned, left = (_changes(shades, turned(before, way)) for way in (0, likeliest))
    return likeliest if unturned > FEWEST_CELLS and left < BETTER * unturned else 0


def _changes(shades: Picture, before: Picture) -> int:
    return cv2.countNonZero(differs(cells_of(shades), cells_of(before)))
