"""Follows the snapshots: what is new goes in the outbox, and what is undone is taken back."""

from collections.abc import Iterable

from coinbowl.chat.news import News, of_free_roll, of_step
from coinbowl.chat.outbox import Line, Outbox, lines_of
from coinbowl.rules.state import Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.history import Past

STEPS_KEPT = 500  # of those that were told, in case they are undone


class Told(Value):
    """What was said of one step, and the lines that carry it."""

    news: list[News]
    lines: list[Line]


class Follower:
    """Only the writer's thread calls it. With `rolls`, every roll and flip is told."""

    def __init__(self, outbox: Outbox, first: Snapshot, *, rolls: bool) -> None:
        self._outbox, self._last, self.rolls = outbox, first, rolls
        self._told: dict[int, Told] = {}  # by step, oldest first

    def assume_told(self) -> None:
        """The latest steps were posted before the table stopped, or left this campaign."""
        self._told = {
            past.step.id: Told(news, [Line("", tried=True)])
            for past in self._last.recent
            if (news := self._wanted(of_step(past)))
        }

    def see(self, snapshot: Snapshot, now: float) -> None:
        last, self._last = self._last, snapshot
        if snapshot.campaign.id != last.campaign.id:
            self.assume_told()
        elif snapshot.version != last.version:
            self._follow(_only_in(last.recent, snapshot.recent), _only_in(snapshot.recent, last.recent), now)
        heard = last.latest[-1].id if last.latest else 0
        rolls = (news for news in snapshot.latest if news.id > heard and news.kind == "rolled")
        self._outbox.add(_lines(self._wanted(map(of_free_roll, rolls))), now)

    def _follow(self, undone: list[Past], made: list[Past], now: float) -> None:
        untrue = [told for past in reversed(undone) if (told := self._told.pop(past.step.id, None))]
        fresh = {past.step.id: news for past in made if (news := self._wanted(of_step(past)))}
        for told in untrue:
            # A step that is changed is run again, and may come to the same thing.
            if same := next((step for step, news in fresh.items() if news == told.news), None):
                self._told[same] = told
                del fresh[same]
            elif not self._outbox.withdraw(told.lines):
                self._outbox.add(_correction(told.news), now)
        for step, news in fresh.items():
            self._told[step] = Told(news, _lines(news))
            self._outbox.add(self._told[step].lines, now)
        for step in list(self._told)[:-STEPS_KEPT]:
            del self._told[step]

    def _wanted(self, news: Iterable[News]) -> list[News]:
        return [one for one in news if self.rolls or not one.minor]


def _only_in(steps: tuple[Past, ...], others: tuple[Past, ...]) -> list[Past]:
    """A snapshot holds only the latest steps, so those from before `others` begin are no difference."""
    known, first = {past.step.id for past in others}, others[0].number if others else 0
    return [past for past in steps if past.number >= first and past.step.id not in known]


def _lines(news: list[News]) -> list[Line]:
    return [line for one in news for line in lines_of(f"{one.icon} {one.text}", minor=one.minor)]


def _correction(news: list[News]) -> list[Line]:
    """It is never minor: it must not be left out once its line has been posted."""
    return [line for one in news for line in lines_of(f"↩️ Undone: {one.text}")]
