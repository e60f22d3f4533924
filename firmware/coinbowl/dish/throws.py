"""Which throw is this part of? Coins and dice that come to rest close together were thrown together."""

from collections.abc import Iterable
from typing import Generic, Protocol, TypeVar

# In seconds.
TOGETHER = 0.6  # the parts of one throw come to rest within this of each other
SLOWEST = 2.5  # or within this, while something still moves


class AtRest(Protocol):
    @property
    def time(self) -> float: ...


T = TypeVar("T", bound=AtRest)


class Gathering(Generic[T]):
    """What has come to rest of a throw that may not be over."""

    def __init__(self) -> None:
        self.parts: list[T] = []

    def add(self, parts: Iterable[T]) -> None:
        self.parts += parts

    def is_over(self, now: float, *, moving: bool) -> bool:
        return bool(self.parts) and now - self.parts[-1].time >= (SLOWEST if moving else TOGETHER)

    def take(self) -> list[T]:
        parts, self.parts = self.parts, []
        return parts
