"""A look: one taught picture of one face. Everything else that the purse knows is rebuilt from looks."""

import io

import msgspec
import numpy as np
from PIL import JpegImagePlugin

from coinbowl_vision.coins.disc import SIDE, Disc, Face
from coinbowl_vision.coins.names import printable
from coinbowl_vision.errors import VisionError

LARGEST_PICTURE = 64_000  # bytes; a look takes about 12,000


class Look(msgspec.Struct, frozen=True):
    """One picture of a coin, with what was said of it and where it was taken."""

    kind: str
    face: Face
    picture: bytes  # the disc, as a JPEG
    in_play: bool = False  # from a press in mid-game, which is more often a slip
    lesson: str = ""
    view: str = ""  # the teacher's word for how it knew the face, if that may prove wrong
    radius: float = 0.0  # in the frame, if it was taught at the table
    setup: str = ""  # equal for looks that were taught while the camera stood in one place

    def disc(self) -> Disc:
        try:
            # The plugin reads only the header at first, so a huge picture is refused unpacked.
            with JpegImagePlugin.JpegImageFile(io.BytesIO(self.picture)) as image:
                if image.size == (SIDE, SIDE) and len(self.picture) <= LARGEST_PICTURE:
                    return Disc(np.asarray(image.convert("RGB"))[..., ::-1].copy())
        except (OSError, SyntaxError, ValueError):
            pass
        raise VisionError(f"A picture of “{printable(self.kind)}” is damaged.")
