"""A bowl that exists only as frames."""

from coinbowl_vision.disc import Picture
from coinbowl_vision.purse import Purse


class VirtualBowl:
    def __init__(self, seed: int | None = None) -> None:
        self.seed = seed

    def toss(self, count: int = 1) -> None:
        raise NotImplementedError

    def teach(self, purse: Purse) -> None:
        raise NotImplementedError

    def read(self) -> Picture:
        raise NotImplementedError

    def refit(self) -> None: ...

    def close(self) -> None: ...
