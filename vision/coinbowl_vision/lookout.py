"""The camera's thread: keeps a camera open, watches its frames, and reports each change."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

import numpy as np

from coinbowl_vision.annotate import annotate
from coinbowl_vision.cameras.camera import Camera
from coinbowl_vision.coins.purse import Purse
from coinbowl_vision.errors import VisionError
from coinbowl_vision.floor import Floor
from coinbowl_vision.pictures import Picture
from coinbowl_vision.watcher import Watcher

log = logging.getLogger(__name__)

RETRIES = (0.5, 1.0, 2.0, 4.0, 8.0)  # seconds before each new try at a failed camera; the last repeats
WAKING = 0.25  # seconds for the light to come fully on
FROZEN_AFTER = 3.0  # seconds
STEADY_AFTER = 10.0  # seconds of good frames, after which a new failure is retried quickly again
FROZEN = "The camera's picture is frozen: check its cable."


class Lookout:
    """`report` is called on the camera's thread. The other methods may be called from any."""

    def __init__(
        self,
        opener: Callable[[], Camera],
        purse: Purse,
        report: Callable[[Floor], None],
        *,
        clock: Callable[[], float] = time.monotonic,
        pause: Callable[[float], object] | None = None,
    ) -> None:
        self._opener, self._purse, self._report, self._clock = opener, purse, report, clock
        self._stopping, self._refitting = threading.Event(), threading.Event()
        self._pause = pause or self._stopping.wait
        self._thread = threading.Thread(target=self._run, name="lookout", daemon=True)
        self._awake_from = -float("inf")
        self._frame: Picture | None = None
        self._sample = b""
        self._floor = Floor()
        self._failures = 0

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(timeout=5)  # a camera that hangs must not hold up a shutdown

    def sleep(self) -> None:
        """The light is going off: see nothing, and complain of nothing."""
        self._awake_from = float("inf")

    def wake(self) -> None:
        """The light is back. The coins that lie there now are not landings."""
        if self._awake_from == float("inf"):
            self._awake_from = self._clock() + WAKING

    def refit(self) -> None:
        """Have the camera settle and store its exposure and focus again. It needs a coin on the floor."""
        self._refitting.set()

    def frame(self) -> Picture | None:
        return self._frame

    def picture(self) -> bytes | None:
        frame = self._frame
        return None if frame is None else annotate(frame, self._floor.coins)

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                with closing(self._opener()) as camera:
                    self._watch(camera)
            except VisionError as error:
                self._fail(str(error))
            except Exception as error:
                log.exception("The lookout failed")
                self._fail(f"Watching failed unexpectedly ({type(error).__name__}), and is starting again.")

    def _fail(self, fault: str) -> None:
        self._frame = None
        self._tell(Floor(fault=fault))
        self._failures += 1
        self._pause(RETRIES[min(self._failures, len(RETRIES)) - 1])

    def _watch(self, camera: Camera) -> None:
        watcher: Watcher | None = None
        opened = changed = self._clock()
        while not self._stopping.is_set():
            if self._refitting.is_set() and self._clock() >= self._awake_from:
                self._refitting.clear()
                camera.refit()
                watcher = None  # it may bring coins to light
            frame, now = camera.read(), self._clock()
            stuck = camera.live and self._is_stuck(frame)
            if not stuck:
                changed = now
            elif now - changed > FROZEN_AFTER:
                raise VisionError(FROZEN)
            else:  # a webcam repeats frames in dim light, and a coin in the air would seem to be at rest
                continue
            self._frame = frame
            if now - opened > STEADY_AFTER:
                self._failures = 0
            watcher = None if now < self._awake_from else watcher or Watcher(self._purse)
            self._tell(watcher.see(frame, now) if watcher else Floor())

    def _is_stuck(self, frame: Picture) -> bool:
        """A sensor's noise never gives the same frame twice, unless it is all black or all white."""
        before, self._sample = self._sample, frame[::17, ::17].tobytes()
        return self._sample == before and bool(np.ptp(frame[::17, ::17, 1]))

    def _tell(self, floor: Floor) -> None:
        if floor == self._floor:
            return
        self._floor = replace(floor, landings=())
        try:
            self._report(floor)
        except Exception:
            log.exception("A report of the floor was not taken")
