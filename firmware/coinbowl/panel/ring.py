"""The camera's ring light, which sleeps while the table is idle."""

from collections.abc import Callable
from typing import Protocol

from coinbowl.rules.owed import Owed
from coinbowl.runtime.snapshot import Snapshot


class Sleeper(Protocol):
    def sleep(self) -> None: ...

    def wake(self) -> None: ...


class Ring:
    """The camera's light, which sleeps when the table is idle."""

    def __init__(self, switch: Callable[[bool], None], camera: Sleeper, minutes: int, now: float) -> None:
        """It sleeps after `minutes` with no press, step or landing. With 0 it never does."""
        self._switch = switch
        self._camera = camera
        self._patience = minutes * 60
        self._now = self._used = now
        self._seen: object = None
        self._needed = False
        self.lit = True

    def touch(self) -> None:
        self._used = self._now
        if not self.lit:
            self.lit = True
            self._switch(True)
            self._camera.wake()

    def show(self, snapshot: Snapshot) -> None:
        self._needed = bool(snapshot.chore or snapshot.state[Owed].queue)
        activity = snapshot.version, snapshot.last_landing, snapshot.chore
        if activity != self._seen:
            self._seen = activity
            self.touch()

    def tick(self, now: float) -> None:
        self._now = now
        if self.lit and self._patience and not self._needed and now - self._used > self._patience:
            self.sleep()

    def sleep(self) -> None:
        self.lit = False
        self._camera.sleep()  # first, so that the dark is not taken for a fault
        self._switch(False)
