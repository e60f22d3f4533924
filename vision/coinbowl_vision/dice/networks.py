"""The four networks, and the pictures that they are given. `vision/training/` makes them."""

import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from coinbowl_vision.dice.kinds import NUMBERS
from coinbowl_vision.floor import DieKind
from coinbowl_vision.pictures import Array, Picture, cut

# The finder gives a cell for each square of STRIDE pixels: the odds of a die there, its offset and its size.
STRIDE = 4
USUAL = 16  # pixels of a die's side. It finds those from two thirds of this to one and a half times
EVENING = 31  # pixels over which its picture's brightness and contrast are evened out

# The sorter and the reader are each given one place. Both begin by saying where the thing really lies.
SHIFT, GROWTH = slice(0, 2), 2
# The sorter then gives the odds of each sort of thing.
SORTS = slice(3, 6)
NEITHER, COIN, DIE = range(3)
# The reader reads the face at its picture's middle, and only if the numeral is nearly upright.
# A slant is the way in the picture that a face looks. Its size is the sine of its angle from the camera.
SLANT = slice(3, 5)
LEVEL = 5  # the odds that this is the face that is square to the floor
SPOILT = 6  # the odds that the die leans, lies on another or is partly hidden
UPRIGHT, TURN = 7, 8  # the odds that the numeral is nearly upright, and the radians that it is out by
DEPTH = 0.55  # from a die's middle to a face, in sides of the die


@dataclass(frozen=True)
class Window:
    """The picture that a network is given of one place."""

    side: int  # pixels
    reach: float  # from its middle to its edge, in sides of the die


GLANCE, STUDY = Window(48, 0.95), Window(56, 0.74)


@dataclass(frozen=True)
class Make:
    """A shape of die, with the way that it is marked."""

    kind: DieKind
    pips: bool = False
    long: bool = False


MAKES = (Make("d6", pips=True), Make("d4", long=True), *map(Make, NUMBERS))
# The reader's last odds are of neither, of a coin, and of each of these. None is a face with no number.
FACES = tuple((make, face) for make in MAKES for face in (None, *NUMBERS[make.kind]))
ANSWERS = slice(9, 9 + DIE + len(FACES))

# The speller is given one face from close by, nearly upright. It places its marks, and names them.
PATCH = 32  # pixels
_REACHES = {"d6": 0.52, "d8": 0.4, "d10": 0.44, "d100": 0.44, "d12": 0.42, "d20": 0.29}
MARK_REACH = {make: 0.64 if make.pips else _REACHES.get(make.kind, 0.46) for make in MAKES}
NUMERALS = ("", *map(str, range(21)), "00", *map(str, range(30, 100, 10)))  # the first is an emblem
MARKS = ("none", *NUMERALS, *(f"{count} pips" for count in NUMBERS["d6"]))
NO_MARK = 0  # it is no face of a die, or is not upright
SPELT = slice(3, 3 + len(MARKS))


class Network:
    """Loads at its first use, and may be called from any thread."""

    def __init__(self, name: str) -> None:
        self.path = Path(__file__).with_name(f"{name}.onnx")
        self._lock = threading.Lock()
        self._net: cv2.dnn.Net | None = None

    def __call__(self, pictures: Array) -> Array:
        with self._lock:
            self._net = self._net or cv2.dnn.readNetFromONNX(np.fromfile(self.path, np.uint8))
            self._net.setInput(np.ascontiguousarray(pictures.transpose(0, 3, 1, 2)))
            return self._net.forward()


FINDER, SORTER, READER, SPELLER = map(Network, ("finder", "sorter", "reader", "speller"))


@cache
def warm_up() -> None:
    """Load them all now, or the first throw would wait for that."""
    for network, side in (SORTER, GLANCE.side), (READER, STUDY.side), (SPELLER, PATCH):
        network(np.zeros((1, side, side, 3), np.float32))


def evened(picture: Picture) -> Array:
    """For the finder: with the same brightness and contrast all over."""
    detail = cv2.subtract(picture, cv2.blur(picture, (EVENING, EVENING)), dtype=cv2.CV_32F)
    contrast = cv2.blur(cv2.cvtColor(abs(detail), cv2.COLOR_BGR2GRAY), (EVENING, EVENING)) + 6
    return cv2.divide(detail, cv2.merge([contrast] * 3))


def crop(picture: Picture, place: complex, size: float, window: Window) -> Array:
    return standard(cut(picture, place.real, place.imag, window.reach * size, window.side))


def turned(
    picture: Picture, middle: complex, right: complex, side: int, down: complex | None = None
) -> Array:
    """A standard square, with `right` and `down` from its middle to its edges. It must not be much shrunk."""
    across, along = 2 * right / side, 2 * (1j * right if down is None else down) / side
    corner = middle - (across + along) * (side - 1) / 2
    placing = np.array([[across.real, along.real, corner.real], [across.imag, along.imag, corner.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return standard(
        cv2.warpAffine(picture, placing, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    )


def standard(square: Picture) -> Array:
    """For the sorter and the reader: with a standard brightness and contrast at its middle."""
    margin, rows = len(square) // 4, square.reshape(len(square), -1)
    mean, spread = (one.item() for one in cv2.meanStdDev(rows[margin:-margin, 3 * margin : -3 * margin]))
    return np.asarray((square - np.float32(mean)) * np.float32(1 / (spread + 8)))


def chances(odds: Array) -> Array:
    """From log odds, along the last axis."""
    weights = np.exp(odds - odds.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))
