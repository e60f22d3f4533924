"""The date that steps carry. It is only ever shown: order comes from the journal's ids."""

from collections.abc import Callable
from datetime import datetime, timedelta

from coinbowl.rules.questions import Refused


class Dates:
    """The system's date, until a phone supplies one. A Pi with no network has no idea what day it is."""

    def __init__(self, clock: Callable[[], float], system: Callable[[], datetime] = datetime.now) -> None:
        self._clock = clock
        self._system = system
        self._told: tuple[datetime, float] | None = None
        self._by_gm = False

    def set(self, now: datetime, *, gm: bool, offer: bool) -> None:
        """The first date stands, or a wrong clock would split the evening. Only the GM replaces it."""
        if not 2020 <= now.year <= 2200:
            raise Refused(f"The year is not {now.year}.")
        if self._told is None or (gm and not (offer and self._by_gm)):
            self._told, self._by_gm = (now, self._clock()), gm

    def timestamp(self) -> float:
        return datetime.fromisoformat(self.now()).timestamp()

    def now(self) -> str:
        if self._told:
            moment = self._told[0] + timedelta(seconds=self._clock() - self._told[1])
        else:
            moment = self._system().astimezone()
        return moment.isoformat(timespec="seconds")
