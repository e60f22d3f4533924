"""Flips owed. A rule never asks for a flip, since the coin has really left the bowl: it owes one."""

from typing import ClassVar, Literal

from coinbowl.rules.fields import Id
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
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

    def get(self, flip: int) -> OwedFlip | None:
        return next((owed for owed in self.queue if owed.id == flip), None)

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
