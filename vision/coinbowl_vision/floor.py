"""What the camera has to tell: the coins on the floor, and the coins and dice that have just landed."""

from dataclasses import dataclass, field
from typing import Literal

from coinbowl_vision.coins.disc import Disc, Face
from coinbowl_vision.outline import Outline

Doubt = Literal["nudge", "hidden"]
Complaint = Literal["black", "dark", "glare", "blurred", "blocked", "moving"]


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
    rivals: tuple[str, ...] = ()  # other kinds that it may be


@dataclass(frozen=True)
class Landing:
    """A new coin. With a doubt it may be an old coin that was nudged, or it is hidden by another."""

    time: float
    coin: Coin
    doubt: Doubt | None = None
    by_hand: bool = False  # it was laid down, and not thrown


@dataclass(frozen=True)
class Die:
    """A six-sided die at rest. `size` is the side of its face, in pixels."""

    x: float
    y: float
    size: float
    face: int | None  # the face seen; None is unsure
    picture: bytes = field(default=b"", repr=False)  # a JPEG of this die alone


@dataclass(frozen=True)
class Throw:
    """The dice that were thrown together, once all of them lie still."""

    time: float
    dice: tuple[Die, ...]


@dataclass(frozen=True)
class Floor:
    """What the camera sees of the dish at one moment."""

    landings: tuple[Landing, ...] = ()  # new since the last Floor
    coins: tuple[Coin, ...] = ()  # all that are at rest now
    moving: bool = False
    crowded: bool = False
    advice: str | None = None  # what is wrong with the picture
    fault: str | None = None  # what is wrong with the camera
    complaint: Complaint | None = None  # the same in a word, so that the advice can be fitted to the camera
    outline: Outline | None = None  # the dish, as found or as given. With none, all of the picture counts
    throws: tuple[Throw, ...] = ()  # new since the last Floor
    size: tuple[int, int] | None = None  # the picture's width and height
