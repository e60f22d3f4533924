"""The looks on disk outlive a kill, a full disk, damage and an upgrade."""

import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from coinbowl_vision import Kind, Purse, VisionError
from coinbowl_vision.coins.disc import FACES
from coinbowl_vision.virtual.mint import demo_coin
from tests.vision.mint import coin, disc_of, teach

STORED = sorted((Path(__file__).parent / "stored").iterdir())

# Each lesson is larger than SQLite's cache, so part of it is in the file when the process dies.
KILLED = """
import os, signal, sqlite3, sys
from pathlib import Path
from coinbowl_vision.coins.store import Store
from msgspec.structs import replace

connect, statements = sqlite3.connect, iter(range(1, int(sys.argv[2])))

def doomed(*arguments, **options):
    database = connect(*arguments, **options)
    database.execute("PRAGMA cache_size = 1")
    database.set_trace_callback(lambda _: next(statements, None) or os.kill(os.getpid(), signal.SIGKILL))
    return database

store = Store(Path(sys.argv[1]))
looks = store.load()
sqlite3.connect = doomed
store.change(looks, [replace(look, kind=look.kind + "!") for look in looks])
"""


@pytest.fixture
def file(purse, tmp_path):
    teach(purse, "penny", coin(1))
    return tmp_path / "coins" / "purse.sqlite"


@pytest.mark.parametrize("folder", STORED, ids=lambda folder: folder.name)
def test_coins_taught_by_every_release_still_open(folder, tmp_path):
    purse = Purse(shutil.copytree(folder, tmp_path / "coins"))
    assert purse.kinds() == (Kind("Stag and bow", 3, 2, alike=False),)
    assert [purse.read(disc_of(demo_coin()[face], 40)).face for face in FACES] == list(FACES)
    purse.unlearn("campaign/7")
    assert purse.kinds()[0].heads == 2


def test_reading_creates_nothing(purse, tmp_path):
    purse.read(disc_of(coin(1)["heads"], 0))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("statements", "name"), [(5, "penny"), (12, "penny"), (15, "penny"), (99, "penny!")])
def test_a_kill_leaves_a_change_whole_or_undone(file, statements, name):
    done = subprocess.run([sys.executable, "-c", KILLED, file.parent, str(statements)], check=False)
    assert done.returncode == (0 if name == "penny!" else -signal.SIGKILL)
    assert Purse(file.parent).kinds() == (Kind(name, 3, 3, alike=False),)


@contextmanager
def no_room_past(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_full_disk_refuses_the_lesson_until_there_is_room(purse, file):
    with no_room_past(file.stat().st_size + 20_000), pytest.raises(VisionError, match="Cannot save"):
        teach(purse, "shilling", coin(2))
    assert purse.kinds() == Purse(file.parent).kinds() == (Kind("penny", 3, 3, alike=False),)
    teach(purse, "shilling", coin(2))
    assert len(Purse(file.parent).kinds()) == 2


def change(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(statement)


def test_a_newer_format_is_refused_untouched(file):
    change(file, "PRAGMA user_version = 99")
    before = file.read_bytes()
    with pytest.raises(VisionError, match="newer coinbowl"):
        Purse(file.parent)
    assert file.read_bytes() == before


@pytest.mark.parametrize("damage", [lambda old: b"rubbish" * 99, lambda old: old[: len(old) // 2]])
def test_a_damaged_file_is_named_and_set_aside_and_learning_starts_again(file, damage):
    file.write_bytes(damaged := damage(file.read_bytes()))
    purse = Purse(file.parent)
    assert "damaged" in purse.warning
    teach(purse, "shilling", coin(2), looks=1)
    assert file.with_name("purse.damaged-1.sqlite").read_bytes() == damaged
    assert Purse(file.parent).warning is None
    assert [kind.name for kind in Purse(file.parent).kinds()] == ["shilling"]


def test_one_damaged_look_costs_no_other(file):
    change(file, "UPDATE looks SET picture = x'ffd8ff00' WHERE id = 1")
    purse = Purse(file.parent)
    assert "damaged" in purse.warning
    purse.rename("penny", "cent")
    assert Purse(file.parent).kinds() == (Kind("cent", 2, 3, alike=False),)
    assert Purse(file.parent).warning is None
