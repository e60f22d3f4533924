"""A claimed coin says whose shot it is, and a press beside it is never a second shot."""

import pytest

from coinbowl.rules.quiver.combat import Combat
from coinbowl.views.tally import tally
from tests.dish.counts import FLYING, KEPT, LOST, UNTOUCHED


@pytest.fixture
def table(sit):
    """Moss has claimed no coin."""
    return sit({"Wren": 12, "Bram": 12, "Moss": 12}).claim(Wren="Silver", Bram="Copper")


def everyone(table):
    return [table.coins(name) for name in ("Wren", "Bram", "Moss")]


def test_several_archers_throw_at_once_with_no_press(table):
    table.land("T", kind="Copper", moving=True)
    table.land("H", kind="Silver")
    assert (everyone(table), table.question) == ([KEPT, LOST, UNTOUCHED], None)
    assert [news.say for news in table.snapshot.latest[-3::2]] == [
        "Bram, lost. Eleven left.",
        "Wren, kept. Eleven left.",
    ]


@pytest.mark.parametrize("press", [{}, {"character": "Bram"}])
@pytest.mark.parametrize("first", ["press", "coin"])
@pytest.mark.parametrize("search", ["all", "half"])
def test_a_shoot_just_before_or_after_is_the_same_shot(table, press, first, search):
    table.do("set_house_rules", rules={"search": search, "perks": True})
    acts = [lambda: table.do("shoot", **press), lambda: table.land("H", kind="Copper")]
    for act in acts if first == "press" else acts[::-1]:
        act()
        table.wait(1.5)
    assert everyone(table) == [UNTOUCHED, KEPT, UNTOUCHED]


def test_a_press_that_marked_a_coins_shot_is_not_carried_out_again_after_a_restart(table):
    table.land("T", kind="Copper")
    table.do("shoot", character="Bram", minimum_damage=True, id="once")
    table.restart()
    table.do("shoot", character="Bram", minimum_damage=True, id="once")
    assert everyone(table) == [UNTOUCHED, LOST, UNTOUCHED]


def test_a_press_that_names_other_ammunition_is_not_refused_once_it_has_moved_the_shot(table):
    table.do("add_ammunition", character="Moss", name="fire arrows", count=2, search="none")
    table.do("set_house_rules", rules={"hands_free": True})
    table.land("H", kind="Penny")
    table.do("shoot", character="Moss", ammunition="fire arrows", minimum_damage=True)
    assert everyone(table) == [UNTOUCHED, UNTOUCHED, (13, 0, 0, 1)]


def test_another_archers_named_press_is_a_shot_of_their_own(table):
    table.do("shoot", character="Moss")
    table.land("H", kind="Copper")
    table.do("shoot", character="Wren")
    assert everyone(table) == [FLYING, KEPT, FLYING]


@pytest.mark.parametrize("first", ["press", "coin"])
def test_a_press_that_was_taken_for_a_claimed_coin_is_given_back_when_its_own_coin_lands(table, first):
    table.do("next_archer", character="Moss")
    acts = [lambda: table.do("shoot"), lambda: table.land("H", kind="Copper")]
    for act in acts if first == "press" else acts[::-1]:
        act()
    table.wait(2)
    table.land("T", kind="Penny")
    assert everyone(table) == [UNTOUCHED, KEPT, LOST]


def test_a_critical_that_needs_no_flip_may_be_flipped_all_the_same(table):
    table.do("set_house_rules", rules={"perks": True})
    table.do("adjust_quiver", character="Wren", perks=["lucky_bastard"])
    table.do("shoot", critical=True)
    table.land("T", kind="Silver")
    assert table.coins() == KEPT


def test_an_unclaimed_coin_works_as_before(table):
    table.land("H")
    table.wait(5)
    assert (everyone(table), table.question) == ([UNTOUCHED] * 3, None)
    table.do("shoot", character="Moss")
    table.land("T")
    assert table.coins("Moss") == LOST


def test_a_coin_laid_by_hand_or_thrown_in_a_lesson_is_no_shot(table):
    table.do("shoot", character="Moss")
    table.land("H", kind="Silver", by_hand=True)
    table.do("undo")
    table.do("test_flip")
    table.land("H", kind="Silver")
    assert (everyone(table), table[Combat].open) == ([UNTOUCHED] * 3, False)


@pytest.mark.parametrize(("search", "after"), [("reflip", (11, 0, 0, 1)), ("check", (10, 0, 2, 0))])
def test_a_coin_flipped_in_a_search_is_no_shot(table, search, after):
    table.do("set_house_rules", rules={"search": search})
    table.land("HH", kind="Silver")
    table.wait(5)
    table.do("search")
    table.land("HT", kind="Silver")
    table.wait(1)
    assert table.coins() == after


@pytest.mark.parametrize(("answer", "bram"), [("Copper", LOST), ("", UNTOUCHED)])
def test_where_the_owner_is_in_doubt_it_asks(table, answer, bram):
    table.land("T", kind="Silver", rivals=("Copper",))
    assert [option.label for option in table.question.options] == ["Wren’s", "Bram’s", "No shot"]
    assert everyone(table) == [UNTOUCHED] * 3
    table.answer(answer)
    assert everyone(table) == [UNTOUCHED, bram, UNTOUCHED]


def test_an_unread_coin_is_asked_about_by_button(table):
    table.land("?", truly="tails")
    table.do("press", button="archer 2")
    table.do("press", button="tails")
    assert table.coins("Bram") == LOST


def test_a_hidden_coin_is_a_shot_whose_face_is_asked_and_a_nudge_may_be_none(table):
    table.land("H", kind="Copper", doubt="hidden")
    assert (table.coins("Bram"), table.question.unsure, table.kinds[-1]) == (FLYING, True, "unsure")
    table.do("reassign", flip=table.question.id, character="Wren")
    assert (table.question.character, table.question.unsure) == ("Wren", True)
    table.flip("H")
    table.wait(5)
    table.land("H", kind="Copper", doubt="nudge")
    assert table.question.prompt == "A coin moved. Whose shot was that?"


def test_one_archers_word_does_not_swallow_anothers_coin(table):
    table.shoot("H", character="Wren")
    table.land("H", kind="Silver")
    table.land("T", kind="Copper")
    assert everyone(table) == [KEPT, LOST, UNTOUCHED]


def test_an_empty_bowl_is_told_and_the_rest_of_the_throw_counts(table):
    table.do("adjust_quiver", character="Wren", bowl=0)
    table.land("H", kind="Silver")
    assert (table.kinds[-1], table.notice) == ("empty", "Wren’s bowl is empty.")
    table.land("H", kind="Copper")
    assert table.coins("Bram") == KEPT


@pytest.mark.parametrize("press", [False, True])
def test_a_kind_of_ammunition_may_have_a_coin_of_its_own(table, press):
    table.do("add_ammunition", character="Wren", name="fire arrows", count=2)
    table.do("claim_coin", character="Wren", coin="copper", ammunition="fire arrows")
    if press:
        table.do("shoot", character="Wren")
    table.land("T", kind="Copper")
    assert [kind.bowl for kind in tally(table.snapshot).characters[0].ammunition] == [12, 1]


def test_a_claim_needs_a_taught_coin_and_follows_its_name(table):
    table.refuses("teach it first", "claim_coin", character="Moss", coin="Groat")
    table.do("rename_coin", coin="Silver", name="Shilling")
    table.do("forget_coin", coin="Copper")
    assert [character.coins for character in tally(table.snapshot).characters] == [("Shilling",), (), ()]


def test_with_hands_free_on_a_throw_and_then_ones_own_shoot_cost_one_arrow(sit):
    table = sit({"Wren": 12, "Bram": 12}, hands_free=True)
    table.land("T")
    table.wait(1)
    table.do("shoot", character="Bram")
    assert (table.coins(), table.coins("Bram")) == (UNTOUCHED, LOST)


def test_the_last_arrow_and_a_run_of_tails_are_marked(table):
    table.do("adjust_quiver", character="Wren", bowl=5)
    for throw in ("TT", "TTT"):
        table.land(throw, kind="Silver")
        table.wait(5)
    marks = [news.mark or news.kind for news in table.snapshot.latest if news.kind != "shot"]
    assert marks == ["lost", "low", "run", "last", "lost", "empty"]
