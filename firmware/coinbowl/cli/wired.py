"""The running table with what it is joined to: the panel, the ring light, the doctor and the group's chat."""

import time
from collections.abc import Callable
from contextlib import closing
from functools import cached_property

import gpiozero

from coinbowl.chat.chat import Chat
from coinbowl.doctor.bench import Bench
from coinbowl.engine.running import Dice
from coinbowl.panel.panel import Panel
from coinbowl.panel.ring import Ring
from coinbowl.panel.wiring import Wiring
from coinbowl.runtime.service import Service
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.settings import Settings
from coinbowl.views.peeks import secret_shown


class WiredService(Service):
    """A service that may have buttons and lights."""

    panel: Panel | None = None
    _ring: Ring | None = None

    def __init__(
        self,
        data: DataFolder,
        settings: Settings,
        *,
        dice: Dice | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        # Only the chat is given its address, so that no snapshot, page or report can hold it.
        super().__init__(data, settings.but(chat=None), witness=secret_shown, dice=dice, clock=clock)
        self.chat = Chat(self.device, self.writer, data.settings, settings, clock)
        self._threads.insert(0, self.chat)  # it stops after the writer, and so hears the last step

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
            self._ring.show(self.snapshot)
        self.bench.attach(wiring, self.panel, self._ring)

    def camera_picture(self) -> bytes | None:
        if self._ring:
            self.writer.post(self._ring.touch)
        return super().camera_picture()
