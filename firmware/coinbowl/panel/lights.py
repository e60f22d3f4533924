"""Plays beats on the light and the buzzer, on a thread of its own so that a slow disk bends no rhythm."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Sequence

from coinbowl.panel.signals import DARK, Beat
from coinbowl.panel.wiring import Colour

log = logging.getLogger(__name__)


class Lights:
    """The panel's light and buzzer, which play signals."""

    def __init__(self, show: Callable[[Colour, int | None], None]) -> None:
        self._show = show
        self._changed = threading.Condition()
        self._signal: deque[Beat] = deque()
        self._mood: deque[Beat] = deque([Beat(DARK, None, 60)])
        self._mood_as_given: Sequence[Beat] = ()
        self._signalling = self._stopping = False
        self._thread = threading.Thread(target=self._run, name="lights", daemon=True)
        self.mute = False
        self.broken = False

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify()
        if self._thread.is_alive():
            self._thread.join()

    def play(self, beats: Sequence[Beat]) -> None:
        """Play once, at once. The newest news matters most, so it cuts off an older signal."""
        with self._changed:
            self._signal = deque(beats)
            self._changed.notify()

    def repeat(self, beats: Sequence[Beat]) -> None:
        with self._changed:
            if beats != self._mood_as_given:
                self._mood_as_given, self._mood = beats, deque(beats)
                if not self._signalling:
                    self._changed.notify()

    def next_beat(self) -> Beat:
        """Put the next beat on the pins."""
        self._signalling = bool(self._signal)
        if self._signal:
            beat = self._signal.popleft()
        else:
            beat = self._mood[0]
            self._mood.rotate(-1)
        try:
            self._show(beat.colour, None if self.mute else beat.hertz)
            self.broken = False
        except Exception:
            if not self.broken:
                log.exception("The light could not be set.")
            self.broken = True
        return beat

    def _run(self) -> None:
        with self._changed:
            while not self._stopping:
                self._changed.wait(self.next_beat().seconds)
