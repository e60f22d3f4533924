"""What is wrong with the picture, in words that tell a player what to do."""

import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.floor import Complaint
from coinbowl_vision.pictures import Picture
from coinbowl_vision.watching.dish import find_dish, inside, still_shows
from coinbowl_vision.watching.motion import Motion

ADVICE: dict[Complaint, str] = {
    "black": "The camera's picture is black: check the light, and that nothing covers the lens.",
    "dark": "The picture is too dark: turn on a light, or bring a lamp nearer.",
    "glare": "Glare is washing out the picture: move the dish from under the lamp, or soften the light.",
    "blurred": "The coins are out of focus: wipe the lens, and refocus the camera or move it further away.",
    "blocked": "Something is blocking the camera's view.",
    "moving": "The camera is moving, so nothing is counted: prop it on something steady.",
}


def is_black(frame: Picture) -> bool:
    """Not even the dish's rim shows."""
    shades = frame[::19, ::19, 1]
    return bool(np.count_nonzero(shades > 14) < shades.size / 1000)


class Health:
    """Also keeps track of the dish, whose rim shows that the view is clear when the floor is empty."""

    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self.dish: Circle | None = find_dish(motion)
        self.complaint: Complaint | None = None
        self._suspected: Complaint | None = None

    @property
    def blocked(self) -> bool:
        return self._suspected == "blocked"

    def check(self, witnessed: Complaint | None, *, empty: bool) -> None:
        """The things that lie on the floor are the best witnesses, when there are any."""
        motion = self._motion
        blank = False
        if not (self.dish and still_shows(self.dish, motion)):
            blank = empty and bool(motion.latest.in_focus().mean() < 0.001)
            self.dish = find_dish(motion) or (self.dish if blank else None)
        floor = inside(motion.cells, self.dish and self.dish.scaled(motion.scale / 2))
        suspected = witnessed
        if np.mean(floor > 250) > 0.3:
            suspected = "glare"
        elif empty and floor.max() < 25:
            suspected = "dark"
        elif blank and self.dish:
            suspected = "blocked"
        # Said only when seen twice running: a passing hand is no cause for advice.
        self.complaint = suspected if suspected == self._suspected else None
        self._suspected = suspected
