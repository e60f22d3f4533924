"""Jobs that borrow the floor from the game."""

from dataclasses import dataclass

from coinbowl.dish.check_up import Testing
from coinbowl.dish.throws import ThrownCoin
from coinbowl.dish.tipping import Tipping
from coinbowl.rules.bowls import Bowl
from coinbowl_vision import Coin


@dataclass(frozen=True)
class Teaching:
    """A lesson: some coins heads up, and then tails up."""

    name: str
    heads: tuple[Coin, ...] = ()
    lesson: str = ""  # set once both faces are taught
    warning: str | None = None


@dataclass(frozen=True)
class Counting:
    """A count of one bowl, in batches."""

    bowl: Bowl
    counted: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Proving:
    """The flip that ends the set-up. It is no shot, and the players say whether it was read rightly."""

    coin: ThrownCoin | None = None
    disputed: bool = False


Chore = Testing | Teaching | Counting | Tipping | Proving
