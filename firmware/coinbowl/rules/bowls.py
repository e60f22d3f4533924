"""Bowls of coins, as the dish knows them. One system keeps them, and says what a landing stands for."""

from collections.abc import Iterable
from typing import Protocol

from coinbowl.rules.fields import Name
from coinbowl.rules.owed import Result
from coinbowl.rules.play import GameCommand
from coinbowl.rules.state import Fact, State, Value


class Bowl(Value):
    """One character's coins of one kind of ammunition."""

    character: int
    ammunition: int = 0


class OpenShot(Value):
    """A shot that can still be changed."""

    flip: int
    bowl: Bowl
    result: Result | None
    critical: bool
    movable: bool  # it can be withdrawn, or given to another bowl


class ShotCommand(GameCommand):
    """The base of the command that spends a coin. It is what a claimed coin's landing stands for."""

    character: Name | None = None
    critical: bool = False
    minimum_damage: bool = False
    ammunition: Name | None = None


class ShotChanged(Fact):
    """The base of every fact that corrects a shot, withdraws it or gives it to another bowl."""

    flip: int
    character: int


class Keeper(Protocol):
    """The system that keeps the bowls. Its methods only read the state, or make a command."""

    def bowls(self, state: State) -> list[Bowl]:
        """Those in play."""

    def has(self, state: State, bowl: Bowl) -> bool:
        """Whether it is still in play, though it may be empty."""

    def bowl_named(self, state: State, character: str | None, ammunition: str | None) -> Bowl:
        """With no names, the current archer's first."""

    def ammunition(self, state: State, bowl: Bowl) -> str: ...

    def whose(self, state: State, bowl: Bowl) -> str:
        """“Wren’s”, with the ammunition where she has several kinds."""

    def count(self, state: State, bowl: Bowl) -> int: ...

    def lucky_coins(self, state: State) -> dict[int, str]:
        """By character: the taught kind that is their lucky coin."""

    def takes_shots(self, state: State, waiting: Iterable[GameCommand]) -> bool:
        """Whether a coin that nobody owes may be a shot now."""

    def ends_combat(self, command: GameCommand) -> bool: ...

    def hands_free(self, state: State) -> bool: ...

    def shot(self, state: State, flip: int) -> OpenShot | None: ...

    def critical_roll(self, state: State) -> int | None:
        """The number on an attack's d20 that is a critical hit."""

    def minds_critical(self, state: State, character: int) -> bool:
        """Whether a critical hit changes what becomes of this character's coin."""

    def shoot(self, state: State, bowl: Bowl | None) -> ShotCommand: ...

    def correct(self, flip: int, result: Result | None = None, **marks: bool | None) -> GameCommand: ...

    def withdraw(self, flip: int) -> GameCommand: ...

    def reassign(self, state: State, flip: int, bowl: Bowl) -> GameCommand: ...

    def enrol(self, name: str) -> GameCommand: ...

    def fill(self, state: State, bowl: Bowl, count: int) -> GameCommand: ...

    def claim(self, state: State, coin: str, bowl: Bowl) -> GameCommand: ...


_KEEPERS: list[Keeper] = []


def keeps_bowls(system: Keeper) -> None:
    _KEEPERS.append(system)


def keeper() -> Keeper:
    [only] = _KEEPERS
    return only
