"""The set of seven at the table: open rolls by kind, free rolls, and a shot's attack."""

import pytest

from coinbowl.rules.quiver.combat import Combat
from coinbowl.views.frame import frame
from coinbowl.views.tally import tally
from coinbowl_vision import Coin, Die, Floor, Landing, Throw
from tests.rules.plain import NORTH, chase, lay_out_plain
from tests.sitting import disc_showing


def seat(sit, mount="above", **rules):
    table = sit({"Wren": 12}, settings={"mount": mount}, real_dice=True, free_rolls=True, **rules)
    table.service.attach_camera(lambda: None)
    return table


@pytest.fixture
def table(sit):
    return seat(sit)


def searching(table):
    table.do("set_house_rules", rules={"search": "d20"})
    table.shoot("HHH")
    table.do("search")
    return table


def totals(table):
    return [roll.total for roll in table.snapshot.rolls]


@pytest.mark.parametrize(
    ("dice", "say", "total", "mark"),
    [
        ([("d20", 17)], "Seventeen.", 17, None),
        ([("d20", 20)], "Natural twenty.", 20, "natural_20"),
        ([("d20", 1)], "Natural one.", 1, "natural_1"),
        ([("d20", 17), ("d20", 4)], "Seventeen and four.", 21, None),
        ([("d8", 3), 6, ("d4", 2)], "Three, six, two: eleven in all.", 11, None),
        ([("d10", 7), ("d100", 40)], "47.", 47, None),
        ([("d100", 0), ("d10", 10)], "100.", 100, None),
        ([("d100", 10), ("d10", 10)], "Ten.", 10, None),
        ([("d100", 0)], "Zero.", 0, None),
        ([("d12", None)], "", None, None),
        ([("d8", 2), ("d12", None)], "Two, and more that I can’t read.", None, None),
    ],
)
def test_a_free_roll_is_called(table, dice, say, total, mark):
    table.throw(*dice)
    news = table.snapshot.latest[-1]
    assert (news.kind, news.say, news.data["total"], news.mark, table.question) == (
        "rolled",
        say,
        total,
        mark,
        None,
    )


def test_a_free_roll_gives_its_dice_as_data(table):
    table.throw(("d20", 17), (None, None))
    dice = [{"die": "d20", "result": 17}, {"die": "unsure", "result": "unsure"}]
    assert (table.snapshot.latest[-1].data, table.verdicts) == (
        {"dice": dice, "total": None},
        ["counted", "passed"],
    )


def test_with_free_rolls_off_dice_are_passed_over_with_that_reason(sit):
    table = sit({"Wren": 12}, hands_free=True)
    table.throw(("d20", 17))
    assert (table.coins(), table.verdicts, "rolled" in table.kinds) == ((12, 0, 0, 0), ["passed"], False)
    assert "Call every roll" in table.snapshot.verdicts[0].why


def test_free_rolls_are_never_in_the_way_of_undo_and_last_the_evening(table):
    table.shoot("H")
    version = table.snapshot.version
    table.throw(("d20", 17))
    table.do("undo", version=version)
    table.restart()
    assert (table.coins(), totals(table)) == ((11, 1, 0, 0), [17])
    table.do("set_time", now="2099-01-08T19:00:00Z")
    table.throw(4)
    assert (totals(table), len(table.service.free_rolls())) == ([4], 2)


def test_a_misread_free_roll_is_mended_with_a_tap_and_teaches_that_face(table):
    table.throw(("d20", 6), ("d8", 2))
    first, second = (verdict.id for verdict in table.snapshot.verdicts)
    table.do("mend_landing", landing=first, was=9)
    assert (table.snapshot.latest[-1].mark, totals(table)) == ("mended", [11])
    assert [(look.kind, look.face) for look in table.service.purse.bag.looks] == [("d20", 9)]
    table.refuses("A d8 has no 9", "mend_landing", landing=second, was=9)
    table.do("mend_landing", landing=second, was="nothing")
    table.restart()
    assert totals(table) == [9]


def test_an_open_roll_takes_its_kind_and_names_and_leaves_another(table):
    searching(table).throw(("d12", 2))
    assert (table.notice, totals(table)) == ("That is a d12, and the roll wants a d20.", [2])
    table.throw(("d20", 2))
    assert (table.coins(), totals(table)) == ((11, 0, 0, 1), [2])


def test_the_stalks_d4_and_d8_come_in_one_throw_in_any_order(sit):
    table = seat(sit, stalk=True)
    lay_out_plain(table)
    table.do("set_house_rules", rules={"real_dice": False})
    table.dice.usual |= {"track": 12, "stride": 1, "encounter": 4, "distance": 1, "creep": 1}
    table.do("begin_stalk")
    while "in_range" not in table.kinds:
        table.do("stalk_on")
    table.do("set_house_rules", rules={"real_dice": True})
    table.do("shoot")
    table.flip("H")
    assert table.question.wants == "a d4 and a d8"
    table.throw(("d8", 7), ("d4", 3))
    assert table.question.rolled[0].dice == ((4, 3), (8, 7))


def test_an_unsure_die_is_asked_for_and_the_answer_teaches_it(table):
    searching(table).throw((None, None))
    table.wait(1)
    assert (table.question.slots[0].thrown, table.verdicts) == (True, ["asked"])
    table.do("name_die", question=table.question.id, face=2)
    assert (table.coins(), table.verdicts) == ((11, 0, 0, 1), ["counted"])
    assert [(look.kind, look.face) for look in table.service.purse.bag.looks] == [("d20", 2)]


def test_a_misread_die_of_the_last_roll_is_mended_from_recent_throws(table):
    searching(table).throw(("d20", 1))
    table.do("mend_landing", landing=table.snapshot.verdicts[-1].id, was=7)
    assert table.coins() == (12, 0, 0, 0)


def test_from_below_a_numbered_die_is_confirmed_until_its_rule_is_known(sit):
    table = seat(sit, "below")
    table.throw(("d20", 17))
    assert (table.said[-1], totals(table)) == ("Seventeen?", [None])
    for number in (3, 5, 7):
        table.do("note", text="Again")
        table.throw(("d20", number))
        table.do("mend_landing", landing=table.snapshot.verdicts[-1].id, was=number)
    searching(table).throw(("d20", 2))
    assert table.coins() == (11, 0, 0, 1)


def test_from_below_a_spindown_is_put_right_before_it_counts(sit):
    table = searching(seat(sit, "below"))
    table.throw(("d20", 1))
    assert table.question.to_confirm
    table.do("name_die", question=table.question.id, die=0, face=2)
    assert table.coins() == (11, 0, 0, 1)


@pytest.fixture
def lucky(sit):
    table = seat(sit, perks=True).claim(Wren="Penny")
    table.do("adjust_quiver", character="Wren", perks=["lucky_bastard"])
    return table


@pytest.mark.parametrize("press", [False, True])
@pytest.mark.parametrize(
    ("critical_on", "roll", "kept"),
    [("20", 20, 1), ("20", 17, 0), ("1", 1, 1), ("1", 20, 0), ("never", 20, 0)],
)
def test_a_d20_with_an_archers_coin_is_that_shots_attack(lucky, press, critical_on, roll, kept):
    lucky.do("set_house_rules", rules={"critical_on": critical_on, "low_bowl": 1})
    if press:
        lucky.do("shoot")
    lucky.land("T", dice=[("d20", roll)])
    assert (lucky.coins(), lucky.question, totals(lucky)) == ((11, 0, kept, 1 - kept), None, [roll])


def test_the_d20_is_called_before_its_coin(lucky):
    lucky.land("H", moving=True)
    lucky.wait(0.5)
    lucky.throw(("d20", 17))
    assert lucky.said[-2:] == ["Seventeen.", "Wren, kept. Eleven left."]


@pytest.mark.parametrize("dice", [[("d20", 20), ("d20", 3)], [("d20", None)]])
def test_an_attack_that_may_be_critical_is_asked_about_where_that_matters(lucky, dice):
    lucky.land("T", dice=dice)
    lucky.answer("yes")
    assert lucky.coins() == (11, 0, 1, 0)
    lucky.do("adjust_quiver", character="Wren", perks=[])
    lucky.wait(5)
    lucky.land("T", dice=dice)
    assert (lucky.coins(), lucky.question) == ((10, 0, 1, 1), None)


def test_a_d20_that_was_not_seen_to_land_is_shown_and_its_critical_hit_is_asked_about(lucky):
    coin = Coin(99, 0, 0, 80, "Penny", "tails", 0.9, disc_showing("tails", 0))
    die = Die(200, 0, 60, 20, kind="d20", pips=False)
    lucky.see(Floor((Landing(lucky.now, coin),), (coin,), throws=(Throw(lucky.now, (die,), "gap"),)))
    assert "Twenty?" in lucky.said
    assert totals(lucky) == [None]
    lucky.answer("yes")
    assert lucky.coins() == (11, 0, 1, 0)


def test_mending_the_d20_mends_its_shot(lucky):
    lucky.land("T", dice=[("d20", 20)])
    lucky.do("mend_landing", landing=lucky.snapshot.verdicts[-1].id, was=2)
    assert (lucky.coins(), lucky[Combat].shots[0].critical) == ((11, 0, 0, 1), False)


def test_setting_up_a_camera_turns_real_dice_and_free_rolls_on(sit):
    table = sit({"Wren": 12})
    table.do("end_camera_set_up")
    table.throw(3)
    assert (totals(table), "real dice" in table.told()) == ([3], True)


@pytest.mark.parametrize("coin", [{"rivals": ("Silver",)}, {"doubt": "gap"}, {"kind": "Groat"}])
def test_the_attack_still_counts_when_its_coin_is_not_counted_at_once(lucky, coin):
    lucky.land("T", dice=[("d20", 20)], **coin)
    lucky.answer("Penny") if lucky.question else lucky.do("shoot")
    assert lucky.coins() == (11, 0, 1, 0)


def test_a_d20_that_was_no_throw_makes_no_critical_hit(lucky):
    lucky.land("T", dice=[("d20", 20)])
    lucky.do("mend_landing", landing=lucky.snapshot.verdicts[-1].id, was="nothing")
    assert (lucky.coins(), totals(lucky)) == ((11, 0, 0, 1), [])


@pytest.mark.parametrize("read", [None, 1])
def test_undo_takes_back_what_an_answer_about_a_die_taught(table, read):
    searching(table).throw(("d20", read))
    table.do("mend_landing", landing=table.snapshot.verdicts[-1].id, was=7)
    assert table.service.purse.bag.looks
    table.do("undo")
    assert (table.service.purse.bag.looks, table.verdicts) == ((), ["passed"])


def stalking(sit):
    table = seat(sit, stalk=True).claim(Wren="Penny")
    lay_out_plain(table)
    table.do("begin_stalk")
    return table


def mend_last_die(table, was):
    die = next(verdict for verdict in reversed(table.snapshot.verdicts) if not verdict.coin)
    table.do("mend_landing", landing=die.id, was=was)


def test_a_die_counts_for_the_roll_that_its_own_throw_opens(sit):
    table = stalking(sit)
    table.throw(("d12", 11))
    table.throw(("d8", NORTH), 3)
    assert (chase(table).hexes_apart, table.question, totals(table)) == (3, None, [])


def test_a_step_of_two_rolls_from_one_throw_can_be_corrected(sit):
    table = stalking(sit)
    table.throw(("d12", 2), 4)
    assert (table.told().endswith("may move 4 hexes."), totals(table)) == (True, [])
    table.do("correct_die", step=table.snapshot.recent[-1].step.id, roll=0, die=0, face=11)
    assert [question.prompt for question in tally(table.snapshot).questions] == ["Distance"]


def test_a_coin_thrown_with_a_d4_and_a_d8_is_the_whole_shot_at_the_prey(sit):
    table = stalking(sit)
    table.throw(("d12", 11), 3, ("d8", NORTH))
    table.land("H", dice=[("d4", 2), ("d8", 4)])
    assert (chase(table).strike.total, table.coins(), totals(table)) == (6, (11, 0, 1, 0), [])
    mend_last_die(table, 1)
    [running_off] = table.snapshot.waiting
    assert (running_off.pending.answers[0].reply, table.coins()) == ((2, 1), (11, 0, 1, 0))


def test_a_miss_that_was_thrown_with_its_coin_waits_for_the_run_and_is_undone_whole(sit):
    table = stalking(sit)
    table.throw(("d12", 11), 3, ("d8", NORTH))
    table.land("T", dice=[("d4", 1), ("d8", 1)])
    table.restart()
    assert (table.snapshot.waiting[0].pending.answers[0].reply, table.coins()) == ((1, 1), (11, 0, 0, 1))
    table.do("undo")
    assert (chase(table).in_sight, table.coins(), table.question) == (True, (12, 0, 0, 0), None)


def test_with_no_prey_in_sight_those_dice_are_a_free_roll(table):
    table.claim(Wren="Penny").land("H", dice=[("d4", 2), ("d8", 4)])
    assert (table.said[-2:], totals(table)) == (["Two, four: six in all.", "Wren, kept. Eleven left."], [6])


def test_a_wrong_die_is_named_in_its_rolls_own_card_and_only_while_that_is_open(sit):
    table = stalking(sit)
    table.throw(("d20", 14))
    shown = frame(table.snapshot, "player")
    assert shown.questions[0].hint == "That is a d20, and the roll wants a d12."
    table.throw(("d12", 2))
    shown = frame(table.snapshot, "player")
    assert (shown.questions[0].hint, [a for a in shown.alerts if a.kind == "notice"]) == ("", [])
