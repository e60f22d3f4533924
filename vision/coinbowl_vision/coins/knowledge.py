"""All that a reading depends on besides the picture, so that another machine can give the same one."""

from typing import Annotated

from msgspec import Meta, Struct

from coinbowl_vision.coins.looks import DieLook, Look

Logarithm = Annotated[float, Meta(ge=-50, le=50)]
Measure = tuple[Logarithm, Logarithm, Logarithm]


class Measured(Struct, frozen=True):
    """What has been measured since the camera was last set up."""

    setup: str
    seen: dict[str, list[Measure]]  # by kind
    earlier: dict[str, list[Measure]]  # under another lamp
    grounds: dict[str, list[tuple[Logarithm, Logarithm]]] = {}  # the floor's hues, where each kind lay


class Knowledge(Struct, frozen=True):
    """A purse at one moment. It shares its looks with the purse, and so takes little room."""

    looks: tuple[Look, ...]
    dice: tuple[DieLook, ...]
    claimed: frozenset[str]
    measured: Measured
