from fractions import Fraction

import pytest

from coinbowl.rules.golden_fields.checks import odds
from coinbowl.rules.golden_fields.enemies import Encounter, enemies_turn, feat_odds
from coinbowl.rules.golden_fields.kids import Kids
from coinbowl.rules.golden_fields.things import THINGS
from coinbowl.rules.happenings import cue_of
from coinbowl.views.golden_fields.page import golden_fields

PASS, FAIL = 1, 20


@pytest.fixture
def table(sit):
    table = sit(golden_fields=True)
    for name in ("Tom", "Ada"):
        table.do("roll_kid", {"wits": [2, 3], "tough": [2, 5], "nimble": [6, 6], "spirit": [1, 1]}, name=name)
        for slot in range(1, 5):
            table.do("move_gear", character=name, holder="backpack", slot=slot)
    return table


def tom(table):
    return table[Kids].by_character[0]


def gear(table):
    return {thing.name: thing.holder for thing in tom(table).gear}


def pack(table, *names):
    for name in names:
        table.do("take_gear", character="Tom", name=name)


def ogre(table):
    return table[Encounter].enemies[0]


def test_a_kid_is_rolled_in_order(table):
    kid = tom(table)
    assert (kid.wits, kid.tough, kid.nimble, kid.spirit, kid.stamina) == (9, 11, 16, 6, 6)
    table.refuses("already been rolled", "roll_kid", name="tom")


def test_the_odds_in_the_examples():
    assert feat_odds(3) == Fraction(91, 216)
    assert [odds(9), odds(9, "minus_four"), odds(9, "lower_of_two")] == [
        Fraction(9, 20),
        Fraction(13, 20),
        Fraction(279, 400),
    ]


def test_a_check_passes_on_its_score(table):
    table.do("check", {"check": 9}, character="Tom", knack="wits")
    assert table.told() == "Tom passes: 9 against Wits 9."


def test_the_backpack_has_ten_slots_and_the_belt_two(table):
    pack(table, *"ABCDEFGHIJ")
    table.refuses("no room in the backpack", "take_gear", character="Tom", name="K")
    for slot in (1, 2):
        table.do("move_gear", character="Tom", holder="backpack", slot=slot, to="belt")
    table.refuses("no room in the belt", "move_gear", character="Tom", holder="backpack", slot=3, to="belt")


def test_in_an_encounter_the_belt_is_free_and_the_backpack_is_not(table):
    pack(table, "Marbles")
    table.do("take_gear", character="Tom", name="Torch", holder="belt")
    table.do("add_enemy", name="Ogre")
    table.do("move_gear", character="Tom", holder="belt", slot=1, to="hands")
    assert table[Encounter].acted == ()
    table.refuses("Root Around", "move_gear", character="Tom", holder="backpack", slot=1, to="hands")


@pytest.mark.parametrize(
    ("check", "slot", "out"), [(PASS, None, ["Marbles"]), (FAIL, 2, ["Yo-yo"]), (FAIL, 7, [])]
)
def test_root_around(table, check, slot, out):
    pack(table, "Marbles", "Yo-yo")
    table.do("root_around", {"check": check}, character="Tom", slot=1)
    if slot:
        table.answer("no", {"slot": slot})
    assert [name for name, holder in gear(table).items() if holder == "hands"] == out


def test_each_way_stuns_once_whoever_strikes(table):
    table.do("add_enemy", name="Ogre")
    stuns = []
    for name, weapon in [("Tom", "stick"), ("Ada", "stick"), ("Tom", "rock"), ("Ada", "rock")]:
        table.do("strike", {"check": PASS, "damage": 2}, character=name, weapon=weapon)
        stuns.append(ogre(table).stunned)
        table.do("next_turn")
        table.do("next_turn")
    assert (stuns, ogre(table).hp) == ([True, False, True, False], 2)


def test_a_stick_is_tough_a_rock_is_wits_and_neither_takes_a_coin(table):
    table.do("gain_arrows", character="Ada", count=3)
    table.do("add_enemy", name="Ogre")
    table.do("strike", {"check": 10, "damage": 1}, character="Tom", weapon="stick")
    table.do("strike", {"check": 10}, character="Ada", weapon="rock")
    table.answer("no")
    assert (ogre(table).hp, table.coins("Ada")) == (9, (3, 0, 0, 0))


def test_stuns_may_be_harmless(table):
    table.do("set_house_rules", rules={"harmless_stuns": True})
    table.do("add_enemy", name="Ogre")
    table.do("strike", {"check": PASS}, character="Tom", weapon="rock")
    assert (ogre(table).hp, ogre(table).stunned) == (10, True)


def test_the_kids_act_in_any_order_and_then_the_enemies(table):
    table.do("add_enemy", name="Ogre")
    table.do("trick", {"check": PASS}, character="Ada", trick="Marbles")
    assert "works beautifully (Marbles)" in table.told()
    table.refuses("already acted", "run_away", character="Ada")
    table.do("trick", {"check": FAIL}, character="Tom")
    table.answer("no")
    assert "trick works, just" in table.told()
    assert enemies_turn(table.snapshot.state)
    table.refuses("enemies’ turn", "run_away", character="Tom")
    table.do("next_turn")
    assert (table[Encounter].round, enemies_turn(table.snapshot.state)) == (2, False)


@pytest.mark.parametrize("second", [PASS, FAIL])
@pytest.mark.parametrize(
    ("move", "fields", "price", "paid"),
    [
        ("strike", {"weapon": "stick"}, "stick", lambda kid: kid.lacks == ("stick",)),
        ("strike", {"weapon": "rock"}, "rock", lambda kid: kid.lacks == ("rock",)),
        ("run_away", {}, "pack", lambda kid: kid.gear == ()),
        ("trick", {}, "stamina", lambda kid: kid.stamina == 5),
    ],
)
def test_the_usual_price_is_paid_whatever_the_one_new_roll_gives(table, move, fields, price, paid, second):
    pack(table, "Marbles")
    table.do("add_enemy", name="Ogre")
    table.do(move, {"check": FAIL}, character="Tom", **fields)
    assert table.question.options[0].value == price
    assert "% of the time" in table.question.prompt
    table.answer(price, {"check": second})
    assert paid(tom(table))
    assert table.question is None


def test_a_broken_stick_must_be_replaced(table):
    table.do("add_enemy", name="Ogre")
    table.do("strike", {"check": FAIL}, character="Tom", weapon="stick")
    table.answer("stick", {"check": FAIL})
    table.do("next_turn")
    table.do("next_turn")
    table.refuses("has no stick", "strike", character="Tom", weapon="stick")
    table.do("rearm", character="Tom", weapon="stick")
    assert tom(table).lacks == ()


@pytest.mark.parametrize(
    ("form", "chance", "dice"), [("lower_of_two", "70%", [20, 9]), ("minus_four", "65%", 13)]
)
def test_a_deal_before_the_roll_shows_its_odds_first(table, form, chance, dice):
    table.do("set_house_rules", rules={"deal": form})
    table.do("check", character="Tom", knack="wits", deal=True)
    assert f"{chance} in place of 45%" in table.question.prompt
    table.answer("stamina", {"check": dice})
    assert table.told().endswith("Tom has 5 Stamina. Tom passes: 9 against Wits 9.")
    table.do("check", {"check": FAIL}, character="Tom", knack="wits")
    assert table.question is None


def test_a_failed_defence_costs_what_the_gm_says(table):
    table.do("defend", {"check": 16}, character="Tom", knack="nimble")
    assert "unharmed" in table.told()
    table.do("defend", {"check": 7}, character="Tom", knack="spirit")
    table.answer("no")
    table.answer("Scared")
    assert (tom(table).condition, tom(table).stamina) == ("Scared", 6)


def knock_out(table, fate):
    table.do("defend", {"check": FAIL}, character="Tom", knack="tough")
    for reply in ("no", "stamina", 7, fate):
        table.answer(reply)


def test_an_ally_brings_a_tuckered_out_kid_back(table):
    knock_out(table, "free")
    table.refuses("Tuckered Out", "run_away", character="Tom")
    table.do("revive", {"check": 6}, character="Ada", ally="Tom")
    assert tom(table).stamina == 1


@pytest.mark.parametrize("fate", ["captured", "cursed"])
def test_a_defeated_kid_can_be_rescued(table, fate):
    knock_out(table, fate)
    table.refuses(fate, "revive", character="Ada", ally="Tom")
    table.do("rescue", {"check": PASS}, character="Ada", ally="Tom", knack="nimble")
    assert tom(table).fate == "free"


def test_nobody_is_killed_outright(table):
    table.refuses("killed outright", "set_fate", character="Tom", fate="dead")
    knock_out(table, "captured")
    table.do("rescue", {"check": FAIL}, character="Ada", ally="Tom", knack="nimble")
    table.answer("no")
    assert tom(table).fate == "captured"
    table.do("set_fate", character="Tom", fate="dead")
    assert tom(table).fate == "dead"


@pytest.mark.parametrize(("dice", "words"), [([1, 6, 2], "is strong"), ([5, 5, 5], "is not strong")])
def test_a_feat_takes_any_six(table, dice, words):
    table.do("add_enemy", name="Ogre", hd=3, weakness="Tickling")
    assert ("Tickling" in table.told(), "Tickling" in table.told(gm=True)) == (False, True)
    table.do("try_feat", {"feat": dice})
    assert words in table.told()


def test_a_new_encounter_can_be_stunned_afresh(table):
    table.do("add_enemy", name="Rat", hp=1)
    table.do("strike", {"check": PASS}, character="Tom", weapon="stick")
    assert not table[Encounter].open
    table.do("add_enemy", name="Ogre")
    table.do("strike", {"check": PASS}, character="Tom", weapon="stick")
    assert (ogre(table).name, ogre(table).stunned) == ("Ogre", True)


def test_a_new_kid_has_four_different_things(sit):
    table = sit(golden_fields=True)
    table.do("roll_kid", {"things": [20, 20, 1, 13]}, name="Tom")
    assert len(THINGS) == 20
    assert gear(table) == dict.fromkeys(
        ["Fishing line", "Bag of marbles", "Skipping rope", "Live frog"], "backpack"
    )
    assert "In the backpack: Fishing line, " in table.told()


def test_a_kid_who_runs_away_has_left_the_encounter(table):
    table.do("add_enemy", name="Ogre")
    table.do("run_away", {"check": PASS}, character="Tom")
    table.do("trick", {"check": PASS}, character="Ada")
    table.do("next_turn")
    table.refuses("has run away", "strike", character="Tom", weapon="stick")
    table.refuses("has run away", "defend", character="Tom", knack="nimble")
    table.do("trick", {"check": PASS}, character="Ada")
    assert enemies_turn(table.snapshot.state)
    table.do("next_turn")
    table.do("run_away", {"check": PASS}, character="Ada")
    assert (golden_fields(table.snapshot, "guest").headline, table.question) == (
        "The kids have got away",
        None,
    )
    table.do("add_enemy", name="Troll")
    table.do("strike", {"check": PASS}, character="Tom", weapon="stick")
    assert (ogre(table).name, ogre(table).stunned) == ("Troll", True)


def test_with_no_kid_standing_it_ends_and_the_gm_names_each_fate_once(table):
    table.do("add_enemy", name="Ogre")
    table.do("adjust_kid", character="Ada", stamina=0)
    knock_out(table, "cursed")
    table.answer("free")
    assert (table[Encounter].open, table.question) == (False, None)
    assert [kid.fate for kid in table[Kids].by_character.values()] == ["cursed", "free"]
    assert {"tuckered_out", "encounter_over"} <= set(table.kinds)
    table.do("end_encounter")


@pytest.mark.parametrize(
    ("kind", "fields"), [("retire", {}), ("set_fate", {"fate": "captured"}), ("adjust_kid", {"stamina": 0})]
)
def test_it_ends_however_the_last_kid_falls(table, kind, fields):
    table.do("add_enemy", name="Ogre")
    table.do("run_away", {"check": PASS}, character="Ada")
    table.do(kind, character="Tom", **fields)
    assert not table[Encounter].open


@pytest.mark.parametrize("care", [False, True])
def test_a_nights_rest_brings_back_all_stamina_and_a_nap_none(table, care):
    table.do("set_house_rules", rules={"care": care, "hunt": False})
    table.do("adjust_kid", character="Tom", stamina=-2)
    table.do("call_rest", minutes=60)
    assert tom(table).stamina == -2
    table.do("call_rest")
    assert tom(table).stamina == 6


def test_a_failed_roll_and_its_deal_outlast_the_moves_of_others(table):
    table.do("add_enemy", name="Ogre")
    table.do("strike", {"check": FAIL}, character="Tom", weapon="stick")
    assert (table.told(), table.kinds[-2]) == (
        "Tom swings at Ogre, and misses: 20 against Tough 11.",
        "failed",
    )
    table.do("strike", {"check": PASS, "damage": 1}, character="Ada", weapon="rock")
    table.do("next_turn")
    table.restart()
    table.answer("stamina", {"check": PASS, "damage": 2})
    assert (ogre(table).hp, tom(table).stamina, table[Encounter].acted) == (7, 5, ())


def test_a_deal_lapses_when_someone_else_beats_the_enemy(table):
    table.do("add_enemy", name="Rat", hp=1)
    table.do("strike", {"check": FAIL}, character="Tom", weapon="stick")
    table.do("strike", {"check": PASS}, character="Ada", weapon="rock")
    assert (table.question, table.notice, table.snapshot.latest[-1].kind) == (None, None, "beaten")


def test_a_real_hit_waits_for_its_damage_through_the_end_of_the_turn(table):
    table.do("add_enemy", name="Ogre")
    table.do("set_house_rules", rules={"real_dice": True})
    table.do("strike", character="Tom", weapon="stick")
    table.answer(PASS)
    table.do("next_turn")
    table.answer(3)
    assert ogre(table).hp == 7


def test_a_check_cannot_be_finished_that_was_never_made(table):
    attempt = {"number": 0, "character": 9, "move": "rescue", "knack": "wits", "score": 20}
    table.refuses("finishes by itself", "finish_check", attempt=attempt, roll=1)


def test_enemies_of_one_name_are_told_apart(table):
    for name in ("Crow", "Ogre", "Crow"):
        table.do("add_enemy", name=name)
    assert [foe.name for foe in golden_fields(table.snapshot, "guest").enemies] == [
        "Crow 1",
        "Ogre",
        "Crow 2",
    ]


def leave_a_deal_open(table):
    table.do("add_enemy", name="Ogre", hp=1)
    table.do("strike", {"check": FAIL}, character="Tom", weapon="stick")
    assert table.question.prompt.startswith("Tom’s stick misses Ogre")


def test_a_deal_lapses_at_the_kids_next_action_so_it_beats_no_enemy_after_the_kids_have_run(table):
    leave_a_deal_open(table)
    table.do("run_away", {"check": PASS}, character="Ada")
    table.do("next_turn")
    assert table.question
    table.do("run_away", {"check": PASS}, character="Tom")
    assert table.question is None
    assert (ogre(table).hp, table.told().endswith("All the kids have got away.")) == (1, True)


def test_a_deal_lapses_when_the_encounter_is_lost(table):
    leave_a_deal_open(table)
    table.do("run_away", {"check": PASS}, character="Ada")
    table.do("set_fate", character="Tom", fate="captured")
    assert (table.question, ogre(table).hp) == (None, 1)


def test_a_deal_to_run_away_is_not_carried_into_the_next_encounter(table):
    table.do("add_enemy", name="Ogre")
    table.do("run_away", {"check": FAIL}, character="Tom")
    table.do("end_encounter")
    assert table.question is None


def test_a_beaten_enemy_is_no_kill(table):
    table.do("add_enemy", name="Ogre", hp=1)
    table.do("strike", {"check": PASS}, character="Tom", weapon="stick")
    assert cue_of(table.kinds[-1]).headline == "Beaten"


def test_a_child_who_was_named_at_set_up_is_on_the_tab_to_be_rolled(table):
    table.do("add_character", name="Pia")
    assert golden_fields(table.snapshot, "player").unrolled == ("Pia",)
    table.do("roll_kid", name="Pia")
    view = golden_fields(table.snapshot, "player")
    assert (view.unrolled, view.kids[-1].name) == ((), "Pia")


def test_two_deals_of_one_kid_each_say_what_they_are_for(table):
    table.do("add_enemy", name="Troll")
    table.do("strike", {"check": FAIL}, character="Tom", weapon="stick")
    table.do("defend", {"check": FAIL}, character="Tom", knack="nimble")
    assert [waiting.pending.question.prompt.split(".")[0] for waiting in table.snapshot.waiting] == [
        "Tom’s stick misses Troll, with 20",
        "Tom fails to defend, with 20",
    ]
