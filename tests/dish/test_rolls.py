"""Real dice, from the dish or tapped in."""

import pytest

from coinbowl.rules.golden_fields.kids import Kids
from coinbowl.rules.hunt.hunting import Hunting
from coinbowl.views.tally import tally
from coinbowl_vision import Floor


def seat(sit, camera="video", **settings):
    table = sit({"Wren": 12}, settings=settings, real_dice=True, golden_fields=True, stalk=True)
    table.service.attach_camera(lambda: None, camera)
    table.sheet("Wren", hunt_as="nature")
    table.do("form_party", leader="Wren", region="Sallow Fen")
    return table


@pytest.fixture
def table(sit):
    return seat(sit)


def hunted(table):
    return table[Hunting].last.dice


@pytest.mark.parametrize("mount", ["above", "below"])
def test_a_hunt_takes_its_dice_from_the_dish_and_says_them(sit, mount):
    table = seat(sit, mount=mount)
    table.do("hunt")
    assert (table.question.to_throw, table.question.wants) == (3, "3 d6")
    table.throw(2, 4, 1)
    assert "Two, four, one." in [news.say for news in table.snapshot.latest]
    assert hunted(table) == (2, 4, 1)


def test_dice_may_come_in_several_throws_and_too_many_are_thrown_again(table):
    table.throw(6, 6, 6)
    table.do("hunt")
    table.throw(1)
    table.wait(1)
    assert table.snapshot.latest[-1].say == "One. Two more."
    table.throw(5, 5, 5)
    assert table.notice == "Three dice are too many: throw two again."
    table.throw(2, 4)
    assert hunted(table) == (1, 2, 4)


def test_an_unsure_die_is_asked_for_alone(table):
    table.do("hunt")
    table.throw(1, None, 4)
    assert (table.question.wanted, table.question.to_throw) == (1, 0)
    table.do("name_die", question=table.question.id, face=2)
    assert hunted(table) == (1, 2, 4)


@pytest.mark.parametrize(
    ("verdict", "dice", "mount"), [("right", (1, 2, 4), "below"), ("opposite", (6, 5, 3), "above")]
)
def test_a_new_cameras_first_roll_is_confirmed_which_proves_the_mount(sit, verdict, dice, mount):
    table = seat(sit, "usb:0")
    table.do("hunt")
    table.throw(1, 2, 4)
    assert table.question.to_confirm
    table.do("confirm_dice", question=table.question.id, verdict=verdict)
    assert (hunted(table), table.snapshot.settings.mount) == (dice, mount)
    table.do("hunt")
    table.throw(1, 2, 4)
    assert hunted(table) == (1, 2, 4)


def test_a_d3_is_rolled_on_a_d6_and_a_d20_may_be_tapped_in(table):
    table.do("roll_kid", name="Tom")
    while table.question:
        table.answer()
    table.do("add_enemy", name="Scarecrow", hd=1)
    table.do("strike", character="Tom", weapon="stick")
    assert (table.question.dice, table.question.to_throw) == ((20,), 1)
    table.do("name_die", question=table.question.id, face=1)
    table.throw(5)
    assert "takes 3 damage" in table.told()


def test_with_two_rolls_open_it_says_whose_it_waits_for(table):
    table.do("hunt")
    table.do("roll_kid", name="Tom")
    assert table.snapshot.latest[-1].say == "The dish waits for Wren’s dice: The hunt."
    table.throw(1, 2, 4)
    assert [question.to_throw for question in tally(table.snapshot).questions] == [2]


def test_a_gms_roll_never_comes_from_the_dish(table):
    table.do("name_region", name="Dunes")
    for name in ("Hare", "Fox"):
        table.do("write_creature", region="Dunes", creature={"name": name, "weight": 3, "omens": ["Prints"]})
    table.do("form_party", leader="Wren", region="Dunes")
    table.dice.usual["creature"] = 6
    table.do("hunt")
    table.throw(1, 2, 4)
    assert (table.question, table[Hunting].omens[0].creature) == (None, "Fox"), "the table has rolled it"
    table.do("undo")
    assert table[Hunting].last is None


def test_with_the_camera_gone_faces_are_tapped_and_the_table_rolls_only_the_rest(table):
    table.see(Floor(fault="It has gone quiet."))
    table.do("hunt")
    assert table.question.to_throw == 0
    for face in (6, 3):
        table.do("name_die", question=table.question.id, face=face)
    table.do("undo")
    table.refuses("A d6 shows 1 to 6", "name_die", question=table.question.id, face=7)
    table.answer(dice={"hunt": [1, 1, 2]})
    assert (table.question.for_gm, table.question.to_throw) == (True, 0)
    table.answer([1])
    assert hunted(table) == (6, 1, 2)


def test_any_die_can_be_corrected_while_its_roll_waits_or_is_the_last_step(table):
    table.do("roll_kid", name="Tom")
    table.throw(1, 2)
    table.do("correct_die", question=table.question.id, roll=0, die=1, face=3)
    assert table.question.rolled[0].dice == ((6, 1), (6, 3))
    table.do("cancel", question=table.question.id)
    table.do("hunt")
    table.throw(1, 2, 3)
    table.do("correct_die", step=table.snapshot.recent[-1].step.id, roll=0, die=0, face=2)
    assert (table[Hunting].last.dice, table[Hunting].last.outcome) == ((2, 2, 3), "fresh")
    table.refuses("no such die", "correct_die", step=table.snapshot.recent[-1].step.id, roll=1, die=0, face=2)


def test_an_undo_takes_back_one_roll_and_not_all_that_was_entered(table):
    table.do("roll_kid", name="Tom")
    table.throw(1, 1)
    second = table.question.prompt
    table.throw(2, 2)
    table.do("undo")
    assert table.question.prompt == second
    while table.question:
        last = table.question.prompt
        table.answer()
    table.do("undo")
    assert (table.question.prompt, table[Kids].by_character) == (last, {})
    table.answer()
    assert [kid.wits for kid in table[Kids].by_character.values()] == [6]
