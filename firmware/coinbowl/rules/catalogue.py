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
    """The classes below `base` that have a tag of their own, or else are nothing's base."""
    found = []
    for kind in base.__subclasses__():
        below = kinds_of(kind)
        found += [kind, *below] if _tag(kind) not in (None, kind.__name__) or not below else below
    return found


def _tag(kind: Any) -> object:
    return kind.__struct_config__.tag


def any_of(base: type) -> Any:
    by_tag: dict[object, type] = {}
    kind: type
    for kind in kinds_of(base):
        if (other := by_tag.setdefault(_tag(kind), kind)) is not kind:
            raise TypeError(f"{kind.__name__} needs a tag of its own: “{_tag(kind)}” is {other.__name__}’s.")
    return reduce(or_, by_tag.values())


for module in pkgutil.walk_packages(rules.__path__, f"{rules.__name__}."):
    import_module(module.name)

if TYPE_CHECKING:
    AnyFact = Fact
    AnyGameCommand = GameCommand
else:
    AnyFact = any_of(Fact)
    AnyGameCommand = any_of(GameCommand)
