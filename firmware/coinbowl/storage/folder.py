"""The data folder: where things are kept, and who may write there."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from coinbowl.storage.trouble import Trouble

WINDOWS = sys.platform == "win32"


class InUse(Trouble):
    """Another process has the folder's lock."""


@dataclass(frozen=True)
class DataFolder:
    """Where each kind of thing is kept."""

    path: Path

    @property
    def coins(self) -> Path:
        return self.path / "coins"

    @property
    def campaigns(self) -> Path:
        return self.path / "campaigns"

    @property
    def settings(self) -> Path:
        return self.path / "settings.txt"

    @property
    def keys(self) -> Path:
        return self.path / "keys.json"

    @property
    def camera(self) -> Path:
        return self.path / "camera.json"

    @property
    def remembered(self) -> Path:
        return self.path / "remembered.json"

    @property
    def certificate(self) -> Path:
        return self.path / "certificate.pem"

    def has_room(self) -> bool:
        """Whether a step could be saved now, found by really writing that much."""
        try:
            with tempfile.TemporaryFile(dir=self.path) as probe:
                probe.write(bytes(64_000))
                probe.flush()
                os.fsync(probe.fileno())
        except OSError:
            return False
        return True

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Be the folder's only writer. The system lets go if the process dies."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            # Locking the folder itself writes nothing, so it works on a full disk. Windows cannot open one.
            held = (
                os.open(self.path / "lock", os.O_RDWR | os.O_CREAT)
                if WINDOWS
                else os.open(self.path, os.O_RDONLY)
            )
        except OSError as error:
            raise Trouble(f"Cannot use {self.path} as the data folder: {error.strerror}.") from error
        try:
            try:
                _lock(held)
            except (BlockingIOError, PermissionError):
                raise InUse(
                    f"Another coinbowl is using {self.path}: stop it first, or use its phone page."
                ) from None
            yield
        finally:
            os.close(held)

    def in_use(self) -> bool:
        try:
            with self.lock():
                return False
        except InUse:
            return True


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def replace_file(path: Path, content: bytes) -> None:
    """Write so that a power cut leaves the old content or the new, never a mix."""
    draft = path.with_name(path.name + ".new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        if not WINDOWS:  # which has no way to sync a folder
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
    except OSError as error:
        raise Trouble(f"Cannot save {path.name}: {error.strerror}.") from error
