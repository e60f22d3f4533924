"""The purse on disk: its file, and a backup that makes good what damage takes."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Generic

from coinbowl_vision.coins.lookfile import LookFile
from coinbowl_vision.coins.looks import AnyLook
from coinbowl_vision.errors import VisionError


class Store(Generic[AnyLook]):
    """Loads and saves looks. Damage costs some asks, and never the evening."""

    def __init__(self, path: Path, sort: type[AnyLook]) -> None:
        self._sort: type[AnyLook] = sort
        self._file: LookFile[AnyLook] = LookFile(path, sort)
        self._backup_path = path.with_suffix(".backup.sqlite")
        self._backup: LookFile[AnyLook] | None = None
        self._backing_up = threading.Lock()
        self._on_trial = self._corrected = False
        self.warning: str | None = None
        self.looks: list[AnyLook] = list(dict.fromkeys(self._file.load()))
        missing = self._backup_path.exists() and not self._file.path.exists()
        if missing or self._file.damaged:
            self._restore("missing" if missing else "damaged")
        self._settled: list[AnyLook] = self.looks  # what the backup may be given
        self._in_use: tuple[list[AnyLook], tuple[AnyLook, ...]] = [], ()

    @property
    def in_use(self) -> tuple[AnyLook, ...]:
        """Without those that made room for a lesson. It is the same tuple until something changes."""
        looks, known = self.looks, self._in_use
        if known[0] is not looks:
            known = self._in_use = looks, tuple(look for look in looks if not look.ousted_by)
        return known[1]

    def save(self, looks: list[AnyLook], *, corrects: bool) -> None:
        """A change that corrects goes into the backup too, or a restore would bring the mistake back."""
        self._file.save(looks)
        self.looks, self.warning = looks, None
        self._corrected |= corrects
        self._settle()

    @contextmanager
    def on_trial(self) -> Iterator[None]:
        """If the block raises, what it saved is taken back. The backup hears of it only if it stands."""
        before, outer = self.looks, self._on_trial
        self._on_trial = True
        try:
            yield
        except BaseException:
            if self.looks is not before:
                self.looks = before
                with suppress(VisionError):  # the next save writes whatever differs
                    self._file.save(before)
            raise
        finally:
            self._on_trial = outer
            self._settle()

    def back_up(self) -> None:
        with self._backing_up:
            if not self._settled and not self._backup_path.exists():
                return
            if self._backup is None:
                backup = LookFile(self._backup_path, self._sort)
                backup.load()
                self._backup = backup
            self._backup.save(self._settled)

    def _settle(self) -> None:
        if self._on_trial:
            return
        urgent = self._corrected and self._settled is not self.looks
        self._settled, self._corrected = self.looks, False
        if urgent and self._backup_path.exists():
            with suppress(VisionError):  # the change itself is safe
                self.back_up()

    def _restore(self, fault: str) -> None:
        kept = {look.picture for look in self.looks}
        spare: list[AnyLook] = []
        with suppress(VisionError):
            spare = LookFile(self._backup_path, self._sort).load()
        restored = [look for look in spare if look.picture not in kept]
        self.warning = f"{self._file.path} is {fault}. Looks that could be read: {len(self.looks)}. " + (
            f"Restored from its backup: {len(restored)}. Any taught since then may need teaching again."
            if spare
            else "It has no backup, so some coins may need teaching again."
        )
        self.looks = [*self.looks, *restored]
