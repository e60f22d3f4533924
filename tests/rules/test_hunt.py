from collections import Counter
from itertools import combinations, product

import pytest

from coinbowl.rules.hunt.dice import OUTCOMES, odds, outcome
from coinbowl.rules.hunt.hunting import Hunting
from coinbowl.rules.hunt.marks import marked_beast
from coinbowl.rules.hunt.party import pool
from coinbowl.rules.hunt.regions import Regions
from coinbowl.views.hunt.page import hunt

WOOD = "The Tanglewood"
DEER, BOAR, BEAR = 1, 5, 12  # faces of its d12


@pytest.fixture
def party(sit):
    table = sit({"Wren": 12, "Bram": 0})
    table.sheet("Wren", hunt_as="nature")
    table.sheet("Bram", hunt_as="tendency")
    table.do("form_party", leader="Wren", region=WOOD)
    return table


@pytest.mark.parametrize(
    ("score", "dice", "ways"),
    [
        (10, 3, [3, 45, 60, 60, 45, 3]),
        (10, 4, [63, 500, 384, 264, 82, 3]),
        (10, 5, [828, 4060, 1800, 940, 145, 3]),
        (13, 3, [4, 69, 108, 12, 21, 2]),
    ],
)
def test_the_table_of_odds(score, dice, ways):
    assert [chance * 6**dice for chance in odds(score, dice).values()] == ways


@pytest.mark.parametrize("score", [2, 3, 7, 12, 18])
def test_the_odds_agree_with_brute_force(score):
    best = Counter(
        min((outcome(three, score) for three in combinations(dice, 3)), key=OUTCOMES.index)
        for dice in product(range(1, 7), repeat=4)
    )
    assert {name: chance * 6**4 for name, chance in odds(score, 4).items() if chance} == best


def test_the_odds_of_twenty_dice_add_up():
    assert sum(odds(9, 20).values()) == 1


@pytest.mark.parametrize(
    ("dice", "result", "minutes", "omens", "askers", "met"),
    [
        ([2, 2, 2], "unaware", 180, [False], 1, None),
        ([2, 2, 6], "fresh", 180, [False], 1, None),
        ([1, 3, 6], "trail", 360, [False], 0, None),
        ([2, 3, 6], "old", 360, [True], 0, None),
        ([5, 5, 1], "encounter", 360, [], 0, "Wild boar"),
        ([4, 4, 4], "ambush", 360, [], 0, "Wild boar"),
    ],
)
def test_each_outcome(party, dice, result, minutes, omens, askers, met):
    party.do("hunt", {"hunt": dice, "creature": BOAR})
    hunting = party[Hunting]
    assert (hunting.last.outcome, party.minutes, hunting.met) == (result, minutes, met)
    assert ([omen.faint for omen in hunting.omens], len(hunting.askers)) == (omens, askers)


def test_there_is_no_hunt_without_a_fit_party(table):
    table.refuses("no hunting party yet", "hunt")
    table.sheet("Wren", hunt_as="tendency")
    table.refuses("cannot lead", "form_party", leader="Wren", region=WOOD)
    table.sheet("Wren", hunt_as="nature")
    table.do("add_character", name="Moss")
    table.refuses("Moss cannot join", "form_party", leader="Wren", others=["Moss"], region=WOOD)


def test_hunters_edges_and_scouts_each_add_a_die_and_scouts_an_omen(party):
    party.sheet("Wren", scout=True, knowledge=13)
    party.sheet("Bram", scout=True)
    party.do("form_party", leader="Wren", others=["Bram"], edges=2, region=WOOD)
    assert (pool(party.snapshot.state).dice, pool(party.snapshot.state).score) == (8, 13)
    party.do("hunt", {"hunt": [1, 2, 3, 4, 5, 6, 6, 5]})
    party.answer("trail")
    assert len(party[Hunting].omens) == 3
    party.refuses("20 dice at most", "form_party", leader="Wren", others=["Bram"], edges=15, region=WOOD)


def test_the_players_choose_the_dice_and_may_change_their_minds(party):
    party.do("form_party", leader="Wren", edges=1, region=WOOD)
    party.do("hunt", {"hunt": [1, 1, 5, 6]})
    assert [(o.value, o.label) for o in party.question.options] == [
        ("fresh", "1 · 1 · 5"),
        ("old", "1 · 5 · 6"),
    ]
    assert party.question.default == "fresh"
    party.answer()
    party.do("revise", step=party.snapshot.recent[-1].step.id, answer=0, value="old")
    assert (party[Hunting].last.dice, party[Hunting].last.outcome, party.minutes) == (
        (1, 1, 5, 6),
        "old",
        360,
    )


def test_real_dice_are_typed_in_and_checked(party):
    party.do("set_house_rules", rules={"real_dice": True})
    party.do("hunt")
    asked = party.question
    party.refuses("1 to 6, not 7", "answer", question=asked.id, value=[1, 2, 7])
    party.refuses("a number for each die", "answer", question=asked.id, value=[1, 2])
    party.answer([1, 2, 3])
    party.answer(BOAR)
    assert party[Hunting].omens[0].creature == "Wild boar"


@pytest.mark.parametrize(
    ("creature", "dice", "choice", "words"),
    [
        (DEER, {"slay": [6, 3]}, None, "Red deer: slain"),
        (DEER, {"slay": [6, 4], "damage": 2}, None, "Red deer: 5 damage"),
        (BEAR, {"slay": [1, 1]}, "yes", "disables one of its abilities"),
        (BEAR, {"slay": [1, 1]}, "no", "heavy damage"),
    ],
)
def test_slaying(party, creature, dice, choice, words):
    party.do("form_party", leader="Wren", others=["Bram"], region=WOOD)
    party.do("hunt", {"hunt": [1, 1, 1, 1], "creature": creature})
    party.answer("yes", dice)
    if choice:
        party.answer(choice)
    assert words in party.told()
    assert len(party[Hunting].omens) == ("slain" not in words)
    party.refuses("no unaware prey", "slay")


def test_each_hunter_asks_one_question(party):
    party.do("hunt", {"hunt": [1, 1, 2]})
    party.refuses("no question to ask", "read_trail", character="Bram")
    party.do("read_trail", character="Wren", question="Is it hurt?")
    party.answer("yes")
    assert party.told() == "Wren asks “Is it hurt?” The answer is yes."
    party.refuses("one each", "read_trail", character="Wren")


def test_an_omen_keeps_its_creature_secret_until_it_is_followed(party):
    party.do("hunt", {"hunt": [1, 2, 3], "creature": BOAR})
    assert "boar" not in party.told()
    assert "boar" in party.told(gm=True)
    party.do("hunt", {"hunt": [4, 5, 6]})
    party.refuses("too faint", "close_omen", omen=2, follow=True)
    party.do("close_omen", omen=2, follow=False)
    party.do("close_omen", omen=1, follow=True)
    assert "Wild boar" in party.told()
    assert party[Hunting].omens == ()


def test_a_hunt_for_the_marked_beast_finds_only_it_and_hurts_it_more(party):
    party.refuses("needs Hunter’s Mark", "mark_beast", character="Wren", beast="Grey wolves")
    party.sheet("Wren", hunters_mark=True, hunt=5, scout=True)
    party.refuses("never a person", "mark_beast", character="Wren", beast="poachers")
    party.do("mark_beast", character="Wren", beast="Red deer")
    party.do("mark_beast", character="Wren", beast="grey wolves")
    party.do("form_party", leader="Wren", region=WOOD, for_mark="Wren")
    party.do("hunt", {"hunt": [1, 1, 1, 1]})
    assert [omen.creature for omen in party[Hunting].omens] == ["Grey wolves"] * 2
    party.answer("yes", {"slay": 6, "damage": 1})
    assert "8 damage" in party.told()


def test_a_mark_lapses_after_a_day_only_by_the_setting(party):
    party.sheet("Wren", hunters_mark=True)
    party.do("mark_beast", character="Wren", beast="Red deer")
    party.do("pass_time", minutes=1440)
    assert marked_beast(party.snapshot.state, 0) == "Red deer"
    party.do("set_house_rules", rules={"marks_lapse": True})
    assert marked_beast(party.snapshot.state, 0) is None


def test_the_gm_writes_a_region_and_its_weights_are_fair(party):
    assert len(party[Regions].all) == 3
    party.do("name_region", name="Dunes")
    party.do("form_party", leader="Wren", region="Dunes")
    party.refuses("Nothing lives", "hunt")
    party.refuses(
        "at least one omen",
        "write_creature",
        region="Dunes",
        creature={"name": "Fox", "weight": 1, "omens": [" "]},
    )
    for name, weight in [("Fox", 2), ("Asp", 1)]:
        party.do(
            "write_creature", region="Dunes", creature={"name": name, "weight": weight, "omens": ["Sand"]}
        )
    party.do("hunt", {"hunt": [1, 2, 3], "creature": [4, 3]})  # a 4 would favour the fox
    assert party[Hunting].omens[0].creature == "Asp"


def test_a_hunt_for_a_mark_that_lives_elsewhere_says_so(party):
    party.sheet("Wren", hunters_mark=True)
    party.do("mark_beast", character="Wren", beast="Ibex")
    party.do("form_party", leader="Wren", region=WOOD, for_mark="Wren")
    party.do("hunt", {"hunt": [1, 2, 3]})
    assert "Nothing called “Ibex” lives here." in party.told()


@pytest.mark.parametrize(
    ("markers", "damage"), [([], 4), (["Wren"], 5), (["Bram"], 7), (["Wren", "Bram"], 7)]
)
def test_a_failed_slay_adds_the_strongest_mark_of_any_hunter(party, markers, damage):
    party.sheet("Wren", hunters_mark=True)
    party.sheet("Bram", hunters_mark=True, hunt=6)
    for name in markers:
        party.do("mark_beast", character=name, beast="Red deer")
    party.do("form_party", leader="Wren", others=["Bram"], region=WOOD)
    party.do("hunt", {"hunt": [1, 1, 1, 1], "creature": DEER})
    party.answer("yes", {"slay": [6, 6], "damage": 1})
    assert party[Hunting].attack.damage == damage


def test_the_party_hunts_on_in_a_renamed_region(party):
    party.do("name_region", region="Sallow Fen", name="The Mire")
    assert pool(party.snapshot.state).region.name == WOOD
    party.do("name_region", region=WOOD, name="The Old Wood")
    assert party.told().startswith("The Tanglewood is now called The Old Wood.")
    party.do("hunt", {"hunt": [1, 2, 3]})
    assert party[Hunting].last.region == "The Old Wood"


def write(table, region, name, was=None):
    table.do(
        "write_creature", region=region, was=was, creature={"name": name, "weight": 4, "omens": ["Slots"]}
    )


def test_marks_omens_and_prey_follow_a_renamed_creature(party):
    party.sheet("Wren", hunters_mark=True)
    party.do("mark_beast", character="Wren", beast="red deer")
    party.do("hunt", {"hunt": [1, 1, 1], "creature": DEER})
    write(party, WOOD, "Hart", was="Red deer")
    assert ("Hart" in party.told(), "Hart" in party.told(gm=True)) == (False, True)
    assert (marked_beast(party.snapshot.state, 0), party[Hunting].omens[0].creature) == ("Hart", "Hart")
    party.answer("yes", {"slay": 6, "damage": 1})
    assert party.told().startswith("Red deer: 5 damage")


def test_players_learn_a_creatures_new_name_only_when_they_next_meet_it(party):
    party.sheet("Wren", hunters_mark=True)
    party.do("hunt", {"hunt": [1, 2, 3], "creature": DEER})
    party.do("close_omen", omen=1, follow=True)
    write(party, WOOD, "Hart", was="Red deer")
    write(party, WOOD, "Skinwalker", was="Hart")
    party.do("mark_beast", character="Wren", beast="red deer")
    assert "Skinwalker" not in party.told() + repr(hunt(party.snapshot, "player"))
    marks = [hunt(party.snapshot, role).hunters[0].mark for role in ("player", "gm")]
    assert marks == ["Red deer", "Skinwalker"]
    party.do("form_party", leader="Wren", region="Sallow Fen", for_mark="Wren")
    party.do("hunt", {"hunt": [1, 2, 3]})
    assert "Nothing called “Red deer” lives here" in party.told()
    party.do("form_party", leader="Wren", region=WOOD, for_mark="Wren")
    party.do("hunt", {"hunt": [1, 2, 3]})
    party.do("close_omen", omen=3, follow=True)
    assert hunt(party.snapshot, "player").hunters[0].mark == "Skinwalker"


def test_a_hunter_who_was_told_the_new_name_may_use_it(party):
    party.sheet("Wren", hunters_mark=True)
    party.do("mark_beast", character="Wren", beast="Red deer")
    write(party, WOOD, "Hart", was="Red deer")
    party.do("mark_beast", character="Wren", beast="hart")
    assert party.told() == "Wren puts a Hunter’s Mark on: Hart."


def test_a_mark_stays_when_its_namesake_elsewhere_is_renamed(party):
    party.sheet("Wren", hunters_mark=True)
    party.do("mark_beast", character="Wren", beast="Red deer")
    write(party, "Sallow Fen", "Red deer")
    write(party, "Sallow Fen", "Fen deer", was="Red deer")
    assert marked_beast(party.snapshot.state, 0) == "Red deer"


def test_a_followed_omen_and_an_answer_stay_on_the_page_until_the_next_hunt(party):
    party.do("hunt", {"hunt": [1, 2, 3], "creature": DEER})
    party.do("hunt", {"hunt": [1, 1, 2], "creature": BOAR})
    party.do("close_omen", omen=2, follow=True)
    party.do("read_trail", character="Wren")
    party.answer("no")
    view = hunt(party.snapshot, "guest")
    assert [shown.omen.creature for shown in view.omens] == ["Wild boar", ""]
    assert [(question.asker, question.yes) for question in view.last.questions] == [("Wren", False)]
    party.do("hunt", {"hunt": [5, 5, 6]})
    view = hunt(party.snapshot, "guest")
    assert ([shown.omen.id for shown in view.omens], view.last.questions) == ([1], ())
