"""What the camera has to tell: the coins on the floor, and which of them have just landed."""

from dataclasses import dataclass, field
from typing import Literal

from coinbowl_vision.coins.disc import Disc, Face

Doubt = Literal["nudge", "hidden"]


@dataclass(frozen=True)
class Coin:
    """A coin at rest. It keeps its `id` when it slides, and gets a new one when it is thrown again."""

    id: int
    x: float
    y: float
    radius: float
    kind: str | None
    face: Face | None  # the face seen; None is unsure
    confidence: float
    disc: Disc = field(repr=False)


@dataclass(frozen=True)
class Landing:
    """A new coin. With a doubt it may be an old coin that was nudged, or it is hidden by another."""

    time: float
    coin: Coin
    doubt: Doubt | None = None


@dataclass(frozen=True)
class Floor:
    landings: tuple[Landing, ...] = ()  # new since the last Floor
    coins: tuple[Coin, ...] = ()  # all that are at rest now
    moving: bool = False
    crowded: bool = False
    advice: str | None = None  # what is wrong with the picture
    fault: str | None = None  # what is wrong with the camera
