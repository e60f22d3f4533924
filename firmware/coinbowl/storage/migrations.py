"""Bringing a journal's rows forward from an older format. Folders, backups and exports all come this way."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

FORMAT = 3

Migration = Callable[[str], str]
"""Given the JSON body of a `step` or a `wait` in one format, gives it in the next."""

# By the format that each leaves.
MIGRATIONS: dict[int, Migration] = {
    # These only add facts, fields and rows. The number keeps an older release from taking them for damage.
    1: lambda body: body,
    2: lambda body: body,
}


def forward(kind: str, body: str, found: int) -> str:
    """A row's body in today's format."""
    for old in range(found, FORMAT) if kind in ("step", "wait") else ():
        body = MIGRATIONS[old](body)
    return body


def backup_of(journal: Path, found: int) -> Path:
    """Where a journal is kept as the older release left it. Newer backups never push it out."""
    return journal.parent / f"format-{found}" / journal.name


def migrate(db: sqlite3.Connection, journal: Path, found: int) -> None:
    """Back the journal up, and then rewrite it in one transaction: whole, or not at all."""
    backup = backup_of(journal, found)
    draft = backup.with_suffix(".new")
    backup.parent.mkdir(exist_ok=True)
    for leftover in backup.parent.glob(f"{draft.name}*"):
        leftover.unlink()
    copy_database(db, draft)
    draft.replace(backup)
    db.create_function("forward", 3, forward, deterministic=True)
    with db:
        db.execute("BEGIN IMMEDIATE")
        new_body = "forward(kind, body, :found)"
        db.execute(f"UPDATE entries SET body = {new_body} WHERE body != {new_body}", {"found": found})
        db.execute(f"PRAGMA user_version = {FORMAT}")


def copy_database(db: sqlite3.Connection, path: Path) -> None:
    with closing(sqlite3.connect(path)) as copy:
        db.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, with no log beside it
