"""What a step means to the room. A system says so with `announces`."""

from collections.abc import Callable, Iterable, Sequence

from coinbowl.rules.state import Fact, State, Value


class Happening(Value):
    """A word for programs and lights, and a short sentence for a voice. Everyone hears it: no secrets."""

    kind: str
    say: str = ""
    character: str | None = None
    mark: str | None = None  # what makes it special, such as `last` or `run` for a flip
    id: int = 0  # given by the feed


Announcer = Callable[[Sequence[Fact], State, State], Iterable[Happening]]
"""Given a step's facts, and the states before and after it."""

_NUMBERS = (
    *("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
_ANNOUNCERS: list[Announcer] = []


def announces(announcer: Announcer) -> Announcer:
    _ANNOUNCERS.append(announcer)
    return announcer


def spoken(number: int) -> str:
    """A number as the first word of a sentence."""
    return _NUMBERS[number].capitalize() if 0 <= number < len(_NUMBERS) else str(number)


def happenings(facts: Sequence[Fact], before: State, after: State) -> list[Happening]:
    return [happening for announcer in _ANNOUNCERS for happening in announcer(facts, before, after)]
