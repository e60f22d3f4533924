"""Folding a journal's steps into states."""

from collections import deque
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice

from coinbowl.rules.state import State, Value, fold
from coinbowl.storage.journal import Damaged, Journal, Step

EVENING_GAP = timedelta(hours=6)
STEPS_IN_MEMORY = 200
BOOKMARK_EVERY = 500  # steps


class Past(Value):
    """A step, between the states on either side of it. Its three numbers count from 1."""

    step: Step
    before: State
    after: State
    number: int = 1
    evening: int = 1
    combats: int = 0  # begun so far


def _following(last: Past | None, step: Step, after: State) -> Past:
    now = datetime.fromisoformat(step.time)
    if last is None:
        return Past(step, State(), after, combats=after.in_combat)
    new_evening = abs(now - datetime.fromisoformat(last.step.time)) > EVENING_GAP
    new_combat = after.in_combat and not last.after.in_combat
    return Past(
        step, last.after, after, last.number + 1, last.evening + new_evening, last.combats + new_combat
    )


def replay(journal: Journal, start: Past | None = None) -> Iterator[Past]:
    """Every step, or `start` and those after it."""
    past = start
    yield from [start] if start else []
    for step in journal.steps(after=start.step.id if start else 0):
        try:
            past = _following(past, step, fold(past.after if past else State(), step.record.facts))
        except (LookupError, ValueError, TypeError, AttributeError) as error:
            raise Damaged(f"{journal.path.name} is damaged: step {step.id} does not follow.") from error
        yield past


class History:
    """A campaign's newest steps, and bookmarks from which any others are quickly folded again.

    Making one folds the whole journal. Nothing after that costs more in a long campaign.
    """

    def __init__(self, journal: Journal, *, cut_short: bool = False) -> None:
        self.journal = journal
        self.cut_short = cut_short  # damage had taken the journal's newest rows when it was opened
        self.recent: deque[Past] = deque(maxlen=STEPS_IN_MEMORY)
        self.bookmarks: tuple[Past, ...] = ()  # each evening's first step, and some more
        for past in replay(journal):
            self._keep(past)

    @property
    def last(self) -> Past | None:
        return self.recent[-1] if self.recent else None

    @property
    def state(self) -> State:
        return self.recent[-1].after if self.recent else State()

    def add(self, step: Step, after: State) -> Past:
        self._keep(_following(self.last, step, after))
        return self.recent[-1]

    def take_back(self, *steps: int) -> None:
        """They are among the recent steps. Any that came after them are folded again without them."""
        later = []
        while (gone := self.recent.pop()).step.id != min(steps):
            if gone.step.id not in steps:
                later.append(gone.step)
        while self.bookmarks and self.bookmarks[-1].number >= gone.number:
            self.bookmarks = self.bookmarks[:-1]
        if len(self.recent) < min(STEPS_IN_MEMORY // 2, gone.number - 1):
            earliest = max(1, gone.number - STEPS_IN_MEMORY)
            start = next(mark for mark in reversed(self.bookmarks) if mark.number <= earliest)
            earlier = islice(replay(self.journal, start), gone.number - start.number)
            self.recent = deque(earlier, STEPS_IN_MEMORY)
        for kept in reversed(later):
            self.add(kept, fold(self.state, kept.record.facts))

    def _keep(self, past: Past) -> None:
        if not self.recent or past.evening != self.recent[-1].evening or past.number % BOOKMARK_EVERY == 0:
            self.bookmarks += (past,)
        self.recent.append(past)
