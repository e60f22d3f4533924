"""Forms made from the types, so that a new house rule or score needs no template."""

from functools import cache
from typing import Any, Literal, get_args, get_type_hints

import msgspec
from msgspec import inspect

from coinbowl.rules.house import HouseRules
from coinbowl.rules.state import Value

# The words for a choice whose stored value would not explain itself.
CHOICES: dict[object, str] = {
    "all": "All: every kept coin",
    "reflip": "Reflip: flip the kept coins again",
    "minutes": "Minutes: one arrow a minute",
    "d20": "d20: that many, in 10 minutes",
    "check": "Check: all on a pass, a die on a fail",
    "reroll": "Roll a failed check again",
    "lower_of_two": "Roll 2d20, keep the lower",
    "minus_four": "Take 4 off the roll",
}


class Field(Value):
    name: str
    label: str
    hint: str
    group: str
    kind: Literal["switch", "number", "choice"]
    value: bool | int | str
    choices: tuple[tuple[int | str, str], ...] = ()
    low: int | None = None
    high: int | None = None


def words_for(choice: int | str) -> str:
    return (
        f"d{choice}"
        if isinstance(choice, int)
        else CHOICES.get(choice, choice.replace("_", " ").capitalize())
    )


@cache
def _blank_fields(form: type[Value]) -> list[tuple[Field, list[str]]]:
    blanks = []
    described: Any = inspect.type_info(form)
    for field in described.fields:
        about, kind = field.type.extra_json_schema, field.type.type
        systems = field.type.extra["systems"]
        blank = Field(
            field.name, about["title"], about.get("description", ""), " ".join(systems), "switch", 0
        )
        if isinstance(kind, inspect.IntType):
            blank = blank.but(kind="number", low=kind.ge, high=kind.le)
        elif isinstance(kind, inspect.LiteralType):
            values = get_args(get_type_hints(form)[field.name])  # in their written order, which msgspec sorts
            blank = blank.but(kind="choice", choices=tuple((value, words_for(value)) for value in values))
        blanks.append((blank, systems))
    return blanks


def fields(form: Value, rules: HouseRules) -> tuple[Field, ...]:
    """The fields of `form` that matter to the systems in play."""
    return tuple(
        blank.but(value=getattr(form, blank.name))
        for blank, systems in _blank_fields(type(form))
        if not systems or any(getattr(rules, system) for system in systems)
    )


def told(patch: Value, form: type[Value]) -> list[str]:
    """Each change in a patch of `form`, in words."""
    changes = []
    for blank, _ in _blank_fields(form):
        value = getattr(patch, blank.name)
        if value is not msgspec.UNSET:
            words = {"switch": "on" if value else "off", "number": str(value)}.get(blank.kind)
            changes.append(f"“{blank.label}” is {words or words_for(value).partition(':')[0].lower()}")
    return changes
