"""Flips owed. A rule never asks for a flip, since the coin has really left the bowl: it owes one."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from coinbowl.rules.fields import Id
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Option, Refused
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Fact, Part, State, Value

Result = Literal["heads", "tails"]


class OwedFlip(Value):
    """A coin that must still be flipped. Each purpose is a subclass that knows what its result does."""

    purpose: ClassVar[str]
    by_the_handful: ClassVar[bool] = False

    id: int
    character: int
    ammunition: int = 0

    def settle(self, play: Play, result: Result, lucky: bool) -> None:
        raise NotImplementedError


class Owed(Part):
    """The flips that are owed, oldest first."""

    queue: tuple[OwedFlip, ...] = ()
    next_id: int = 1

    def find(self, flip: int | None) -> OwedFlip:
        """The flip with that id, or else the oldest."""
        for owed in self.queue:
            if flip in (None, owed.id):
                return owed
        raise Refused("No flip is owed: shoot first." if flip is None else "That flip is already settled.")


def owe(state: State, kind: type[OwedFlip], character: int, count: int = 1, ammunition: int = 0) -> State:
    owed = state[Owed]
    flips = (kind(owed.next_id + n, character, ammunition) for n in range(count))
    return state.change(Owed, queue=(*owed.queue, *flips), next_id=owed.next_id + count)


def release(state: State, flip: int) -> State:
    return state.change(Owed, queue=tuple(owed for owed in state[Owed].queue if owed.id != flip))


class Settled(Fact):
    """The base of every fact that gives a flip its result."""

    flip: int
    character: int
    result: Result


class Flip(GameCommand, tag="flip"):
    """Settle the oldest owed flip, or the one named. `result` is the face that is up."""

    result: Result
    flip: Id | None = None
    lucky: bool = False

    def run(self, play: Play) -> None:
        play[Owed].find(self.flip).settle(play, self.result, self.lucky)


class Landed(Value):
    """A coin that is down, and whose lucky coin it would be."""

    result: Result
    lucky_for: tuple[Id, ...] = ()


class ShareOut(GameCommand, tag="share_out"):
    """Settle flips that several characters owe, asking whose coin is whose."""

    coins: Annotated[tuple[Landed, ...], Meta(min_length=1, max_length=50)]
    flips: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=500)]

    def run(self, play: Play) -> None:
        if len(self._open(play)) < max(len(self.coins), len(set(self.flips))):
            raise Refused("One of those flips was settled another way: give the face of the rest.")
        coins = sorted(self.coins, key=lambda coin: coin.result)
        while coins and (flips := self._open(play)):
            no_matter = len(flips) == len(coins) and len(set(coins)) == 1
            coin = coins.pop(0)
            flip = flips[0] if no_matter else _whose(play, coin, flips)
            flip.settle(play, coin.result, flip.character in coin.lucky_for)

    def _open(self, play: Play) -> list[OwedFlip]:
        return [owed for owed in play[Owed].queue if owed.id in self.flips]


def _whose(play: Play, coin: Landed, flips: list[OwedFlip]) -> OwedFlip:
    owners = list(dict.fromkeys(flip.character for flip in flips))
    while len(owners) > 2:  # the panel has only two buttons to answer with
        prompt = f"Was the coin that came up {coin.result} {name_of(play.state, owners[0])}’s?"
        owners = owners[:1] if play.confirm("theirs", prompt, "Yes", "No", by=owners[0]) else owners[1:]
    options = [Option(str(owner), name_of(play.state, owner)) for owner in owners]
    owner = int(play.choose("whose", f"Whose coin came up {coin.result}?", options))
    return next(flip for flip in flips if flip.character == owner)
