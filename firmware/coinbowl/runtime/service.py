"""The device with its threads running, as the web and the command line use it."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from random import SystemRandom
from typing import IO, Self

import gpiozero

from coinbowl.dish.mount import Face
from coinbowl.doctor.bench import Bench
from coinbowl.engine.dates import Dates
from coinbowl.engine.game import Dice, fair_dice
from coinbowl.panel.panel import Panel
from coinbowl.panel.ring import Ring
from coinbowl.panel.wiring import Wiring
from coinbowl.rules.play import Command
from coinbowl.rules.questions import Refused
from coinbowl.runtime import memory
from coinbowl.runtime.device import Device
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.runtime.writer import Writer
from coinbowl.storage import backups, transfer
from coinbowl.storage.campaigns import Campaign
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.history import Past, replay
from coinbowl.storage.journal import Journal
from coinbowl.storage.settings import Settings
from coinbowl.storage.trouble import Trouble
from coinbowl_vision import Camera, Floor, Lookout, Purse, VisionError

log = logging.getLogger(__name__)

BACKUP_SECONDS = 15 * 60


class Service:
    """Opening it takes the data folder's lock, and `close` gives everything back. Any thread may call it."""

    def __init__(
        self,
        data: DataFolder,
        settings: Settings,
        *,
        dice: Dice | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        memory.be_thrifty()
        self._clock = clock
        self._lookout: Lookout | None = None
        self._wiring: Wiring | None = None
        self._ring: Ring | None = None
        self.panel: Panel | None = None
        with ExitStack() as opened:
            opened.enter_context(data.lock())
            try:
                self.purse = Purse(data.coins)
            except VisionError as error:
                raise Trouble(str(error)) from error
            dice = dice or fair_dice(SystemRandom())
            self.device = Device(data, self.purse, settings, dice, Dates(clock), clock())
            opened.callback(self.device.close)
            self._opened = opened.pop_all()
        self.keys = self.device.keys
        self.writer = Writer(self.device, clock)
        self.bench = Bench(self.device, self.writer)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._opened.close()

    def attach_camera(self, opener: Callable[[], Camera]) -> None:
        self._lookout = Lookout(opener, self.purse, self.report, clock=self._clock)
        self.bench.lookout = self._lookout
        self.device.refit_camera = self._lookout.refit
        self.device.see(Floor())

    def attach_panel(self, factory: gpiozero.Factory, power_off: Callable[[], None]) -> None:
        self._wiring = self._opened.enter_context(closing(Wiring(self.device.settings, factory)))
        self.panel = Panel(self._wiring, self.device, self.writer, self._clock(), power_off)
        if self._lookout and (ring := self._wiring.ring):
            minutes = self.device.settings.ring_minutes
            self._ring = Ring(lambda lit: setattr(ring, "value", lit), self._lookout, minutes, self._clock())
            self.panel.when_touched = self._ring.touch
            self.device.timers.append(self._ring.tick)
            self.listen(self._ring.show)
        self.bench.attach(self._wiring, self.panel, self._ring)

    def start(self) -> None:
        for part in (self.panel and self.panel.lights, self.writer, self._lookout):
            if part:
                part.start()
                self._opened.callback(part.stop)
        stopping = threading.Event()
        copier = threading.Thread(target=self._back_up, args=[stopping], name="backups", daemon=True)
        copier.start()
        self._opened.callback(copier.join)
        self._opened.callback(stopping.set)

    def report(self, floor: Floor) -> None:
        self.bench.floor = floor
        self.writer.post(lambda: self.device.see(floor))

    @property
    def snapshot(self) -> Snapshot:
        return self.device.snapshot

    def listen(self, listener: Callable[[Snapshot], None]) -> None:
        """Call `listener` with each new snapshot. It runs on the writer's thread, so it must not wait."""
        self.device.listeners.append(listener)

    def send(self, command: Command) -> Snapshot:
        """Carry out a command and wait until it is on disk, or raise `Refused` or `Trouble`."""
        self.writer.ask(lambda: self.device.do(command)).result()
        return self.snapshot

    def history(self) -> Iterator[Past]:
        with closing(Journal(self.device.campaigns.path(self.snapshot.campaign), "ro")) as journal:
            yield from replay(journal)

    def camera_picture(self) -> bytes | None:
        if self._ring:
            self.writer.post(self._ring.touch)
        return self._lookout.picture() if self._lookout else None

    def portrait(self, kind: str, face: Face) -> bytes | None:
        return self.purse.portrait(kind, face) if any(k.name == kind for k in self.snapshot.kinds) else None

    def export_campaign(self, target: IO[bytes]) -> None:
        campaign = self.snapshot.campaign
        transfer.export_campaign(campaign.name, self.device.campaigns.path(campaign), self.purse, target)

    def import_campaign(self, source: IO[bytes]) -> Snapshot:
        def bring_in() -> None:
            try:
                self.device.switch(transfer.import_campaign(source, self.device.campaigns, self.purse))
            except VisionError as error:
                raise Refused(str(error)) from error

        self.writer.ask(bring_in).result()
        return self.snapshot

    def _back_up(self, stopping: threading.Event) -> None:
        """At start-up, every so often, and on the way out."""
        before = self.snapshot.campaign
        self._copy(before)
        while True:
            stopped = stopping.wait(BACKUP_SECONDS)
            now = self.snapshot.campaign
            for campaign in {before, now}:  # the campaign left since last time has new steps too
                self._copy(campaign)
            if stopped:
                return
            before = now

    def _copy(self, campaign: Campaign) -> None:
        try:
            backups.back_up(self.device.campaigns.path(campaign))
        except Exception as error:
            log.warning(warning := f"No backup was made. {error}")
            if "disk" not in self.device.faults:
                self.writer.post(lambda: self.device.say(warning))
