"""Numbers and lists, in words."""

from collections.abc import Sequence

from coinbowl.rules.clock import DAY, HOUR, WATCH


def count(number: int, thing: str, things: str = "") -> str:
    return f"{number} {thing if number == 1 else things or thing + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def duration(minutes: int) -> str:
    if minutes == WATCH:
        return "a watch"
    if minutes == WATCH // 2:
        return "half a watch"
    parts = [(minutes // DAY, "day"), (minutes % DAY // HOUR, "hour"), (minutes % HOUR, "minute")]
    return listed([count(number, unit) for number, unit in parts if number]) or "no time"


def moment(minutes: int) -> str:
    day, today = divmod(minutes, DAY)
    return f"Day {day + 1}, {today // HOUR}:{today % HOUR:02}, watch {today // WATCH + 1}"


def percent(chance: float) -> str:
    """Rounded, but never to 0% or 100% unless it is so."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
