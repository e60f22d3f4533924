"""The camera's thread: keeps a camera open, watches its frames, and reports each change."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

import numpy as np

from coinbowl_vision.annotate import annotate_floor, face_seen
from coinbowl_vision.cameras.camera import Camera, Timed
from coinbowl_vision.coins.purse import Purse
from coinbowl_vision.errors import VisionError
from coinbowl_vision.evidence.recorder import Recorder
from coinbowl_vision.floor import Coin, Die, Floor, Passed
from coinbowl_vision.outline import Outline
from coinbowl_vision.pictures import Picture
from coinbowl_vision.watcher import Watcher

log = logging.getLogger(__name__)

RETRIES = (0.5, 1.0, 2.0, 4.0, 8.0)  # seconds before each new try at a failed camera; the last repeats
WAKING = 0.25  # seconds for the light to come fully on
FROZEN_AFTER = 3.0  # seconds
PASSED_SHOWN = 10.0  # seconds for which the picture says why a thing was passed over
STEADY_AFTER = 10.0  # seconds of good frames, after which a new failure is retried quickly again
LONGEST_GAP = 1800.0  # seconds for which a camera may fail, and what came meanwhile still be asked about
FROZEN = "The camera's picture is frozen: check its cable."


class Lookout:
    """Keeps one camera watched. `report` is called on its thread, and its methods from any."""

    def __init__(
        self,
        opener: Callable[[], Camera] | None,
        purse: Purse,
        report: Callable[[Floor], None],
        *,
        clock: Callable[[], float] = time.monotonic,
        pause: Callable[[float], object] | None = None,
    ) -> None:
        self._opener, self._purse, self._report, self._clock = opener, purse, report, clock
        self._stopping, self._refitting, self._hurry = threading.Event(), threading.Event(), threading.Event()
        self._pause = pause or self._hurry.wait
        self.outline: Outline | None = None  # the dish as someone drew it. With none, it is found
        self.dice = False  # whether dice are looked for
        self.recorder = Recorder(purse)
        self._thread = threading.Thread(target=self._run, name="lookout", daemon=True)
        self._awake_from = -float("inf")
        self._frame: Picture | None = None
        self._taken: tuple[float, Picture] | None = None
        self._sample = b""
        self._floor = Floor()
        self._passed: tuple[Passed, ...] = ()  # since things last began to move
        self._failures = 0
        self._watcher = Watcher(purse)
        self._watched: tuple[object, float] = None, 0  # the camera that it last saw through, and when

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._hurry.set()
        if self._thread.is_alive():
            self._thread.join(timeout=5)  # a camera that hangs must not hold up a shutdown

    def switch(self, opener: Callable[[], Camera] | None) -> None:
        """Watch another camera, or none."""
        self._opener, self._failures = opener, 0
        self._hurry.set()

    def retry(self) -> None:
        """If the camera has failed, try it again now."""
        self._hurry.set()

    def sleep(self) -> None:
        """The light is going off: see nothing, and complain of nothing."""
        self._awake_from = float("inf")

    def wake(self) -> None:
        """The light is back. What has come meanwhile is told with a doubt."""
        if self._awake_from == float("inf"):
            self._awake_from = self._clock() + WAKING

    def refit(self) -> None:
        """Have the camera settle and store its exposure and focus again. It needs a coin on the floor."""
        self._refitting.set()

    def frame(self) -> Picture | None:
        return self._frame

    def timed_frame(self) -> tuple[float, Picture] | None:
        """The last frame that was watched, and when the camera took it."""
        return None if self._frame is None else self._taken

    def picture(self, label: Callable[[Coin | Die], str] = face_seen) -> bytes | None:
        """The last frame, with what the watcher makes of it. `label` gives the words for a thing."""
        frame, since = self._frame, self._clock() - PASSED_SHOWN
        passed = [one for one in self._passed if one.time > since]
        return None if frame is None else annotate_floor(frame, self._floor, passed, label)

    def _run(self) -> None:
        while not self._stopping.is_set():
            self._hurry.clear()
            if (opener := self._opener) is None:
                self._frame, self._floor = None, Floor()
                self._hurry.wait(1)
                continue
            try:
                with closing(opener()) as camera:
                    self._watch(camera, opener)
            except VisionError as error:
                if self._opener is opener:
                    self._fail(str(error))
            except Exception as error:
                log.exception("The lookout failed")
                self._fail(f"Watching failed unexpectedly ({type(error).__name__}), and is starting again.")

    def _fail(self, fault: str) -> None:
        self._frame = None
        if not self._floor.fault:
            self.recorder.hold(self._clock(), "the camera failed")
        self._tell(Floor(fault=fault))
        self._failures += 1
        self._pause(RETRIES[min(self._failures, len(RETRIES)) - 1])

    def _watch(self, camera: Camera, opener: object) -> None:
        unbroken = False
        opened = changed = self._clock()
        timed = camera if isinstance(camera, Timed) else None
        while self._opener is opener and not self._stopping.is_set():
            if self._refitting.is_set() and self._clock() >= self._awake_from:
                self._refitting.clear()
                camera.refit()
                unbroken = False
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
            watcher = self._watcher_for(opener, now)
            if now < self._awake_from:
                unbroken = False
                self._tell(Floor())
                continue
            watcher.outline, watcher.dice = self.outline, self.dice
            unbroken &= not timed or timed.unbroken
            self._taken = (taken := timed.taken if timed else now), frame
            floor = self.recorder.watch(watcher, frame, taken, now, unbroken=unbroken)
            floor, unbroken = replace(floor, size=frame.shape[1::-1]), True
            self._tell(_stamped(floor, now) if timed else floor)

    def _watcher_for(self, opener: object, now: float) -> Watcher:
        """One outlasts its camera's failures, so as to know what lay there before."""
        camera, then = self._watched
        if camera is not opener or now - then > LONGEST_GAP:
            self._watcher = Watcher(self._purse)
        self._watched = opener, now
        return self._watcher

    def _is_stuck(self, frame: Picture) -> bool:
        """A sensor's noise never gives the same frame twice, unless it is all black or all white."""
        before, self._sample = self._sample, frame[::17, ::17].tobytes()
        return self._sample == before and bool(np.ptp(frame[::17, ::17, 1]))

    def _tell(self, floor: Floor) -> None:
        if floor == self._floor:
            return
        earlier = () if floor.moving and not self._floor.moving else self._passed
        self._floor, self._passed = floor.without_news(), (*earlier, *floor.passed)[-20:]
        try:
            self._report(floor)
        except Exception:
            log.exception("A report of the floor was not taken")


def _stamped(floor: Floor, now: float) -> Floor:
    """With its times by our clock, which the buttons share."""
    return replace(
        floor,
        landings=tuple(replace(landing, time=now) for landing in floor.landings),
        throws=tuple(replace(throw, time=now) for throw in floor.throws),
        passed=tuple(replace(passed, time=now) for passed in floor.passed),
    )
