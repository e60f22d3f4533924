"""What is wrong with the picture, in words that tell a player what to do."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from coinbowl_vision.disc import Disc
from coinbowl_vision.pictures import Picture

DARK = "The picture is too dark: turn on the bowl's light, or bring a lamp nearer."
GLARE = "Glare is washing out the picture: move the bowl from under the lamp, or soften the light."
BLURRED = "The coins are out of focus: wipe the floor, and refocus the camera or move it further away."
BLOCKED = "Something is blocking the camera's view."


def is_black(shades: Picture) -> bool:
    """Not even the bowl's rim shows."""
    return bool(np.count_nonzero(shades > 14) < shades.size / 1000)


def advise(floor: Picture, discs: Sequence[Disc], rim_lost: bool) -> str | None:
    """`floor` is the grey levels of the floor. Coins are the best witnesses, when there are any."""
    if rim_lost and not discs:
        return BLOCKED
    if np.mean(floor > 250) > 0.3:
        return GLARE
    if not discs:
        return DARK if floor.max() < 25 else None
    if median(float(np.mean(disc.shades > 250)) for disc in discs) > 0.3:
        return GLARE
    if max(float(np.quantile(disc.shades, 0.9)) for disc in discs) < 35:
        return DARK
    if max(disc.sharpness for disc in discs) < 0.35:
        return BLURRED
    return None
