"""What the device lends to each campaign that it opens."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

from coinbowl.dish.mounting import Mounting
from coinbowl.engine.feed import Feed
from coinbowl.engine.game import Dice
from coinbowl_vision import Purse


@dataclass(frozen=True)
class Kit:
    """The parts that outlast a campaign."""

    purse: Purse
    mounting: Mounting
    feed: Feed
    dice: Dice
    date: Callable[[], str]
    errand: Callable[[Callable[[], Any], Callable[["Future[Any]"], object]], object]  # long work, and its end
    unproved: Callable[[], bool]  # whether this camera's first roll is still to be confirmed
    prove: Callable[[bool], None]  # told whether the mount was right
