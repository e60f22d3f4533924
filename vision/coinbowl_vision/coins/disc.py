"""The picture of one coin, with nothing of the room around it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.rims import Rim
from coinbowl_vision.pictures import Array, Picture, blur, cut, grey, hues, jpeg, ranked

Face = Literal["heads", "tails"]
Light = tuple[float, float]  # a lamp's change of colour: logarithms of red over green and green over blue
FACES: tuple[Face, Face] = ("heads", "tails")

SIDE = 160
FLAT = 0.3  # grey levels of detail, below which a round thing has no design
# Past these, a look on its own begins to leave other pictures of its coin unread.
FAINT, BLURRED = 1.5, 0.62  # of `detail` and of `sharpness`
DARK, PALE = 50, 215  # the usual grey level, past which a design needs to be twice as deep
GLARE = 0.3  # the share of the face that is white
TILTED = 0.04  # of `oval`: a slant of 23 degrees
_OFFSETS = np.linspace(-1, 1, SIDE)
_DISTANCE = np.hypot(_OFFSETS, _OFFSETS[:, None])
_INSIDE = (_DISTANCE <= 1).astype(np.uint8)
_FIELD = np.flatnonzero(_DISTANCE < 0.8)[::7]  # a sample of the pixels that are well clear of the rim


@dataclass(frozen=True, eq=False)
class Disc:
    """A coin scaled to fill a square. The corners are black, as the camera may see people behind it."""

    pixels: Picture
    radius: float = 0.0  # in the camera's frame. A photo's coin has none, as it may be from anywhere
    oval: float = 0.0  # how far from round it looked, as a share of its radius
    light: Light | None = None  # where it lay, if the watcher found it
    ground: Light | None = None  # the hue of the floor there, which shows a lamp that was on from the start

    @classmethod
    def cut(cls, picture: Picture, rim: Circle) -> "Disc":
        oval = rim.oval if isinstance(rim, Rim) else 0
        square = cut(picture, rim.x, rim.y, rim.radius, SIDE, oval)
        return cls(cv2.bitwise_and(square, square, mask=_INSIDE), rim.radius, abs(oval))

    def jpeg(self) -> bytes:
        return jpeg(self.pixels, quality=95)

    @property
    def shades(self) -> Array:
        """Grey levels from all over the face."""
        return grey(self.pixels).ravel()[_FIELD]

    @cached_property
    def detail(self) -> float:
        """How deep the design is, in grey levels. A lamp, a plate or the hole of a ring has almost none."""
        shade = grey(self.pixels).astype(np.float32)
        return float(ranked(abs(blur(shade, 1.2) - blur(shade, 3)).ravel()[_FIELD], 0.75)[0])

    @cached_property
    def sharpness(self) -> float:
        """Fine detail against broad. It falls towards 0 as the focus goes."""
        shade = grey(self.pixels).astype(np.float32)
        fine, middling, broad = (blur(shade, sigma).ravel()[_FIELD] for sigma in (1, 2, 4))
        return float(np.std(fine - middling) / (np.std(middling - broad) + 1e-6))

    @property
    def flaw(self) -> str | None:
        """What makes it a poor picture to learn from, in words that follow "it is"."""
        if np.mean(self.shades > 250) > GLARE:
            return "washed out by glare"
        usual = np.median(self.shades)
        if self.detail < 2 * FAINT and usual < DARK:
            return "too dark"
        if self.sharpness < BLURRED:
            return "blurred"
        if self.detail < (2 * FAINT if usual > PALE else FAINT):
            return "faint or washed out"
        # A camera at a slant sees every coin so, but a photo's coin will be compared with upright ones.
        return "tilted" if self.oval > TILTED and not self.radius else None

    @cached_property
    def tint(self) -> Array:
        """The usual colour and the extremes, apart from brightness, so that a dab of paint shows."""
        colours = cv2.blur(self.pixels, (7, 7)).reshape(-1, 3).take(_FIELD, axis=0)
        return ranked(hues(colours, black=16), 0.03, 0.5, 0.97).ravel().astype(float)
