"""What the device lends to each campaign that it opens."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from coinbowl.dish.mount import Mount
from coinbowl.dish.mounting import Mounting
from coinbowl.engine.feed import Feed
from coinbowl.engine.running import Dice
from coinbowl.engine.undoing import Witness
from coinbowl_vision import Purse, Recorder

Proof = Literal["flip", "roll"]


class SetUp(Protocol):
    """What people have said of the camera."""

    def say_mount(self, mount: Mount, *, moved: bool | None = None) -> None: ...

    def is_proved(self, by: Proof) -> bool:
        """Someone has confirmed the first that this camera read."""

    def prove(self, by: Proof) -> None: ...

    def note_held(self, things: int) -> None:
        """How many wait on the set-up."""

    def note_score(self, score: str) -> None:
        """Of a check-up."""


@dataclass(frozen=True)
class Kit:
    """The parts that outlast a campaign."""

    purse: Purse
    mounting: Mounting
    set_up: SetUp
    recorder: Recorder
    feed: Feed
    dice: Dice
    witness: Witness
    date: Callable[[], str]
    landing_ids: Iterator[int]  # which rise from one run to the next
    errand: Callable[[Callable[[], Any], Callable[["Future[Any]"], object]], object]  # long work, and its end
