"""What a report is made of: clips of stills, with what the table saw in them and what a player said."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from coinbowl_vision.coins.knowledge import Knowledge
from coinbowl_vision.floor import Floor
from coinbowl_vision.outline import Outline

Seconds = Annotated[float, Meta(ge=-1e9, le=1e9)]
Pixels = Annotated[float, Meta(ge=-1e5, le=1e5)]
Side = Annotated[int, Meta(ge=16, le=8192)]
# `nothing` denies that anything was thrown. `no shot` says only that the game should not count it.
SaidResult = Literal["heads", "tails", "nothing", "no shot"] | int


class Patch(Struct, frozen=True, array_like=True):
    """A part of the picture at its full size."""

    left: Annotated[int, Meta(ge=0)]
    top: Annotated[int, Meta(ge=0)]
    jpeg: bytes


class Still(Struct, frozen=True):
    """One frame, cut to the dish: all of it small, and at full size the parts that have changed."""

    time: Seconds
    unbroken: bool  # it follows from the frame before
    size: tuple[Side, Side]  # the frame's width and height
    outline: Outline | None
    small: bytes  # a JPEG
    patches: tuple[Patch, ...]


class Seen(Struct, frozen=True):
    """A thing that the watcher told of. `face` is the face seen, and `doubt` also why it was passed over."""

    time: Seconds
    thing: Literal["coin", "die", "passed"]
    x: Pixels
    y: Pixels
    kind: str | None = None
    face: str | int | None = None
    doubt: str | None = None


class Said(Struct, frozen=True):
    """What a player said was up. With no place, the camera saw nothing land."""

    result: SaidResult
    x: Pixels | None = None
    y: Pixels | None = None
    kind: str | None = None


class Clip(Struct, frozen=True):
    """One spell of movement. Its first stills, up to `since`, only show the watcher how things lay."""

    since: Seconds
    backdrop: tuple[Patch, ...]  # the picture before its first still
    stills: Annotated[tuple[Still, ...], Meta(min_length=1)]
    dice: bool  # whether they were looked for
    seen: tuple[Seen, ...] = ()
    said: tuple[tuple[Seconds, Said], ...] = ()
    why: tuple[str, ...] = ()  # it was kept


Evidence = tuple[Clip, Knowledge]


def seen_on(floor: Floor, time: float) -> list[Seen]:
    coins = (
        Seen(time, "coin", float(one.coin.x), float(one.coin.y), one.coin.kind, one.coin.face, one.doubt)
        for one in floor.landings
    )
    dice = (
        Seen(time, "die", float(die.x), float(die.y), die.kind, die.face and int(die.face), throw.doubt)
        for throw in floor.throws
        for die in throw.dice
    )
    passed = (
        Seen(time, "passed", float(one.x), float(one.y), one.thing, None, one.why) for one in floor.passed
    )
    return [*coins, *dice, *passed]
