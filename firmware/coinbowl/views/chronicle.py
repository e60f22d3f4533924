"""The campaign in sentences, by evening and by combat."""

from collections import deque
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import groupby

from coinbowl.rules.house import HouseRulesChanged
from coinbowl.rules.hunt.party import PartyFormed
from coinbowl.rules.hunt.regions import RegionWritten
from coinbowl.rules.load.items import ItemChanged
from coinbowl.rules.notes import Noted
from coinbowl.rules.quiver.bowl import ArcherChosen, Quivers, archers
from coinbowl.rules.quiver.colours import colour_of
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.roster import SheetChanged
from coinbowl.rules.stalk.maps import MapChosen, MapDrawn
from coinbowl.rules.state import State, Value
from coinbowl.storage.history import Past
from coinbowl.storage.keys import Role
from coinbowl.views.questions import Roll, rolls
from coinbowl.views.sentences import sentences

EVENING_GAP = timedelta(hours=6)
LINES_ON_A_PAGE = 1500
POINTS_ON_A_CHART = 200
_BOOKKEEPING = HouseRulesChanged, SheetChanged, PartyFormed, RegionWritten, MapDrawn, MapChosen, ItemChanged


class Line(Value):
    step: int
    time: str
    evening: int
    combat: int | None
    text: str
    note: bool
    bookkeeping: bool  # it sets things up, and is no part of the story
    rolls: tuple[Roll, ...]


class Evening(Value):
    number: int
    date: str


class Series(Value):
    name: str
    colour: str
    arrows: tuple[int, ...]  # not yet lost, at even strides through the changes since the archer joined


class Chronicle(Value):
    evenings: tuple[Evening, ...]
    shown: int
    parts: tuple[tuple[int | None, tuple[Line, ...]], ...]  # each combat, and each stretch between
    left_out: int
    chart: tuple[Series, ...]


def date_of(line_time: str) -> str:
    moment = datetime.fromisoformat(line_time)
    return f"{moment:%A} {moment.day} {moment:%B %Y}"


def _placed(history: Iterable[Past]) -> Iterator[tuple[Past, int, int | None]]:
    """Each step with the number of its evening, and of its combat if it is part of one."""
    evening = combat = 0
    last = None
    for past in history:
        now = datetime.fromisoformat(past.step.time)
        evening += last is None or abs(now - last) > EVENING_GAP
        last = now
        was_open, is_open = past.before[Combat].open, past.after[Combat].open
        combat += is_open and not was_open
        yield past, evening, combat if was_open or is_open else None


def _line(past: Past, evening: int, combat: int | None, gm: bool) -> Line | None:
    step, first = past.step, past.step.record.facts[0]
    text = "" if isinstance(first, ArcherChosen) else " ".join(sentences(past, gm))
    dice = rolls(step.record.answers, gm)
    kinds = isinstance(first, Noted), isinstance(first, _BOOKKEEPING)
    return Line(step.id, step.time, evening, combat, text, *kinds, dice) if text else None


def lines(history: Iterable[Past], role: Role) -> Iterator[Line]:
    return (line for placed in _placed(history) if (line := _line(*placed, role == "gm")))


def chronicle(history: Iterable[Past], role: Role, wanted: int | None) -> Chronicle:
    """One evening in full: the one wanted, or else the last. Memory does not grow with the campaign."""
    evenings: list[Evening] = []
    kept: deque[tuple[Past, int, int | None]] = deque(maxlen=LINES_ON_A_PAGE)
    chart, steps, state = _Chart(), 0, State()
    for past, evening, combat in _placed(history):
        state = past.after
        chart.add(state)
        showing = wanted is None or evening <= wanted
        if evening > len(evenings):
            evenings.append(Evening(evening, date_of(past.step.time)))
            if showing:
                kept.clear()
                steps = 0
        if showing:
            kept.append((past, evening, combat))
            steps += 1
    told = (line for placed in kept if (line := _line(*placed, role == "gm")))
    parts = tuple((combat, tuple(part)) for combat, part in groupby(told, lambda line: line.combat))
    return Chronicle(
        tuple(evenings), kept[0][1] if kept else 0, parts, steps - len(kept), chart.series(state)
    )


class _Chart:
    """Keeps every nth change in the archers' arrows, doubling n whenever it has too many."""

    def __init__(self) -> None:
        self._points: list[dict[int, int]] = []
        self._last: dict[int, int] = {}
        self._changes = 0
        self._stride = 1

    def add(self, state: State) -> None:
        arrows = {archer: quiver.had - quiver.lost for archer, quiver in state[Quivers].by_archer.items()}
        if arrows != self._last:
            self._last = arrows
            if self._changes % self._stride == 0:
                self._points.append(arrows)
            self._changes += 1
            if len(self._points) > POINTS_ON_A_CHART:
                self._points, self._stride = self._points[::2], self._stride * 2

    def series(self, state: State) -> tuple[Series, ...]:
        points = [*self._points, self._last]
        return tuple(
            Series(
                archer.name,
                colour_of(state, archer.id),
                tuple(p[archer.id] for p in points if archer.id in p),
            )
            for archer in archers(state)
        )
