"""A command changes the journal, the purse and the settings together, or none of them."""

import pytest

from coinbowl.rules.roster import Roster
from coinbowl.storage import settings
from coinbowl.storage.trouble import Trouble
from coinbowl.views.tally import tally
from coinbowl_vision import VisionError


@pytest.fixture
def table(sit):
    return sit({"Wren": 12}).claim(Wren="Silver")


def coins(table):
    """The claimed kinds, and the taught ones."""
    return tally(table.snapshot).characters[0].coins, tuple(kind.name for kind in table.snapshot.kinds)


def test_a_refused_tipping_adds_no_character(table):
    table.refuses("no ammunition called", "tip_coins", character="Moss", ammunition="bolts")
    assert [character.name for character in table[Roster].playing] == ["Wren"]
    assert "Moss" not in " ".join(table.said)


def test_a_refused_change_of_camera_is_not_saved(table, monkeypatch):
    def missing(spec):
        raise VisionError("There is no such camera.")

    monkeypatch.setattr(table.service.cameras, "opener", missing)
    table.refuses("no such camera", "set_device", camera="usb:9", mute=True, mount="above")
    assert (settings.load(table.data.settings), table.snapshot.settings) == (
        settings.Settings(),
        table.settings,
    )


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    ("change", "after"),
    [
        ({"type": "rename_coin", "name": "Groat"}, (("Groat",), ("Groat",))),
        ({"type": "forget_coin"}, ((), ())),
    ],
)
def test_one_undo_takes_back_a_change_to_a_claimed_coin(table, change, after, restart):
    fields = {name: value for name, value in change.items() if name != "type"}
    table.do(change["type"], coin="silver", **fields)
    assert coins(table) == after
    if restart:
        table.restart()
    table.do("undo")
    assert coins(table) == (("Silver",), ("Silver",))
    table.do("undo")
    assert coins(table) == ((), ("Silver",))


def test_a_rename_that_the_journal_cannot_take_leaves_the_purse_alone(table, monkeypatch):
    def full(entries):
        raise Trouble("The disk is full.")

    monkeypatch.setattr(table.journal, "append", full)
    with pytest.raises(Trouble):
        table.do("rename_coin", coin="Silver", name="Groat")
    table.restart()
    assert coins(table) == (("Silver",), ("Silver",))


def test_redo_brings_back_steps_and_questions_until_something_else_happens(sit):
    table = sit({"Wren": 12}, search="minutes")
    table.shoot("H")
    table.do("search")
    before = table.snapshot
    for deed in ("undo", "undo", "undo", "redo", "redo", "redo"):
        table.do(deed)
    assert (table.snapshot.state, table.question.prompt) == (before.state, tally(before).question.prompt)
    table.refuses("nothing to redo", "redo")
    table.do("undo")
    table.do("note", text="Something else")
    table.refuses("nothing to redo", "redo")
