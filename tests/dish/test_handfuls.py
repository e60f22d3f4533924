"""Coins that land together are one throw, with one question and one undo."""

import pytest

from coinbowl.storage.trouble import Trouble
from coinbowl.views.tally import tally
from tests.dish.counts import KEPT, LOST, UNTOUCHED


@pytest.fixture
def table(sit):
    return sit({"Wren": 12, "Bram": 12}).claim(Wren="Silver", Bram="Copper")


def throw_of_five(table):
    table.land("HTH", kind="Silver", moving=True)
    table.wait(0.3)
    table.land("TT", kind="Copper")


def test_one_throw_is_one_step_and_one_undo(table):
    steps = len(table.snapshot.recent)
    throw_of_five(table)
    assert (table.coins(), table.coins("Bram")) == ((9, 0, 2, 1), (10, 0, 0, 2))
    assert (len(table.snapshot.recent), table.verdicts) == (steps + 1, ["counted"] * 5)
    table.do("undo")
    assert (table.coins(), table.coins("Bram"), table.verdicts) == (UNTOUCHED, UNTOUCHED, ["passed"] * 5)
    table.do("redo")
    assert (table.coins(), table.verdicts) == ((9, 0, 2, 1), ["counted"] * 5)


@pytest.mark.parametrize("restart", [False, True])
def test_the_undo_of_a_throw_takes_its_question_too(table, restart):
    table.land("H", kind="Silver", moving=True)
    table.land("?")
    assert (table.coins(), table.verdicts) == (KEPT, ["counted", "asked"])
    if restart:
        table.restart()
    table.do("undo")
    assert (table.coins(), table.question) == (UNTOUCHED, None)


def test_a_throw_that_cannot_be_saved_changes_nothing_and_says_so(table, monkeypatch):
    def full(entries):
        raise Trouble("The disk is full.")

    monkeypatch.setattr(table.journal, "append", full)
    throw_of_five(table)
    assert (table.coins(), table.verdicts, table.fault) == (UNTOUCHED, ["passed"] * 5, "The disk is full.")
    assert "kept" not in table.kinds


@pytest.mark.parametrize(("answer", "coins"), [("", UNTOUCHED), ("Silver", (7, 0, 3, 2))])
@pytest.mark.parametrize("parts", [["HTHHT"], ["H", "T", "H", "H", "T"], ["HT", "HHT"]])
def test_more_than_three_coins_of_one_archer_get_one_question(table, answer, coins, parts):
    for part in parts:
        table.land(part, kind="Silver")
        table.wait(0.7)
    assert [question.prompt for question in tally(table.snapshot).questions] == [
        "Five coins landed together. Were they shots?"
    ]
    table.answer(answer)
    assert (table.coins(), table.verdicts) == (coins, ["counted" if answer else "passed"] * 5)


def test_an_unread_coin_goes_with_the_handful_that_it_came_in(table):
    table.shoot("H")
    table.wait(5)
    table.land("HT?H", kind="Silver")
    table.answer("")
    assert (table.coins(), table.question) == (KEPT, None)


def test_five_presses_and_then_five_coins_need_no_question(table):
    for _ in range(5):
        table.do("shoot", character="Wren")
    table.land("HTHHT", kind="Silver")
    assert (table.coins(), table.question) == ((7, 0, 3, 2), None)


def test_a_flip_that_is_seen_does_not_join_a_handful_from_a_gap(table):
    table.land("HTHT", kind="Silver", doubt="gap")
    table.land("T", kind="Silver")
    assert table.question.prompt == (
        "Four coins landed while the camera could not see, and may be counted already. Were they shots?"
    )
    assert table.coins() == LOST


def pour(table):
    table.land("T", kind="Copper")
    table.wait(5)
    for face in "HTHTH":
        table.land(face, kind="Silver")
        table.wait(0.3)


def test_one_undo_takes_back_a_poured_handful_and_one_redo_brings_it_back(table):
    pour(table)
    for _ in range(2):
        table.do("undo")
        assert (table.coins(), table.coins("Bram"), table.question) == ((12, 0, 0, 0), LOST, None)
        assert (table.verdicts, table.said[-2:].count("Undone.")) == (["counted", *["passed"] * 5], 1)
        table.do("redo")
        assert table.question.prompt == "Five coins landed together. Were they shots?"
    table.answer("Silver")
    assert table.coins() == (7, 0, 3, 2)


@pytest.mark.parametrize("answer", ["Silver", ""])
def test_an_undone_answer_about_a_poured_handful_is_asked_again(table, answer):
    pour(table)
    table.answer(answer)
    table.do("undo")
    assert table.question.prompt == "Five coins landed together. Were they shots?"
    table.do("undo")
    table.restart()
    assert (table.coins(), table.coins("Bram"), table.question) == ((12, 0, 0, 0), LOST, None)


@pytest.mark.parametrize(
    ("faces", "doubt", "prompt"),
    [
        ("HTHTH", None, "Five coins landed together. Were they shots?"),
        ("H", "nudge", "A coin moved. Whose shot was that?"),
    ],
)
def test_an_undone_no_shot_is_asked_again_and_costs_no_earlier_shot(table, faces, doubt, prompt):
    table.land("T", kind="Copper")
    table.wait(5)
    table.land(faces, kind="Silver", doubt=doubt)
    table.answer("")
    table.do("undo")
    assert (table.question.prompt, table.coins("Bram")) == (prompt, LOST)
    assert table.verdicts == ["counted", *["asked"] * len(faces)]
    table.do("redo")
    assert (table.question, table.verdicts) == (None, ["counted", *["passed"] * len(faces)])
    table.do("undo")
    table.answer("Silver")
    assert (table.coins()[0], table.coins("Bram")) == (12 - len(faces), LOST)
