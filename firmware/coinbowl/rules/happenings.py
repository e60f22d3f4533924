"""What a step means to the room. A system says so with `announces`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

from msgspec import field

from coinbowl.rules.state import Fact, State, Value


class Cue(Value):
    """How the light, the voice and the Display tell one kind of happening."""

    signal: str | None = None  # the panel's
    chime: tuple[int, ...] = (659,)  # in hertz
    headline: str = ""  # for the Display to show large
    # A `volley` hurries what is said before it, a `lasting` one is said however late, and a
    # `passing` one makes no sound if another follows at once.
    pace: Literal["plain", "volley", "lasting", "passing"] = "plain"


class Happening(Value):
    """A word for programs and lights, and a short sentence for a voice. Everyone hears it: no secrets."""

    kind: str
    say: str = ""
    character: str | None = None
    mark: str | None = None  # what makes it special, such as `last` or `run` for a flip
    data: Mapping[str, Any] = field(default_factory=dict)  # its facts, so that nobody has to read `say`
    id: int = 0  # given by the feed


Announcer = Callable[[Sequence[Fact], State, State], Iterable[Happening]]
"""Given a command's facts, and the states before and after it."""

HEADS = Cue("heads", (784, 1175))
TAILS = Cue("tails", (311, 220))
KILL = Cue("down", (392, 523, 659, 1047), "A kill")
UNDONE = Cue("undone", (659, 440))
CUES = {
    "asked": Cue(chime=(587,)),
    "camera": Cue(),
    "claimed": Cue(),
    "counted": Cue(),
    "dice": Cue(chime=(880,)),
    "done": Cue("done"),
    "fault": Cue("fault", (247, 247, 247)),
    "heads": HEADS,
    "mended": Cue(),
    "natural_1": Cue(headline="A natural 1"),
    "natural_20": Cue("perk", headline="A natural 20"),
    "notice": Cue(),
    "overdue": Cue("unsure", (523, 698)),
    "redone": Cue("done"),
    "refused": Cue("refused", (247, 247)),
    "rolled": Cue("done", (880,), pace="volley"),
    "tails": TAILS,
    "undone": UNDONE,
    "unsure": Cue("unsure", (523, 698)),
}
"""By each kind of happening, and each mark. A system adds its own with `declare`."""

_NUMBERS = (
    *("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
_ANNOUNCERS: list[Announcer] = []


def declare(**cues: Cue) -> None:
    """Two systems share a kind by declaring it alike."""
    for kind, cue in cues.items():
        if CUES.setdefault(kind, cue) != cue:
            raise TypeError(f"Two systems declare the happening “{kind}” differently: rename one.")


def cue_of(kind: str | None) -> Cue:
    return CUES.get(kind or "", Cue())


def announces(announcer: Announcer) -> Announcer:
    _ANNOUNCERS.append(announcer)
    return announcer


def spoken(number: int) -> str:
    """A number as the first word of a sentence."""
    return _NUMBERS[number].capitalize() if 0 <= number < len(_NUMBERS) else str(number)


def happenings(facts: Sequence[Fact], before: State, after: State) -> list[Happening]:
    return [happening for announcer in _ANNOUNCERS for happening in announcer(facts, before, after)]
