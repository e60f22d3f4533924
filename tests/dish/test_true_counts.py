"""Ways in which a table really plays, each of which must leave the count true."""

import pytest

from coinbowl.views.quiver.archers import shots_of
from coinbowl_vision import Floor
from tests.dish.counts import FLYING, KEPT, LOST, UNTOUCHED, bowls


@pytest.fixture
def table(sit):
    return sit({"Wren": 12, "Bram": 12}).claim(Wren="Silver", Bram="Copper")


@pytest.mark.parametrize("doubt", ["gap", "laid"])
def test_a_coin_that_was_not_seen_to_be_thrown_is_asked_about(table, doubt):
    table.land("T", kind="Copper", doubt=doubt)
    assert (table.coins("Bram"), table.verdicts) == (UNTOUCHED, ["asked"])
    table.answer("Copper")
    assert (table.coins("Bram"), table.verdicts, table.question) == (LOST, ["counted"], None)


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
