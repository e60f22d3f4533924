"""The types of what people type, with their limits, and partial changes to a form."""

import re
import unicodedata
from functools import lru_cache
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

# The rule for names. Vision has the same for coins, and a test holds the two together.
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029]")  # with line breaks, but not the tab
# Direction overrides, and what takes no room and joins nothing. Tags belong only in a flag.
_UNSEEN = re.compile(
    r"[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb]"
    r"|(?<![\U0001f3f4\U000e0000-\U000e007f])[\U000e0000-\U000e007f]+"
)
# Joiners, variation selectors and fillers: some scripts and emoji need them, but they make no other name.
_SILENT = re.compile(r"[\u034f\u115f\u1160\u180e\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0]")


def label(title: str, hint: str = "", *, choices: dict[str, str] | None = None) -> Meta:
    """How a field appears on a form. `choices` words the values that would not explain themselves."""
    return Meta(title=title, description=hint or None, extra={"choices": choices or {}})


def tidy(text: str, what: str = "A name") -> str:
    """Text as it is stored: one line, with single spaces and composed accents, and not blank."""
    if _CONTROL.search(text.strip()):
        raise Refused(f"{what} cannot hold control characters or line breaks.")
    text = _UNSEEN.sub("", text.encode(errors="replace").decode())
    composed = min(unicodedata.normalize("NFC", text), text, key=len)  # a few letters grow, past the limit
    if all(unicodedata.category(letter) in ("Cf", "Me", "Mn", "Zs") for letter in folded(text)):
        raise Refused(f"{what} cannot be blank.")
    return " ".join(composed.split())


def tidy_lines(text: str, what: str) -> str:
    """As `tidy`, for a sentence that may have been typed on several lines."""
    return tidy(" ".join(text.split()), what)


def same_name(one: str, other: str) -> bool:
    return folded(one) == folded(other)


@lru_cache(maxsize=1024)
def folded(name: str) -> str:
    """The form that all spellings of one name share."""
    bare = _SILENT.sub("", _UNSEEN.sub("", name))
    return " ".join(unicodedata.normalize("NFC", unicodedata.normalize("NFD", bare).casefold()).split())


def patch_type(form: type[Value]) -> Any:
    """`form` with every field optional, so that two people who edit it do not undo each other."""
    hints = get_type_hints(form, include_extras=True)
    fields = [(name, hints[name] | UnsetType, UNSET) for name in form.__struct_fields__]
    return msgspec.defstruct(f"{form.__name__}Patch", fields, bases=(Value,))


def changes(patch: Value) -> dict[str, Any]:
    return {name: value for name, value in msgspec.structs.asdict(patch).items() if value is not UNSET}
