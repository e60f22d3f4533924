"""The rule for a coin's name. The game has the same for its own, and a test holds the two together."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from coinbowl_vision.errors import VisionError

LONGEST_NAME = 40
UNNAMED = "Table coin"  # what a coin that was learnt in play is called, with a number from the second on

_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029]")  # with line breaks, but not the tab
# Direction overrides, and what takes no room and joins nothing. Tags belong only in a flag.
_UNSEEN = re.compile(
    r"[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb]"
    r"|(?<![\U0001f3f4\U000e0000-\U000e007f])[\U000e0000-\U000e007f]+"
)
# Joiners, variation selectors and fillers: some scripts and emoji need them, but they make no other name.
_SILENT = re.compile(r"[\u034f\u115f\u1160\u180e\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0]")


def tidy_name(name: str) -> str:
    """The name as it is stored: one line, with single spaces and composed accents."""
    if _CONTROL.search(name.strip()):
        raise VisionError("A coin's name cannot hold control characters or line breaks.")
    name = _plain(name)
    if not _shows(name) or len(name) > LONGEST_NAME:
        raise VisionError(f"A coin's name needs 1 to {LONGEST_NAME} characters that can be seen.")
    return name


def mend_name(name: str) -> str:
    """The nearest tidy name, for one from an export, which may be older than the rule."""
    name = _plain(_CONTROL.sub(" ", name))
    return tidy_name(name if _shows(name) else "Unnamed coin")


def folded(name: str) -> str:
    """Equal for two names that a person would take for one."""
    bare = _SILENT.sub("", _UNSEEN.sub("", name))
    return " ".join(unicodedata.normalize("NFC", unicodedata.normalize("NFD", bare).casefold()).split())


def printable(name: str) -> str:
    """Safe for a terminal, as a stored name may be older than the rule."""
    for pattern in (_CONTROL, _UNSEEN):
        name = pattern.sub(lambda found: found[0].encode("unicode_escape").decode(), name)
    return name


def as_known(name: str, names: Iterable[str]) -> str:
    """A phone's keyboard chooses its own capitals and accents. An old name may be typed as it is printed."""
    alike = [known for known in names if folded(name) in (folded(known), folded(printable(known)))]
    return name if name in alike or not alike else alike[0]


def is_unnamed(kind: str) -> bool:
    """Whether the table made up this kind's name."""
    return re.fullmatch(rf"{UNNAMED}( \d+)?", kind) is not None


def next_unnamed(taken: Iterable[str]) -> str:
    folds = set(map(folded, taken))
    names = (f"{UNNAMED} {number}" if number > 1 else UNNAMED for number in count(1))
    return next(name for name in names if folded(name) not in folds)


def _plain(name: str) -> str:
    # A terminal in another encoding hands over characters that cannot be stored.
    name = _UNSEEN.sub("", name.encode(errors="replace").decode())
    composed = min(unicodedata.normalize("NFC", name), name, key=len)  # a few letters grow, past the limit
    return " ".join(composed.split())


def _shows(name: str) -> bool:
    return any(unicodedata.category(letter) not in ("Cf", "Me", "Mn", "Zs") for letter in folded(name))
