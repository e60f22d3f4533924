"""Automatic copies of a campaign's journal, made with SQLite's backup API and rotated."""

from collections import deque
from contextlib import closing
from itertools import islice
from operator import ne
from pathlib import Path

from coinbowl.rules.state import Value
from coinbowl.storage.history import replay
from coinbowl.storage.journal import Damaged, Journal
from coinbowl.storage.seals import Seal, read_seal
from coinbowl.storage.trouble import Trouble

KEPT = 6


class Backup(Value):
    """A copy that has been checked, and can be restored."""

    path: Path
    last_step: str  # when its last step was made


def _backups(journal: Path) -> list[Path]:
    """Oldest first. They are named by journal version, so no jump of the clock reorders them."""
    return sorted((journal.parent / "backups").glob(f"{journal.stem}-{'[0-9]' * 12}.sqlite"))


def check_against(journal: Path) -> None:
    """Damage to SQLite's log loses the newest steps without a sound, but a backup may show that they were."""
    with closing(Journal(journal, "ro")) as source:  # a reader leaves the log as it is
        if any(int(backup.stem[-12:]) > source.last_id() for backup in _backups(journal)):
            raise Damaged(f"{journal.name} has lost steps that a backup holds.")


def checked_seal(journal: Path, sealed: Seal) -> Seal:
    """The seal of the journal as it is now, unless the rows that were `sealed` have been damaged since."""
    with closing(Journal(journal, "ro")) as source:
        rows = source.entries()
        found = Seal().extended(islice(rows, sealed.rows))
        if sealed.shows_damage_in(found):
            raise Damaged(f"{journal.name} no longer holds what was written to it.")
        return found.extended(rows)


def check_unchanged(journal: Journal) -> None:
    """A row is never rewritten, so one that differs from its backup is damaged, however sound it looks."""
    for path in _backups(journal.path)[-2:]:
        try:
            with closing(Journal(path, "ro")) as backup:
                differs = any(map(ne, backup.entries(), journal.entries()))
        except Trouble:
            continue
        if differs:
            raise Damaged(f"{journal.path.name} differs from its backup.")


def back_up(journal: Path) -> None:
    """Copy the journal if it has changed. It reads through a connection of its own, so any thread may."""
    folder = journal.parent / "backups"
    draft = folder / f"{journal.stem}.new"
    try:
        with closing(Journal(journal, "ro")) as source:
            backup = folder / f"{journal.stem}-{source.last_id():012}.sqlite"
            if backup.exists() or not source.last_id():
                return
            source.check()  # a damaged journal must not push good backups out
            checked_seal(journal, read_seal(journal))
            folder.mkdir(exist_ok=True)
            for leftover in folder.glob(f"{draft.name}*"):
                leftover.unlink()
            try:
                source.copy_to(draft)
                draft.replace(backup)
            finally:
                draft.unlink(missing_ok=True)
        for old in _backups(journal)[:-KEPT]:
            old.unlink()
    except OSError as error:
        raise Trouble(f"Cannot back the campaign up: {error.strerror}.") from error


def newest_good(journal: Path) -> Backup | None:
    for path in reversed(_backups(journal)):
        try:
            with closing(Journal(path, "ro")) as backup:
                backup.check()
                last = deque(replay(backup), 1)
        except Trouble:
            continue
        if last:
            return Backup(path, last[0].step.time)
    return None
