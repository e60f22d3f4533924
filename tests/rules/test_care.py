import pytest

from coinbowl.rules.care.objects import OBJECTS
from coinbowl.rules.care.wellbeing import Cares, effects_on
from coinbowl.rules.load.packs import Packs, encumbrance
from coinbowl.rules.roster import Roster
from coinbowl.views.care.page import care

PASS, FAIL = 10, 11  # every score starts at 10


@pytest.fixture
def table(sit):
    table = sit({"Wren": 0, "Bram": 0}, care=True)
    table.sheet("Wren", stress=5)
    table.sheet("Bram", stress=5)
    return table


def use(table, thing, dice=None, **fields):
    if not any(o.object == thing for o in care(table.snapshot, "gm").party[0].objects):
        table.do("find_object", character="Wren", object=thing)
    table.do("use_object", dice, character="Wren", object=thing, **fields)


def trigger(table, effect, **dice):
    table.do("trigger_effect", dice, character="Wren", effect=effect)


def wren(table):
    return table[Roster][0].sheet


def stress(table):
    return tuple(character.sheet.stress for character in table[Roster].playing)


def effects(table, who=0):
    return set(effects_on(table.snapshot.state, who))


def lasts(table, effect, minutes, who=0):
    table.do("pass_time", minutes=minutes - 1)
    still = effect in effects(table, who)
    table.do("pass_time", minutes=1)
    return still and effect not in effects(table, who) and "is no longer" in table.told()


def uses(table):
    return [item.uses for item in table[Packs].items]


def remember(table, *names):
    for name in names:
        table.do("fill_memory", character="Wren", name=name)


def memories(table):
    return [memory.name for memory in table[Cares][0].memories]


def severities(table):
    return [injury.severity for injury in table[Cares][0].injuries]


def test_the_d20_finds_each_with_its_uses_and_size(table):
    for face in range(1, 21):
        table.do("find_object", {"object": face}, character="Wren")
    items = {item.object: item for item in table[Packs].items}
    assert list(items) == [key for key in OBJECTS if key not in ("ballad", "words")]
    assert memories(table) == ["Ballad of Amorus & Castella", "Soothing Words"]
    assert {key: item.uses for key, item in items.items() if item.uses} == {
        "flask": 3, "saltstone": 20, "treacle": 10, "infusion": 1, "cigars": 6, "hagslime": 3, "spit": 3,
    }  # fmt: skip
    assert {key: item.sixths for key, item in items.items() if item.sixths != 6} == {
        "saltstone": 3,
        "voidfold": 2,
    }
    assert encumbrance(table.snapshot.state, 0) == 0
    table.do("set_house_rules", rules={"load": True})
    assert encumbrance(table.snapshot.state, 0) == 2


def test_a_full_memory_must_make_room(table):
    remember(table, "A", "B", "C", "D")
    table.refuses("no free Memory slot", "fill_memory", character="Wren", name="E")
    table.do("find_object", character="Wren", object="words")
    table.answer("2")
    assert memories(table) == ["A", "C", "D", "Soothing Words"]


def test_an_object_must_be_had_and_can_be_handed_over(table):
    table.do("find_object", character="Bram", object="comb")
    table.refuses("Wren does not have", "use_object", character="Wren", object="comb")
    table.do("stow_item", item=1, carrier="Wren")
    table.do("use_object", character="Wren", object="comb")
    assert stress(table) == (4, 5)


def test_flask_one_gulp_empties_a_chosen_slot_and_two_a_random_one(table):
    remember(table, "A", "B", "C")
    use(table, "flask", way="one")
    table.answer("2")
    assert (memories(table), uses(table)) == (["A", "C"], [2])
    table.refuses("does not have 3 uses", "use_object", character="Wren", object="flask", way="three")
    use(table, "flask", {"memory": 1}, way="two")
    assert (memories(table), uses(table)) == (["C"], [])


@pytest.mark.parametrize(("presence", "slots"), [(PASS, 4), (FAIL, 3)])
def test_flask_three_gulps(table, presence, slots):
    remember(table, "A", "B", "C")
    use(table, "flask", {"memories": 2, "memory": [3, 1], "presence": presence}, way="three")
    assert (memories(table), wren(table).memory_slots) == (["B"], slots)


def test_blanket(table):
    use(table, "blanket")
    assert care(table.snapshot, "guest").party[0].threshold == 6
    assert lasts(table, "warm", 12 * 60)
    table.do("call_rest", minutes=359)
    assert effects(table) == set()
    table.do("call_rest")
    assert (effects(table), effects(table, 1)) == ({"warm"}, set())


def test_saltstone(table):
    use(table, "saltstone")
    assert (table.minutes, uses(table), effects(table)) == (180, [19], {"fed"})


def test_treacle_halves_the_food_at_the_next_rest(table):
    use(table, "treacle")
    assert (stress(table), uses(table)) == ((4, 5), [9])
    table.do("call_rest")
    assert "Food does Wren only half its good." in table.told()
    assert effects(table) == set()


@pytest.mark.parametrize(("d6", "after_rest"), [(3, set()), (4, {"warm"})])
def test_infusion_may_spoil_the_nights_rest(table, d6, after_rest):
    use(table, "infusion", {"relief": 2, "sleepless": d6})
    assert (stress(table), uses(table), "true_sight" in effects(table)) == ((3, 5), [], True)
    table.do("find_object", character="Wren", object="blanket")
    table.do("call_rest")
    assert (effects(table), "no good" in table.told()) == (after_rest, not after_rest)


@pytest.mark.parametrize(("dice", "hp"), [({"vitality": PASS}, 10), ({"vitality": FAIL, "cough": 3}, 7)])
def test_cigars(table, dice, hp):
    use(table, "cigars", dice)
    assert (wren(table).stress, wren(table).hp, uses(table)) == (4, hp, [5])


def test_flacon_lasts_half_a_watch_or_until_a_failed_presence_test(table):
    use(table, "flacon")
    trigger(table, "flacon", presence=PASS)
    assert "works as an order" in table.told()
    assert lasts(table, "flacon", 180)
    use(table, "flacon")
    table.do("test_ability", {"presence": FAIL}, character="Wren", ability="presence")
    table.refuses("no hold", "trigger_effect", character="Wren", effect="flacon")


@pytest.mark.parametrize(("vitality", "stunned"), [(PASS, False), (FAIL, True)])
def test_nighmilk(table, vitality, stunned):
    use(table, "nighmilk")
    trigger(table, "nighmilk", vitality=vitality)
    assert ("stunned" in table.told()) == stunned
    assert lasts(table, "nighmilk", 180)


def test_mirror(table):
    use(table, "mirror")
    assert ("the moon" in table.told(), uses(table)) == (True, [None])
    use(table, "mirror", way="sun")
    assert ("blinding" in table.told(), uses(table)) == (True, [])


@pytest.mark.parametrize(
    ("singer", "listener", "left"), [(PASS, PASS, 3), (PASS, FAIL, 3), (FAIL, PASS, 3), (FAIL, FAIL, 5)]
)
def test_ballad_works_on_its_listeners_alone(table, singer, listener, left):
    use(table, "ballad", {"presence": singer, "knowledge": listener}, others=["Bram"])
    assert (stress(table), table.minutes, effects(table)) == ((5, left), 60, set())
    table.do("test_ability", {"presence": 14}, character="Bram", ability="presence", against="charm")
    assert ("passes" in table.told()) == lasts(table, "steadfast", 360, who=1) == (singer == listener == PASS)


def test_pins(table):
    use(table, "pins")
    use(table, "pins")
    table.do("test_ability", {"presence": 12}, character="Wren", ability="presence", against="fear")
    assert "passes Presence: 12 against 12, with +2 for pins" in table.told()
    table.do("take_damage", character="Wren", damage=1)
    assert wren(table).hp == 7
    table.sheet("Wren", hunt_as="nature")
    table.do("form_party", leader="Wren", region="Sallow Fen")
    table.do("hunt", {"hunt": [1, 1, 1]})
    table.answer("yes", {"slay": 6, "damage": 1})
    assert "6 damage" in table.told()
    trigger(table, "pins")
    trigger(table, "pins")
    assert (wren(table).hp, effects(table)) == (5, set())


@pytest.mark.parametrize(
    ("dice", "left"),
    [
        ({"intuition": [PASS, FAIL], "relief": 2}, (3, 6)),
        ({"intuition": [FAIL, PASS], "relief": 1}, (6, 4)),
        ({"intuition": [PASS, PASS]}, (4, 4)),
        ({"intuition": [FAIL, FAIL]}, (4, 4)),
        ({"intuition": [1, FAIL]}, (3, 6)),
        ({"intuition": [20, FAIL]}, (7, 4)),
    ],
)
def test_hunters_and_preys(table, dice, left):
    use(table, "game", dice, others=["Bram"])
    assert (stress(table), "advantage" in effects(table)) == (left, dice["intuition"][0] == 1)


def test_advantage_keeps_the_lower_die_for_a_watch(table):
    use(table, "game", {"intuition": [1, PASS]}, others=["Bram"])
    table.do("test_ability", {"intuition": [19, 4]}, character="Wren", ability="intuition")
    assert "passes Intuition: 4" in table.told()
    assert lasts(table, "advantage", 360)
    table.refuses("needs someone else", "use_object", character="Wren", object="game", others=["Wren"])


def test_hagslime(table):
    use(table, "hagslime")
    table.do("test_ability", {"vitality": 14}, character="Wren", ability="vitality", against="grapple")
    assert "passes" in table.told()
    trigger(table, "hagslime", slip=3)
    assert "slips" in table.told()
    use(table, "treacle", {"slip": 3})
    assert (stress(table), uses(table)) == ((5, 5), [2, 10])
    use(table, "treacle", {"slip": 4})
    assert (stress(table), uses(table)) == ((4, 5), [2, 9])
    assert lasts(table, "hagslime", 180)


def test_peepers(table):
    use(table, "peepers")
    table.do("call_rest")
    assert "Bram has no dreams." in table.told()
    table.do("end_effect", character="Wren", effect="peepers")
    table.do("call_rest")
    assert "dreams" not in table.told()


@pytest.mark.parametrize(
    ("way", "dice", "words"),
    [
        ("wake", {}, "Bram is wide awake at once."),
        ("stun", {"presence": PASS}, "Bram shakes it off."),
        ("charm", {"presence": FAIL}, "Bram fails Presence: 11 against 10."),
    ],
)
def test_pouch(table, way, dice, words):
    use(table, "pouch", dice, way=way, others=["Bram"])
    assert table.told().endswith(words)


@pytest.mark.parametrize(("presence", "left"), [(PASS, (4, 4)), (FAIL, (5, 4))])
def test_soothing_words_comfort_once_a_day(table, presence, left):
    use(table, "words", {"presence": presence}, others=["Bram"])
    assert stress(table) == left
    table.refuses("already heard", "use_object", character="Wren", object="words", others=["Bram"])
    table.do("pass_time", minutes=1440)
    use(table, "words", others=["Bram"])
    assert stress(table)[1] == 3


@pytest.mark.parametrize(("presence", "words"), [(7, "calms down"), (8, "will not be calmed")])
def test_soothing_words_calm_a_creature_once_a_day(table, presence, words):
    use(table, "words", way="calm", creature="The mule")
    table.answer(7, {"presence": presence})
    assert words in table.told()
    table.refuses(
        "already heard", "use_object", character="Wren", object="words", way="calm", creature="the Mule"
    )


def test_witch_spit_needs_a_fresh_burn(table):
    table.do("add_injury", character="Wren", name="Scald", kind="burn", severity=2)
    table.do("add_injury", character="Wren", name="Cut", severity=2)
    table.do("pass_time", minutes=59)
    use(table, "spit")
    assert (severities(table), uses(table)) == ([1, 2], [2])
    table.do("pass_time", minutes=1)
    table.refuses("no burn less than an hour old", "use_object", character="Wren", object="spit")


@pytest.mark.parametrize(("face", "presence", "left"), [("H", FAIL, 4), ("T", PASS, 5), ("T", FAIL, 6)])
def test_the_music_boxs_coin_is_flipped_in_the_dish(table, face, presence, left):
    use(table, "music_box", {"tune": 4})
    assert (table.minutes, table.question.prompt) == (4, "Wren, flip a coin for the music box.")
    table.dice.load(presence=presence)
    table.land(face)
    assert (wren(table).stress, "tears" in table.told(), effects(table)) == (left, left == 6, set())


def test_a_tune_that_is_ended_early_is_told(table):
    use(table, "music_box", {"tune": 4})
    table.do("set_house_rules", rules={"real_dice": True})
    table.land("T")
    table.do("cancel", question=table.question.id)
    table.do("end_effect", character="Wren", effect="sour_tune")
    assert "The tune is over for Wren." in table.told()


@pytest.mark.parametrize(("minutes", "left"), [(359, [2, 1, 3]), (360, [1, 3])])
def test_voidfold(table, minutes, left):
    for kind, severity in [("sight", 2), ("sight", 1), ("other", 3)]:
        table.do("add_injury", character="Wren", name="Hurt", kind=kind, severity=severity)
    use(table, "voidfold")
    table.do("pass_time", minutes=minutes)
    trigger(table, "voidfold")
    assert (severities(table), effects(table)) == (left, set())


@pytest.mark.parametrize(("civilised", "verb"), [("yes", "passes"), ("no", "fails")])
def test_comb(table, civilised, verb):
    use(table, "comb")
    assert (stress(table), table.minutes) == ((4, 5), 60)
    table.do("test_ability", character="Wren", ability="presence")
    table.answer(civilised, {"presence": 11})
    assert verb in table.told()
    assert lasts(table, "groomed", 17 * 60)


def test_stress_never_falls_below_nothing(table):
    table.sheet("Wren", stress=1)
    use(table, "infusion", {"relief": 2})
    assert wren(table).stress == 0


def test_a_game_with_no_stress_heals_a_d6_for_each_point(table):
    table.do("set_house_rules", rules={"care_heals_hp": True})
    table.sheet("Wren", hp=1)
    use(table, "infusion", {"relief": 2, "heal": [2, 3]})
    assert (wren(table).hp, wren(table).stress) == (6, 5)
    use(table, "spit", {"heal": 6})
    assert wren(table).hp == 10


def test_two_may_use_the_same_hour(table):
    use(table, "comb")
    table.do("stow_item", item=1, carrier="Bram")
    table.do("use_object", character="Bram", object="comb", meanwhile=True)
    assert (stress(table), table.minutes) == ((4, 4), 60)


def test_of_two_boxes_of_cigars_the_one_named_is_smoked(table):
    for _ in range(2):
        table.do("find_object", character="Wren", object="cigars")
    for item in (1, 2, 2, None):
        use(table, "cigars", item=item)
    assert [item.uses for item in table[Packs].items] == [5, 3]
    table.refuses("does not have that Box", "use_object", character="Wren", object="cigars", item=9)


def test_the_room_hears_of_a_find_and_a_test_but_not_of_each_listener(table):
    use(table, "cigars", {"vitality": FAIL})
    use(table, "ballad", others=["Bram"])
    assert table.kinds == ["found", "failed", "found"]
    assert table.snapshot.latest[0].say == "Wren finds the Box of Besutu Cigars."


def test_a_nap_leaves_the_infusion_and_the_treacle_for_the_night(table):
    use(table, "infusion", {"sleepless": 1})
    use(table, "treacle")
    table.do("find_object", character="Wren", object="blanket")
    table.do("call_rest", minutes=60)
    assert (effects(table), "no good" in table.told()) == ({"true_sight", "sleepless", "treacle"}, False)
    table.do("call_rest")
    assert (effects(table), "no good" in table.told()) == (set(), True)


def test_the_infusion_spoils_only_the_first_night_of_a_long_rest(table):
    use(table, "infusion", {"sleepless": 1})
    table.do("find_object", character="Wren", object="blanket")
    table.do("call_rest", minutes=2 * 24 * 60)
    assert effects(table) == {"warm"}
