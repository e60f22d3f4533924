"""What is wrong with the picture, in words that tell a player what to do."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from coinbowl_vision.coins.disc import Disc
from coinbowl_vision.coins.rims import CRISP, Circle, Rim, trace
from coinbowl_vision.pictures import Picture
from coinbowl_vision.watching.dish import find_bowl, inside, still_shows
from coinbowl_vision.watching.motion import Motion

BLACK = "The camera's picture is black: check its light, and that nothing covers the lens."
DARK = "The picture is too dark: turn on the bowl's light, or bring a lamp nearer."
GLARE = "Glare is washing out the picture: move the bowl from under the lamp, or soften the light."
BLURRED = "The coins are out of focus: wipe the floor, and refocus the camera or move it further away."
BLOCKED = "Something is blocking the camera's view."

WITNESSES = 2  # coins that are looked at
SHARP = 0.45  # below this, reading starts to fail


def is_black(frame: Picture) -> bool:
    """Not even the bowl's rim shows."""
    shades = frame[::19, ::19, 1]
    return bool(np.count_nonzero(shades > 14) < shades.size / 1000)


class Health:
    """Also keeps track of the bowl, whose rim shows that the view is clear when the floor is empty."""

    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self.bowl: Circle | None = find_bowl(motion)
        self.advice: str | None = None
        self._complaint: str | None = None

    @property
    def blocked(self) -> bool:
        return self._complaint == BLOCKED

    def check(self, frame: Picture, coins: Sequence[Rim]) -> None:
        motion = self._motion
        blank = False
        if not (self.bowl and still_shows(self.bowl, motion)):
            blank = not coins and bool(motion.latest.in_focus().mean() < 0.001)
            self.bowl = find_bowl(motion) or (self.bowl if blank else None)
        floor = inside(motion.cells, self.bowl and self.bowl.scaled(motion.scale / 2))
        complaint = _fault_in(frame, floor, coins[-WITNESSES:]) or (BLOCKED if blank and self.bowl else None)
        # Said only when seen twice running: a passing hand is no cause for advice.
        self.advice = complaint if complaint == self._complaint else None
        self._complaint = complaint


def _fault_in(frame: Picture, floor: Picture, coins: Sequence[Rim]) -> str | None:
    """`floor` is the grey levels of the floor. Coins are the best witnesses, when there are any."""
    if np.mean(floor > 250) > 0.3:
        return GLARE
    if not coins:
        return DARK if floor.max() < 25 else None
    discs = [Disc.cut(frame, coin) for coin in coins]
    if median(float(np.mean(disc.shades > 250)) for disc in discs) > 0.3:
        return GLARE
    if all(np.mean(disc.shades > 35) < 0.1 for disc in discs):
        return DARK
    if all(disc.sharpness < SHARP for disc in discs) or all(
        trace(frame, coin).crisp < CRISP for coin in coins
    ):
        return BLURRED
    return None
