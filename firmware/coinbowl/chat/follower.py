"""Follows the snapshots: what is new goes in the outbox, and what is undone is taken back."""

from collections.abc import Iterable

from coinbowl.chat.news import News, of_free_roll, of_step
from coinbowl.chat.outbox import Line, Outbox, lines_of
from coinbowl.dish.free_rolls import FreeRoll
from coinbowl.rules.state import Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.history import Past

MOST_KEPT = 500  # of what was told, in case it is undone

Source = int | FreeRoll
"""What some news is of: a step, by its id, or a free roll."""


class Told(Value):
    """What was said of one source, and the lines that carry it."""

    news: list[News]
    lines: list[Line]


class Follower:
    """Only the writer's thread calls it. With `rolls`, every roll and flip is told."""

    def __init__(self, outbox: Outbox, first: Snapshot, *, rolls: bool) -> None:
        self._outbox, self._last, self.rolls = outbox, first, rolls
        self._told: dict[Source, Told] = {}  # oldest first

    def assume_told(self) -> None:
        """The latest steps were posted before the table stopped, or left this campaign."""
        earlier = self._news(self._last.recent, ())
        self._told = {source: Told(news, [Line("", tried=True)]) for source, news in earlier.items()}

    def see(self, snapshot: Snapshot, now: float) -> None:
        last, self._last = self._last, snapshot
        if snapshot.campaign.id != last.campaign.id:
            self.assume_told()
        elif snapshot.version != last.version or snapshot.rolls != last.rolls:
            undone = [past.step.id for past in reversed(_only_in(last.recent, snapshot.recent))]
            made, old_rolls = _only_in(snapshot.recent, last.recent), set(last.rolls)
            fresh = self._news(made, [roll for roll in snapshot.rolls if roll not in old_rolls])
            self._tell([*undone, *_mended(last, snapshot)], fresh, now)

    def _news(self, steps: Iterable[Past], rolls: Iterable[FreeRoll]) -> dict[Source, list[News]]:
        """What is wanted of each, leaving out those with none."""
        every: list[tuple[Source, Iterable[News]]] = [(roll, [of_free_roll(roll)]) for roll in rolls]
        every += [(past.step.id, of_step(past)) for past in steps]
        wanted = {source: [one for one in news if self.rolls or not one.minor] for source, news in every}
        return {source: news for source, news in wanted.items() if news}

    def _tell(self, untrue: list[Source], fresh: dict[Source, list[News]], now: float) -> None:
        for told in filter(None, [self._told.pop(source, None) for source in untrue]):
            # A step that is changed is run again, and may come to the same thing.
            if same := next((source for source, news in fresh.items() if news == told.news), None):
                self._told[same] = told
                del fresh[same]
            elif not self._outbox.withdraw(told.lines):
                self._outbox.add(_correction(told.news), now)
        for source, news in fresh.items():
            self._told[source] = Told(news, _lines(news))
            self._outbox.add(self._told[source].lines, now)
        for source in list(self._told)[:-MOST_KEPT]:
            del self._told[source]


def _only_in(steps: tuple[Past, ...], others: tuple[Past, ...]) -> list[Past]:
    """A snapshot holds only the latest steps, so those from before `others` begin are no difference."""
    known, first = {past.step.id for past in others}, others[0].number if others else 0
    return [past for past in steps if past.number >= first and past.step.id not in known]


def _mended(last: Snapshot, snapshot: Snapshot) -> list[FreeRoll]:
    """Rolls also leave a snapshot by growing old, so those that have gone count only if one was mended."""
    heard = last.latest[-1].id if last.latest else 0
    if not any(news.mark == "mended" for news in snapshot.latest if news.id > heard):
        return []
    standing = set(snapshot.rolls)
    return [roll for roll in last.rolls if roll not in standing]


def _lines(news: list[News]) -> list[Line]:
    return [line for one in news for line in lines_of(f"{one.icon} {one.text}", minor=one.minor)]


def _correction(news: list[News]) -> list[Line]:
    """It is never minor: it must not be left out once its line has been posted."""
    return [line for one in news for line in lines_of(f"↩️ Undone: {one.text}")]
