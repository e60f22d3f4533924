"""Forms made from the types, so that a new house rule or score needs no template."""

from collections.abc import Collection
from functools import cache
from typing import Any, Literal, get_args, get_type_hints

import msgspec
from msgspec import inspect

from coinbowl.rules.state import Value


class Field(Value):
    """One input of a form, with its present value."""

    name: str
    label: str
    hint: str
    kind: Literal["switch", "number", "choice"]
    value: bool | int | str
    choices: tuple[tuple[int | str, str], ...] = ()
    low: int | None = None
    high: int | None = None


def _words_for(choice: int | str) -> str:
    return f"d{choice}" if isinstance(choice, int) else choice.replace("_", " ").capitalize()


@cache
def _blank_fields(form: type[Value]) -> list[Field]:
    blanks = []
    described: Any = inspect.type_info(form)
    for field in described.fields:
        about, kind = field.type.extra_json_schema, field.type.type
        blank = Field(field.name, about["title"], about.get("description", ""), "switch", 0)
        if isinstance(kind, inspect.IntType):
            blank = blank.but(kind="number", low=kind.ge, high=kind.le)
        elif isinstance(kind, inspect.LiteralType):
            values = get_args(get_type_hints(form)[field.name])  # in their written order, which msgspec sorts
            words = field.type.extra["choices"]
            blank = blank.but(kind="choice", choices=tuple((v, words.get(v, _words_for(v))) for v in values))
        blanks.append(blank)
    return blanks


def fields(form: Value, names: Collection[str]) -> tuple[Field, ...]:
    """These fields of `form`."""
    blanks = (blank for blank in _blank_fields(type(form)) if blank.name in names)
    return tuple(blank.but(value=getattr(form, blank.name)) for blank in blanks)


def told(patch: Value, form: type[Value]) -> list[str]:
    """Each change in a patch of `form`, in words."""
    changes = []
    for blank in _blank_fields(form):
        value = getattr(patch, blank.name)
        if value is not msgspec.UNSET:
            words = {"switch": "on" if value else "off", "number": str(value)}.get(blank.kind)
            changes.append(
                f"“{blank.label}” is {words or dict(blank.choices)[value].partition(':')[0].lower()}"
            )
    return changes
