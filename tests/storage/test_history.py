"""Bookmarks, which keep a long campaign as quick as a short one."""

import pytest

from coinbowl.storage import history
from coinbowl.storage.journal import Journal
from coinbowl.views.chronicle import chronicle


@pytest.fixture
def long(table, monkeypatch):
    """Three evenings of 40 steps, with a short memory."""
    monkeypatch.setattr(history, "STEPS_IN_MEMORY", 10)
    monkeypatch.setattr(history, "BOOKMARK_EVERY", 15)
    table.do("undo")
    for day in (1, 2, 3):
        table.do("set_time", now=f"2026-03-0{day}T20:00:00+00:00")
        for number in range(40):
            table.do("note", text=f"Day {day}, note {number}")
    table.restart()
    return table


@pytest.fixture
def read(long, monkeypatch):
    """The steps that are read from disk."""
    found, steps = [], Journal.steps
    monkeypatch.setattr(Journal, "steps", lambda *a, **k: (found.append(s) or s for s in steps(*a, **k)))
    return found


def test_undo_reaches_the_start_and_never_reads_far(long, read):
    for left in reversed(range(120)):
        read.clear()
        long.do("undo")
        assert [past.number for past in long.snapshot.recent[-2:]] == [n for n in (left - 1, left) if n > 0]
        assert len(read) <= 25
    assert long.snapshot.bookmarks == ()


@pytest.mark.parametrize(("wanted", "day"), [(None, 3), (1, 1), (2, 2), (9, 3)])
def test_the_chronicle_reads_only_its_own_evening(long, read, wanted, day):
    story = chronicle(long.snapshot, long.service.history, "gm", wanted)
    assert [line.text for line in story.parts[0][1]] == [f"Day {day}, note {n}" for n in range(40)]
    assert (len(story.evenings), len(read) <= 41) == (3, True)


@pytest.mark.parametrize("pattern", ["*.sqlite", "*-wal", "*"])
def test_steps_made_after_the_journal_is_deleted_are_kept(table, pattern):
    table.shoot("H")
    for path in table.data.campaigns.glob(pattern):
        path.unlink()
    table.shoot("TT")
    table.restart()
    assert table.coins() == (9, 0, 1, 2)
