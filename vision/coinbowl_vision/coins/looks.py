"""A look: one taught picture of one face. Everything else that the purse knows is rebuilt from looks."""

import zlib
from collections.abc import Collection, Sequence
from typing import Literal, TypeVar

import msgspec
import numpy as np
from msgspec.structs import replace

from coinbowl_vision.coins.disc import SIDE, Disc, Face
from coinbowl_vision.coins.names import printable
from coinbowl_vision.errors import VisionError
from coinbowl_vision.jpegs import open_jpeg

LARGEST_PICTURE = 64_000  # bytes; a look takes about 12,000
UNDOABLE = 20  # lessons that set looks aside, whose undoing still brings those back

Origin = Literal["tipped", "lesson", "play", "photo", "import"]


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
    origin: Origin = "photo"
    when: float = 0.0  # seconds since 1970, or 0 if it was taught before such dates were kept
    ousted_by: str = ""  # the lesson that it made room for. It is kept only in case that is taken back
    ousted_at: int = 0  # which rises with each lesson that sets looks aside

    @property
    def id(self) -> str:
        return picture_id(self.picture)

    def disc(self) -> Disc:
        try:
            with open_jpeg(self.picture) as image:
                if image.size == (SIDE, SIDE) and len(self.picture) <= LARGEST_PICTURE:
                    return Disc(np.asarray(image.convert("RGB"))[..., ::-1].copy())
        except (OSError, SyntaxError, ValueError):
            pass
        raise VisionError(f"A picture of “{printable(self.kind)}” is damaged.")


class DieLook(msgspec.Struct, frozen=True):
    """One picture of a die, with what was said of it. Its other fields are as a coin's look has them."""

    kind: Literal["d4", "d6", "d8", "d10", "d100", "d12", "d20"]
    face: int  # the face seen
    picture: bytes  # a JPEG of this die alone
    pips: bool = False
    up: int | None = None  # the number that was said to be up, if the face was seen from below
    lesson: str = ""
    view: str = ""
    origin: Origin = "play"
    when: float = 0.0
    ousted_by: str = ""
    ousted_at: int = 0

    @property
    def id(self) -> str:
        return picture_id(self.picture)


AnyLook = TypeVar("AnyLook", bound=Look | DieLook)


def picture_id(picture: bytes) -> str:
    return f"{zlib.crc32(picture):08x}"


def ousting(looks: Sequence[AnyLook], spare: Collection[AnyLook], lesson: str) -> list[AnyLook]:
    """Set the spare looks aside for this lesson, and let go of those that were set aside long ago."""
    turn = max((look.ousted_at for look in looks), default=0) + 1
    kept = (look for look in looks if look not in spare or lesson not in ("", look.lesson))
    marked = (replace(look, ousted_by=lesson, ousted_at=turn) if look in spare else look for look in kept)
    return [look for look in marked if not look.ousted_by or look.ousted_at >= turn - UNDOABLE]


def without_lesson(looks: Sequence[AnyLook], lesson: str) -> list[AnyLook]:
    """As if it had never been taught."""
    others = (look for look in looks if look.lesson != lesson)
    return [replace(look, ousted_by="", ousted_at=0) if look.ousted_by == lesson else look for look in others]


def as_before(looks: Sequence[AnyLook], before: Sequence[AnyLook], after: Sequence[AnyLook]) -> list[AnyLook]:
    """Without one change, but with all that has been learnt or unlearnt since."""
    unchanged = set(before) & set(after)
    old = {look.id: look for look in before if look not in unchanged}
    new = {(look.kind, look.id) for look in after if look not in unchanged}
    altered = {look_id for _, look_id in new}
    deleted = [look for look in old.values() if look.id not in altered]
    kept = [
        old.get(look.id, look) if (look.kind, look.id) in new and not look.ousted_by else look
        for look in looks
    ]
    return sorted([*kept, *deleted], key=lambda look: look.when)
