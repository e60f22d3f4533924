"""The part of the picture in which a landing counts."""

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.outline import Outline
from coinbowl_vision.pictures import Array, Picture
from coinbowl_vision.watching.motion import Motion
from coinbowl_vision.watching.outlining import Edges, pairs

WHOLE_PICTURE = Outline(((0, 0), (1, 0), (1, 1), (0, 1)))
UNDER_AN_ARM = 0.55  # the share of its edge that shows of a dish on which an arm rests
WITHIN = 0.96  # of its area
UNCHANGED = 4  # grey levels
LOOK_AGAIN = 30.0  # seconds between searches for a dish while there is none, at the most


class Dish:
    """The dish as it was given or found, in the steady picture. With no outline, it is all of the picture."""

    def __init__(self, motion: Motion, given: Outline | None) -> None:
        self._motion, self._given = motion, given
        self.outline = given or Edges(motion.latest.colours).dish()
        self._edge = self._edge_of(self.outline or WHOLE_PICTURE)
        self.cells: Picture = np.zeros(motion.latest.cells.shape, np.uint8)  # 255 inside
        cv2.fillConvexPoly(self.cells, np.round(self._edge / 2).astype(np.int32), (255,))
        self.area = cv2.countNonZero(self.cells) * (2 / motion.scale) ** 2  # in the frame's pixels
        self._began = self._searched = motion.latest.time
        self._hidden = False
        self._rim = np.flatnonzero(cv2.morphologyEx(self.cells, cv2.MORPH_GRADIENT, np.ones((3, 3))))
        self._rim_shades = motion.latest.cells.take(self._rim)  # when it was last seen in its place

    def holds(self, thing: Circle) -> bool:
        """Its middle is inside, or so nearly that it may be leaning on the wall."""
        small = thing.scaled(self._motion.scale)
        return cv2.pointPolygonTest(self._edge, (small.x, small.y), True) > -0.3 * small.radius

    def has_moved(self, *, hand: bool) -> bool:
        """All has just come to rest, and the dish plainly lies somewhere else.

        A hand may make another shape the clearest, but the place that a dish has left passes for a hand too.
        """
        if self._given or not self.outline or not (edges := self._edges_unless_in_place(self.outline)):
            return False
        if edges.bear_out(self.outline, UNDER_AN_ARM):  # a search is slow, and may find its wall's other edge
            return False
        if not (found := edges.dish()) or not self._is_elsewhere(found):
            return False
        return not hand or abs(cv2.contourArea(self._edge_of(found)) / cv2.contourArea(self._edge) - 1) < 0.08

    def has_changed(self) -> bool:
        """All is still: see whether the dish has been moved or taken away, or one has been put there."""
        now = self._motion.latest.time
        if self._given:
            return False
        if self.outline:
            was_hidden = self._hidden  # once, it may be an arm
            edges = self._edges_unless_in_place(self.outline)
            self._hidden = edges is not None and (
                not edges.bear_out(self.outline, UNDER_AN_ARM) or self._is_elsewhere(edges.dish())
            )
            return self._hidden and was_hidden
        # What hid a dish at first, such as a hand or the dark, has often soon gone.
        if now - self._searched < min(2 * (self._searched - self._began), LOOK_AGAIN):
            return False
        self._searched = now
        return Edges(self._motion.latest.colours).dish() is not None

    def _edges_unless_in_place(self, outline: Outline) -> Edges | None:
        """Finding them is dear, and is spared while the dish's rim looks as it did."""
        latest = self._motion.latest
        shades = latest.cells.take(self._rim)
        if np.mean(abs(shades - self._rim_shades) > UNCHANGED) < 0.05:
            return None
        if not (edges := Edges(latest.colours)).bear_out(outline):
            return edges
        self._rim_shades = shades
        return None

    def _is_elsewhere(self, found: Outline | None) -> bool:
        """What an arm leaves in view of the dish lies within it."""
        if found is None:
            return False
        edge = self._edge_of(found)
        return bool(cv2.intersectConvexConvex(edge, self._edge)[0] < WITHIN * cv2.contourArea(edge))

    def _edge_of(self, outline: Outline) -> Array:
        return cv2.convexHull(pairs(outline.edge(*self._motion.latest.colours.shape[1::-1])))
