"""Settle a die's number, with what people have said of its faces before."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import cv2
import numpy as np

from coinbowl_vision.bag import Bag
from coinbowl_vision.coins.looks import DieLook
from coinbowl_vision.dice.colours import same_colours
from coinbowl_vision.dice.faces import Look, study
from coinbowl_vision.dice.finding import Place
from coinbowl_vision.dice.networks import FACES, Make
from coinbowl_vision.floor import DieKind
from coinbowl_vision.pictures import Array, Picture, blur, circles, cut, grey, jpeg, sample, unit

PORTRAIT = 160  # pixels, for two sides of the die
IN_PORTRAIT = Place((PORTRAIT - 1) * (0.5 + 0.5j), PORTRAIT / 2)
SURE = 0.9  # how likely the reader must find a face, with no lesson
LEGIBLE = 0.72  # how likely the speller alone must find its marks
RIVAL = 0.15  # how likely it must find another, for a lesson not to be enough
# How well a taught face must correlate: to bear the reader out, and to be believed against its doubts.
ALIKE, SAME = 0.75, 0.88
CLEARLY = 0.06  # by which it must beat every other taught face
MOST = 30  # looks of one die that are compared, the newest first
MOST_DISPUTED = 60  # looks of any die that are compared with one another, likewise

# From a die's middle to its face, and the radius of that face's marks, in sides of a d6.
_SHAPES: dict[DieKind, tuple[float, float]] = {
    "d4": (0.5, 0.45),
    "d6": (0.5, 0.42),
    "d8": (0.47, 0.34),
    "d10": (0.52, 0.36),
    "d100": (0.52, 0.38),
    "d12": (0.59, 0.36),
    "d20": (0.62, 0.27),
}
_RINGS = circles(np.linspace(0.1, 1, 10), 64)
_AREAS = np.sqrt(abs(_RINGS))
_NUDGES = [complex(across, down) for across in range(-4, 5, 2) for down in range(-4, 5, 2)]  # pixels

Answer = tuple[Make, int]


def portrait_of(picture: Picture, place: Place) -> bytes:
    """A JPEG of one die."""
    return jpeg(cut(picture, place.centre.real, place.centre.imag, place.size, PORTRAIT), quality=80)


def answer(look: Look, portrait: bytes, bag: Bag | None) -> Answer | None:
    """What the die shows, or None if that must be asked."""
    (make, face), chance = FACES[int(look.faces.argmax())], look.sureness
    own = (make, face) if face is not None and chance > SURE and look.legible > LEGIBLE else None
    scores = _likenesses(look, portrait, bag) if bag else {}
    if not scores:
        return own
    (taught, best), *others = sorted(scores.items(), key=lambda item: -item[1])
    if best < ALIKE or any(score > best - CLEARLY for _, score in others):
        return own
    if own:  # if a person has said otherwise of this very face, one of the two is wrong
        return own if taught == own or best < SAME else None
    likely = [one for one, odds in zip(FACES, look.faces, strict=True) if odds > RIVAL and one[1] is not None]
    rivals = [face for make, face in likely if (make, face) not in scores]
    if taught[1] in (6, 9) and 15 - taught[1] in rivals:  # no likeness tells these two apart
        return None
    return taught if best > SAME or (taught in likely and not rivals) else None


@lru_cache(maxsize=1)
def disputed(looks: tuple[DieLook, ...]) -> frozenset[DieLook]:
    """The looks that show the same face of the same die as another, which was given another number."""
    odd: set[DieLook] = set()
    for one, other in combinations(looks[-MOST_DISPUTED:], 2):
        differ = one.kind == other.kind and one.face != other.face and {one.face, other.face} != {6, 9}
        if differ and same_colours(one.picture, other.picture):
            first, second = (_studied(look.picture, look.kind) for look in (one, other))
            if _likeness(first.waves, second.waves) > SAME:
                odd |= {one, other}
    return frozenset(odd)


@dataclass(frozen=True, eq=False)
class _Taught:
    make: Make
    waves: Array  # of its face's rings


def _likenesses(look: Look, portrait: bytes, bag: Bag) -> dict[Answer, float]:
    """For each taught face of a die with these colours, how like this face its nearest look is."""
    kinds = {make.kind for (make, _), odds in zip(FACES, look.faces, strict=True) if odds > RIVAL / 10}
    lessons = [one for one in bag.looks if one.kind in kinds and same_colours(one.picture, portrait)]
    if not lessons:
        return {}
    shown = _waves(unpacked(portrait), look.make[0].kind, look.slant)
    scores: dict[Answer, float] = {}
    for lesson in lessons[-MOST:]:
        taught = _studied(lesson.picture, lesson.kind)
        key = taught.make, lesson.face
        scores[key] = max(scores.get(key, 0), _likeness(shown, taught.waves))
    return scores


def _likeness(nudged: Array, other: Array) -> float:
    """The correlation of two faces, at the turn and the nudge where it is best."""
    return float(np.fft.irfft((nudged * other[len(other) // 2].conj()).sum(axis=1)).max())


@lru_cache(maxsize=128)
def _studied(portrait: bytes, kind: DieKind) -> _Taught:
    picture = unpacked(portrait)
    look = study(picture, IN_PORTRAIT, 0)
    make = look.make[0] if look.make[0].kind == kind else Make(kind)
    return _Taught(make, _waves(picture, kind, look.slant))


def unpacked(portrait: bytes) -> Picture:
    picture = np.asarray(cv2.imdecode(np.frombuffer(portrait, np.uint8), cv2.IMREAD_COLOR))
    return cv2.resize(picture, (PORTRAIT, PORTRAIT))


def _waves(portrait: Picture, kind: DieKind, slant: complex) -> Array:
    """The face's marks as if seen squarely, on rings, so that two can be compared at every turn at once."""
    depth, radius = (length * PORTRAIT / 2 for length in _SHAPES[kind])
    shades = grey(portrait).astype(np.float32)
    marks = blur(shades, radius / 20) - blur(shades, radius / 3)
    # A face is shortened along its slant.
    along = (_RINGS * slant.conjugate()).real * slant / (1 + max(0.0, 1 - abs(slant) ** 2) ** 0.5)
    points = (PORTRAIT - 1) * (0.5 + 0.5j) + depth * slant + radius * (_RINGS - along)
    rings = (sample(marks, points + nudge) * _AREAS for nudge in _NUDGES)
    return np.fft.rfft([unit(one - one.mean()) for one in rings]).astype(np.complex64)
