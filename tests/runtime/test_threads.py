"""The writer outlives every error, and long work is done beside it."""

import io
import threading

import pytest

from coinbowl.storage.campaigns import Campaigns
from coinbowl.storage.journal import Damaged, Journal
from coinbowl.storage.trouble import Trouble
from tests.sitting import command


def test_the_writer_outlives_an_error_in_dealing_with_an_error(table, monkeypatch):
    monkeypatch.setattr(table.device, "failed", lambda error: 1 / 0)
    table.start()
    table.service.writer.post(lambda: [][0])
    assert table.service.writer.ask(lambda: "alive").result(timeout=30) == "alive"


def damaged(*arguments):
    raise Damaged("It is damaged.")


def test_a_journal_that_goes_bad_in_play_is_set_aside_and_play_goes_on(table, monkeypatch):
    old, load = table.snapshot.campaign, Campaigns.load
    monkeypatch.setattr(Campaigns, "load", lambda self, c: damaged() if c.id == old.id else load(self, c))
    monkeypatch.setattr(table.journal, "append", damaged)
    with pytest.raises(Damaged):
        table.do("shoot")
    table.do("add_character", name="Bram")
    assert (table.snapshot.campaign.name, table.snapshot.backups[0][0].id) == ("Our campaign 2", old.id)


def test_a_damaged_journal_that_cannot_even_be_set_aside_is_a_fault_and_no_hang(table, monkeypatch):
    (table.data.campaigns / "damaged").write_text("in the way")
    monkeypatch.setattr(Journal, "check", damaged)
    monkeypatch.setattr(Journal, "append", damaged)
    with pytest.raises(Trouble):
        table.do("shoot")
    assert "Cannot set a damaged file aside" in table.fault


@pytest.mark.parametrize("work", ["import", "switch"])
def test_a_shot_does_not_wait_for_a_campaign_to_be_folded(table, monkeypatch, work):
    table.service.export_campaign(export := io.BytesIO())
    table.do("new_campaign", name="Second")
    table.do("add_character", name="Bram", arrows=5)
    table.start()
    folding, may_finish, load = threading.Event(), threading.Event(), Campaigns.load
    monkeypatch.setattr(Campaigns, "load", lambda *a: (folding.set(), may_finish.wait(30), load(*a))[-1])
    jobs = {
        "import": lambda: table.service.import_campaign(export),
        "switch": lambda: table.service.send(command("switch_campaign", campaign="Our campaign")),
    }
    (opener := threading.Thread(target=jobs[work])).start()
    assert folding.wait(30)
    table.do("shoot")
    assert table.coins("Bram") == (4, 1, 0, 0)
    may_finish.set()
    opener.join()
    assert table.coins("Wren") == (12, 0, 0, 0)
