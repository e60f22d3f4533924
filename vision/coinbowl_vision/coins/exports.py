"""Looks as they travel to another table, without the tags that mean something only at this one."""

from collections.abc import Sequence

import msgspec

from coinbowl_vision.coins.disc import Face
from coinbowl_vision.coins.looks import Look
from coinbowl_vision.coins.names import mend_name
from coinbowl_vision.errors import VisionError

FORMAT = 1
LARGEST_EXPORT = 32_000_000  # bytes; a full purse takes about 20 million


class _Look(msgspec.Struct):
    kind: str
    face: Face
    picture: bytes
    in_play: bool = False


class _Header(msgspec.Struct):
    format: int


class _Export(_Header):
    looks: list[_Look]


def pack(looks: Sequence[Look]) -> bytes:
    packed = [_Look(look.kind, look.face, look.picture, look.in_play) for look in looks]
    return msgspec.json.encode(_Export(FORMAT, packed))


def unpack(data: bytes) -> list[Look]:
    if len(data) > LARGEST_EXPORT:
        raise VisionError(f"The coins in this file take more than {LARGEST_EXPORT // 10**6} MB.")
    try:
        if msgspec.json.decode(data, type=_Header).format > FORMAT:
            raise VisionError("The coins in this file come from a newer coinbowl: upgrade this one first.")
        packed = msgspec.json.decode(data, type=_Export).looks
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise VisionError(f"The coins in this file are damaged: {error}.") from error
    names = {name: mend_name(name) for name in {look.kind for look in packed}}
    return [Look(names[look.kind], look.face, look.picture, look.in_play) for look in packed]
