"""The campaign in sentences, by evening and by combat."""

import heapq
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import groupby

from coinbowl.dish.following import results_in
from coinbowl.rules.clock import TimePassed
from coinbowl.rules.landings import CoinSeen
from coinbowl.rules.notes import Noted
from coinbowl.rules.quiver.bowl import ArcherChosen, Quivers, archers
from coinbowl.rules.quiver.colours import colour_of
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.state import State, Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.history import BOOKMARK_EVERY, Past
from coinbowl.storage.journal import Peek
from coinbowl.storage.keys import Role
from coinbowl.views.evenings import Reader, bookmarks_of, evening_shown, rest_of_evening
from coinbowl.views.questions import Roll, rolls_of
from coinbowl.views.quiver import fights
from coinbowl.views.sentences import sentences

LINES_ON_A_PAGE = 1500
POINTS_ON_A_CHART = 200
FIRST_TO_SAY_WHO_READ = 3  # of the formats


class Line(Value):
    """One step, told."""

    step: int
    time: str
    evening: int
    combat: int | None
    text: str
    note: bool
    bookkeeping: bool  # it sets things up, and is no part of the story
    rolls: tuple[Roll, ...]
    of_the_quiver: bool = False  # a fight's paragraph stands for it
    faces: str = (
        ""  # where its flips' faces came from: `read` by the camera, `pressed`, or `read and pressed`
    )


class Evening(Value):
    number: int
    date: str


class Series(Value):
    """One archer's line on the chart."""

    name: str
    colour: str
    arrows: tuple[int, ...]  # not yet lost, at the start of each earlier evening, and then at each change


class Chronicle(Value):
    evenings: tuple[Evening, ...]
    shown: int
    parts: tuple[tuple[int | None, tuple[Line, ...]], ...]  # each combat, and each stretch between
    fights: dict[int, str]  # by combat
    left_out: int
    chart: tuple[Series, ...]


def date_of(line_time: str) -> str:
    moment = datetime.fromisoformat(line_time)
    return f"{moment:%A} {moment.day} {moment:%B %Y}"


def _line(past: Past, gm: bool) -> Line | None:
    combat = past.combats if fights.in_a_fight(past) else None
    step, first = past.step, past.step.record.facts[0]
    text = "" if isinstance(first, ArcherChosen) else " ".join(sentences(past, gm))
    dice = rolls_of(past, gm)
    shots_only = all(
        ".quiver." in type(fact).__module__ or isinstance(fact, TimePassed | CoinSeen)
        for fact in step.record.facts
    )
    kinds = isinstance(first, Noted), first.bookkeeping
    line = Line(step.id, step.time, past.evening, combat, text, *kinds, dice, shots_only, _faces(past))
    return line if text else None


def _faces(past: Past) -> str:
    record = past.step.record
    if record.format < FIRST_TO_SAY_WHO_READ:
        return ""
    read = {fact.flip for fact in record.facts if isinstance(fact, CoinSeen) and fact.read}
    ways = {"read" if flip in read else "pressed" for flip, _ in results_in(past)}
    return " and ".join(way for way in ("read", "pressed") if way in ways)


def lines(history: Iterable[Past], role: Role, peeks: Iterable[Peek] = ()) -> Iterator[Line]:
    """Each step's line, with each of the `peeks` in its place."""
    told = (line for past in history if (line := _line(past, role == "gm")))
    seen = (
        Line(p.row, p.time, 0, None, f"For the GM: a player saw {p.secret}, and undid it.", False, False, ())
        for p in peeks
    )
    evening, combat = 1, None
    for line in heapq.merge(told, seen, key=lambda line: line.step):
        evening, combat = (line.evening, line.combat) if line.evening else (evening, combat)
        yield line.but(evening=evening, combat=combat)


def chronicle(
    snapshot: Snapshot,
    history: Reader,
    role: Role,
    wanted: int | None,
    peeks: Callable[[int, int], list[Peek]] | None = None,
) -> Chronicle:
    """One evening in full: the one wanted, or else the last. Only that evening's steps are read."""
    firsts = [next(marks) for _, marks in groupby(snapshot.bookmarks, lambda mark: mark.evening)]
    shown = evening_shown(snapshot, wanted)
    steps = _last_page(bookmarks_of(snapshot, shown), history)
    earlier = firsts[shown - 1].before[Combat] if steps else Combat()
    end = firsts[shown].step.id if shown < len(firsts) else snapshot.version + 1
    told = lines(steps, role, peeks(steps[0].step.id, end) if peeks and steps else ())
    return Chronicle(
        tuple(Evening(first.evening, date_of(first.step.time)) for first in firsts),
        shown,
        tuple((combat, tuple(part)) for combat, part in groupby(told, lambda line: line.combat)),
        {combat: fights.paragraph(last, earlier) for combat, last in fights.last_steps(steps).items()},
        steps[0].number - firsts[shown - 1].number if steps else 0,
        _chart([*firsts[1 : shown - 1][-POINTS_ON_A_CHART // 2 :], *steps]),
    )


def _last_page(marks: Sequence[Past], history: Reader) -> list[Past]:
    """An evening's steps: the last of them, if it has more than a page holds."""
    if not marks:
        return []
    start = marks[-LINES_ON_A_PAGE // BOOKMARK_EVERY - 1 :][0]
    return list(deque(rest_of_evening(history, start), LINES_ON_A_PAGE))


def _chart(steps: Sequence[Past]) -> tuple[Series, ...]:
    counts = ({a: q.had - q.lost for a, q in past.after[Quivers].by_archer.items()} for past in steps)
    changes = [arrows for arrows, _ in groupby(counts)]
    points = changes[::-1][:: 1 + len(changes) // POINTS_ON_A_CHART][::-1]
    state = steps[-1].after if steps else State()
    return tuple(
        Series(a.name, colour_of(state, a.id), tuple(point[a.id] for point in points if a.id in point))
        for a in archers(state)
    )
