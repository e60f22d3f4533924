"""What a teller is given, and where it registers."""

from collections.abc import Callable
from types import ModuleType
from typing import NamedTuple

from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Fact, State


class Scene(NamedTuple):
    """The states on either side of the whole step, and who is listening."""

    before: State
    after: State
    gm: bool

    def name(self, character: int) -> str:
        return name_of(self.after, character)


Teller = Callable[[Fact, Scene], str | None]
"""Gives a fact's sentence, or None for one that says nothing by itself."""

_TELLERS: dict[str, Teller] = {}


def tells(*modules: ModuleType) -> Callable[[Teller], Teller]:
    """Make a function the teller of the facts that these modules of the rules define."""

    def register(teller: Teller) -> Teller:
        _TELLERS.update({module.__name__: teller for module in modules})
        return teller

    return register


def tell(fact: Fact, scene: Scene) -> str | None:
    return _TELLERS[type(fact).__module__](fact, scene)
