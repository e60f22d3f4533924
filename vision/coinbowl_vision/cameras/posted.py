"""A camera that is somewhere else, such as a phone's browser, and posts its frames."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable

import cv2
import numpy as np

from coinbowl_vision.cameras.video import MOST_PIXELS, SHORTEST_SIDE
from coinbowl_vision.errors import VisionError
from coinbowl_vision.jpegs import open_jpeg
from coinbowl_vision.pictures import Picture, shrink

LONGEST_SIDE = 1280  # pixels. A larger frame is shrunk
WIDEST = 4  # times as wide as high, or the other way
QUEUED = 6  # frames
# In seconds.
SILENCE = 4.0  # after which the sender is taken to have gone. It is also the most that a frame may be late
PATIENCE = 0.5  # for which a frame waits for room, before the oldest is dropped
GAIN, STUMBLE = 0.15, 0.5  # by which a lag may shrink and grow, and still be steady
STEADY = 2.0  # for which it must be
LONGEST_BACKLOG = 30.0  # for which late frames are dropped, whatever their lag does
LATEST = 1e11  # past any clock in seconds, and short of today's date in milliseconds

NOBODY = "No device is sending its camera yet: on the phone over the dish, tap “Use this device’s camera”."
GONE = "The camera has gone quiet: wake its screen, and check its Wi-Fi."
IN_SECONDS = "give each frame’s time in seconds, such as 12.40, and not in milliseconds."
TOO_LARGE = f"That frame’s time is far too large: {IN_SECONDS}"
LEAPING = f"The frames’ times run far faster than the clock: {IN_SECONDS}"
SAME = "The frames all have the same time: give each the moment it was taken, to a hundredth of a second."
BACKWARDS = "The frames’ times run backwards: each must be later than the last."
CRAWLING = "The frames’ times hardly advance: give each frame’s time in seconds, such as 12.40."
NUMBERED = "The frames seem to be numbered, and not timed: give each frame’s time in seconds, such as 12.40."
# How many such steps in a row show that the sender's clock is wrong, and the network is not to blame.
PROOF = {LEAPING: 2, SAME: 2, BACKWARDS: 8, CRAWLING: 8, NUMBERED: 8}


class NotAFrame(VisionError):
    """What was posted cannot be used."""


class OtherSender(VisionError):
    """Another device is the camera."""


class _Stamps:
    """Notices times by which no frame would ever follow from the last, so that nothing would be counted."""

    def __init__(self) -> None:
        self._last = ("", math.nan, math.nan)  # the sender, its time and ours
        self._odd, self._run = "", 0
        self._first = (math.nan, math.nan)  # its first time and ours, while all have been whole numbers

    @property
    def fault(self) -> str | None:
        return self._odd if self._odd and self._run >= PROOF[self._odd] else None

    def check(self, sender: str, taken: float, now: float) -> None:
        if not abs(taken) < LATEST:
            raise NotAFrame(TOO_LARGE)
        (before, then, heard), self._last = self._last, (sender, taken, now)
        if taken % 1 or sender != before:
            self._first = (math.nan if taken % 1 else taken), now
        numbered = NUMBERED if taken - self._first[0] > 2 * (now - self._first[1]) else ""
        odd = (_oddity(taken - then, now - heard) or numbered) if sender == before else ""
        self._odd, self._run = odd, self._run + 1 if odd == self._odd else 1
        if self.fault:
            raise NotAFrame(self.fault)


def _oddity(step: float, waited: float) -> str:
    if step <= 0:
        return BACKWARDS if step else SAME
    if step > max(SILENCE, 20 * waited):
        return LEAPING
    return CRAWLING if step < 0.002 else ""


class _Backlog:
    """After a pause, a sender may post all that it has held, though the players have tapped those shots."""

    def __init__(self) -> None:
        self._usual = self._lag = 0.0  # by which its clock is behind ours, and by which it has lately been
        self._since = self._steady_since = math.inf  # its frames have been late, and by that much

    def is_late(self, taken: float, now: float, *, follows: bool) -> bool:
        """It `follows` the same sender's last frame. A steady lag shows that its clock has stood still."""
        lag = now - taken
        if follows and lag > self._usual + SILENCE:
            self._since = min(self._since, now)
            if not -GAIN < lag - self._lag < STUMBLE:
                self._lag, self._steady_since = lag, now
            if now - self._steady_since < STEADY and now - self._since < LONGEST_BACKLOG:
                return True
        self._usual, self._lag, self._since = lag, lag, math.inf
        return False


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
        self._stamps, self._backlog = _Stamps(), _Backlog()
        self._refusal: str | None = None  # why the last picture could not be used
        self.taken, self.unbroken = 0.0, False

    def offer(self, jpeg: bytes, taken: float, sender: str, *, take_over: bool = False) -> bool:
        """Queue a frame, unless it is late or out of order. Says whether its sender has ousted another."""
        with self._changed:
            self._check(sender, take_over)
            self._stamps.check(sender, taken, self._clock())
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
            self._sender, self._heard, self._stamps = None, -math.inf, _Stamps()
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
