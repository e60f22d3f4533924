"""A look: one taught picture of one face. Everything else that the purse knows is rebuilt from looks."""

import io

import msgspec
import numpy as np
from PIL import JpegImagePlugin

from coinbowl_vision.coins.disc import SIDE, Disc, Face
from coinbowl_vision.errors import VisionError

LONGEST_NAME = 40
LARGEST_PICTURE = 64_000  # bytes; a look takes about 12,000


class Look(msgspec.Struct, frozen=True):
    kind: str
    face: Face
    picture: bytes  # the disc, as a JPEG
    in_play: bool = False  # from a press in mid-game, which is more often a slip
    lesson: str = ""

    def disc(self) -> Disc:
        try:
            # The plugin reads only the header at first, so a huge picture is refused unpacked.
            with JpegImagePlugin.JpegImageFile(io.BytesIO(self.picture)) as image:
                if image.size == (SIDE, SIDE) and len(self.picture) <= LARGEST_PICTURE:
                    return Disc(np.asarray(image.convert("RGB"))[..., ::-1].copy())
        except (OSError, SyntaxError, ValueError):
            pass
        raise VisionError(f"A picture of “{self.kind}” is damaged.")


def tidy_name(name: str) -> str:
    name = name.strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise VisionError(f"A coin's name needs 1 to {LONGEST_NAME} characters.")
    # A terminal in another encoding hands over characters that cannot be stored.
    return name.encode(errors="replace").decode()
