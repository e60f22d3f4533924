"""What the lookout needs of a camera."""

import time
from collections.abc import Callable
from typing import Protocol, runtime_checkable

from coinbowl_vision.pictures import Picture


class Camera(Protocol):
    """A source of frames."""

    live: bool  # its frames come from a sensor, and so are never twice the same

    def read(self) -> Picture:
        """Wait for the next frame, in BGR, or raise VisionError. A frame is never written to again."""

    def refit(self) -> None:
        """Settle exposure and focus afresh, if this camera can."""

    def close(self) -> None: ...


@runtime_checkable
class Timed(Protocol):
    """A camera that knows when each frame was taken, which a busy machine or a network would blur."""

    taken: float  # the last frame's time, in seconds by the camera's own clock
    unbroken: bool  # that frame follows from the one before


class Pace:
    """Real time, for a source that could go faster. It starts at the first call."""

    def __init__(
        self, clock: Callable[[], float] = time.monotonic, sleep: Callable[[float], object] = time.sleep
    ) -> None:
        self._clock, self._sleep = clock, sleep
        self._start: float | None = None

    def elapsed(self) -> float:
        if self._start is None:
            self._start = self._clock()
        return self._clock() - self._start

    def wait_until(self, seconds: float) -> None:
        self._sleep(max(0.0, seconds - self.elapsed()))
