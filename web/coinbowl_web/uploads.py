"""A request's body, within a limit."""

from collections.abc import Iterator
from typing import IO

from flask import abort, request

PIECE = 64_000  # bytes


def _pieces(largest: int, too_large: str) -> Iterator[bytes]:
    """Past `largest` bytes, whether it says so or only turns out so, it is refused with that sentence."""
    size = 0
    while max(size, request.content_length or 0) <= largest:
        if not (piece := request.stream.read(PIECE)):
            return
        size += len(piece)
        yield piece
    abort(413, too_large)


def body(largest: int, too_large: str) -> bytes:
    return b"".join(_pieces(largest, too_large))


def save(largest: int, too_large: str, file: IO[bytes]) -> None:
    for piece in _pieces(largest, too_large):  # `writelines` may hold all of a spooled file in memory
        file.write(piece)
