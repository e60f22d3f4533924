"""One campaign's history in SQLite: append entries, and read them back.

Rows are only ever added. A `step` holds facts and a `wait` holds a waiting command. Either stays in
force until a later row `ends` it: an `undo`, a `cancel`, or the step or wait that it turned into.
A `roll` holds dice that nothing waited for. It is no step, and nothing ends it.
A `tray` holds the faces that a waiting roll has so far.
"""

import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from coinbowl.rules.catalogue import AnyFact
from coinbowl.rules.questions import Answer, Question
from coinbowl.rules.state import Value
from coinbowl.storage.migrations import FORMAT, copy_database, forward, migrate
from coinbowl.storage.seals import Seal, write_seal
from coinbowl.storage.trouble import Trouble
from coinbowl.storage.unheard_of import is_unheard_of

_NO_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"
_SCHEMA = f"""
BEGIN;
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    ends INTEGER UNIQUE,
    command_id TEXT UNIQUE
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_IN_FORCE = """
SELECT id, time, body FROM entries AS entry
WHERE kind = ? AND id > ? AND NOT EXISTS (SELECT 1 FROM entries WHERE ends = entry.id)
ORDER BY id
"""


class Damaged(Trouble):
    """The file is not a whole journal."""


class Newer(Trouble):
    """The file is whole, and holds what only a later release can read. It is left untouched."""

    def __init__(self, name: object) -> None:
        super().__init__(f"{name} was saved by a newer coinbowl: upgrade to open it.")


class Entry(NamedTuple):
    """One row."""

    time: str
    kind: Literal["step", "wait", "cancel", "undo", "roll", "tray"]
    body: str = "{}"
    ends: int | None = None
    command_id: str | None = None


class Record(Value, omit_defaults=True):
    """The body of a `step` or a `wait`. The command stays as JSON, since history must load without it."""

    command: msgspec.Raw
    answers: tuple[Answer, ...] = ()
    facts: tuple[AnyFact, ...] = ()
    also: tuple[msgspec.Raw, ...] = ()  # the other commands of a throw, which are one step with the first
    with_step: bool = False  # this wait came of the same throw as the step before it
    asking: Question | None = None  # the question that a wait has open
    format: int = 2  # of the release that made it, which no release before format 3 wrote down

    @property
    def choices(self) -> list[Answer]:
        """The answers that may be revised. They are numbered apart, so no number counts hidden dice."""
        return [answer for answer in self.answers if answer.question.default is not None]

    @property
    def only_looks(self) -> bool:
        return all(fact.only_looks for fact in self.facts)


class Step(Value):
    """A command and its facts, stored together and undone together."""

    id: int
    time: str
    record: Record


class Peek(Value, omit_defaults=True):
    """The body of an `undo` by which a player took back a step that had shown a secret."""

    secret: str
    row: int = 0
    time: str = ""


decode_record = msgspec.json.Decoder(Record).decode


class Journal:
    """One campaign's rows. An older format is migrated if it is opened to write, and else as it is read."""

    def __init__(self, path: Path, mode: Literal["ro", "rw", "rwc"] = "rw", seal: Seal | None = None) -> None:
        """Open a journal to read (`ro`), to write (`rw`), or as a new one (`rwc`).

        Given the `seal` of all its rows, it keeps that up to date on disk.
        """
        self.path = path
        self._seal = seal
        self._mode = mode
        self._connection: sqlite3.Connection | None = None
        self._format = FORMAT
        try:
            self._acknowledged = self.last_id()
        except Trouble:
            self.close()
            raise

    @property
    def _db(self) -> sqlite3.Connection:
        if self._connection is None:
            try:
                self._connection = self._connect(f"mode={self._mode}")
            except (sqlite3.OperationalError, OSError):
                if self._mode == "rwc":
                    raise
                # Even a reader needs to write the log's index. On a full or read-only disk nobody can be
                # writing, so the index may be held in memory, and the table can at least show the tally.
                log = self.path.with_name(f"{self.path.name}-wal")
                unlocked = f"vfs={_NO_LOCKS}" if log.exists() and log.stat().st_size else "immutable=1"
                self._connection = self._connect(f"mode=ro&{unlocked}")
        return self._connection

    def _connect(self, query: str) -> sqlite3.Connection:
        db = sqlite3.connect(f"{self.path.absolute().as_uri()}?{query}", uri=True, check_same_thread=False)
        try:
            if _NO_LOCKS in query:
                db.execute("PRAGMA locking_mode = EXCLUSIVE")
            if query == "mode=rwc":
                db.executescript(_SCHEMA)
                self._mode = "rw"
            if (found := db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
                raise Newer(self.path.name)
            if found < 1:
                raise Damaged(f"{self.path.name} is not a journal.")
            if query.startswith("mode=rw"):
                db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
                if found < FORMAT:
                    migrate(db, self.path, found)
                    found = FORMAT
            self._format = found
        except BaseException:
            db.close()
            raise
        return db

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def pragma(self, text: str) -> object:
        row = self._db.execute(f"PRAGMA {text}").fetchone()
        return row and row[0]

    def append(self, entries: Iterable[Entry]) -> list[int]:
        """Store all of the entries or none, and give their ids once they are on disk."""
        insert = "INSERT INTO entries (time, kind, body, ends, command_id) VALUES (?, ?, ?, ?, ?)"
        entries = list(entries) if self._seal else entries  # an import has no seal, and is too long to list
        try:
            with self._explained("save to"), self._db:
                # A commit that the disk reported as failed may have landed all the same.
                self._db.execute("DELETE FROM entries WHERE id > ?", [self._acknowledged])
                ids = [self._db.execute(insert, entry).lastrowid or 0 for entry in entries]
            self._rewrite_if_deleted()
        except Trouble:
            self.close()  # the next step opens it afresh, in case the disk has recovered
            raise
        self._acknowledged = max(ids, default=self._acknowledged)
        if self._seal:
            self._seal = self._seal.extended(entries)
            write_seal(self.path, self._seal)
        return ids

    def _rewrite_if_deleted(self) -> None:
        """SQLite would go on writing to a deleted file, and every step would be gone at the next start."""
        log, index, draft = (self.path.with_name(self.path.name + end) for end in ("-wal", "-shm", ".new"))
        if self.path.exists() and log.exists():
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.copy_to(draft)
            self.close()
            log.unlink(missing_ok=True)
            index.unlink(missing_ok=True)
            draft.replace(self.path)
        except OSError as error:
            raise Trouble(
                f"The journal was deleted, and cannot be written again: {error.strerror}."
            ) from error

    def last_id(self) -> int:
        with self._explained("read"):
            return self._db.execute("SELECT max(id) FROM entries").fetchone()[0] or 0

    def has_command(self, command_id: str) -> bool:
        with self._explained("read"):
            find = "SELECT 1 FROM entries WHERE command_id = ? AND id <= ?"
            return bool(self._db.execute(find, [command_id, self._acknowledged]).fetchone())

    def steps(self, after: int = 0) -> Iterator[Step]:
        """Every step that has not been undone, oldest first."""
        with self._explained("read"):
            for row_id, time, body in self._db.execute(_IN_FORCE, ["step", after]):
                yield Step(row_id, time, self._record(forward("step", body, self._format)))

    def _record(self, body: str) -> Record:
        try:
            return decode_record(body)
        except msgspec.ValidationError as error:
            if is_unheard_of(body, Record):
                raise Newer(self.path.name) from error
            raise

    def waits(self) -> list[tuple[int, str]]:
        """The id and body of each waiting command. A body may no longer load, so it is left as text."""
        with self._explained("read"):
            rows = self._db.execute(_IN_FORCE, ["wait", 0])
            return [(row_id, forward("wait", body, self._format)) for row_id, _, body in rows]

    def rolls(self) -> list[str]:
        """The body of each free roll, oldest first."""
        with self._explained("read"):
            return [body for _, _, body in self._db.execute(_IN_FORCE, ["roll", 0])]

    def trays(self, after: int) -> dict[int, tuple[int, ...]]:
        """By question: the faces that its roll had last."""
        with self._explained("read"):
            rows = self._db.execute(_IN_FORCE, ["tray", after])
            return dict(msgspec.json.decode(body, type=tuple[int, tuple[int, ...]]) for _, _, body in rows)

    def peeks(self, after: int, before: int) -> list[Peek]:
        """Those between two rows."""
        find = "SELECT id, time, body FROM entries WHERE id > ? AND id < ? AND kind = 'undo' AND body != '{}'"
        with self._explained("read"):
            rows = self._db.execute(find, [after, before])
            return [msgspec.json.decode(body, type=Peek).but(row=row, time=time) for row, time, body in rows]

    def entries(self) -> Iterator[Entry]:
        """Every row. Ids count up from 1 with no gap, so the order carries them."""
        with self._explained("read"):
            rows = self._db.execute("SELECT time, kind, body, ends, command_id FROM entries ORDER BY id")
            for time, kind, body, ends, command_id in rows:
                yield Entry(time, kind, forward(kind, body, self._format), ends, command_id)

    def check(self) -> None:
        with self._explained("read"):
            if self.pragma("integrity_check(1)") != "ok":
                raise Damaged(f"{self.path.name} is damaged.")

    def copy_to(self, path: Path) -> None:
        with self._explained("copy"):
            copy_database(self._db, path)

    @contextmanager
    def _explained(self, doing: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            # With no code, the stored text did not decode; with the plain one, the schema is gone.
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) == sqlite3.SQLITE_ERROR:
                raise Damaged(f"{self.path.name} is damaged.") from error
            raise Trouble(f"Cannot {doing} the journal: {error}. Is the disk full or read-only?") from error
        except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Damaged(f"{self.path.name} is damaged.") from error
