"""State is a frozen value, folded from facts. Each system keeps its share in a `Part` of its own."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Self, TypeVar, cast, dataclass_transform

import msgspec


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A frozen record that JSON can carry."""

    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)


class Part(Value):
    """One system's share of the state. Every field has a default: how a new campaign starts."""

    @property
    def in_combat(self) -> bool:
        """The chronicle tells the steps of one combat together."""
        return False


P = TypeVar("P", bound=Part)


class State:
    """What the facts add up to: each `Part`, by its class."""

    __slots__ = ("_parts",)

    def __init__(self, parts: Mapping[type[Part], Part] | None = None) -> None:
        self._parts = parts or {}

    def __getitem__(self, kind: type[P]) -> P:
        return cast(P, self._parts.get(kind) or kind())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return False
        return self is other or all(self[kind] == other[kind] for kind in {*self._parts, *other._parts})

    def __repr__(self) -> str:
        return f"State{tuple(self._parts.values())}"

    @property
    def in_combat(self) -> bool:
        return any(part.in_combat for part in self._parts.values())

    def change(self, kind: type[Part], /, **changes: Any) -> "State":
        return State({**self._parts, kind: self[kind].but(**changes)})


class Fact(Value, tag_field="type"):
    """Something that happened. Its tag, its fields and what `apply` does with them are stored history.

    `apply` decides nothing: a rule puts every decision in the fields, so that a later change to the
    rule cannot rewrite the past.
    """

    bookkeeping: ClassVar[bool] = False  # it sets things up, and is no part of the story
    only_looks: ClassVar[bool] = False  # it only changes what a page shows, so Undo passes over it

    def apply(self, state: State) -> State:
        return state


def fold(state: State, facts: Iterable[Fact]) -> State:
    for fact in facts:
        state = fact.apply(state)
    return state
