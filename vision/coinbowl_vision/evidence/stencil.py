"""The part of a frame that is kept: the dish and a little round it. The rest may show people."""

from functools import cached_property

import cv2
import numpy as np

from coinbowl_vision.outline import Outline
from coinbowl_vision.pictures import Picture

MARGIN = 0.03  # of the picture's shorter side: room for a coin that leans on the wall
CELL = 4  # pixels of the small picture

Box = tuple[int, int, int, int]  # in cells: left, top, width and height


class Stencil:
    """The dish's place in a picture of one size. With no outline, all of the picture is the dish."""

    def __init__(self, outline: Outline | None, width: int, height: int) -> None:
        self._mask = (
            np.zeros((height, width), np.uint8) if outline else np.full((height, width), 255, np.uint8)
        )
        if outline:
            edge = outline.edge(width, height)
            points = cv2.convexHull(np.column_stack([edge.real, edge.imag]).round().astype(np.int32))
            cv2.fillConvexPoly(self._mask, points, (255,))
            cv2.polylines(self._mask, [points], True, (255,), max(1, round(2 * MARGIN * min(width, height))))

    def cut(self, picture: Picture, left: int = 0, top: int = 0) -> Picture:
        """The picture, or a part that begins here, black outside the dish."""
        mask = self._mask[top : top + picture.shape[0], left : left + picture.shape[1]]
        return picture if mask.min() else cv2.copyTo(picture, mask)

    def box_of_cells(self) -> Box:
        """Round the dish, if this is the small picture's stencil."""
        cells = cv2.resize(self._mask, cells_in(self._mask), interpolation=cv2.INTER_AREA)
        left, top, width, height = cv2.boundingRect(cells)
        return left, top, width, height

    def smear(self, picture: Picture) -> Picture:
        """Draw the dish's edge out over the black, so that an arm still reaches in from outside."""
        if self._nearest is None:
            return picture
        # Unblurred, the noise of each pixel would become a flickering ray, and the dish would never rest.
        soft = cv2.blur(picture, (self._reach | 1,) * 2)
        return cv2.copyTo(picture, self._inside, cv2.remap(soft, self._nearest, None, cv2.INTER_NEAREST))

    @property
    def _reach(self) -> int:
        return round(MARGIN / 2 * min(self._mask.shape))

    @cached_property
    def _inside(self) -> Picture:
        """What is clear of the black's edge, where a JPEG rings."""
        return cv2.erode(self._mask, np.ones((2 * self._reach + 1,) * 2, np.uint8))

    @cached_property
    def _nearest(self) -> Picture | None:
        """For each pixel, the nearest that is inside."""
        inside = self._inside
        if inside.all() or not inside.any():
            return None
        labels: Picture = cv2.distanceTransformWithLabels(
            ~inside, cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
        )[1]
        rows, columns = np.nonzero(inside)
        places = np.zeros((labels.max() + 1, 2), np.int16)
        places[labels[rows, columns]] = np.column_stack([columns, rows])
        return np.asarray(places[labels])


def cells_in(small: Picture) -> tuple[int, int]:
    """Across and down."""
    return max(1, small.shape[1] // CELL), max(1, small.shape[0] // CELL)
