"""The purse on disk: its file, and a backup that makes good what damage takes."""

import threading
from contextlib import suppress
from pathlib import Path

from coinbowl_vision.coins.lookfile import LookFile
from coinbowl_vision.coins.looks import Look
from coinbowl_vision.errors import VisionError


class Store:
    """Loads and saves looks. Damage costs some asks, and never the evening."""

    def __init__(self, folder: Path) -> None:
        self._file = LookFile(folder / "purse.sqlite")
        self._backup_path = folder / "purse.backup.sqlite"
        self._backup: LookFile | None = None
        self._backing_up = threading.Lock()
        self.warning: str | None = None
        self.looks = list(dict.fromkeys(self._file.load()))
        missing = self._backup_path.exists() and not self._file.path.exists()
        if missing or self._file.damaged:
            self._restore("missing" if missing else "damaged")

    def save(self, looks: list[Look], *, corrects: bool) -> None:
        """A change that corrects goes into the backup too, or a restore would bring the mistake back."""
        self._file.save(looks)
        self.looks, self.warning = looks, None
        if corrects and self._backup_path.exists():
            with suppress(VisionError):  # the change itself is safe
                self.back_up()

    def back_up(self) -> None:
        with self._backing_up:
            if not self.looks and not self._backup_path.exists():
                return
            if self._backup is None:
                backup = LookFile(self._backup_path)
                backup.load()
                self._backup = backup
            self._backup.save(self.looks)

    def _restore(self, fault: str) -> None:
        kept = {look.picture for look in self.looks}
        spare: list[Look] = []
        with suppress(VisionError):
            spare = LookFile(self._backup_path).load()
        restored = [look for look in spare if look.picture not in kept]
        self.warning = f"{self._file.path} is {fault}. Looks that could be read: {len(self.looks)}. " + (
            f"Restored from its backup: {len(restored)}. Any taught since then may need teaching again."
            if spare
            else "It has no backup, so some coins may need teaching again."
        )
        self.looks = [*self.looks, *restored]
