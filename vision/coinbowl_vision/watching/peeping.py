"""What shows beside a thing that has just landed: its shadow, or a part of something that it hides?"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Array, Picture, circles, patches, sample, usual_colour
from coinbowl_vision.watching.light import BLACK, changes, gain, has_hue_of, log_ratios
from coinbowl_vision.watching.motion import AROUND, Glimpse, at, paint
from coinbowl_vision.watching.paths import WITH_SHADOW

# In shares of a thing's area.
SIDE_FACE = 0.11  # so much of a die's own side may show beyond its outline
FRINGE = 0.15  # and so much, from just inside it, in a colour that its face lacks
CRESCENT = 0.04  # so much may show beyond a coin's outline, of its edge or its reflection
BODY = 0.25  # so much has a colour that is the thing's own, and not that of its marks

SPAN = 0.55  # of a coin's radius: the least radius of the circle round a crescent
AS_BRIGHT = 0.3  # the logarithm by which a crescent may differ from the coin on it
SHARPER = 2  # grey levels by which a part has more marks than the floor that it hides
BOLDER = 6  # the same for one that has a shadow's colour
DARKEST_SIDE, BRIGHTEST_SIDE = 0.37, 1.35  # times as bright as the face
SIDE_HUE = math.radians(10)  # between the colours of a die's face and of its side
_BODY = circles(np.linspace(0.1, 0.65, 5), 16)
_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class _Piece:
    """A patch of a mask, whose places lie `step` pixels of the frame apart."""

    place: Circle
    mask: Array
    step: float

    @property
    def area(self) -> float:
        return np.count_nonzero(self.mask) * self.step**2

    @cached_property
    def points(self) -> Array:
        """In the frame."""
        rows, columns = np.divmod(np.flatnonzero(self.mask), self.mask.shape[1])
        return np.asarray((columns + 1j * rows)[None] * self.step)

    def touched(self, things: Sequence[Circle]) -> list[Circle]:
        points = self.points
        return [one for one in things if abs(points - one.centre).min() < 1.2 * one.radius + 2 * self.step]

    def colour(self, glimpse: Glimpse) -> Array:
        return np.asarray(sample(glimpse.colours, self.points * glimpse.scale).mean(axis=(0, 1)))

    def apart(self, glimpse: Glimpse, colour: Array) -> float:
        return float(abs(self.colour(glimpse) - colour).sum())

    def marks(self, glimpse: Glimpse) -> float:
        return float(abs(sample(glimpse.grain, self.points * glimpse.scale / 2)).mean())


class Peeping:
    """The floor between two still pictures. The `old` things lay there before, and the `named` do now."""

    def __init__(
        self,
        before: Glimpse,
        now: Glimpse,
        old: Sequence[Circle],
        named: Sequence[Circle],
        coins: Sequence[Circle],
    ) -> None:
        """`coins` are among the named."""
        self._before, self._now, self._named, self._coins = before, now, named, coins
        self._come = [one for one in named if not one.is_among(old)]
        self._gone = [one for one in old if not one.is_among(named)]

    def parts(self) -> list[Circle]:
        """Round what shows of each hidden thing."""
        if not self._come:
            return []
        found: list[Circle] = []
        for piece in (*self._too_large(), *self._of_other_colours(), *self._under_coins(), *self._in_shade()):
            if not (self._is_floor(piece) or any(map(piece.place.overlaps, found))):
                found.append(piece.place)
        return found

    def _too_large(self) -> Iterator[_Piece]:
        """For a side of the thing that it lies beside."""
        now, (_, lit) = self._now, self._cell_changes
        new = cv2.morphologyEx(lit, cv2.MORPH_CLOSE, _NEIGHBOURS)
        for piece in _pieces(self._clear_of_things(new, now.scale, 1.15), 2 / now.scale):
            if piece.area > SIDE_FACE * self._area_beside(piece) and self._is_marked(piece):
                yield piece

    def _in_shade(self) -> Iterator[_Piece]:
        """A dull coin may be only the floor's colour, but darker. Clear of its edge, a shadow is plain."""
        now, (new, _) = self._now, self._cell_changes
        outlines = patches(cv2.morphologyEx(new, cv2.MORPH_CLOSE, _NEIGHBOURS))  # its middle may not differ
        new = self._clear_of_things(cv2.fillPoly(np.zeros_like(new), outlines, (255,)), now.scale, 1)
        for inner in _pieces(cv2.erode(new, _NEIGHBOURS, iterations=2), 2 / now.scale):
            whole = cv2.dilate(inner.mask.view(np.uint8), _NEIGHBOURS, iterations=2) > 0
            large = inner.area > SIDE_FACE * self._area_beside(replace(inner, mask=whole))
            if large and self._is_marked(inner, by=BOLDER):
                yield inner

    def _of_other_colours(self) -> Iterator[_Piece]:
        """Smaller parts than those can be told, so this goes by pixel and not by cell."""
        now = self._now
        new, lit = self._changes
        new = cv2.morphologyEx(new, cv2.MORPH_CLOSE, _NEIGHBOURS, iterations=2)
        for piece in _pieces(self._clear_of_things(new, 2 * now.scale, 0.8), 1 / now.scale):
            if piece.area > (least := FRINGE * self._area_beside(piece)):
                other, pixels = np.zeros_like(new), piece.mask & (lit > 0)
                other[pixels] = 255 * ~self._may_be_sides(now.colours[pixels], piece.touched(self._named))
                yield from (part for part in _pieces(other, piece.step) if part.area > least)

    def _under_coins(self) -> Iterator[_Piece]:
        """A coin has no sides to speak of, so even a thin crescent of its own colour is another."""
        # The outline of one that lies in a heap is too rough for this.
        alone = (one for one in self._coins if sum(map(one.overlaps, self._named)) == 1)
        now = self._now
        for coin in (one for one in alone if one in self._come):
            metal = cv2.morphologyEx(self._metal(coin), cv2.MORPH_CLOSE, _NEIGHBOURS)
            for piece in _pieces(self._clear_of_things(metal, 2 * now.scale, 1.1), 1 / now.scale):
                long = piece.place.radius > SPAN * coin.radius
                large = long and piece.area > CRESCENT * self._area_beside(piece)
                if large and piece.touched([coin]) and (self._is_marked(piece) or self._is_like(piece, coin)):
                    yield piece

    def _metal(self, coin: Circle) -> Picture:
        """What is new, and is no shadow, or else has the coin's own colour."""
        new, lit = self._changes
        shaded, own = new > lit, self._now.colour(coin)
        colours, floor = self._now.colours[shaded], self._before.colours[shaded]
        as_bright = abs(log_ratios(colours, own)).max(axis=-1) < AS_BRIGHT
        metal = lit.copy()
        metal[shaded] = 255 * (as_bright & has_hue_of(own, colours, floor))
        return metal

    def _is_marked(self, piece: _Piece, by: float = SHARPER) -> bool:
        """More than the floor that it hides, as a lamp's band is not."""
        now, before = self._now, self._before
        return piece.marks(now) > gain(now.cells, before.cells) * piece.marks(before) + by

    def _is_like(self, piece: _Piece, coin: Circle) -> bool:
        """It is nearer to the coin's colour than to the floor's. Wood may be as marked as a coin."""
        return piece.apart(self._now, self._now.colour(coin)) < self._contrast(piece)

    def _is_floor(self, piece: _Piece) -> bool:
        """It is new only because a blur or a shadow was there before."""
        now, before = self._now, self._before
        return (
            self._contrast(piece) < piece.apart(now, gain(now.cells, before.cells) * piece.colour(before)) / 2
        )

    def _contrast(self, piece: _Piece) -> float:
        now = self._now
        return piece.apart(now, usual_colour(at(now.colours, now.scale, piece.place, AROUND)))

    @cached_property
    def _changes(self) -> tuple[Picture, Picture]:
        return changes(self._now.colours, self._before.colours)

    @cached_property
    def _cell_changes(self) -> tuple[Picture, Picture]:
        return changes(self._now.cell_colours, self._before.cell_colours)

    def _area_beside(self, piece: _Piece) -> float:
        """Of the largest new thing that it touches. What is far larger is a hand, or where one was."""
        radii = (one.radius for one in piece.touched(self._come) if piece.place.radius < 2 * one.radius)
        return math.pi * max(radii, default=math.inf) ** 2

    def _may_be_sides(self, colours: Picture, things: Sequence[Circle]) -> Array:
        """Whether each is the colour of one of those things, in other light."""
        own = np.stack([at(self._now.colours, self._now.scale, one, _BODY).reshape(-1, 3) for one in things])
        seen, own = colours + np.float32(2 * BLACK), own + np.float32(2 * BLACK)
        lengths, own_lengths = np.linalg.norm(seen, axis=-1), np.linalg.norm(own, axis=-1)[..., None]
        same_hue = own @ seen.T > math.cos(SIDE_HUE) * lengths * own_lengths
        like = same_hue & (lengths > DARKEST_SIDE * own_lengths) & (lengths < BRIGHTEST_SIDE * own_lengths)
        return np.asarray(like.mean(axis=1).max(axis=0) > BODY)

    def _clear_of_things(self, mask: Picture, scale: float, reach: float) -> Picture:
        for things, radii in (self._named, reach), (self._gone, WITH_SHADOW):
            for one in things:
                paint(mask, scale, replace(one, radius=radii * one.radius), 0)
        return mask


def _pieces(mask: Picture, step: float) -> Iterator[_Piece]:
    """Each that is more than a line."""
    for contour in patches(cv2.morphologyEx(mask, cv2.MORPH_OPEN, _NEIGHBOURS)):
        (x, y), radius = cv2.minEnclosingCircle(contour)
        yield _Piece(Circle(x, y, radius).scaled(step), cv2.fillPoly(mask * 0, [contour], (1,)) > 0, step)
