"""A question lasts as long as its reason, and no longer."""

import pytest

from coinbowl.rules.care.wellbeing import Cares
from coinbowl.rules.golden_fields.kids import Kids
from coinbowl.rules.hunt.hunting import Hunting
from coinbowl.rules.stalk.maps import Maps
from coinbowl.runtime.commands import Refused
from coinbowl.views.frame import frame
from coinbowl.views.tally import tally
from tests.rules.plain import begin, chase, lay_out_plain
from tests.sitting import command

FAIL = 20


def prompts(table):
    return [question.prompt for question in tally(table.snapshot).questions]


def as_player(table, kind, **fields):
    table.send(command(kind, **fields), gm=False)


@pytest.fixture
def caught(sit):
    """Tom has failed to defend, and turned the deal down."""
    table = sit(golden_fields=True)
    table.do("roll_kid", {"tough": [2, 5]}, name="Tom")
    table.do("defend", {"check": FAIL}, character="Tom", knack="wits")
    table.answer("no")
    return table


def test_only_the_gm_cancels_what_a_failed_roll_costs(caught):
    with pytest.raises(Refused, match="roll that stands"):
        as_player(caught, "cancel", question=caught.question.id)
    caught.do("cancel", question=caught.question.id)
    assert prompts(caught) == []


def test_undo_never_leaves_a_failed_roll_standing_without_its_cost(caught):
    caught.answer("stamina")
    caught.answer(2)
    as_player(caught, "undo")
    assert (caught[Kids].by_character[0].stamina, prompts(caught)) == (6, ["What does it cost Tom?"])
    caught.answer("stamina")
    as_player(caught, "undo")
    assert prompts(caught) == ["What does it cost Tom?"]
    caught.do("note", text="Rain")
    as_player(caught, "undo")
    assert (len(prompts(caught)), caught.told()[:13]) == (1, "Tom is caught")
    as_player(caught, "undo")
    assert (prompts(caught), "caught" in caught.told()) == ([], False)


@pytest.mark.parametrize(("face", "questions"), [(19, 1), (1, 0)])
def test_mending_a_die_ends_the_question_that_the_wrong_one_raised(sit, face, questions):
    table = sit(golden_fields=True)
    table.do("roll_kid", name="Tom")
    table.do("set_house_rules", rules={"real_dice": True})
    table.do("check", character="Tom", knack="wits")
    table.answer([FAIL])
    table.do("correct_die", step=table.snapshot.recent[-1].step.id, roll=0, die=0, face=face)
    assert ["with 19" in prompt for prompt in prompts(table)] == [True] * questions


def test_a_second_tap_on_the_map_replaces_the_first(sit):
    table = sit({"Lucy": 12}, stalk=True)
    lay_out_plain(table)
    begin(table)
    table.do("set_house_rules", rules={"real_dice": True})
    table.do("move_hunter", column=10, row=18)
    table.do("stalk_on")
    table.do("move_hunter", column=10, row=16)
    assert len(prompts(table)) == 1
    table.answer([4])
    assert chase(table).at == (10, 16)


def test_a_kid_who_thinks_again_has_one_roll_open(sit):
    table = sit(golden_fields=True)
    table.do("roll_kid", name="Tom")
    table.do("set_house_rules", rules={"real_dice": True})
    table.do("trick", character="Tom")
    table.do("run_away", character="tom")
    assert [prompt[:12] for prompt in prompts(table)] == ["Tom’s Nimble"]


@pytest.fixture
def flask(sit):
    table = sit({"Wren": 0}, care=True)
    table.do("find_object", character="Wren", object="flask")
    for memory in ("Sleep", "Light"):
        table.do("fill_memory", character="Wren", name=memory)
    return table


def memories(table):
    return [memory.name for memory in table[Cares][0].memories]


def test_a_choice_that_is_left_with_one_option_still_waits(flask):
    flask.do("use_object", character="Wren", object="flask")
    flask.do("empty_memory", character="Wren", memory=flask[Cares][0].memories[0].id)
    flask.restart()
    assert (memories(flask), [option.label for option in flask.question.options]) == (["Light"], ["Light"])
    flask.answer(flask.question.options[0].value)
    assert memories(flask) == []


def test_a_die_that_is_left_with_one_face_wipes_nothing(flask):
    flask.do("set_house_rules", rules={"real_dice": True})
    flask.do("use_object", character="Wren", object="flask", way="two")
    flask.do("empty_memory", character="Wren", memory=flask[Cares][0].memories[0].id)
    assert (memories(flask), prompts(flask)) == (["Light"], [])


def test_a_question_follows_its_character_to_a_new_name(flask):
    flask.do("use_object", character="wren", object="flask")
    flask.do("edit_character", character="Wren", name="Robin")
    flask.do("add_character", name="Wren")
    flask.restart()
    assert prompts(flask) == ["What does Robin forget?"]


@pytest.fixture
def hunters(table):
    table.sheet("Wren", hunt_as="nature")
    edges(table, 1)
    return table


def edges(table, number):
    table.do("form_party", leader="Wren", region="Sallow Fen", edges=number)


def faces(table):
    return [slot.face for slot in table.question.slots]


@pytest.fixture
def rolling(hunters):
    hunters.do("set_house_rules", rules={"real_dice": True})
    hunters.do("hunt")
    return hunters


def test_the_dice_so_far_outlast_an_edge_and_a_restart(rolling):
    question = rolling.question.id
    for face in (5, 2, 3):
        rolling.do("name_die", question=question, face=face)
    rolling.do("undo")
    rolling.restart()
    assert (rolling.question.id, faces(rolling)) == (question, [5, 2, None, None])
    edges(rolling, 2)
    assert faces(rolling) == [5, 2, None, None, None]
    rolling.restart()
    rolling.answer(dice={"hunt": [1] * 5})
    assert rolling.question.rolled[0].dice == ((6, 5), (6, 2), (6, 1), (6, 1), (6, 1))


def test_dice_in_the_dish_outlast_an_edge(rolling):
    rolling.see(rolling.floor)
    rolling.throw(5, 2)
    rolling.wait(5)
    edges(rolling, 2)
    assert [(slot.face, slot.thrown) for slot in rolling.question.slots][:3] == [
        (5, True),
        (2, True),
        (None, False),
    ]


def test_an_edge_after_a_whole_roll_asks_for_one_more_die(rolling):
    rolling.answer([1, 1, 5, 6])
    edges(rolling, 2)
    assert faces(rolling) == [1, 1, 5, 6, None]


def test_an_edge_is_no_way_to_have_the_table_roll_again(hunters):
    hunters.do("hunt", {"hunt": [1, 1, 5, 6]})
    hunters.dice.usual["hunt"] = 3
    edges(hunters, 2)
    hunters.answer()
    assert hunters[Hunting].last.dice == (1, 1, 5, 6, 3)


def test_the_gm_looking_at_maps_keeps_a_wrong_die_mendable_and_an_undone_step_redoable(sit):
    table = sit({"Wren": 12}, stalk=True, real_dice=True)
    table.do("begin_stalk")
    table.answer([3])
    table.answer([4])
    table.do("open_map", map="Raven Scar")
    shown = frame(table.snapshot, "player")
    assert [roll.dice for roll in shown.real_rolls] == [((6, 4),)]
    as_player(table, "correct_die", step=shown.changeable, roll=0, die=0, face=2)
    as_player(table, "undo")
    table.do("open_map", map="Alder Ford")
    as_player(table, "redo")
    live = table.snapshot.state
    table.restart()
    assert table.snapshot.state == live
    assert (table.told(), table[Maps].on_painter) == ("Wren may move 2 hexes.", "Alder Ford")


def test_the_gm_looking_at_maps_does_not_block_a_players_undo(sit):
    table = sit({"Wren": 12}, stalk=True)
    table.shoot("T")
    table.do("open_map", map="Raven Scar")
    table.do("open_map", map="Alder Ford")
    assert "map" not in frame(table.snapshot, "player").undoes
    as_player(table, "undo")
    as_player(table, "undo")
    as_player(table, "redo")
    live = table.snapshot.state
    table.restart()
    assert (table.snapshot.state, table.coins(), table[Maps].on_painter) == (
        live,
        (11, 1, 0, 0),
        "Alder Ford",
    )
