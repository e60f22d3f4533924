"""Old journals are brought forward whole or not at all, and newer ones are left alone."""

import io
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from coinbowl.rules.roster import Roster
from coinbowl.runtime.commands import Refused
from coinbowl.storage import backups, migrations
from coinbowl.storage.journal import Journal, Newer

RELEASE = Path(__file__).parents[1] / "stored/format-1"
KILLED = """
import os, sys
from pathlib import Path
from coinbowl.storage import migrations
from coinbowl.storage.journal import Journal

rows = iter(range(int(sys.argv[2]), -1, -1))
migrations.MIGRATIONS[1] = lambda body: body.replace("Wren", "Half") if next(rows) else os._exit(9)
Journal(Path(sys.argv[1]))
"""


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], db.execute("SELECT * FROM entries").fetchall()


@pytest.fixture
def old(tmp_path):
    shutil.copytree(RELEASE / "data", tmp_path / "data")
    return next((tmp_path / "data/campaigns").glob("*.sqlite"))


@pytest.fixture
def renaming(monkeypatch):
    """A migration that shows."""
    monkeypatch.setitem(migrations.MIGRATIONS, 1, lambda body: body.replace("Wren", "Robin"))


def first_name(table):
    return table[Roster][0].name


def test_every_format_has_a_way_forward():
    assert list(migrations.MIGRATIONS) == list(range(1, migrations.FORMAT))


def test_an_old_folder_is_backed_up_and_brought_forward(old, renaming, sit):
    before = dump(old)
    table = sit()
    assert (first_name(table), dump(old)[0]) == ("Robin", migrations.FORMAT)
    assert dump(migrations.backup_of(old, 1)) == before


def test_an_old_export_is_brought_forward(renaming, sit):
    table = sit()
    table.start()
    table.service.import_campaign(io.BytesIO((RELEASE / "export.coinbowl").read_bytes()))
    assert first_name(table) == "Robin"


def test_an_old_backup_is_brought_forward_when_it_is_restored(old, renaming, sit):
    backups.back_up(old)
    old.write_bytes(b"damaged")
    table = sit()
    table.do("restore_backup", campaign="The Long Winter")
    assert first_name(table) == "Robin"


def test_a_reader_sees_todays_format_and_changes_nothing(old, renaming):
    before = dump(old)
    with closing(Journal(old, "ro")) as journal:
        assert "Robin" in "".join(entry.body for entry in journal.entries())
    assert dump(old) == before


def test_with_no_room_for_the_backup_the_tally_shows_and_nothing_is_changed(old, sit):
    (in_the_way := migrations.backup_of(old, 1).parent).write_text("")
    table = sit()
    assert (first_name(table), dump(old)[0]) == ("Wren", 1)
    in_the_way.unlink()
    table.restart()
    assert dump(old)[0] == migrations.FORMAT


@pytest.mark.parametrize("rows", [0, 40])
def test_a_kill_in_mid_migration_leaves_it_whole(old, sit, rows):
    before = dump(old)
    assert subprocess.run([sys.executable, "-c", KILLED, old, str(rows)], check=False).returncode == 9
    assert dump(old) == before
    assert (first_name(sit()), dump(old)) == ("Wren", (migrations.FORMAT, before[1]))


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE entries SET body = replace(body, 'coin_kept', 'coin_melted')",
        "UPDATE entries SET body = replace(body, '\"last_coin\"', '\"silvered\"')",
        "PRAGMA user_version = 99",
    ],
)
def test_what_only_a_later_release_knows_is_refused_as_newer_and_left_alone(table, change):
    table.shoot("H")
    path = table.journal.path
    table.do("new_campaign", name="Second")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(change)
    before = dump(path)
    with pytest.raises(Newer, match="newer coinbowl"):
        table.do("switch_campaign", campaign="Our campaign")
    assert (dump(path), table.snapshot.backups, table.fault) == (before, (), None)


def test_an_export_with_an_unknown_fact_is_refused_as_newer(table):
    table.shoot("H")
    with closing(sqlite3.connect(table.journal.path)) as db, db:
        db.execute("UPDATE entries SET body = replace(body, 'coin_kept', 'coin_melted')")
    table.service.export_campaign(file := io.BytesIO())
    table.start()
    with pytest.raises(Refused, match="newer coinbowl"):
        table.service.import_campaign(file)
