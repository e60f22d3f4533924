"""Looks in one SQLite file, so that a change is saved whole or not at all."""

import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any, Generic

import msgspec
from msgspec.structs import astuple

from coinbowl_vision.coins.looks import AnyLook, Origin
from coinbowl_vision.errors import VisionError

FORMAT = 3
# What the older formats hold of a coin's look, in the order of its fields, and then the checksum.
# Format 1 did not say how a face was known. Looks with a lesson's tag were taught at the table.
OLD_COLUMNS = {
    1: "kind, face, picture, in_play, lesson, iif(lesson = '', '', 'unknown'), 0.0, '', NULL",
    2: "kind, face, picture, in_play, lesson, view, radius, setup, checksum",
}
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
LONGEST_GAP = 5000  # ids to try, past damage, for a row that can be read


class LookFile(Generic[AnyLook]):
    """One file of looks. Loading writes nothing, so an old or damaged file is replaced at the next save."""

    def __init__(self, path: Path, sort: type[AnyLook]) -> None:
        self.path = path
        self._sort: type[AnyLook] = sort
        self._columns = ", ".join(f"[{name}]" for name in (*sort.__struct_fields__, "checksum"))
        self.damaged = False
        self._format = FORMAT
        self._held: dict[int, AnyLook] = {}  # by id

    def load(self) -> list[AnyLook]:
        """Every look that can be read, oldest first."""
        if self.path.exists():
            with self._trouble("read"), closing(sqlite3.connect(self.path)) as database:
                for number, *row in self._rows(database):
                    if look := _look(self._sort, row):
                        self._held[number] = look
                    else:
                        self.damaged = True
        return list(self._held.values())

    def save(self, looks: Sequence[AnyLook]) -> None:
        """Make the file hold these. Only what differs is written."""
        with self._trouble("save"):
            if not self.damaged and self._format == FORMAT and self.path.exists():
                with self._noting_damage():
                    self._held = _write(self.path, self._columns, self._held, looks)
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
        columns = OLD_COLUMNS.get(self._format, self._columns)
        query = f"SELECT id, {columns} FROM looks WHERE id > ? ORDER BY id LIMIT 1"
        last, misses = 0, LONGEST_GAP if self.damaged else 0
        while misses < LONGEST_GAP:
            misses += 1
            with self._noting_damage():
                if not (row := database.execute(query, [last + misses - 1]).fetchone()):
                    return
                yield row
                last, misses = max(row[0], last + misses), 0

    def _start_afresh(self, looks: Sequence[AnyLook]) -> None:
        """Build a new file beside the old, keep a copy of the old, and only then swap them."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_suffix(".new")
        if self.path.exists():
            self._keep_copy(draft)
        draft.unlink(missing_ok=True)
        with _transaction(draft) as database:
            database.execute(f"CREATE TABLE looks (id INTEGER PRIMARY KEY, {self._columns})")
        held = _write(draft, self._columns, {}, looks)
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


def _write(
    path: Path, columns: str, held: dict[int, AnyLook], looks: Sequence[AnyLook]
) -> dict[int, AnyLook]:
    """Gives what the file now holds. Ids rise with the looks' order, and a look keeps its id if it can."""
    ids = {look: number for number, look in held.items()}
    retagged = {look.picture: number for number, look in reversed(held.items())}
    wanted: dict[int, AnyLook] = {}
    number = 0
    for look in looks:
        number = max(number + 1, ids.get(look) or retagged.get(look.picture, 0))
        wanted[number] = look
    if wanted != held:
        with _transaction(path) as database:
            for number, look in wanted.items():
                if held.get(number) != look:
                    row = number, *astuple(look), _checksum(astuple(look))
                    database.execute(
                        f"REPLACE INTO looks (id, {columns}) VALUES ({', '.join('?' * len(row))})", row
                    )
            database.executemany("DELETE FROM looks WHERE id = ?", ([n] for n in held.keys() - wanted.keys()))
    return wanted


def _look(sort: type[AnyLook], row: Sequence[Any]) -> AnyLook | None:
    *values, checksum = row
    fields = dict(zip(sort.__struct_fields__, values, strict=False))
    if "origin" not in fields:
        fields["origin"] = _old_origin(fields)
    try:
        look = msgspec.convert(fields, sort, strict=False)
    except msgspec.ValidationError:
        return None
    if checksum is None:  # unpacking every picture would hold up the start, so see only that it is all there
        return look if look.picture[:2] + look.picture[-2:] == b"\xff\xd8\xff\xd9" else None
    return look if checksum == _checksum(astuple(look)[: len(values)]) else None


def _old_origin(fields: dict[str, Any]) -> Origin:
    """Formats 1 and 2 did not record it, but each way of teaching left its own tags."""
    if fields["in_play"]:
        return "play"
    if fields["view"]:
        return "lesson"
    return "tipped" if fields["lesson"] else "photo"


def _checksum(values: tuple[Any, ...]) -> int:
    return zlib.crc32(msgspec.msgpack.encode(values))
