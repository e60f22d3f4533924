"""Ways in which a table really plays, each of which must leave the count true."""

import shutil
from pathlib import Path

import pytest

from coinbowl.rules.quiver.combat import Combat
from coinbowl.storage.trouble import Trouble
from coinbowl.views.quiver.archers import shots_of
from coinbowl.views.tally import tally
from coinbowl_vision import Floor

UNTOUCHED, KEPT, LOST, FLYING = (12, 0, 0, 0), (11, 0, 1, 0), (11, 0, 0, 1), (11, 1, 0, 0)


@pytest.fixture
def table(sit):
    return sit({"Wren": 12, "Bram": 12}).claim(Wren="Silver", Bram="Copper")


def bowls(table, archer=0):
    return [kind.bowl for kind in tally(table.snapshot).characters[archer].ammunition]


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


@pytest.mark.parametrize(("mount", "coins"), [("above", (9, 0, 3, 0)), ("below", (9, 0, 0, 3))])
@pytest.mark.parametrize("by", ["answer", "setting"])
def test_landings_wait_until_someone_says_where_the_camera_is(sit, mount, coins, by):
    table = sit({"Wren": 12}, settings={"mount": None}).claim(Wren="Silver")
    for _ in range(3):
        table.land("H", kind="Silver")
        table.wait(5)
    assert (table.coins(), table.verdicts) == (UNTOUCHED, ["asked"] * 3)
    assert table.question.prompt == "Is the camera above the dish, or below it?"
    table.answer(mount) if by == "answer" else table.do("set_device", mount=mount)
    assert (table.coins(), table.question, table.verdicts) == (coins, None, ["counted"] * 3)


def test_a_face_that_is_pressed_while_its_coin_waits_is_counted_once(sit):
    table = sit({"Wren": 12}, settings={"mount": None}).claim(Wren="Silver")
    table.do("shoot")
    table.land("H", kind="Silver")
    table.wait(3)
    table.flip("H")
    table.do("set_device", mount="above")
    assert table.coins() == KEPT


@pytest.mark.parametrize("release", ["format-1", "format-2"])
def test_a_folder_of_an_earlier_release_keeps_its_mount_until_the_camera_changes(sit, tmp_path, release):
    shutil.copytree(Path(__file__).parents[1] / "stored" / release / "data", tmp_path / "data")
    table = sit(settings={"mount": None})
    table.restart()
    assert table.snapshot.settings.mount == "below"
    table.do("set_device", camera="browser")
    table.restart()
    assert table.snapshot.settings.mount is None


def test_a_new_folder_has_no_mount_even_after_a_restart(sit):
    table = sit({"Wren": 12}, settings={"mount": None})
    table.restart()
    assert table.snapshot.settings.mount is None
    table.refuses("above the dish or below", "end_camera_set_up")


@pytest.mark.parametrize("doubt", ["gap", "laid"])
def test_a_coin_that_was_not_seen_to_be_thrown_is_asked_about(table, doubt):
    table.land("T", kind="Copper", doubt=doubt)
    assert (table.coins("Bram"), table.verdicts) == (UNTOUCHED, ["asked"])
    table.answer("Copper")
    assert (table.coins("Bram"), table.verdicts, table.question) == (LOST, ["counted"], None)


@pytest.mark.parametrize("search", ["all", "half"])
@pytest.mark.parametrize("order", ["tap, coin", "coin, tap"])
def test_a_tap_on_a_kind_of_ammunition_outranks_the_claim(table, search, order):
    table.do("set_house_rules", rules={"search": search, "perks": True})
    table.do("add_ammunition", character="Wren", name="fire arrows", count=3)
    acts = {
        "tap": lambda: table.do("shoot", character="Wren", ammunition="fire arrows"),
        "coin": lambda: table.land("H", kind="Silver"),
    }
    for act in order.split(", "):
        acts[act]()
        table.wait(1.5)
    assert (bowls(table), table.question) == ([12, 2], None)


def test_the_tap_still_outranks_the_claim_after_a_restart(table):
    table.do("add_ammunition", character="Wren", name="fire arrows", count=3)
    table.do("shoot", character="Wren", ammunition="fire arrows")
    table.restart()
    table.land("H", kind="Silver")
    assert bowls(table) == [12, 2]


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


@pytest.mark.parametrize(
    "chore",
    [
        ("count_coins", {"character": "Wren"}),
        ("tip_coins", {"character": "Moss"}),
        ("teach_coin", {"name": "Groat"}),
    ],
)
@pytest.mark.parametrize("press", [False, True])
def test_another_archer_shoots_on_during_a_count_or_a_lesson(table, chore, press):
    table.do(chore[0], **chore[1])
    if press:
        table.do("shoot", character="Bram")
    table.land("T", kind="Copper")
    table.land("H", kind="Groat")
    assert (table.coins("Bram"), table.verdicts) == (LOST, ["counted", "passed"])
    assert table.snapshot.chore


def test_a_count_is_of_one_kind_of_ammunition_and_leaves_out_other_bowls_coins(table):
    table.do("add_ammunition", character="Wren", name="fire arrows", count=5)
    table.do("count_coins", character="Wren")
    table.land("H" * 11, kind="Silver")
    table.land("H", kind="Copper", by_hand=True)
    table.do("look")
    table.do("end_chore")
    table.do("count_coins", character="Wren", ammunition="fire arrows")
    table.see(Floor())
    table.land("????")
    table.do("look")
    table.do("end_chore")
    assert bowls(table) == [11, 4]


def test_a_shot_that_was_anothers_keeps_its_number_and_leaves_their_own_in_flight(table):
    table.land("T", kind="Silver")
    table.wait(5)
    table.land("H", kind="Silver")
    table.wait(5)
    table.do("shoot", character="Bram")
    heard = len(table.snapshot.latest)
    table.do("reassign", flip=1, character="Bram")
    listed = [
        (shot.number, shot.flip, shot.character, shot.place) for shot in shots_of(table.snapshot.state, 9)
    ]
    assert listed == [(3, 3, "Bram", "in_flight"), (2, 2, "Wren", "kept"), (1, 1, "Bram", "lost")]
    assert [(news.kind, news.say) for news in table.snapshot.latest[heard:]] == [
        ("reassigned", "That was Bram’s. Ten left.")
    ]
    table.restart()
    table.do("withdraw", flip=1)
    assert (table.coins(), table.coins("Bram")) == (KEPT, FLYING)


def test_an_unknown_coin_and_then_a_press_are_one_shot_and_no_question(table):
    table.land("?")
    table.do("shoot", character="Bram")
    table.flip("T")
    assert (table.coins("Bram"), table.question, len(table[Combat].shots)) == (LOST, None, 1)


@pytest.mark.parametrize("claimed", [True, False])
def test_twenty_minutes_of_talk_lose_no_shot_to_the_ring(sit, claimed):
    table = sit({"Wren": 12}, hands_free=not claimed, low_bowl=2)
    table.service.attach_camera(lambda: None, "pi")
    (table.claim(Wren="Penny") if claimed else table).wire().wait(0)
    table.wait(3600)
    assert table.pin("ring").state


def test_the_ring_does_not_put_a_phone_to_sleep(sit, monkeypatch):
    table, slept = sit({"Wren": 12}), []
    table.service.attach_camera(lambda: None, "browser")
    monkeypatch.setattr(table.service.lookout, "sleep", lambda: slept.append(True))
    table.wire().do("note", text="Talk")
    table.wait(3600)
    assert (table.pin("ring").state, slept) == (0, [])


def test_in_a_search_another_archers_coin_waits_its_turn_and_a_laid_one_is_no_flip(table):
    table.do("set_house_rules", rules={"search": "reflip"})
    table.land("HH", kind="Silver")
    table.wait(5)
    table.do("search")
    table.land("T", kind="Copper")
    table.land("TT", kind="Silver", by_hand=True)
    table.wait(1)
    table.land("HH", kind="Silver")
    table.wait(1)
    assert (table.coins(), table.question) == (UNTOUCHED, None)


@pytest.mark.parametrize(
    "coin", [{"kind": "Penny"}, {"kind": None}, {"kind": "Silver", "rivals": ("Copper",)}]
)
@pytest.mark.parametrize("hands_free", [False, True])
@pytest.mark.parametrize("order", ["tap, coin", "coin, tap"])
def test_a_tap_that_needs_no_flip_and_any_coin_beside_it_are_one_shot(table, coin, hands_free, order):
    table.do("set_house_rules", rules={"search": "half", "hands_free": hands_free})
    acts = {"tap": lambda: table.do("shoot", character="Wren"), "coin": lambda: table.land("H", **coin)}
    for act in order.split(", "):
        acts[act]()
        table.wait(1)
    assert (table.coins(), table.question) == (KEPT, None)


def test_a_coin_that_comes_long_after_a_tap_on_another_kind_is_asked_about(table):
    table.do("set_house_rules", rules={"search": "half"})
    table.do("add_ammunition", character="Wren", name="fire arrows", count=3)
    table.do("shoot", character="Wren", ammunition="fire arrows")
    table.wait(15)
    table.land("H", kind="Silver")
    assert (bowls(table), table.verdicts) == ([12, 2], ["asked"])


@pytest.mark.parametrize("how", [{"by_hand": True}, {"doubt": "laid"}])
def test_a_coin_that_is_laid_down_gives_way_to_the_real_flip(table, how):
    table.do("shoot")
    table.land("T", kind="Silver", **how)
    table.wait(3)
    table.land("H", kind="Silver")
    assert (table.coins(), table.verdicts) == (KEPT, ["passed", "counted"])


def test_a_coin_that_looks_most_like_another_archers_does_not_take_an_owed_flip_unasked(table):
    table.do("shoot", character="Wren")
    table.land("T", kind="Copper", rivals=("Silver",))
    table.land("H", kind="Silver")
    table.answer("Copper")
    assert (table.coins(), table.coins("Bram")) == (KEPT, LOST)


def test_a_coin_from_a_gap_and_then_a_tap_are_one_shot(table):
    table.land("T", kind="Silver", doubt="gap")
    table.do("shoot", character="Wren")
    table.flip("T")
    assert (table.coins(), table.question) == (LOST, None)


def test_a_coin_that_the_camera_tells_of_long_after_its_face_was_pressed_is_asked_about(table):
    table.shoot("H")
    table.wait(2)
    table.land("H", kind="Silver")
    assert (table.coins(), table.verdicts) == (KEPT, ["asked"])


def test_the_search_waits_for_a_coin_that_may_have_been_a_shot(table):
    table.land("H", kind="Silver")
    table.land("H", kind="Copper", doubt="gap")
    table.refuses("answer that question first", "search")


def test_undo_takes_a_throw_before_a_question_that_is_older(table):
    table.land("?")
    table.wait(30)
    table.land("H", kind="Copper")
    table.do("undo")
    assert (table.coins("Bram"), table.question.prompt) == (UNTOUCHED, "Whose shot was that?")


def test_a_question_about_a_coin_outlasts_its_renaming(table):
    table.land("T", kind="Copper", doubt="gap")
    table.do("rename_coin", coin="Copper", name="Groat")
    table.answer("Groat")
    assert table.coins("Bram") == LOST


def test_a_forgotten_count_says_so_and_ends_though_shots_fall_into_it(table):
    table.land("H", kind="Silver")
    table.do("count_coins", character="Wren")
    table.wait(120)
    table.land("H", kind="Silver")
    assert table.notice == "That was no shot: a count is still open."
    table.wait(120)
    table.land("H", kind="Silver")
    assert table.coins() == (10, 0, 2, 0)


def test_throws_that_were_still_held_at_a_restart_are_told_of(sit):
    table = sit({"Wren": 12}, settings={"mount": None}).claim(Wren="Silver")
    table.land("HT", kind="Silver")
    table.restart()
    assert table.fault == "The set-up was never finished, so 2 that landed went uncounted."


def test_a_flip_that_is_seen_does_not_join_a_handful_from_a_gap(table):
    table.land("HTHT", kind="Silver", doubt="gap")
    table.land("T", kind="Silver")
    assert table.question.prompt == "Four coins landed while the camera could not see. Were they shots?"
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
