"""The looks on disk outlive a kill, a full disk, damage and an upgrade."""

import os
import resource
import shutil
import signal
import sqlite3
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace

from coinbowl_vision import Kind, Purse, VisionError
from coinbowl_vision.coins.disc import FACES
from coinbowl_vision.coins.lookfile import LookFile
from coinbowl_vision.coins.looks import Look
from coinbowl_vision.virtual.mint import demo_coin
from tests.vision.mint import coin, disc_of, teach

STORED = Path(__file__).parents[1] / "stored"
STAG, PENNY = Kind("Stag and bow", 3, 2, alike=False), Kind("penny", 3, 3, alike=False)


@pytest.fixture
def file(purse, tmp_path):
    teach(purse, "penny", coin(1))
    return tmp_path / "coins" / "purse.sqlite"


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(STORED / "format-1", tmp_path / "released") / "purse.sqlite"


@pytest.mark.parametrize("folder", sorted(STORED.glob("format-*")), ids=lambda folder: folder.name)
def test_coins_taught_by_every_release_still_open(folder, tmp_path):
    purse = Purse(shutil.copytree(folder, tmp_path / "coins"))
    assert purse.kinds() == (STAG,)
    assert [purse.read(disc_of(demo_coin()[face], 40)).face for face in FACES] == list(FACES)
    purse.unlearn("campaign/7")
    assert Purse(tmp_path / "coins").kinds()[0].heads == 2


def test_an_old_purse_is_copied_and_brought_forward_at_its_first_change(released):
    before = released.read_bytes()
    purse = Purse(released.parent)
    assert (purse.views(), released.read_bytes()) == ({"unknown"}, before)
    purse.change_view("unknown", "above", swap=True)
    assert released.with_name("purse.format-1-1.sqlite").read_bytes() == before
    purse = Purse(released.parent)
    assert (purse.views(), purse.warning) == ({"above"}, None)
    assert (purse.kinds()[0].heads, purse.kinds()[0].tails) == (2, 3)


def test_an_old_purse_reads_on_a_read_only_disk(released, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(30, "Read-only file system")

    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda path, **_: connect(f"{path.as_uri()}?mode=ro", uri=True))
    for writer in ("mkdir", "write_bytes", "replace", "unlink"):
        monkeypatch.setattr(Path, writer, refuse)
    purse = Purse(released.parent)
    assert purse.read(disc_of(demo_coin()["tails"], 40)).face == "tails"
    with pytest.raises(VisionError, match="Read-only file system"):
        purse.rename("Stag and bow", "Hart")
    assert purse.kinds() == (STAG,)


def test_an_export_of_the_release_merges_under_the_rule_for_names(purse):
    purse.merge((STORED / "export-1.json").read_bytes())
    assert purse.kinds() == (Kind("Lion", 2, 1, alike=False), Kind("[31mRed", 0, 1, alike=False))
    assert purse.read(disc_of(demo_coin()["heads"], 40)).face == "heads"


def test_reading_an_empty_purse_creates_nothing(purse, tmp_path):
    purse.read(disc_of(coin(1)["heads"], 0))
    purse.back_up()
    assert list(tmp_path.iterdir()) == []


def rename_and_die(path, steps):
    """In a child, which is killed at that statement or renaming of a file. True if it got to the end."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != -signal.SIGKILL
    connect, move, left = sqlite3.connect, os.replace, iter(range(1, steps))

    def step(*_):
        next(left, None) or os.kill(os.getpid(), signal.SIGKILL)

    def doomed(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA cache_size = 1")  # so that part of the change is in the file by then
        database.set_trace_callback(step)
        return database

    try:
        file = LookFile(path, Look)
        looks = file.load()
        sqlite3.connect, os.replace = doomed, lambda *paths: (step(), move(*paths), step())
        file.save([replace(look, kind="new") for look in looks])
    finally:
        os._exit(0)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize(("which", "kind"), [("file", PENNY), ("released", STAG)])
def test_a_kill_at_any_step_leaves_a_change_or_an_upgrade_whole_or_undone(request, tmp_path, which, kind):
    original, names = request.getfixturevalue(which), []
    for steps in count(1):
        folder = shutil.copytree(original.parent, tmp_path / str(steps))
        finished = rename_and_die(folder / original.name, steps)
        purse = Purse(folder)
        [found] = purse.kinds(quick=True)
        assert (found.heads, found.tails, purse.warning) == (kind.heads, kind.tails, None)
        names.append(found.name)
        purse.rename(found.name, "after")
        assert [kind.name for kind in Purse(folder).kinds(quick=True)] == ["after"]
        if finished:
            break
    assert names[:8] == [kind.name] * 8
    assert names[-1] == "new"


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
    assert purse.kinds() == Purse(file.parent).kinds() == (PENNY,)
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


DAMAGE = {
    "rubbish": lambda old: b"rubbish" * 99,
    "emptied": lambda old: b"",
    "halved": lambda old: old[: len(old) // 2],
    "cut": lambda old: old[:-4096],
    "cut within a page": lambda old: old[:-3000],
    "a page zeroed": lambda old: old[:20480] + bytes(4096) + old[24576:],
    "a byte changed": lambda old: old[:20600] + bytes([old[20600] ^ 1]) + old[20601:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_named_and_made_good_from_the_backup(purse, file, damage):
    purse.back_up()
    file.write_bytes(damaged := DAMAGE[damage](file.read_bytes()))
    purse = Purse(file.parent)
    assert "is damaged" in purse.warning and "backup" in purse.warning
    assert purse.kinds(quick=True)[0].heads + purse.kinds(quick=True)[0].tails == 6
    purse.rename("penny", "cent")
    assert file.with_name("purse.damaged-1.sqlite").read_bytes() == damaged
    assert Purse(file.parent).warning is None
    assert Purse(file.parent).kinds() == (Kind("cent", 3, 3, alike=False),)


@pytest.mark.parametrize("damage", ["cut", "cut within a page", "a page zeroed"])
@pytest.mark.parametrize(("which", "looks"), [("file", 6), ("released", 5)])
def test_with_no_backup_the_readable_looks_are_kept(request, which, looks, damage):
    file = request.getfixturevalue(which)
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    purse = Purse(file.parent)
    [kind] = purse.kinds(quick=True)
    assert "no backup" in purse.warning
    assert looks - 3 <= kind.heads + kind.tails < looks


def test_a_deleted_file_is_restored(purse, file):
    purse.back_up()
    file.unlink()
    assert "is missing" in Purse(file.parent).warning
    assert Purse(file.parent).kinds() == (PENNY,)


@pytest.mark.parametrize(
    "harm", [Path.unlink, lambda file: file.write_bytes(b""), lambda f: f.write_text("x" * 999)]
)
def test_harm_to_the_file_of_an_open_purse_is_mended_at_the_next_change(purse, file, harm):
    harm(file)
    purse.teach(disc_of(coin(1)["heads"], 3), "heads", kind="penny")
    assert Purse(file.parent).kinds() == (Kind("penny", 4, 3, alike=False),)


def test_a_restore_brings_back_nothing_that_was_put_right_since(purse, file):
    purse.teach(disc_of(coin(2)["heads"], 0), "tails", kind="shilling", view="below")
    purse.teach(disc_of(coin(1)["heads"], 3), "tails", lesson="slip")
    purse.back_up()
    purse.change_view("below", "above", swap=True)
    purse.unlearn("slip")
    file.write_bytes(b"")
    assert Purse(file.parent).kinds() == (PENNY, Kind("shilling", 1, 0, alike=False))


def test_a_backup_is_written_only_if_it_is_behind_or_damaged(purse, file):
    purse.back_up()
    backup = file.with_name("purse.backup.sqlite")
    before = backup.read_bytes()
    purse.back_up(), Purse(file.parent).back_up()
    assert backup.read_bytes() == before
    backup.write_bytes(before[:-4096])
    Purse(file.parent).back_up()
    file.unlink()
    assert Purse(file.parent).kinds() == (PENNY,)
