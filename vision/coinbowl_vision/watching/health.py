"""What is wrong with the picture, in words that tell a player what to do."""

import numpy as np

from coinbowl_vision.floor import Complaint
from coinbowl_vision.pictures import Array, Picture

UNNAMED = "Something landed that I can’t make out. If it counts, throw only that again."
ADVICE: dict[Complaint, str] = {
    "black": "The camera's picture is black: check the light, and that nothing covers the lens.",
    "dark": "The picture is too dark: turn on a light, or bring a lamp nearer.",
    "glare": "Glare is washing out the picture: move the dish from under the lamp, or soften the light.",
    "blurred": "The picture is out of focus: wipe the glass, and refocus the camera or move it further away.",
    "blocked": "Something is blocking the camera's view.",
    "moving": "The camera or the dish has moved: steady them, and throw again what was not counted.",
    "faint": f"{UNNAMED} Otherwise take it out, or try more light.",
    "flicker": "The light flickers too much for the camera: turn a dimmed lamp fully up, or use another.",
    "grainy": "The picture is too grainy to show what moves: give it more light, or compress it less.",
    "mirrored": "The picture is a mirror image, so little can be read: turn off mirroring in the camera.",
    "stalled": "The picture stopped for a while: throw again what was not counted or asked about.",
}


def is_black(frame: Picture) -> bool:
    """Not even the dish's rim shows."""
    shades = frame[::19, ::19, 1]
    few = shades.size / 1000
    return all(np.count_nonzero(part > 14) < few for part in (shades[::7, ::7], shades))  # the first is quick


def poor_light(floor: Array) -> Complaint | None:
    """By the grey levels of a floor with nothing on it."""
    if not floor.size:
        return None
    if np.mean(floor > 250) > 0.3:
        return "glare"
    return "dark" if np.count_nonzero(floor >= 25) < 0.02 * floor.size else None


class Health:
    """The one complaint that is worth making now."""

    def __init__(self) -> None:
        self.banded = False  # a flickering lamp's bands are being taken out
        self._lasting: Complaint | None = None
        self._suspected: Complaint | None = None
        self._passing: tuple[Complaint | None, float] = None, 0

    def complaint(self, now: float) -> Complaint | None:
        passing, until = self._passing
        return passing if passing and now < until else self._lasting

    def suspect(self, complaint: Complaint | None) -> None:
        """It is said only when seen twice running: a passing hand is no cause for advice."""
        if complaint == "glare" and self.banded:  # it may be only the bands that wash it out
            complaint = "flicker"
        self._lasting = complaint if complaint == self._suspected else None
        self._suspected = complaint

    def say(self, complaint: Complaint, until: float) -> None:
        self._passing = complaint, until
