"""What people have said of this device: its settings, its mount, and what they have confirmed."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec

from coinbowl.dish.kit import Proof
from coinbowl.dish.mount import Mount
from coinbowl.dish.mounting import Mounting
from coinbowl.rules.questions import Refused
from coinbowl.runtime.cameras import Cameras
from coinbowl.storage import settings
from coinbowl.storage.earlier import is_from_earlier_release
from coinbowl.storage.folder import DataFolder, replace_file
from coinbowl.storage.remembered import Remembered
from coinbowl.storage.trouble import Trouble
from coinbowl_vision import Purse

_PROOFS = {"roll": "proved", "flip": "flipped"}  # the note that holds each


def known_mount(
    data: DataFolder, setting: Mount | None, purse: Purse, remembered: Remembered
) -> Mount | None:
    """The one that someone has given for this camera, or else that an earlier release played with."""
    if remembered.notes.mount_outdated:
        return None
    if setting or not is_from_earlier_release(data):
        return setting
    # Its default was below. A flag left no trace but in the looks that it taught and the roll that it proved.
    traces = {*purse.views(), remembered.notes.proved.rpartition(" ")[2]}
    return "above" if traces & {"above", "below"} == {"above"} else "below"


class Choices:
    """No default stands in for the mount: it is None until a person has said."""

    def __init__(
        self,
        data: DataFolder,
        chosen: settings.Settings,
        purse: Purse,
        cameras: Cameras,
        remembered: Remembered,
    ) -> None:
        self._file, self._purse, self._cameras, self._remembered = data.settings, purse, cameras, remembered
        self._mount_was_given = chosen.mount is not None
        self.settings = chosen.but(mount=known_mount(data, chosen.mount, purse, remembered))
        self.mounting = Mounting(purse, self.settings.mount)
        self._file_before: list[bytes] = []  # as it was before this command first wrote it

    @contextmanager
    def together(self) -> Iterator[None]:
        """If the block raises, the settings, the notes and the purse are as they were."""
        chosen, notes, self._file_before = self.settings, self._remembered.notes, []
        try:
            with self._purse.together():
                yield
        except BaseException:
            self.settings, self.mounting.mount = chosen, chosen.mount
            if self._remembered.notes != notes:
                self._remembered.note(**msgspec.structs.asdict(notes))
            for old in self._file_before[:1]:
                with suppress(Trouble):
                    replace_file(self._file, old)
            raise

    def change(self, **changes: Any) -> None:
        if changes:
            with suppress(OSError):
                self._file_before.append(self._file.read_bytes() if self._file.exists() else b"")
            settings.save(self._file, **changes)
            self.settings = self.settings.but(**changes)

    def say_mount(self, mount: Mount, *, moved: bool | None = None, **also: Any) -> None:
        """Other settings change in the same write, so that a power cut keeps all or none."""
        self.mounting.adopt_untagged()
        self.change(mount=mount, **also)
        self.use_mount(mount)
        if moved is not None:
            self.mounting.settle(moved=moved)

    def use_mount(self, mount: Mount) -> None:
        """For this run, as a flag gives it."""
        self.settings, self.mounting.mount = self.settings.but(mount=mount), mount
        self._mount_was_given = True
        self.mounting.adopt_untagged()
        if self._remembered.notes.mount_outdated:
            self._remembered.note(mount_outdated=False)

    def camera_chosen(self, camera: str) -> None:
        """What was said of one camera, or assumed by an earlier release, says nothing of another."""
        another = self._remembered.notes.set_up not in ("", camera) or not self._mount_was_given
        if camera != "none" and self.settings.mount and another:
            self._remembered.note(mount_outdated=True)
            self.settings, self.mounting.mount = self.settings.but(mount=None), None

    def end_set_up(self) -> None:
        if self.settings.mount is None:
            raise Refused("Say first whether the camera is above the dish or below it.")
        self._cameras.end_set_up()

    def is_proved(self, by: Proof) -> bool:
        is_real = self._cameras.in_use and self._cameras.is_real
        return not is_real or getattr(self._remembered.notes, _PROOFS[by]) == self._proof

    def prove(self, by: Proof) -> None:
        self._remembered.note(**{_PROOFS[by]: self._proof})

    def note_held(self, things: int) -> None:
        self._remembered.note(held=things)

    def note_score(self, score: str) -> None:
        self._remembered.note(check_up=score)

    @property
    def _proof(self) -> str:
        return f"{self._cameras.name} {self.settings.mount}"
