"""Where the camera looks from: the one place that turns a face seen into a result."""

from typing import Literal

from coinbowl.storage.settings import Mount as Mount

Face = Literal["heads", "tails"]


def through(mount: Mount, face: Face) -> Face:
    """The face that is up, given the face seen. It also maps the other way, for teaching."""
    if mount == "above":
        return face
    return "tails" if face == "heads" else "heads"


def pips_through(mount: Mount, pips: int) -> int:
    """The number that is up, given the number seen: a die's opposite faces add up to seven."""
    return pips if mount == "above" else 7 - pips
