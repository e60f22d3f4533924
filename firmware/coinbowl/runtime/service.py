"""The device with its threads running, as the web and the command line use it."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from random import SystemRandom
from typing import IO, Protocol, Self

from coinbowl.dish.free_rolls import FreeRoll, stored_rolls
from coinbowl.dish.mount import Face
from coinbowl.engine.running import Dice, fair_dice
from coinbowl.rules.play import Command
from coinbowl.rules.questions import Refused
from coinbowl.runtime import memory
from coinbowl.runtime.cameras import Cameras, choices
from coinbowl.runtime.commands import Malformed
from coinbowl.runtime.copier import Copier
from coinbowl.runtime.device import Device
from coinbowl.runtime.errands import Errands
from coinbowl.runtime.labels import label
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.runtime.writer import Writer
from coinbowl.storage import transfer
from coinbowl.storage.campaigns import journal_path
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.history import Past, replay
from coinbowl.storage.journal import Journal, Peek
from coinbowl.storage.keys import Keys
from coinbowl.storage.remembered import Remembered
from coinbowl.storage.settings import Settings
from coinbowl.storage.trouble import Trouble
from coinbowl_vision import Camera, Floor, Lookout, Purse, VisionError
from coinbowl_vision.cameras.posted import NotAFrame, OtherSender


class Threaded(Protocol):
    """A part with a thread of its own."""

    def start(self) -> None: ...

    def stop(self) -> None: ...


class Service:
    """Opening it takes the data folder's lock, and `close` gives everything back. Any thread may call it."""

    def __init__(
        self,
        data: DataFolder,
        settings: Settings,
        *,
        witness: Callable[[Snapshot, Past, bool], str],
        dice: Dice | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        memory.be_thrifty()
        self._data, self._clock = data, clock
        self.floor = Floor()
        self.errands = Errands(lambda job: self.writer.ask(job))
        with ExitStack() as opened:
            opened.enter_context(data.lock())
            try:
                self.purse = Purse(data.coins)
            except VisionError as error:
                raise Trouble(str(error)) from error
            self.keys = Keys(data.keys)
            dice = dice or fair_dice(SystemRandom())
            self.remembered = remembered = Remembered(data.remembered)
            self.cameras = Cameras(data, self.purse, remembered, self.report, clock)
            self.device = Device(
                data,
                settings,
                purse=self.purse,
                keys=self.keys,
                dice=dice,
                witness=witness,
                errands=self.errands,
                cameras=self.cameras,
                remembered=remembered,
                clock=clock,
            )
            opened.callback(self.device.close)
            self._opened = opened.pop_all()
        self.writer: Writer = Writer(self.device, clock)
        self._threads: list[Threaded] = [
            self.writer,
            self.errands,
            Copier(self._journal, self.purse, self._no_backup),
            self.cameras,
        ]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._opened.close()

    @property
    def lookout(self) -> Lookout | None:
        return self.cameras.lookout if self.cameras.in_use else None

    def attach_camera(self, opener: Callable[[], Camera] | None, spec: str = "video") -> None:
        """Before `start`. After it, the camera is changed by a command."""
        self.device.use_camera(spec, opener)
        self.device.publish()

    def start(self) -> None:
        for part in self._threads:
            part.start()
            self._opened.callback(part.stop)

    def report(self, floor: Floor) -> None:
        self.floor = floor
        self.writer.post(lambda: self.device.see(floor))

    @property
    def snapshot(self) -> Snapshot:
        return self.device.snapshot

    def listen(self, listener: Callable[[Snapshot], None]) -> None:
        self.device.listen(listener)

    def send(self, command: Command, *, gm: bool = False) -> Snapshot:
        """Carry out a command and wait until it is on disk, or raise `Refused` or `Trouble`."""
        return self._once_done(lambda: self.device.do(command, gm=gm))

    def history(self, start: Past | None = None) -> Iterator[Past]:
        """The open campaign's steps: all of them, or from a bookmark on."""
        with closing(Journal(self._journal(), "ro")) as journal:
            yield from replay(journal, start)

    def peeks(self, after: int, before: int) -> list[Peek]:
        with closing(Journal(self._journal(), "ro")) as journal:
            return journal.peeks(after, before)

    def post_frame(self, jpeg: bytes, taken: float, sender: str, *, take_over: bool) -> None:
        try:
            if self.cameras.post_frame(jpeg, taken, sender, take_over=take_over):
                self.writer.post(lambda: self.device.say("Another device has taken over as the camera."))
        except NotAFrame as error:
            raise Malformed(str(error)) from error
        except OtherSender as error:
            raise Refused(str(error)) from error

    def free_rolls(self) -> list[FreeRoll]:
        """All of the open campaign's."""
        with closing(Journal(self._journal(), "ro")) as journal:
            return stored_rolls(journal)

    def camera_choices(self) -> list[tuple[str, str]]:
        return choices()

    def camera_picture(self) -> bytes | None:
        return self.lookout.picture(partial(label, self.snapshot)) if self.lookout else None

    def portrait(self, kind: str, face: Face) -> bytes | None:
        return self.purse.portrait(kind, face) if any(k.name == kind for k in self.snapshot.kinds) else None

    def export_campaign(self, target: IO[bytes]) -> None:
        transfer.export_campaign(self.snapshot.campaign.name, self._journal(), self.purse, target)

    def import_campaign(self, source: IO[bytes]) -> Snapshot:
        return self._once_done(lambda: self.device.bring_in(source))

    def _once_done(self, job: Callable[[], "Future[None] | None"]) -> Snapshot:
        if errand := self.writer.ask(job).result():
            errand.result()
        return self.snapshot

    def _journal(self) -> Path:
        return journal_path(self._data.campaigns, self.snapshot.campaign)

    def _no_backup(self, warning: str) -> None:
        if "disk" not in self.snapshot.faults:
            self.writer.post(lambda: self.device.say(warning))
