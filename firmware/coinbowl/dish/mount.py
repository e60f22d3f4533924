"""Where the camera looks from: the one place that turns a face seen into a result."""

from typing import Literal

from coinbowl.storage.settings import Mount as Mount

Face = Literal["heads", "tails"]


def through(mount: Mount, face: Face) -> Face:
    """The face that is up, given the face seen. It also maps the other way, for teaching."""
    if mount == "above":
        return face
    return "tails" if face == "heads" else "heads"


def other_mount(mount: Mount | None) -> Mount:
    return "above" if mount == "below" else "below"
