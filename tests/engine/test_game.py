"""Commands, questions, undo and the journal."""

import sqlite3
from contextlib import closing

import pytest

from coinbowl.runtime.commands import Refused
from coinbowl.storage.history import STEPS_IN_MEMORY
from coinbowl.storage.journal import Journal
from coinbowl.storage.trouble import Trouble
from tests.sitting import Sitting


def journal_of(table):
    return table.journal


def searching(sit):
    table = sit({"Wren": 12}, search="minutes")
    table.shoot("HHH")
    table.do("search")
    return table


def test_the_journal_is_built_to_survive_a_power_cut(table):
    assert (journal_of(table).pragma("journal_mode"), journal_of(table).pragma("synchronous")) == ("wal", 2)


def test_undoing_a_flip_puts_its_coin_back_in_flight_and_erases_no_row(table):
    table.shoot("T")
    rows = list(journal_of(table).entries())
    table.do("undo")
    assert table.coins() == (11, 1, 0, 0)
    assert list(journal_of(table).entries())[:-1] == rows


def test_undo_reaches_past_what_memory_holds(sit):
    table = sit()
    for number in range(STEPS_IN_MEMORY + 3):
        table.do("note", text=str(number))
    for _ in range(STEPS_IN_MEMORY + 2):
        table.do("undo")
    assert table.told() == "0"
    table.do("undo")
    table.refuses("nothing to undo", "undo")


def test_undo_first_cancels_the_newest_waiting_command(sit):
    table = searching(sit)
    table.do("undo")
    assert (table.question, table.coins()) == (None, (9, 0, 3, 0))


def test_a_stale_undo_is_refused(table):
    version = table.snapshot.version
    table.do("shoot")
    table.refuses("look again", "undo", version=version)


def test_the_second_to_answer_is_told(sit):
    table = searching(sit)
    asked = table.question
    table.answer(1)
    table.refuses("someone else got there first", "answer", question=asked.id, value=3)


def test_a_waiting_command_blocks_nothing_and_asks_again_when_things_change(sit):
    table = searching(sit)
    table.shoot("")
    table.do("correct", result="tails")
    assert table.question.high == 2


def test_a_waiting_command_that_is_now_refused_is_cancelled_with_a_sentence(sit):
    table = searching(sit)
    table.do("shoot")
    assert table.snapshot.waiting == ()
    assert table.notice.startswith("A waiting command was cancelled. Wren’s coin is still in flight")


def test_a_waiting_command_and_its_dice_survive_a_restart(sit):
    table = sit({"Wren": 1})
    table.sheet("Wren", hunt_as="nature")
    table.do("form_party", leader="Wren", edges=1, region="Sallow Fen")
    table.do("hunt", {"hunt": [1, 1, 5, 6]})
    asked = table.question
    table.restart()
    assert table.question == asked
    table.do("cancel", question=asked.id)
    assert table.notice == "A roll was taken back."


def test_a_waiting_command_that_no_longer_loads_is_cancelled(sit):
    table = searching(sit)
    path = journal_of(table).path
    table.close()
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(
            "UPDATE entries SET body = replace(body, '\"search\"', '\"gone\"') WHERE kind = 'wait'"
        )
    table.restart()
    assert (table.question, table.coins()) == (None, (9, 0, 3, 0))
    assert "cannot read it" in table.notice


def test_a_repeated_id_is_carried_out_once_even_after_a_restart(table):
    table.do("shoot", id="a")
    table.do("shoot", id="a")
    table.restart()
    table.do("shoot", id="a")
    assert table.coins() == (11, 1, 0, 0)


def test_a_refused_id_can_be_tried_again(table):
    with pytest.raises(Refused):
        table.do("flip", result="heads", id="a")
    table.do("shoot")
    table.do("flip", result="heads", id="a")
    assert table.coins() == (11, 0, 1, 0)


def test_one_writer_holds_the_folder(table):
    with pytest.raises(Trouble, match="Another coinbowl is using"):
        Sitting(table.data.path)


def test_a_journal_from_a_newer_format_is_refused_untouched(table):
    path = journal_of(table).path
    journal_of(table).pragma("user_version = 99")
    table.close()
    before = path.read_bytes()
    with pytest.raises(Trouble, match="newer coinbowl"):
        table.restart()
    assert path.read_bytes() == before


def test_a_clock_that_jumps_by_years_reorders_nothing(table):
    for year, face in [(2199, "H"), (2021, "T"), (2030, "H")]:
        table.do("set_time", now=f"{year}-01-01T20:00:00+01:00")
        table.shoot(face)
    table.restart()
    table.do("undo")
    table.do("undo")
    table.do("undo")
    assert table.coins() == (10, 1, 1, 0)
    with closing(Journal(journal_of(table).path, "ro")) as journal:
        assert [step.time[:4] for step in journal.steps()][-3:] == ["2199", "2199", "2021"]


def test_an_empty_id_is_no_id(table):
    table.do("shoot", id="")
    table.do("shoot", id="")
    assert table.coins() == (10, 2, 0, 0)


def test_a_name_that_unicode_would_lengthen_stays_within_its_limit(table):
    table.do(
        "write_creature", region="Sallow Fen", creature={"name": "\ufb2c" * 40, "weight": 1, "omens": ["A"]}
    )
    table.restart()
    assert table.coins() == (12, 0, 0, 0)
