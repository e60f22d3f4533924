"""The two small networks, and the pictures that they are given. `vision/training/` makes them."""

import threading
from pathlib import Path

import cv2
import numpy as np

from coinbowl_vision.pictures import Array, Picture, cut

# The finder gives a cell for each square of STRIDE pixels: the odds of a die there, its offset and its size.
STRIDE = 4
USUAL = 18  # pixels of a die's side. It finds those from two thirds of this to one and a half times
# The reader is given one die. It gives the odds of each kind, and then how the die lies.
CROP = 40  # pixels
REACH = 0.9  # from the crop's middle to its edge, in sides of the die
NO_DIE, UNREADABLE = 0, 7  # the kinds between these are the numbers
KINDS, SHIFT, GROWTH, SIDES, OVAL = slice(0, 8), slice(8, 10), 10, 11, slice(12, 14)


class Network:
    """Loads at its first use, and may be called from any thread."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._net: cv2.dnn.Net | None = None

    def __call__(self, pictures: Array) -> Array:
        with self._lock:
            self._net = self._net or cv2.dnn.readNetFromONNX(np.fromfile(self.path, np.uint8))
            self._net.setInput(np.ascontiguousarray(pictures.transpose(0, 3, 1, 2)))
            return self._net.forward()


FINDER = Network(Path(__file__).with_name("finder.onnx"))
READER = Network(Path(__file__).with_name("reader.onnx"))


def evened(picture: Picture) -> Array:
    """For the finder: with the same brightness and contrast all over."""
    detail = cv2.subtract(picture, cv2.blur(picture, (31, 31)), dtype=cv2.CV_32F)
    contrast = cv2.blur(cv2.cvtColor(abs(detail), cv2.COLOR_BGR2GRAY), (31, 31)) + 6
    return cv2.divide(detail, cv2.merge([contrast] * 3))


def crop(picture: Picture, place: complex, size: float, oval: complex = 0) -> Array:
    """For the reader: one die, at a standard size, brightness and contrast."""
    square = cut(picture, place.real, place.imag, REACH * size, CROP, oval).astype(np.float32)
    mean, spread = cv2.meanStdDev(square[8:-8, 8:-8])
    return np.asarray((square - mean.ravel().astype(np.float32)) / (float(spread.mean()) + 10))
