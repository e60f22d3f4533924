"""What one place in a picture shows: a die or not, its kind and number, and how it lies."""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from coinbowl_vision.dice.finding import Place
from coinbowl_vision.dice.networks import (
    ANSWERS,
    DEPTH,
    DIE,
    FACES,
    GLANCE,
    GROWTH,
    LEVEL,
    MAKES,
    READER,
    SHIFT,
    SLANT,
    SORTER,
    SORTS,
    SPOILT,
    STUDY,
    TURN,
    UPRIGHT,
    Make,
    chances,
    crop,
    turned,
)
from coinbowl_vision.dice.pyramids import spell_pyramid
from coinbowl_vision.dice.spelling import spell
from coinbowl_vision.pictures import Array, Picture, cut

TURNS = 12  # at which a die is first looked at
STANDS = 3.0  # log odds that a numeral is upright at every other turn, which spare it those between
SECOND_LOOKS = 4  # at the likeliest of those turns, at most
FAR_BEHIND = 5.0  # log odds by which a turn may trail the likeliest, and yet be looked at again
SURROUND = 1.35  # from a die's middle to the edge of what its views may show, in its sides
READERS_SAY = 0.5  # the weight of its odds of a turn and a number, beside the speller's
UNSPELT = 0.003  # the chance that is left to marks which the speller does not see
_OF_MAKE = np.array([[make == own for own, _ in FACES] for make in MAKES], np.float32)


@dataclass(frozen=True, eq=False)
class Look:
    """What the reader makes of one place, whatever lies round it."""

    place: Place
    is_die: float  # how likely
    faces: Array  # the chance of each of FACES, if it is a die
    aim: complex  # the slant that a face which is square to the floor was thought to have
    slant: complex  # that of the face that was read
    level: float  # the chance that this is the face that is square to the floor
    spoilt: float  # the chance that the die leans, lies on another or is partly hidden
    turn: float  # the radians, clockwise, by which its numeral or its pips are turned
    legible: float  # the chance that the speller gave to the marks that were read
    one_face: bool  # it is a pyramid, read as if from below

    @property
    def face_place(self) -> Place:
        return Place(self.place.centre + DEPTH * self.slant * self.place.size, self.place.size)

    @property
    def plainness(self) -> float:
        """How well all that is said of its face agrees."""
        return self.is_die * self.legible * self.face[1]

    @property
    def sureness(self) -> float:
        """A doubt that it is a die counts several times over, as a part of one often shows a clear number."""
        return self.is_die ** (3 if self.make[0].pips else 12) * self.face[1]

    @property
    def make(self) -> tuple[Make, float]:
        """The likeliest, and its chance."""
        makes = _OF_MAKE @ self.faces
        return MAKES[int(makes.argmax())], float(makes.max())

    @property
    def face(self) -> tuple[int | None, float]:
        """The likeliest, and its chance."""
        return FACES[int(self.faces.argmax())][1], float(self.faces.max())


def glance(picture: Picture, place: Place) -> tuple[Array, Place]:
    """The chance of each sort of thing about there, and just where it lies."""
    said = SORTER(crop(picture, place.centre, place.size, GLANCE)[None])[0]
    return chances(said[SORTS]), _corrected(place, said)


@dataclass(frozen=True)
class _View:
    """A way of looking at a die, with lengths in its sides as they were first thought to be."""

    middle: complex
    turn: float
    zoom: float = 1.0


def study(picture: Picture, place: Place, aim: complex) -> Look:
    """Read the face whose slant is nearest to the aim.

    The die is turned round until a numeral stands upright. The likeliest turns are then put straight and
    looked at again, and each has a say. So a 6 that may be a 9 is left in doubt.
    """
    scale = STUDY.side / (2 * STUDY.reach)
    square = cut(
        picture, place.centre.real, place.centre.imag, SURROUND * place.size, round(2 * SURROUND * scale)
    )
    views = [_View(DEPTH * aim, math.tau * number / TURNS) for number in range(TURNS)]
    said = _said(square, views[::2])
    if said[:, UPRIGHT].max() < STANDS:
        said = np.concatenate([said, _said(square, views[1::2])])
    likeliest = np.argsort(-said[:, UPRIGHT])[:SECOND_LOOKS]
    likeliest = likeliest[said[likeliest, UPRIGHT] > said[:, UPRIGHT].max() - FAR_BEHIND]
    views = [
        _View(complex(*one[SHIFT]) + DEPTH * complex(*one[SLANT]), one[TURN], math.exp(one[GROWTH]))
        for one in said[likeliest]
    ]
    said = _said(square, views)
    says, answers = chances(said[:, UPRIGHT]), chances(said[:, ANSWERS])
    is_die = float(says @ answers[:, DIE:].sum(axis=1))
    shapes = answers[:, DIE:] / (answers[:, DIE:].sum(axis=1, keepdims=True) + 1e-9)
    make = MAKES[int((_OF_MAKE @ (says @ shapes)).argmax())]
    one_face = False
    if make == Make("d4"):
        best = said[says.argmax()]
        results, one_face = spell_pyramid(picture, _corrected(place, best), best[TURN], complex(*best[SLANT]))
        spelt = np.tile(results, (len(said), 1))
    else:
        spelt = np.stack([spell(picture, _face_in(place, one), float(one[TURN]), make) for one in said])
    votes = _votes(said[:, UPRIGHT], shapes, spelt)
    says = votes.sum(axis=1)
    lie = says @ said
    level, spoilt = says @ (1 / (1 + np.exp(-said[:, [LEVEL, SPOILT]])))
    legible = float((spelt * votes).sum())
    slant, turn = complex(*lie[SLANT]), float(said[says.argmax(), TURN])
    return Look(
        _corrected(place, lie),
        is_die,
        votes.sum(axis=0),
        aim,
        slant,
        float(level),
        float(spoilt),
        turn,
        legible,
        one_face,
    )


def _votes(upright: Array, shapes: Array, spelt: Array) -> Array:
    """The chance of each view with each face. The reader knows the make best, and the speller the number."""
    makes = shapes @ _OF_MAKE.T @ _OF_MAKE
    numbers = (shapes / (makes + 1e-9)) ** READERS_SAY
    votes = chances(READERS_SAY * upright)[:, None] * makes * numbers * (spelt + UNSPELT)
    return np.asarray(votes / votes.sum())


def _corrected(place: Place, said: Array) -> Place:
    return Place(place.centre + complex(*said[SHIFT]) * place.size, place.size * math.exp(said[GROWTH]))


def _face_in(place: Place, said: Array) -> Place:
    die = _corrected(place, said)
    return Place(die.centre + DEPTH * complex(*said[SLANT]) * die.size, die.size)


def _said(square: Picture, views: list[_View]) -> Array:
    """What the reader says of each view, put back into the terms of the square."""
    said: Array = READER(np.stack([_seen(square, view) for view in views])).copy()
    for one, view in zip(said, views, strict=True):
        way = cmath.rect(1, view.turn)
        shift, slant = view.middle + complex(*one[SHIFT]) * way * view.zoom, complex(*one[SLANT]) * way
        one[SHIFT], one[SLANT] = (shift.real, shift.imag), (slant.real, slant.imag)
        one[GROWTH] += math.log(view.zoom)
        one[TURN] += view.turn
    return said


def _seen(square: Picture, view: _View) -> Array:
    scale = len(square) / (2 * SURROUND)
    middle = view.middle * scale + (len(square) - 1) * (0.5 + 0.5j)
    return turned(square, middle, cmath.rect(view.zoom * scale * STUDY.reach, view.turn), STUDY.side)
