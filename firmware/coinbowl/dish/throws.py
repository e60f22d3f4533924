"""A throw: the coins, dice and other things that came to rest together."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from coinbowl.dish.mount import Face
from coinbowl.rules.landings import Attack
from coinbowl_vision import Die, Floor, Landing
from coinbowl_vision.floor import Doubt, Passed

# In seconds.
TOGETHER = 0.6  # the parts of one throw come to rest within this of each other
SLOWEST = 2.5  # or within this, while something still rolls


@dataclass(frozen=True)
class ThrownCoin:
    """A landing. With no `result`, the table must ask which face is up."""

    id: int
    at: float
    landing: Landing
    result: Face | None = None
    named: bool = False  # a player may have given its face just before the camera told of it
    attack: Attack = "plain"

    @property
    def may_be_old(self) -> bool:
        return self.named or self.landing.doubt == "nudge"

    @property
    def may_be_no_flip(self) -> bool:
        """It settles no flip unasked, and a coin that is really thrown takes its place."""
        return self.may_be_old or self.landing.by_hand or self.landing.doubt == "laid"


@dataclass(frozen=True)
class ThrownDie:
    """A die. With no `result` it is unsure, and with `guessed` its opposite faces are not yet known."""

    id: int
    at: float
    die: Die
    doubt: Doubt | None = None
    result: int | None = None
    guessed: bool = False


@dataclass(frozen=True)
class Unthrown:
    """Something that came to rest, and that the camera itself passed over."""

    id: int
    at: float
    passed: Passed


Thing = ThrownCoin | ThrownDie | Unthrown


@dataclass(frozen=True)
class WholeThrow:
    """What no taker has yet taken of one throw, and what is true of all of it."""

    things: tuple[Thing, ...]
    id: int = 0  # that of its first thing
    interrupts: bool = False  # it came while a flip was owed or a question was open

    @property
    def coins(self) -> list[ThrownCoin]:
        return [thing for thing in self.things if isinstance(thing, ThrownCoin)]

    @property
    def dice(self) -> list[ThrownDie]:
        return [thing for thing in self.things if isinstance(thing, ThrownDie)]

    def with_coins(self, coins: Iterable[ThrownCoin]) -> "WholeThrow":
        """Each in place of the one with its id."""
        new = {coin.id: coin for coin in coins}
        return replace(self, things=tuple(new.get(thing.id, thing) for thing in self.things))

    def without(self, taken: Iterable[Thing]) -> "WholeThrow":
        ids = {thing.id for thing in taken}
        return replace(self, things=tuple(thing for thing in self.things if thing.id not in ids))


class Gathering:
    """What has come to rest of a throw that may not be over."""

    def __init__(self, ids: Iterator[int]) -> None:
        self._ids = ids
        self.things: list[Thing] = []
        self.attack: Attack = "plain"  # what dice that were decided earlier say of its coins
        self._reopened: list[Unthrown] = []

    def add(self, floor: Floor, now: float) -> None:
        self.things += [Unthrown(next(self._ids), now, passed) for passed in floor.passed]
        self.things += [ThrownCoin(next(self._ids), now, landing) for landing in floor.landings]
        for throw in floor.throws:
            self.things += [ThrownDie(next(self._ids), now, die, throw.doubt) for die in throw.dice]

    def reopen(self, unnamed: Iterable[Unthrown]) -> None:
        """They had their verdicts, but the picture is clearing, so each may be read in a moment."""
        self._reopened += unnamed

    def withdraw(self, passed: Passed) -> bool:
        """Whether this unnamed thing was here, with no verdict yet."""
        was_here = any(is_about(thing, passed) for thing in (*self.things, *self._reopened))
        self.things = [thing for thing in self.things if not is_about(thing, passed)]
        self._reopened = [thing for thing in self._reopened if not is_about(thing, passed)]
        return was_here

    def is_over(self, floor: Floor, now: float, *, more_wanted: bool) -> bool:
        """A hand that is still over the dish may be pouring, and a handful that is owed may come in parts."""
        if not self.things:
            return False
        patient = more_wanted or floor.hand or bool(self._reopened)
        if floor.settling or (patient and floor.moving and not floor.hand):
            return now - self.things[-1].at >= SLOWEST
        return not patient or now - self.things[-1].at >= TOGETHER

    def take(self) -> WholeThrow:
        throw = WholeThrow((*self._reopened, *self.things), self.things[0].id)
        throw = throw.with_coins(replace(coin, attack=self.attack) for coin in throw.coins)
        self.things, self._reopened, self.attack = [], [], "plain"
        return throw


def is_about(thing: Thing, passed: Passed) -> bool:
    """The place that it is shown at drifts with the camera, and its picture does not."""
    return isinstance(thing, Unthrown) and thing.passed.picture == passed.picture


def sort_of(thing: Thing) -> Literal["coin", "die", "unknown"]:
    if isinstance(thing, Unthrown):
        return thing.passed.thing
    return "coin" if isinstance(thing, ThrownCoin) else "die"


def place_of(thing: Thing) -> tuple[float, float]:
    """In the pixels of the camera's picture."""
    match thing:
        case ThrownCoin(landing=landing):
            return landing.coin.x, landing.coin.y
        case ThrownDie(die=die):
            return die.x, die.y
    return thing.passed.x, thing.passed.y


def picture_of(thing: Thing) -> bytes:
    """A JPEG of it alone."""
    if isinstance(thing, ThrownCoin):
        return thing.landing.coin.disc.jpeg()
    return thing.die.picture if isinstance(thing, ThrownDie) else thing.passed.picture
