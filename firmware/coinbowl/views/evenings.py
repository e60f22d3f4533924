"""One evening's steps, and what they add up to."""

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from coinbowl.rules.quiver.combat import Combat, Shot
from coinbowl.rules.state import Fact, Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.history import Past
from coinbowl.views.quiver.fights import in_a_fight, shots_in

Reader = Callable[[Past], Iterable[Past]]
"""Gives a bookmark, and the steps after it."""


class WholeEvening(Value):
    """All of one evening, however long."""

    first: Past
    last: Past
    facts: tuple[Fact, ...]
    fights: tuple[tuple[Shot, ...], ...]  # each with the shots that were made this evening


def evening_shown(snapshot: Snapshot, wanted: int | None) -> int:
    last = snapshot.bookmarks[-1].evening if snapshot.bookmarks else 0
    return min(max(wanted or last, 1), last)


def bookmarks_of(snapshot: Snapshot, evening: int) -> list[Past]:
    return [mark for mark in snapshot.bookmarks if mark.evening == evening]


def rest_of_evening(history: Reader, start: Past) -> Iterator[Past]:
    return takewhile(lambda past: past.evening == start.evening, history(start))


def whole_evening(snapshot: Snapshot, history: Reader, evening: int) -> WholeEvening | None:
    """It keeps each step's facts and not its states, so that a long evening fits in memory."""
    if not (marks := bookmarks_of(snapshot, evening)):
        return None
    first = last = marks[0]
    facts: list[Fact] = []
    endings: dict[int, Past] = {}
    for last in rest_of_evening(history, first):
        facts += last.step.record.facts
        if in_a_fight(last):
            endings[last.combats] = last
    fights = (shots_in(ending, since=first.before[Combat]) for ending in endings.values())
    return WholeEvening(first, last, tuple(facts), tuple(filter(None, fights)))
