"""Every system, found by its folder, and the forms that they make between them."""

import pkgutil
from collections.abc import Iterable
from importlib import import_module
from typing import Any, TypeVar, cast, get_type_hints

from coinbowl import rules
from coinbowl.rules.state import Value
from coinbowl.rules.system import System

V = TypeVar("V", bound=Value)
FormField = tuple[str, Any, object]  # its name, type and default

_folders = (found.name for found in pkgutil.iter_modules(rules.__path__) if found.ispkg)
SYSTEMS: tuple[System, ...] = tuple(
    sorted((import_module(f"{rules.__name__}.{name}").SYSTEM for name in _folders), key=lambda s: s.place)
)


class Joined(Value):
    """One flat form with every system's fields, as they are stored and sent."""

    def __getitem__(self, share: type[V]) -> V:
        """The same form, as the type that one system declared."""
        return cast(V, self)


def fields_of(form: type[Value]) -> list[FormField]:
    hints, blank = get_type_hints(form, include_extras=True), form()
    return [(name, hints[name], getattr(blank, name)) for name in form.__struct_fields__]


def joined(fields: Iterable[FormField]) -> list[FormField]:
    """Two systems share a field, such as Intuition, by declaring it alike."""
    found: dict[str, FormField] = {}
    for field in fields:
        if found.setdefault(field[0], field) != field:
            raise TypeError(f"Two systems declare “{field[0]}” differently: rename one.")
    return list(found.values())
