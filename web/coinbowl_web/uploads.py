"""The GM's upload, which is read to its end even if it cannot be kept: hanging up would lose the reason."""

from collections.abc import MutableMapping
from contextlib import suppress
from typing import Any

from waitress.buffers import OverflowableBuffer

LARGEST_UPLOAD = 64_000_000
LARGEST_HEARD = 2_000_000_000  # past this, it is not even read
DROPPED = "X_COINBOWL_DROPPED"  # the header by which the app is told: `large` or `full`


class Upload(OverflowableBuffer):
    """Waitress's buffer for a request's body, except that it lets the body go rather than fail."""

    def __init__(self, overflow: int, headers: MutableMapping[str, Any]) -> None:
        super().__init__(overflow)
        self._headers, self._size = headers, 0

    def append(self, s: bytes) -> None:
        self._size += len(s)
        if DROPPED in self._headers:
            return
        if self._size > LARGEST_UPLOAD:
            self._drop("large")
            return
        try:
            super().append(s)
        except OSError:
            self._drop("full")

    def _drop(self, why: str) -> None:
        self._headers[DROPPED] = why
        with suppress(OSError):
            self.close()
        self.buf, self.strbuf, self.overflowed = None, b"", False
