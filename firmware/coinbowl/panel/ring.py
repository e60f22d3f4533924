"""The camera's ring light, which sleeps while the table is idle and nothing could be missed."""

from collections.abc import Callable
from typing import Protocol

from coinbowl.rules.bowls import keeper
from coinbowl.rules.claims import claims
from coinbowl.rules.house import HouseRules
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
        self._lights_camera = True  # a phone has a lamp of its own
        self.lit = True

    def touch(self) -> None:
        self._used = self._now
        if not self.lit:
            self.lit = True
            self._switch(True)
            self._camera.wake()

    def show(self, snapshot: Snapshot) -> None:
        self._needed = bool(snapshot.chore) or _may_be_thrown(snapshot)
        self._lights_camera = snapshot.camera is not None and snapshot.camera.sort not in (
            "browser",
            "stream",
        )
        activity = snapshot.version, snapshot.verdicts[-1:], snapshot.chore, self._lights_camera
        if activity != self._seen:
            self._seen = activity
            self.touch()

    def tick(self, now: float) -> None:
        self._now = now
        if self.lit and self._patience and not self._needed and now - self._used > self._patience:
            self.sleep()

    def sleep(self) -> None:
        self.lit = False
        if self._lights_camera:
            self._camera.sleep()  # first, so that the dark is not taken for a fault
        self._switch(False)


def _may_be_thrown(snapshot: Snapshot) -> bool:
    """Something could land and count, with no press before it to wake the light."""
    state = snapshot.state
    unpressed = claims(state) or keeper().hands_free(state) or state[HouseRules].free_rolls
    return bool(unpressed or state[Owed].queue or snapshot.roll_in_dish)
