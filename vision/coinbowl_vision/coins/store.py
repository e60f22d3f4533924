"""Looks on disk, in one SQLite file so that a lesson is saved whole or not at all, and as an export."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

import msgspec
from msgspec.structs import astuple, replace

from coinbowl_vision.coins.looks import Look, tidy_name
from coinbowl_vision.errors import VisionError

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
FIELDS = ("kind", "face", "picture", "in_play", "lesson")
COLUMNS, ROW = ", ".join(FIELDS), "(?, ?, ?, ?, ?)"
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "purse.sqlite"
        self.damaged = False
        self._salvaged: list[Look] = []  # from a damaged file, and not yet in a sound one

    def load(self) -> list[Look]:
        """Every look that can be read, oldest first. Damage costs some asks, and never the evening."""
        looks = []
        with self._trouble("read"):
            for row in self._rows():
                try:
                    look = msgspec.convert(dict(zip(FIELDS, row, strict=True)), Look, strict=False)
                    look.disc()
                    looks.append(look)
                except (msgspec.ValidationError, VisionError):
                    self.damaged = True
        self._salvaged = list(looks) if self.damaged else []
        return looks

    def change(self, drop: Sequence[Look], add: Sequence[Look]) -> None:
        with self._trouble("save"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self.damaged:
                self._set_aside()
            add = [*(look for look in self._salvaged if look not in drop), *add]
            with closing(sqlite3.connect(self.path, isolation_level=None)) as database:
                database.execute("PRAGMA synchronous = EXTRA")
                database.execute("BEGIN IMMEDIATE")
                if not self._format(database):
                    database.execute(SCHEMA)
                    database.execute(f"PRAGMA user_version = {FORMAT}")
                database.executemany(f"DELETE FROM looks WHERE ({COLUMNS}) = {ROW}", map(astuple, drop))
                database.executemany(f"INSERT INTO looks ({COLUMNS}) VALUES {ROW}", map(astuple, add))
                database.execute("COMMIT")
            self._salvaged = []

    def _rows(self) -> Iterator[tuple[object, ...]]:
        if not self.path.exists():
            return
        with closing(sqlite3.connect(self.path)) as database:
            try:
                if self._format(database):  # 0 if it was cut off before its first lesson was saved
                    yield from database.execute(f"SELECT {COLUMNS} FROM looks ORDER BY id")
            except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                # The low byte is the kind of error. Python's own, such as bad text, have no code.
                if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF not in DAMAGE:
                    raise
                self.damaged = True

    def _set_aside(self) -> None:
        names = (self.path.with_suffix(f".damaged-{number}.sqlite") for number in count(1))
        self.path.rename(next(name for name in names if not name.exists()))
        self.damaged = False

    def _format(self, database: sqlite3.Connection) -> int:
        found: int = database.execute("PRAGMA user_version").fetchone()[0]
        if found > FORMAT:
            raise VisionError(f"{self.path} was written by a newer coinbowl: upgrade this one to use it.")
        return found

    @contextmanager
    def _trouble(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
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
    return replace(look, kind=tidy_name(look.kind), lesson="")
