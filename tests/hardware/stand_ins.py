"""The lowest layer of each GPIO library. All that is above it, gpiozero's back ends included, is real."""

import itertools
import struct
import threading
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

LATENCY = 0.0004  # seconds from an edge to RPi.GPIO's callback


class Chip:
    """Pins with buttons on them. `step` lets the test's time pass."""

    def __init__(self, step):
        self.step = step
        self.levels = defaultdict(lambda: 1)
        self.duties = {}  # percent, by pin

    def write(self, pin, level):
        self.levels[pin] = int(level)
        return 0


class LgpioC(Chip):
    """lgpio's C calls. It reports a level once that has stayed for the debounce time, down the real pipe."""

    SPARE = 99

    def __init__(self, step, lgpio, folder):
        super().__init__(step)
        self.labels, self.open = {}, []  # of the chips, by number
        self._lgpio = lgpio
        self._pipe = Path(folder, f".lgd-nfy{lgpio._notify_thread._notify}")
        self._modes, self._debounce, self._reported = {}, {}, defaultdict(lambda: 1)

    def drive(self, pin, spells):
        """`spells` are (level, seconds)."""
        for level, seconds in spells:
            self.levels[pin] = level
            wait = min(seconds, self._debounce.get(pin, 0))
            self.step(wait)
            if wait < seconds and level != self._reported[pin]:
                self._reported[pin] = level
                self._notify(pin, level)
            self.step(seconds - wait)

    def _notify(self, pin, level):
        """A second message, for a spare pin, shows when lgpio's thread has dealt with the first."""
        dealt_with = threading.Event()
        marker = self._lgpio.callback(self.open[-1] << 16, self.SPARE, func=lambda *edge: dealt_with.set())
        self._pipe.write_bytes(
            b"".join(struct.pack("QBBBBI", 0, self.open[-1], p, level, 0, 0) for p in (pin, self.SPARE))
        )
        assert dealt_with.wait(10), "lgpio's thread has died"
        marker.cancel()

    def _gpiochip_open(self, chip):
        """A label of None is a chip that this user may not open."""
        if not self.labels.get(chip):
            return self._lgpio.CANNOT_OPEN_CHIP
        self.open.append(chip)
        return 0

    def _gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{self.open[-1]}", self.labels[self.open[-1]]]

    def _gpiochip_close(self, handle):
        self.open.pop()
        return 0

    def _gpio_claim_input(self, handle, flags, pin):
        self._modes[pin] = flags
        return 0

    def _gpio_claim_output(self, handle, flags, pin, level):
        self._modes[pin] = 2
        return self.write(pin, level)

    def _gpio_get_mode(self, handle, pin):
        return self._modes[pin]

    def _gpio_read(self, handle, pin):
        return self.levels[pin]

    def _gpio_write(self, handle, pin, level):
        return self.write(pin, level)

    def _gpio_set_debounce_micros(self, handle, pin, microseconds):
        self._debounce[pin] = microseconds / 1e6
        return 0

    def _tx_pwm(self, handle, pin, hertz, duty, offset, cycles):
        self.duties[pin] = duty
        return 0

    def _gpio_claim_alert(self, *arguments):
        return 0

    _gpio_free = _gpio_claim_alert


class RpiGpio(Chip):
    """The module `RPi.GPIO`. It reports an edge at once, and then ignores edges for the bounce time."""

    OUT, IN, BCM, UNKNOWN = 0, 1, 11, -1
    PUD_OFF, PUD_DOWN, PUD_UP = 20, 21, 22
    RISING, FALLING, BOTH = 31, 32, 33
    SERIAL, SPI, I2C, HARD_PWM = 40, 41, 42, 43

    def __init__(self, step):
        super().__init__(step)
        self.finds_edges = True
        self._functions, self._watchers = {}, {}

    def drive(self, pin, spells):
        """The callback comes a little after its edge, by when a bouncing contact may have moved again."""
        callback, bounce = self._watchers[pin]
        *starts, end = itertools.accumulate((seconds for _, seconds in spells), initial=0.0)
        self._pin, self._now = pin, 0.0
        self._edges = [(start, level) for start, (level, _) in zip(starts, spells, strict=True)]
        deaf_until = 0.0
        for start in starts:
            if start >= deaf_until:
                deaf_until = start + bounce
                self.sleep(max(0.0, start + LATENCY - self._now))
                callback(pin)
        self.sleep(end - self._now)

    def sleep(self, seconds):
        self._now += seconds
        self.levels[self._pin] = [level for start, level in self._edges if start <= self._now][-1]
        self.step(seconds)

    def setup(self, pin, function, pull_up_down=PUD_OFF, initial=None):
        self._functions[pin] = function
        if initial is not None:
            self.write(pin, initial)

    def gpio_function(self, pin):
        return self._functions[pin]

    def input(self, pin):
        return self.levels[pin]

    output = Chip.write

    def add_event_detect(self, pin, edge, callback, bouncetime):
        if not self.finds_edges:
            raise RuntimeError("Failed to add edge detection")
        self._watchers[pin] = callback, max(bouncetime, 0) / 1000

    def PWM(self, pin, hertz):
        def duty(percent=0):
            self.duties[pin] = percent

        return SimpleNamespace(
            start=duty, ChangeDutyCycle=duty, stop=duty, ChangeFrequency=lambda hertz: None
        )

    def setmode(self, *arguments):
        pass

    setwarnings = cleanup = remove_event_detect = setmode
