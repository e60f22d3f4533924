"""One shot spends one arrow, however it was told."""

import pytest

from coinbowl.views.play import play
from coinbowl_vision import Coin, Floor, Landing
from tests.sitting import disc_showing


@pytest.fixture
def two(sit):
    return sit({"Wren": 12, "Bram": 12})


@pytest.mark.parametrize(("mount", "coins"), [("below", (11, 0, 0, 1)), ("above", (11, 0, 1, 0))])
def test_heads_seen_from_below_is_tails_on_the_tally(sit, mount, coins):
    table = sit({"Wren": 12}, settings={"mount": mount})
    table.do("shoot")
    table.see(Floor((Landing(table.now, Coin(1, 0, 0, 80, "Penny", "heads", 0.9, disc_showing("heads"))),)))
    assert table.coins() == coins


@pytest.mark.parametrize("throws", [["H", "T", "H"], ["HTH"]])
def test_three_presses_and_then_three_coins(table, throws):
    for _ in range(3):
        table.do("shoot")
    for throw in throws:
        table.land(throw)
    assert table.coins() == (9, 0, 2, 1)


def test_a_coin_with_no_shot_is_shown_and_changes_nothing(table):
    table.land("T")
    assert table.coins() == (12, 0, 0, 0)
    assert "changes nothing" in play(table.snapshot, "player").last_coin.caption


@pytest.mark.parametrize(("seconds", "coins"), [(1.9, (11, 0, 0, 1)), (2.1, (11, 1, 0, 0))])
def test_flip_then_press(table, seconds, coins):
    table.land("T")
    table.wait(seconds)
    table.do("shoot")
    assert table.coins() == coins


def test_another_coin_after_flip_then_press_asks_which_counts(table):
    table.land("T")
    table.do("shoot")
    table.wait(2)
    table.land("H")
    assert "Which face counts?" in table.question.prompt
    table.answer("heads")
    assert table.coins() == (11, 0, 1, 0)


def test_two_flips_each_followed_by_its_press_are_two_shots(table):
    for face in "TH":
        table.land(face)
        table.wait(0.5)
        table.do("shoot")
        table.wait(3)
    assert (table.coins(), table.question) == ((10, 0, 1, 1), None)


def test_a_face_named_just_before_the_camera_reports_it_is_not_a_second_coin(table):
    table.shoot("H")
    table.wait(0.3)
    table.land("H")
    table.do("shoot")
    assert table.coins() == (10, 1, 1, 0)


def test_an_unsure_landing_holds_its_place_in_the_queue(table):
    table.do("shoot")
    table.do("shoot")
    table.land("?")
    table.land("T")
    assert (table.coins(), table.question.id, table.question.unsure) == ((10, 1, 0, 1), 1, True)


def test_in_a_handful_the_question_says_which_faces_are_counted_already(table):
    table.do("shoot")
    table.land("T")
    table.wait(5)
    for _ in range(5):
        table.do("shoot")
    table.land("H?")
    table.wait(0.4)
    table.land("T?H")
    assert table.question.hint == "Already counted from this throw: 2 heads and 1 tails."
    table.flip("T")
    assert table.question.hint == "Already counted from this throw: 2 heads and 2 tails."


def test_the_question_says_why_a_new_table_keeps_asking(table):
    for face in ("heads", "heads", "tails"):
        table.wait(5)
        table.do("shoot")
        table.land("?", truly=face)
        assert "until it has seen both faces" in table.question.hint
        table.do("flip", result=face)
    table.wait(5)
    table.do("shoot")
    table.land("?")
    assert table.question.hint == ""


def test_after_a_restart_an_owed_flip_has_its_full_time_again(table):
    table.do("shoot")
    table.restart()
    table.wait(14)
    assert table.question.prompt == "Wren, flip a coin."
    table.wait(2)
    assert table.question.prompt == "Still waiting. Wren, flip a coin."


def test_an_unsure_coin_that_is_picked_up_and_thrown_again_settles_its_flip(table):
    table.do("shoot")
    table.land("?")
    table.see(Floor())
    table.land("H")
    assert table.coins() == (11, 0, 1, 0)


@pytest.mark.parametrize("doubt", ["nudge", "hidden"])
def test_a_doubtful_landing_is_asked_about_and_teaches_nothing(table, doubt):
    table.do("shoot")
    table.land("H", doubt=doubt)
    assert table.question.unsure
    table.flip("T")
    assert table.snapshot.kinds == ()


def test_the_real_coin_after_a_nudge_settles_the_shot(table):
    table.do("shoot")
    table.land("H", doubt="nudge")
    table.land("T")
    assert table.coins() == (11, 0, 0, 1)


def test_an_owed_flip_says_after_fifteen_seconds_that_it_still_waits(table):
    table.do("shoot")
    table.wait(14)
    assert not table.snapshot.overdue
    table.wait(1)
    assert table.question.prompt.startswith("Still waiting")


def test_a_shot_after_anothers_overdue_flip_asks_whose_the_coin_is(two):
    two.do("shoot")
    two.wait(16)
    two.do("shoot", character="Bram")
    two.land("T")
    two.wait(1)
    assert two.question.prompt == "Whose coin came up tails?"
    two.answer("1")
    assert (two.coins(), two.coins("Bram")) == ((11, 1, 0, 0), (11, 0, 0, 1))


def test_two_archers_coins_that_land_together_and_differ_are_asked_about(two):
    two.do("shoot")
    two.do("shoot", character="Bram")
    two.land("H", moving=True)
    two.wait(1)
    two.land("T")
    two.answer("1")
    assert (two.coins(), two.coins("Bram")) == ((11, 0, 0, 1), (11, 0, 1, 0))


@pytest.mark.parametrize(("throws", "bram"), [(["HH"], (11, 0, 1, 0)), (["H", "T"], (11, 0, 0, 1))])
def test_two_archers_coins_that_agree_or_come_in_turn_need_no_question(two, throws, bram):
    two.do("shoot")
    two.do("shoot", character="Bram")
    for throw in throws:
        two.land(throw)
        two.wait(1)
    assert (two.coins(), two.coins("Bram"), two.question) == ((11, 0, 1, 0), bram, None)


def test_a_reflip_is_counted_by_the_handful_and_too_many_are_thrown_again(sit):
    table = sit({"Wren": 12}, search="reflip")
    table.shoot("HHH")
    table.do("search")
    table.wait(2)
    table.land("HHHT")
    table.wait(1)
    assert table.notice == "4 coins landed, and Wren owes 3: throw them again."
    for throw in ("HT", "H"):
        table.land(throw)
        table.wait(1)
    assert table.coins() == (11, 0, 0, 1)


def test_the_camera_knows_the_lucky_coin_by_its_kind(sit):
    table = sit({"Wren": 12}, perks=True)
    table.do("adjust_quiver", character="Wren", perks=["lucky_arrow"], lucky_kind="Red penny")
    for kind in ("Penny", "Red penny"):
        table.do("shoot")
        table.land("T", kind=kind)
    assert (table.coins(), table.quiver().lucky) == ((10, 0, 1, 1), "kept")


def test_hands_free_makes_every_landing_a_shot_and_asks_about_a_nudge(sit):
    table = sit({"Wren": 12}, hands_free=True)
    table.land("HT")
    assert table.coins() == (10, 0, 1, 1)
    table.land("H", doubt="nudge")
    table.land("H")  # it pauses while a question is open
    table.answer("no")
    assert (table.coins(), table.question) == ((10, 0, 1, 1), None)


def test_hands_free_pauses_for_chores(sit):
    table = sit({"Wren": 12}, hands_free=True)
    table.do("count_coins", character="Wren")
    table.land("HT")
    assert table.coins() == (12, 0, 0, 0)


def test_a_coin_that_may_be_the_one_just_named_is_not_counted_twice(table):
    table.do("shoot")
    table.shoot("H")
    table.wait(0.5)
    table.land("H")
    assert table.question.unsure
    table.wait(3)
    table.land("T")
    assert table.coins() == (10, 0, 1, 1)


@pytest.mark.parametrize("throws", [["H", "T"], ["HT"]])
def test_a_nudge_does_not_swap_two_archers_results(two, throws):
    two.do("shoot")
    two.land("T", doubt="nudge")
    two.do("shoot", character="Bram")
    for throw in throws:
        two.land(throw)
        two.wait(1)
    assert two.question.prompt == "Whose coin came up heads?"
    two.answer("0")
    assert (two.coins(), two.coins("Bram")) == ((11, 0, 1, 0), (11, 0, 0, 1))


def test_of_two_coins_before_one_press_the_table_asks_which_counts(table):
    table.land("H")
    table.wait(1.3)
    table.land("T")
    table.do("shoot")
    assert "Which face counts?" in table.question.prompt


def test_two_coins_and_then_two_presses_are_two_shots(table):
    table.land("HT")
    table.do("shoot")
    table.do("shoot")
    assert (table.coins(), table.question) == ((10, 0, 1, 1), None)


def test_a_fidget_before_two_presses_is_asked_about_when_a_coin_too_many_lands(table):
    table.land("H")
    table.do("shoot")
    table.do("shoot")
    table.land("TT")
    table.answer("tails")
    assert table.coins() == (10, 0, 0, 2)


def test_hands_free_counts_a_whole_handful_though_one_coin_is_unsure(sit):
    table = sit({"Wren": 12}, hands_free=True)
    table.land("?HT")
    table.flip("T")
    assert table.coins() == (9, 0, 1, 2)


def test_hands_free_flip_then_press_is_one_shot_and_may_be_held(sit):
    table = sit({"Wren": 12}, hands_free=True, perks=True).wire()
    table.do("adjust_quiver", character="Wren", perks=["lucky_bastard"])
    table.land("T")
    table.wait(0.5)
    table.hold("shoot")
    assert table.coins() == (11, 0, 1, 0)


def test_a_forgotten_test_flip_gives_way_to_hands_free_shots(sit):
    table = sit({"Wren": 12}, hands_free=True)
    table.do("test_flip")
    for _ in range(2):
        table.wait(50)
        table.land("T")
    assert table.coins() == (11, 0, 0, 1)
