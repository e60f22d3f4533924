"""Looks as they travel to another table, without the tags that mean something only at this one."""

from collections import Counter
from collections.abc import Collection, Sequence

import msgspec
from msgspec.structs import replace

from coinbowl_vision.coins.disc import Face
from coinbowl_vision.coins.looks import DieLook, Look
from coinbowl_vision.coins.names import as_known, is_unnamed, mend_name, next_unnamed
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
    dice: list[DieLook] = []


def pack(looks: Sequence[Look], dice: Sequence[DieLook] = ()) -> bytes:
    packed = [_Look(look.kind, look.face, look.picture, look.in_play) for look in looks]
    return msgspec.json.encode(_Export(FORMAT, packed, [_imported(die, 0) for die in dice]))


def unpack(data: bytes, when: float) -> tuple[list[Look], list[DieLook]]:
    if len(data) > LARGEST_EXPORT:
        raise VisionError(f"The coins in this file take more than {LARGEST_EXPORT // 10**6} MB.")
    try:
        if msgspec.json.decode(data, type=_Header).format > FORMAT:
            raise VisionError("The coins in this file come from a newer coinbowl: upgrade this one first.")
        export = msgspec.json.decode(data, type=_Export)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise VisionError(f"The coins in this file are damaged: {error}.") from error
    names = {name: mend_name(name) for name in {look.kind for look in export.looks}}
    looks = [
        Look(names[look.kind], look.face, look.picture, look.in_play, origin="import", when=when)
        for look in export.looks
    ]
    return looks, [_imported(die, when) for die in export.dice]


def names_here(looks: Sequence[Look], arrivals: Sequence[Look], most: int) -> dict[str, str]:
    """What each arriving kind is called at this table. It gives up once there are more than `most`."""
    own = list(dict.fromkeys(look.kind for look in looks))
    arriving = list(dict.fromkeys(look.kind for look in arrivals))
    homes = {look.picture: look.kind for look in looks}
    returning = {look.kind: homes[look.picture] for look in arrivals if look.picture in homes}
    names: dict[str, str] = {}
    for name in arriving:
        if is_unnamed(name) and name in own:  # two tables give that name to different coins
            names[name] = returning.get(name) or next_unnamed([*own, *arriving[:most], *names.values()])
        else:
            names[name] = as_known(name, dict.fromkeys([*own, *names.values()]))
        if len(set(names.values())) > most:
            break
    return names


def with_room(looks: Collection[Look], arrivals: Sequence[Look], most: int) -> list[Look]:
    """The arrivals that are new, as far as each face has room for them."""
    have = {(look.kind, look.picture) for look in looks}
    counts = Counter((look.kind, look.face) for look in looks)
    fitting = []
    for look in dict.fromkeys(arrivals):
        if (look.kind, look.picture) not in have and counts[look.kind, look.face] < most:
            counts[look.kind, look.face] += 1
            fitting.append(look)
    return fitting


def _imported(die: DieLook, when: float) -> DieLook:
    return replace(die, lesson="", view="", origin="import", when=when, ousted_by="", ousted_at=0)
