"""The running table with its hardware: the panel, the ring light, and the doctor's way in to both."""

from collections.abc import Callable
from contextlib import closing
from functools import cached_property

import gpiozero

from coinbowl.doctor.bench import Bench
from coinbowl.panel.panel import Panel
from coinbowl.panel.ring import Ring
from coinbowl.panel.wiring import Wiring
from coinbowl.runtime.service import Service


class WiredService(Service):
    """A service that may have buttons and lights."""

    panel: Panel | None = None
    _ring: Ring | None = None

    @cached_property
    def bench(self) -> Bench:
        return Bench(self)

    def attach_panel(self, factory: gpiozero.Factory, power_off: Callable[[], None]) -> None:
        settings, now = self.snapshot.settings, self._clock()
        wiring = self._opened.enter_context(closing(Wiring(settings, factory)))
        self.panel = Panel(wiring, self.device, self.writer, now, power_off)
        self._threads.insert(0, self.panel.lights)
        if self.lookout and (ring := wiring.ring):
            self._ring = Ring(
                lambda lit: setattr(ring, "value", lit), self.lookout, settings.ring_minutes, now
            )
            self.panel.when_touched = self._ring.touch
            self.device.every_tick(self._ring.tick)
            self.listen(self._ring.show)
        self.bench.attach(wiring, self.panel, self._ring)

    def camera_picture(self) -> bytes | None:
        if self._ring:
            self.writer.post(self._ring.touch)
        return super().camera_picture()
