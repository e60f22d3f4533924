"""Every fact and game command, found by importing the rules, so that a new system registers nothing."""

import pkgutil
from functools import reduce
from importlib import import_module
from operator import or_
from typing import TYPE_CHECKING, Any, TypeVar

from coinbowl import rules
from coinbowl.rules.play import GameCommand
from coinbowl.rules.state import Fact

T = TypeVar("T")


def kinds_of(base: type[T]) -> list[type[T]]:
    """The classes below `base` that are not themselves a base."""
    return [leaf for kind in base.__subclasses__() for leaf in kinds_of(kind) or [kind]]


def any_of(base: type) -> Any:
    return reduce(or_, kinds_of(base))


for module in pkgutil.walk_packages(rules.__path__, f"{rules.__name__}."):
    import_module(module.name)

if TYPE_CHECKING:
    AnyFact = Fact
    AnyGameCommand = GameCommand
else:
    AnyFact = any_of(Fact)
    AnyGameCommand = any_of(GameCommand)
