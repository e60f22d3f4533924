"""A camera that is somewhere else, such as a phone's browser, and posts its frames."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable

import cv2
import numpy as np

from coinbowl_vision.cameras.stamps import SILENCE, Backlog, Stamps
from coinbowl_vision.cameras.video import MOST_PIXELS, SHORTEST_SIDE
from coinbowl_vision.errors import VisionError
from coinbowl_vision.jpegs import open_jpeg
from coinbowl_vision.pictures import Picture, shrink

LONGEST_SIDE = 1280  # pixels. A larger frame is shrunk
WIDEST = 4  # times as wide as high, or the other way
QUEUED = 6  # frames
PATIENCE = 0.5  # seconds for which a frame waits for room, before the oldest is dropped

NOBODY = "No device is sending its camera yet: on the phone over the dish, tap “Use this device’s camera”."
GONE = "The camera has gone quiet: wake its screen, and check its Wi-Fi."


class NotAFrame(VisionError):
    """What was posted cannot be used."""


class OtherSender(VisionError):
    """Another device is the camera."""


class PostedCamera:
    """Any thread may `offer` a frame. Frames are held in memory alone, and only until they are read."""

    live = False  # a still scene may well compress to the same picture twice

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._changed = threading.Condition()
        self._frames: deque[tuple[float, Picture]] = deque(maxlen=QUEUED)
        self._sender: str | None = None
        self._heard = self._newest = -math.inf  # its last frame, by our clock and by its own
        self._afresh = False  # what comes next does not follow from what came before
        self._stamps, self._backlog = Stamps(), Backlog()
        self._refusal: str | None = None  # why the last picture could not be used
        self.taken, self.unbroken = 0.0, False

    def offer(self, jpeg: bytes, taken: float, sender: str, *, take_over: bool = False) -> bool:
        """Queue a frame, unless it is late or out of order. Says whether its sender has ousted another."""
        with self._changed:
            self._check(sender, take_over)
            if fault := self._stamps.fault_of(sender, taken, self._clock()):
                raise NotAFrame(fault)
        try:
            frame, self._refusal = _decode(jpeg), None
        except NotAFrame as refusal:
            self._refusal = str(refusal)
            raise
        with self._changed:
            ousted, now = self._check(sender, take_over), self._clock()
            waited, advanced = now - self._heard, taken - self._newest
            if sender != self._sender or waited > SILENCE or abs(advanced) > SILENCE:
                self._frames.clear()
                self._afresh = True
            elif advanced <= 0:
                return False
            late = self._backlog.is_late(taken, now, follows=sender == self._sender and advanced > 0)
            self._sender, self._heard, self._newest = sender, now, taken
            if not late:
                self._changed.wait_for(lambda: len(self._frames) < QUEUED, PATIENCE)
                if not self._frames or self._frames[-1][0] < taken:
                    self._frames.append((taken, frame))
                    self._changed.notify_all()
            return ousted

    def read(self) -> Picture:
        with self._changed:
            while not self._frames:
                if self._clock() - self._heard > SILENCE:
                    quiet = GONE if self._sender else NOBODY
                    raise VisionError(self._stamps.fault or self._refusal or quiet)
                self._changed.wait(0.2)
            self.taken, frame = self._frames.popleft()
            self.unbroken, self._afresh = not self._afresh, False
            self._changed.notify_all()
            return frame

    def hang_up(self) -> None:
        """Wait for the sender no longer."""
        with self._changed:
            self._frames.clear()
            self._sender, self._heard, self._stamps = None, -math.inf, Stamps()
            self._refusal = None
            self._changed.notify_all()

    def refit(self) -> None:
        pass

    def close(self) -> None:
        pass

    def _check(self, sender: str, take_over: bool) -> bool:
        busy = sender != self._sender and self._clock() - self._heard <= SILENCE
        if busy and not take_over:
            raise OtherSender("Another device is the table’s camera.")
        return busy


def _decode(jpeg: bytes) -> Picture:
    try:
        with open_jpeg(jpeg) as image:
            width, height = image.size
            if width * height > MOST_PIXELS or min(width, height) < SHORTEST_SIDE:
                raise NotAFrame(f"That frame is {width} × {height}: a frame must be from 120 pixels to 4K.")
            if max(width, height) > WIDEST * min(width, height):
                raise NotAFrame(
                    f"That frame is {width} × {height}: one side may be {WIDEST} times the other at most."
                )
            frame = cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)
    except (OSError, SyntaxError, ValueError):
        raise NotAFrame("That frame is not a whole JPEG picture.") from None
    return frame if max(width, height) <= LONGEST_SIDE else shrink(frame, LONGEST_SIDE / max(width, height))
