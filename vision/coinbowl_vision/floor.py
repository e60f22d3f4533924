"""What the camera has to tell: the coins on the floor, and the coins and dice that have just landed."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.disc import Disc, Face
from coinbowl_vision.outline import Outline

Doubt = Literal[
    "nudge",  # it may be an old one that was pushed
    "hidden",  # another lies across it
    "gap",  # it came while the camera could not see
    "laid",  # it may have been put down, and not thrown
]
Why = Literal[
    "slid",  # from where it lay
    "struck",  # by something that was thrown
    "laid",  # by a hand
    "outside",  # the dish
    "revealed",  # it lay there unseen
    "unnamed",  # it is new, and is neither a coin nor a die that could be made out
]
DieKind = Literal["d4", "d6", "d8", "d10", "d100", "d12", "d20"]
Complaint = Literal[
    "black",
    "dark",
    "glare",
    "blurred",
    "blocked",
    "moving",
    "faint",
    "flicker",
    "grainy",
    "stalled",
    "mirrored",
]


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

    @property
    def place(self) -> Circle:
        return Circle(self.x, self.y, self.radius)


@dataclass(frozen=True)
class Landing:
    """A new coin. With a doubt, the table must ask before it counts."""

    time: float
    coin: Coin
    doubt: Doubt | None = None
    by_hand: bool = False  # it was laid down, and not thrown


@dataclass(frozen=True)
class Die:
    """A die at rest. `size` is the side of a d6 as large, in pixels."""

    x: float
    y: float
    size: float
    face: int | None  # the face seen, or a d4's result; None is unsure
    picture: bytes = field(default=b"", repr=False)  # a JPEG of this die alone
    kind: DieKind | None = "d6"  # None is unsure, and then so is the face
    pips: bool = True  # or else numerals
    long: bool = False  # a d4 that lies on a flat side, and so shows a face as other dice do

    @property
    def place(self) -> Circle:
        return Circle(self.x, self.y, 0.65 * self.size)


def faces_differ(one: Coin | Die, other: Coin | Die) -> bool:
    """Both were read, and as different faces."""
    return None not in (one.face, other.face) and one.face != other.face


@dataclass(frozen=True)
class Throw:
    """The dice that were thrown together, once all of them lie still."""

    time: float
    dice: tuple[Die, ...]
    doubt: Doubt | None = None


@dataclass(frozen=True)
class Passed:
    """Something that came to rest, and is neither a landing nor part of a throw."""

    time: float
    thing: Literal["coin", "die", "unknown"]
    why: Why
    x: float
    y: float
    radius: float
    picture: bytes = field(default=b"", repr=False)  # a JPEG of this thing alone
    stacked: bool = False  # it is unnamed as it lies under or on another

    @property
    def place(self) -> Circle:
        return Circle(self.x, self.y, self.radius)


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
    passed: tuple[Passed, ...] = ()  # new since the last Floor
    made_out: tuple[Passed, ...] = ()  # unnamed things from before, which are among these landings and throws
    dice: tuple[Die, ...] = ()  # all that are at rest now
    hand: bool = False  # one is over the dish
    settling: bool = False  # more of a throw may follow: something still rolls, or has yet to be read

    def places(self) -> list[Circle]:
        """Of all the coins and dice."""
        return [coin.place for coin in self.coins] + [die.place for die in self.dice]

    def told(self) -> list[Coin | Die]:
        """The coins and dice that have just landed."""
        return [*(one.coin for one in self.landings), *(die for throw in self.throws for die in throw.dice)]

    def doubting(self, doubted: Callable[[Coin | Die], bool], *, coins: Doubt, dice: Doubt) -> "Floor":
        """One such die puts all of its throw in doubt."""
        landings = (replace(one, doubt=coins) if doubted(one.coin) else one for one in self.landings)
        throws = (replace(one, doubt=dice) if any(map(doubted, one.dice)) else one for one in self.throws)
        return replace(self, landings=tuple(landings), throws=tuple(throws))

    def without_news(self) -> "Floor":
        """What goes on being true after this moment."""
        if not (self.landings or self.throws or self.passed or self.made_out):
            return self
        return replace(self, landings=(), throws=(), passed=(), made_out=())
