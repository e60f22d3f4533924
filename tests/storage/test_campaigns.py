"""Campaigns, their backups, and moving them between tables."""

import io
import json
import queue
import shutil
import time
import zipfile

import msgspec
import pytest

from coinbowl.rules.house import HouseRules
from coinbowl.rules.hunt.regions import Creature, Region, Regions, RegionWritten
from coinbowl.rules.roster import Roster
from coinbowl.runtime.commands import Refused
from coinbowl.storage import backups, transfer
from coinbowl.storage.journal import Entry, Journal, Record
from coinbowl.views.frame import frame
from tests.sitting import disc_showing


def path_of(table):
    return table.journal.path


def names(table):
    return [campaign.name for campaign in table.snapshot.campaigns]


def exported(table):
    file = io.BytesIO()
    table.service.export_campaign(file)
    return file.getvalue()


def bring_in(table, content):
    if not table.threaded:
        table.start()
    table.service.import_campaign(io.BytesIO(content))


def repacked(content, **members):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, members.get(name.partition(".")[0], old.read(name)))
    return file.getvalue()


def test_campaigns_are_made_switched_renamed_and_archived(table):
    table.do("new_campaign", name="Second")
    assert table[Roster].playing == []
    table.refuses("switch to another first", "archive_campaign", campaign="Second")
    table.refuses("already a campaign", "rename_campaign", campaign="Second", name="our campaign")
    table.do("rename_campaign", campaign="Our campaign", name="First")
    table.do("switch_campaign", campaign="First")
    table.do("archive_campaign", campaign="Second")
    table.restart()
    assert [(c.name, c.archived) for c in table.snapshot.campaigns] == [("First", False), ("Second", True)]
    assert table.coins() == (12, 0, 0, 0)


def test_backups_are_made_by_themselves_and_rotated(table):
    for _ in range(backups.KEPT + 2):
        table.shoot("H")
        table.start()
        table.restart()
    assert len(list((table.data.campaigns / "backups").iterdir())) == backups.KEPT


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"",
        lambda whole: whole[: len(whole) // 2],
        lambda whole: b"\0" * len(whole),
        lambda whole: whole[:4096] + b"\xff" * 200 + whole[4296:],
        lambda whole: whole.replace(b"coin_kept", b"coin_kelp"),
    ],
)
def test_a_damaged_journal_is_set_aside_and_the_newest_good_backup_is_offered(table, damage):
    path = path_of(table)
    for _ in range(3):
        table.shoot("H")
        backups.back_up(path)
    table.close()
    max((table.data.campaigns / "backups").iterdir()).write_bytes(b"bad too")
    path.write_bytes(damaged := damage(path.read_bytes()))
    table.restart()
    table.do("restore_backup", campaign="Our campaign")
    assert table.coins() == (10, 0, 2, 0)
    [aside] = (table.data.campaigns / "damaged").glob("*/*.sqlite")
    assert aside.read_bytes() == damaged


def test_a_damaged_index_loses_only_names(table):
    table.close()
    (table.data.campaigns / "index.json").write_text("{")
    (table.data.campaigns / "._ab12.sqlite").write_text("What a Mac leaves on a stick")
    table.restart()
    assert (names(table), table.coins()) == (["Campaign 1"], (12, 0, 0, 0))


def test_an_export_carries_the_campaign_its_rules_and_its_coins_and_no_key(sit):
    here, there = sit({"Wren": 12}, search="d20"), sit(folder="there")
    here.service.purse.teach(disc_showing("heads"), "heads", kind="Groat")
    here.shoot("HT")
    here.do("shoot")
    bring_in(there, content := exported(here))
    assert (there.coins(), there[HouseRules].search) == ((9, 1, 1, 1), "d20")
    assert (names(there), there.snapshot.kinds[0].name) == (["Our campaign", "Our campaign 2"], "Groat")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = b"".join(map(archive.read, archive.namelist()))
    assert not any(here.service.keys[which].encode() in unpacked for which in ("table", "gm"))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda good: b"hello", "not a whole campaign file"),
        (lambda good: good[:-40], "not a whole campaign file"),
        (lambda good: repacked(good, journal=b'["x","step","{}",null,null]'), "not a whole campaign file"),
        (lambda good: repacked(good, coins=b"rubbish"), "coins"),
        (lambda good: repacked(good, campaign=json.dumps({"format": 99})), "newer coinbowl"),
        (lambda good: repacked(good, campaign=b" " * 5_000_000), "unpacks to over"),
    ],
)
def test_a_bad_import_is_refused_and_leaves_nothing(table, spoil, words):
    with pytest.raises(Refused, match=words):
        bring_in(table, spoil(exported(table)))
    assert names(table) == ["Our campaign"]
    assert len(list(table.data.campaigns.glob("*.sqlite"))) == 1


def rezipped(content, *folders):
    """As a Mac's Finder zips a folder."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for folder in folders:
            new.mkdir(folder)
            new.writestr(f"{folder}/.DS_Store", b"\0")
            for name in old.namelist():
                new.writestr(f"{folder}/{name}", old.read(name))
                new.writestr(f"__MACOSX/{folder}/._{name}", b"\0")
    return file.getvalue()


def test_an_export_that_powershell_zipped_again_imports_whole(sit):
    here, there, file = sit({"Wren": 12}), sit(folder="there"), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(exported(here))) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(f"winter\\{name}", old.read(name))
    bring_in(there, file.getvalue())
    assert there.coins() == (12, 0, 0, 0)


def test_an_export_that_was_zipped_again_as_a_folder_imports_whole(sit):
    here, there = sit({"Wren": 12}), sit(folder="there")
    here.service.purse.teach(disc_showing("heads"), "heads", kind="Groat")
    with pytest.raises(Refused, match="holds 2 campaigns"):
        bring_in(there, rezipped(exported(here), "winter", "summer"))
    bring_in(there, rezipped(exported(here), "Zoë’s winter"))
    assert (there.coins(), there.snapshot.kinds[0].name) == ((12, 0, 0, 0), "Groat")


def test_a_backup_that_fails_is_spoken_of(table):
    (table.data.campaigns / "backups").write_text("in the way")
    heard = queue.SimpleQueue()
    table.service.listen(heard.put)
    table.start()
    assert heard.get(timeout=30).notice.text.startswith("No backup was made.")


def test_a_damaged_log_that_would_roll_the_campaign_back_is_caught(table, sit, tmp_path):
    table.shoot("HHHHHHHH")
    backups.back_up(path_of(table))
    shutil.copytree(table.data.path, tmp_path / "cut")  # as a power cut leaves it
    [log] = (tmp_path / "cut/campaigns").glob("*-wal")
    log.with_name(log.name.replace("-wal", "-shm")).unlink()
    damaged = bytearray(log.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    log.write_bytes(damaged)
    later = sit(folder="cut")
    later.do("restore_backup", campaign="Our campaign")
    assert later.coins() == (4, 0, 8, 0)
    assert next((tmp_path / "cut/campaigns/damaged").glob("*/*-wal")).read_bytes() == damaged


def test_damaged_keys_are_replaced_and_the_table_starts(table):
    old = table.service.keys["table"]
    table.data.keys.write_text("")
    table.restart()
    assert table.service.keys.role_of(old) == "guest"


def test_the_fullest_region_can_be_moved(sit):
    here, there = sit(), sit(folder="there")
    here.do("name_region", name="Dunes")
    omens = ['"\\' * 100] * 20  # each letter is escaped in the journal, and again in an export
    creatures = tuple(Creature(f"Beast {number}", 1, tuple(omens)) for number in range(99))
    here.journal.append(
        [
            Entry(
                "2026-03-06T20:00:00+00:00",
                "step",
                msgspec.json.encode(
                    Record(msgspec.Raw(b"{}"), (), (RegionWritten("Dunes", Region("Dunes", creatures)),))
                ).decode(),
            )
        ]
    )
    here.restart()
    here.do("write_creature", region="Dunes", creature={"name": "Last", "weight": 1, "omens": omens})
    bring_in(there, exported(here))
    assert len(there[Regions].named("Dunes").creatures) == 100


def test_too_many_entries_are_refused_before_any_is_stored(table, monkeypatch):
    content = repacked(exported(table), journal=b"\n" * (transfer.MOST_ENTRIES + 1))
    monkeypatch.delattr(Journal, "append")
    with pytest.raises(Refused, match="over 1,000,000 entries"):
        bring_in(table, content)


def test_a_clock_before_1980_still_exports(table, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 60.0)
    bring_in(table, exported(table))
    assert table.coins() == (12, 0, 0, 0)


def test_the_purse_is_backed_up_with_the_campaign_and_restored_and_the_page_says_so(table):
    table.service.purse.teach(disc_showing("heads"), "heads", kind="Groat")
    table.start()
    table.close()
    (table.data.coins / "purse.sqlite").write_bytes(b"")
    table.restart()
    assert [kind.name for kind in table.snapshot.kinds] == ["Groat"]
    assert "backup" in frame(table.snapshot, "player").alerts[0].text
