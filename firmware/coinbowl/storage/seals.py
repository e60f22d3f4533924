"""A seal beside each journal says how far it ran, and what it held.

SQLite drops the damaged end of its log without a word, and has no checksum for what a row says.
"""

import os
import struct
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_LAYOUT = struct.Struct("<QQL")


class Seal(NamedTuple):
    """A summary of a journal's first rows."""

    rows: int = 0
    length: int = 0
    checksum: int = 0

    def extended(self, rows: Iterable[tuple[object, ...]]) -> "Seal":
        count, length, checksum = self
        for row in rows:
            text = "\t".join(map(str, row)).encode()
            count, length, checksum = count + 1, length + len(text), zlib.crc32(text, checksum)
        return Seal(count, length, checksum)

    def shows_damage_in(self, found: "Seal") -> bool:
        """Damage changes bytes where they lie. Rows of another length were rewritten, as by a migration."""
        return (self.rows, self.length) == (found.rows, found.length) and self.checksum != found.checksum


def _path(journal: Path) -> Path:
    return journal.with_name(f"{journal.name}-seal")


def read_seal(journal: Path) -> Seal:
    """An empty one, if it is missing or is damaged itself."""
    try:
        stored = _path(journal).read_bytes()
    except OSError:
        return Seal()
    first = stored[: _LAYOUT.size]
    return Seal(*_LAYOUT.unpack(first)) if len(first) == _LAYOUT.size and stored == first * 2 else Seal()


def write_seal(journal: Path, seal: Seal) -> None:
    """Call it once the rows are on disk. They stand even if this fails, since an older seal is still true."""
    with suppress(OSError), os.fdopen(os.open(_path(journal), os.O_WRONLY | os.O_CREAT, 0o644), "wb") as file:
        file.write(_LAYOUT.pack(*seal) * 2)  # twice, so that a torn write shows
        file.flush()
        os.fsync(file.fileno())
