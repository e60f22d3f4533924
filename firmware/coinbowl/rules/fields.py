"""The types of what people type, with their limits, and partial changes to a form."""

import unicodedata
from typing import Annotated, Any, TypeVar, get_type_hints

import msgspec
from msgspec import UNSET, Meta, UnsetType

from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Value

Name = Annotated[str, Meta(max_length=40)]
Line = Annotated[str, Meta(max_length=200)]
Id = Annotated[int, Meta(ge=0, le=2**53)]
Score = Annotated[int, Meta(ge=0, le=30)]
Modifier = Annotated[int, Meta(ge=-10, le=10)]
Points = Annotated[int, Meta(ge=0, le=999)]

V = TypeVar("V", bound=Value)


def label(title: str, hint: str = "", *, systems: str = "") -> Meta:
    """How a field appears on a form. It is hidden while all of its `systems` are off."""
    return Meta(title=title, description=hint or None, extra={"systems": systems.split()})


def tidy(text: str, what: str = "A name") -> str:
    """Text as it is stored: one line, with single spaces, and not blank."""
    composed = min(unicodedata.normalize("NFC", text), text, key=len)  # a few letters grow, past the limit
    text = " ".join(composed.split())
    categories = {unicodedata.category(letter) for letter in text}
    if "Cc" in categories:
        raise Refused(f"{what} cannot hold control characters.")
    if categories <= {"Cf", "Zs"}:
        raise Refused(f"{what} cannot be blank.")
    return text


def same_name(one: str, other: str) -> bool:
    return _folded(one) == _folded(other)


def _folded(name: str) -> list[str]:
    return unicodedata.normalize("NFC", name).casefold().split()


def patch_type(form: type[Value]) -> Any:
    """`form` with every field optional, so that two people who edit it do not undo each other."""
    hints = get_type_hints(form, include_extras=True)
    fields = [(name, hints[name] | UnsetType, UNSET) for name in form.__struct_fields__]
    return msgspec.defstruct(f"{form.__name__}Patch", fields, bases=(Value,))


def changes(patch: Value) -> dict[str, Any]:
    return {name: value for name, value in msgspec.structs.asdict(patch).items() if value is not UNSET}
