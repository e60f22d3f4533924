"""Looks in one SQLite file, so that a change is saved whole or not at all."""

import os
import sqlite3
import zlib
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import astuple

from coinbowl_vision.coins.looks import Look
from coinbowl_vision.errors import VisionError

FORMAT = 2
SCHEMA = """
CREATE TABLE looks (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    face TEXT NOT NULL CHECK (face IN ('heads', 'tails')),
    picture BLOB NOT NULL,
    in_play INTEGER NOT NULL,
    lesson TEXT NOT NULL,
    view TEXT NOT NULL,
    radius REAL NOT NULL,
    setup TEXT NOT NULL,
    checksum INTEGER NOT NULL
)"""
FIELDS = Look.__struct_fields__
COLUMNS, ROW = ", ".join((*FIELDS, "checksum")), ", ".join("?" * (len(FIELDS) + 1))
# Format 1 did not say how a face was known. Looks with a lesson's tag were taught at the table.
COLUMNS_1 = "kind, face, picture, in_play, lesson, iif(lesson = '', '', 'unknown'), 0.0, '', NULL"
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
LONGEST_GAP = 5000  # ids to try, past damage, for a row that can be read


class LookFile:
    """One file of looks. Loading writes nothing, so an old or damaged file is replaced at the next save."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.damaged = False
        self._format = FORMAT
        self._held: dict[int, Look] = {}  # by id

    def load(self) -> list[Look]:
        """Every look that can be read, oldest first."""
        if self.path.exists():
            with self._trouble("read"), closing(sqlite3.connect(self.path)) as database:
                for number, *row in self._rows(database):
                    if look := _look(row):
                        self._held[number] = look
                    else:
                        self.damaged = True
        return list(self._held.values())

    def save(self, looks: Sequence[Look]) -> None:
        """Make the file hold these. Only what differs is written."""
        with self._trouble("save"):
            if not self.damaged and self._format == FORMAT and self.path.exists():
                with self._noting_damage():
                    self._held = _write(self.path, self._held, looks)
                    return
            self._start_afresh(looks)

    def _rows(self, database: sqlite3.Connection) -> Iterator[Any]:
        self.damaged = True  # until its format is known: an emptied file has none
        with self._noting_damage():
            database.execute("PRAGMA writable_schema = ON")  # or SQLite reads nothing of a file cut short
            database.execute("BEGIN")
            self._format = database.execute("PRAGMA user_version").fetchone()[0]
            self.damaged = self._format < 1
        if self._format > FORMAT:
            raise VisionError(f"{self.path} was written by a newer coinbowl: upgrade this one to use it.")
        columns = COLUMNS if self._format == FORMAT else COLUMNS_1
        query = f"SELECT id, {columns} FROM looks WHERE id > ? ORDER BY id LIMIT 1"
        last, misses = 0, LONGEST_GAP if self.damaged else 0
        while misses < LONGEST_GAP:
            misses += 1
            with self._noting_damage():
                if not (row := database.execute(query, [last + misses - 1]).fetchone()):
                    return
                yield row
                last, misses = max(row[0], last + misses), 0

    def _start_afresh(self, looks: Sequence[Look]) -> None:
        """Build a new file beside the old, keep a copy of the old, and only then swap them."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_suffix(".new")
        if self.path.exists():
            self._keep_copy(draft)
        draft.unlink(missing_ok=True)
        with _transaction(draft) as database:
            database.execute(SCHEMA)
        held = _write(draft, {}, looks)
        draft.replace(self.path)
        self._held, self._format, self.damaged = held, FORMAT, False
        with _transaction(self.path):  # a commit syncs the folder, and the new name with it
            pass

    def _keep_copy(self, draft: Path) -> None:
        content, why = self.path.read_bytes(), "damaged-{}" if self.damaged else f"format-{self._format}-{{}}"
        names = (self.path.with_suffix(f".{why.format(number)}.sqlite") for number in count(1))
        copy = next(name for name in names if not name.exists() or name.read_bytes() == content)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(copy)

    @contextmanager
    def _noting_damage(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            # The low byte is the kind of error. Python's own, such as bad text, have no code.
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF not in DAMAGE:
                raise
            self.damaged = True

    @contextmanager
    def _trouble(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            reason = getattr(error, "strerror", None) or error
            raise VisionError(f"Cannot {verb} the taught coins in {self.path}: {reason}.") from error


@contextmanager
def _transaction(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA synchronous = EXTRA")
        database.execute("BEGIN IMMEDIATE")
        database.execute(f"PRAGMA user_version = {FORMAT}")
        yield database
        database.execute("COMMIT")


def _write(path: Path, held: dict[int, Look], looks: Sequence[Look]) -> dict[int, Look]:
    """A look that is only retagged keeps its id, and so its place. Gives what the file now holds."""
    wanted = dict.fromkeys(looks)
    ids = {look: number for number, look in held.items() if look in wanted}
    stale: dict[bytes, deque[int]] = defaultdict(deque)
    for number, look in held.items():
        if ids.get(look) != number:
            stale[look.picture].append(number)
    if stale or len(ids) < len(wanted):
        with _transaction(path) as database:
            for look in wanted:
                if look not in ids:
                    old = stale[look.picture].popleft() if stale[look.picture] else None
                    values = old, *astuple(look), _checksum(look)
                    added = database.execute(f"REPLACE INTO looks (id, {COLUMNS}) VALUES (?, {ROW})", values)
                    ids[look] = added.lastrowid or 0
            database.executemany("DELETE FROM looks WHERE id = ?", ([n] for ns in stale.values() for n in ns))
    return {ids[look]: look for look in wanted}


def _look(row: Sequence[Any]) -> Look | None:
    *values, checksum = row
    try:
        look = msgspec.convert(dict(zip(FIELDS, values, strict=True)), Look, strict=False)
    except msgspec.ValidationError:
        return None
    if checksum is None:  # unpacking every picture would hold up the start, so see only that it is all there
        return look if look.picture[:2] + look.picture[-2:] == b"\xff\xd8\xff\xd9" else None
    return look if checksum == _checksum(look) else None


def _checksum(look: Look) -> int:
    return zlib.crc32(msgspec.msgpack.encode(astuple(look)))
