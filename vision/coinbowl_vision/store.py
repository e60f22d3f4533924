"""Looks on disk, in one SQLite file so that a lesson is saved whole or not at all, and as an export."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from coinbowl_vision.errors import VisionError
from coinbowl_vision.looks import Look, tidy_name

FORMAT = 1
LARGEST_EXPORT = 32_000_000  # bytes; a full purse takes about 20 million

SCHEMA = """
CREATE TABLE IF NOT EXISTS looks (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    face TEXT NOT NULL CHECK (face IN ('heads', 'tails')),
    picture BLOB NOT NULL,
    in_play INTEGER NOT NULL,
    lesson TEXT NOT NULL
)"""
COLUMNS = "kind, face, picture, in_play, lesson"


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "purse.sqlite"

    def load(self) -> list[Look]:
        """Every look, oldest first."""
        with self._trouble("read"):
            if not self.path.exists():
                return []
            with closing(sqlite3.connect(self.path)) as database:
                if not self._format(database):  # cut off before its first lesson was saved
                    return []
                rows = database.execute(f"SELECT {COLUMNS} FROM looks ORDER BY id")
                names = COLUMNS.split(", ")
                return msgspec.convert(
                    [dict(zip(names, row, strict=True)) for row in rows], list[Look], strict=False
                )

    def change(self, drop: Sequence[Look], add: Sequence[Look]) -> None:
        with self._trouble("save"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, isolation_level=None)) as database:
                database.execute("PRAGMA synchronous = EXTRA")
                database.execute("BEGIN IMMEDIATE")
                if not self._format(database):
                    database.execute(SCHEMA)
                    database.execute(f"PRAGMA user_version = {FORMAT}")
                row = "(?, ?, ?, ?, ?)"
                database.executemany(
                    f"DELETE FROM looks WHERE ({COLUMNS}) = {row}", map(msgspec.structs.astuple, drop)
                )
                database.executemany(
                    f"INSERT INTO looks ({COLUMNS}) VALUES {row}", map(msgspec.structs.astuple, add)
                )
                database.execute("COMMIT")

    def _format(self, database: sqlite3.Connection) -> int:
        found: int = database.execute("PRAGMA user_version").fetchone()[0]
        if found > FORMAT:
            raise VisionError(f"{self.path} was written by a newer coinbowl: upgrade this one to use it.")
        return found

    @contextmanager
    def _trouble(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error, msgspec.ValidationError) as error:
            reason = getattr(error, "strerror", None) or error
            raise VisionError(f"Cannot {verb} the taught coins in {self.path}: {reason}.") from error


class _Header(msgspec.Struct):
    format: int


class _Export(_Header):
    looks: list[Look]


def pack(looks: Sequence[Look]) -> bytes:
    return msgspec.json.encode(_Export(FORMAT, [_abroad(look) for look in looks]))


def unpack(data: bytes) -> list[Look]:
    if len(data) > LARGEST_EXPORT:
        raise VisionError(f"The coins in this file take more than {LARGEST_EXPORT // 10**6} MB.")
    try:
        if msgspec.json.decode(data, type=_Header).format > FORMAT:
            raise VisionError("The coins in this file come from a newer coinbowl: upgrade this one first.")
        return [_abroad(look) for look in msgspec.json.decode(data, type=_Export).looks]
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise VisionError(f"The coins in this file are damaged: {error}.") from error


def _abroad(look: Look) -> Look:
    """A lesson's tag means nothing to another table, where an undo might name it by chance."""
    return msgspec.structs.replace(look, kind=tidy_name(look.kind), lesson="")
