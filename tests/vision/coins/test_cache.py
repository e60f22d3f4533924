"""The purse opens without studying its looks again, and what it keeps to do so is safe to lose."""

import shutil
import threading

import pytest

from coinbowl_vision import Purse, VisionError
from coinbowl_vision.coins import designs, kept
from tests.vision.mint import coin, design, disc_of, teach

DISCS = [(face, 100) for face in (*coin(1).values(), design(9))]


@pytest.fixture
def studied(monkeypatch):
    """The discs that have been studied."""
    discs, relief = [], designs.Relief
    monkeypatch.setattr(designs, "Relief", lambda disc: discs.append(disc) or relief(disc))
    return discs


def readings(purse):
    return [purse.read(disc_of(*disc)) for disc in DISCS]


def test_a_purse_opens_and_reads_with_no_look_studied(purse, tmp_path, studied):
    teach(purse, "penny", coin(1))
    purse.rename("penny", "cent")
    studied.clear()
    opened = Purse(tmp_path / "coins")
    assert (opened.kinds(), readings(opened)) == (purse.kinds(), readings(purse))
    assert studied == []


@pytest.mark.parametrize(
    "harm",
    [
        lambda old: b"",
        lambda old: old[:-9],
        lambda old: b"=" + old[1:],
        lambda old: old[:999] + b"xx" + old[1001:],
    ],
)
def test_a_damaged_cache_changes_no_reading(purse, tmp_path, harm):
    teach(purse, "penny", coin(1), looks=2), teach(purse, "penny", coin(1), looks=3)
    [file] = (tmp_path / "coins" / "cache").iterdir()
    file.write_bytes(harm(file.read_bytes()))
    opened = Purse(tmp_path / "coins")
    assert (opened.kinds(), readings(opened), opened.warning) == (purse.kinds(), readings(purse), None)


def test_with_no_cache_nothing_is_studied_until_a_coin_is_read(purse, tmp_path, studied, monkeypatch):
    monkeypatch.setattr(kept, "MOST_KINDS", 1)
    teach(purse, "penny", coin(1))
    shutil.rmtree(tmp_path / "coins" / "cache")
    studied.clear()
    opened = Purse(tmp_path / "coins")
    assert (opened.kinds(quick=True), opened.views()) == (purse.kinds(), set())
    opened.unlearn("a flip that taught nothing")
    with pytest.raises(VisionError, match="forget one first"):
        teach(opened, "shilling", coin(2), looks=1)
    with pytest.raises(VisionError, match="forget one first"):
        opened.merge(purse.export().replace(b'"penny"', b'"shilling"'))
    assert studied == []
    assert readings(opened) == readings(purse)


def test_faces_that_are_alike_are_known_at_once(purse, tmp_path):
    purse.teach_all([(disc_of(design(2), 0), "heads"), (disc_of(design(2), 1), "tails")], kind="trick")
    assert Purse(tmp_path / "coins").kinds(quick=True)[0].alike


def test_the_game_teaches_and_unlearns_while_a_merge_studies(purse, taught, tmp_path, monkeypatch):
    export, relief, studying, go_on = taught.export(), designs.Relief, threading.Event(), threading.Event()
    merge = threading.Thread(target=purse.merge, args=[export])

    def slow(disc):
        if threading.current_thread() is merge:
            studying.set()
            assert go_on.wait(30)
        return relief(disc)

    monkeypatch.setattr(designs, "Relief", slow)
    purse.teach(disc_of(design(9), 0), "heads", kind="slip", lesson="1")
    merge.start()
    assert studying.wait(30)
    purse.unlearn("1")
    teach(purse, "penny", coin(1), looks=1)
    go_on.set()
    merge.join()
    assert [kind.name for kind in Purse(tmp_path / "coins").kinds()] == ["penny", "stag"]
