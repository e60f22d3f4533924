"""The one feed of happenings, which the light, the voice, the Display and other programs all follow."""

from collections.abc import Iterator
from contextlib import contextmanager

from coinbowl.rules.happenings import Happening
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Value

KEPT = 30
NOTICE_SECONDS = 15.0


class Notice(Value):
    """A sentence for every phone, about something that no step records."""

    text: str
    at: float
    about: int | None = None  # the question that it is shown in, and closes with


class Feed:
    """The latest happenings, oldest first, and the notice that is up."""

    def __init__(self, first_id: int = 1) -> None:
        self.latest: tuple[Happening, ...] = ()
        self.notice: Notice | None = None
        self._next_id = first_id
        self._now = 0.0

    def add(self, happening: Happening) -> None:
        self.latest = (*self.latest[1 - KEPT :], happening.but(id=self._next_id))
        self._next_id += 1

    @contextmanager
    def together(self) -> Iterator[None]:
        """If the block raises, nobody hears what it said."""
        before = self.latest, self.notice
        try:
            yield
        except BaseException:
            self.latest, self.notice = before
            raise

    def say(self, sentence: str, kind: str = "notice", *, about: int | None = None) -> None:
        """A happening that is also shown on every page for a while."""
        self.notice = Notice(sentence, self._now, about)
        self.add(Happening(kind, sentence))

    def unsay(self, *sentences: str) -> None:
        """Take the notice down, if it is one of these."""
        if self.notice and self.notice.text in sentences:
            self.notice = None

    def refuse(self, refusal: Refused) -> None:
        """For a coin or a button, which has no screen of its own to be told on."""
        self.say(str(refusal), refusal.kind)

    def tick(self, now: float) -> None:
        self._now = now
        if self.notice and now - self.notice.at > NOTICE_SECONDS:
            self.notice = None
