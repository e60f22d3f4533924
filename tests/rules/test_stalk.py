import pytest

from coinbowl.rules.stalk import target
from coinbowl.rules.stalk.chase import Stalking
from coinbowl.rules.stalk.hexes import Hex, sighted
from coinbowl.rules.stalk.terrain import SHIPPED
from coinbowl.rules.stalk.tracking import TABLES
from coinbowl.views.recap import recap
from coinbowl.views.stalk.page import maps, stalk
from tests.rules.plain import NORTH, SOUTH, begin, chase, in_sight, walk


@pytest.mark.parametrize("typed", ["wild boar", "A wild boar", " the  wild boar"])
def test_the_prey_has_the_name_that_it_was_given_until_another_is(lucy, typed):
    lucy.do("begin_stalk", {"track": 11, "distance": 3, "direction": NORTH}, prey=typed)
    assert "Lucy finds the wild boar. The wild boar is 30 yards to the north." in lucy.told()
    lucy.do("abandon_stalk")
    begin(lucy)
    assert recap(lucy.snapshot, lucy.service.history, None).beasts == (
        "Lucy’s stalk of the wild boar was given up.",
        "Lucy’s stalk of the wild boar goes on.",
    )


def after_a_miss(table):
    in_sight(table)
    table.do("shoot", {"shot": [1, 1], "direction": NORTH, "run": 4})
    table.flip("T")


def track(table, total, **dice):
    """Stand still, and track to this total."""
    table.do("adjust_stalk", proximity=max(0, total - 12))
    walk(table, 0, track=min(total, 12), **dice)


def test_lucys_hunt(lucy):
    begin(lucy, track=1, stride=3)
    assert (chase(lucy).proximity, chase(lucy).chance) == (0, 2)
    walk(lucy, 3, encounter=3, track=5, stride=2)
    assert (chase(lucy).proximity, chase(lucy).paused) == (1, False)
    walk(lucy, 2, encounter=4, track=8, distance=3)
    assert (chase(lucy).chance, chase(lucy).hexes_apart, chase(lucy).proximity) == (1, 4, 4)
    lucy.do("creep", {"creep": 8})
    assert chase(lucy).hexes_apart == 3
    lucy.do("shoot", {"shot": [1, 1], "direction": NORTH, "run": 4})
    assert (chase(lucy).pool, chase(lucy).proximity, chase(lucy).in_sight) == (2, 0, False)
    lucy.flip("H")
    walk(lucy, 0, track=7)
    assert chase(lucy).proximity == 1
    walk(lucy, 0, track=8)
    assert chase(lucy).proximity == 3
    walk(lucy, 0, track=10, distance=2)
    assert (chase(lucy).hexes_apart, chase(lucy).proximity) == (2, 5)
    lucy.do("aim")
    lucy.do("shoot", {"shot": [1, 3]})
    assert (chase(lucy).pool, chase(lucy).strike.total, lucy.snapshot.waiting) == (4, 6, ())
    lucy.flip("T")
    assert (chase(lucy).ending, lucy.coins("Lucy")) == ("killed", (10, 0, 1, 1))


@pytest.mark.parametrize(
    ("pool", "ways"),
    [
        (-1, [0, 4, 4, 4, 4, 16]),
        (0, [4, 4, 4, 4, 3, 13]),
        (1, [12, 4, 4, 3, 2, 7]),
        (2, [19, 4, 3, 2, 1, 3]),
        (3, [25, 3, 2, 1, 0, 1]),
        (4, [29, 2, 1, 0, 0, 0]),
    ],
)
def test_the_table_of_odds(pool, ways):
    assert [chance * 32 for chance in target.odds(pool).values()] == ways


# The total, then: the change in Proximity, the chance, whether it gives a sign, and the shift if it is seen.
BEFORE = {
    1: (0, 2, False, None), 2: (0, 1, False, None), 3: (0, 1, False, None), 4: (0, 1, False, None),
    5: (1, 1, True, None), 6: (0, 1, False, None), 7: (0, 2, False, None), 8: (2, 1, True, None),
    9: (3, 1, False, 0), 10: (3, 2, True, None), 11: (0, 1, False, 0), 12: (2, 1, False, None),
    13: (0, 1, False, 1), 14: (0, 1, False, 2), 15: (0, 1, False, 2), 16: (0, 1, False, 3),
    19: (0, 1, False, 3),
}  # fmt: skip
AFTER = {
    1: (0, 1, False, None), 2: (1, 1, False, None), 3: (0, 1, False, None), 4: (0, 1, False, None),
    5: (1, 1, False, None), 6: (0, 1, False, None), 7: (1, 1, True, None), 8: (0, 1, False, None),
    9: (2, 1, True, None), 10: (0, 1, False, None), 11: (2, 1, True, None), 12: (2, 1, False, 0),
    13: (2, 1, False, 0), 14: (-2, 1, False, 0), 15: (-3, 1, False, 0), 16: (0, 1, False, 0),
}  # fmt: skip


def test_every_row_is_listed_here():
    assert (set(TABLES["before"]), set(TABLES["after"])) == (BEFORE.keys() - {19}, AFTER.keys())


@pytest.mark.parametrize(
    ("after", "total", "row"),
    [*((False, *row) for row in BEFORE.items()), *((True, *row) for row in AFTER.items())],
)
def test_each_tracking_row(lucy, after, total, row):
    after_a_miss(lucy) if after else begin(lucy)
    track(lucy, total)
    if lucy.question:
        lucy.answer("investigate")
    now = chase(lucy)
    change = now.proximity - max(0, total - 12)
    assert (change, now.chance, now.lead is not None, now.shift if now.in_sight else None) == row
    assert now.finishable == (after and total >= 14)


def test_holding_back_from_noises_gives_a_glimpse(lucy):
    begin(lucy)
    track(lucy, 10, direction=NORTH)
    lucy.answer("hold_back", {"direction": SOUTH})
    assert (chase(lucy).chance, chase(lucy).lead, chase(lucy).in_sight) == (1, "south", False)


def test_a_bed_gives_three_proximity_and_a_low_die_takes_it_back(lucy):
    begin(lucy, track=6, stride=2)
    walk(lucy, 2, track=5, stride=4)  # 5 + 2 is graves
    assert chase(lucy).proximity == 2
    walk(lucy, 4, track=4)
    assert (chase(lucy).proximity, chase(lucy).bed) == (0, None)


def test_a_lamed_animal_moves_twenty_yards_a_turn(lucy):
    begin(lucy)
    track(lucy, 14, distance=3, direction=[NORTH, NORTH])
    lucy.do("creep", {"creep": 1})
    assert (chase(lucy).hexes_apart, chase(lucy).in_sight) == (4, True)
    lucy.do("creep", {"creep": 1})
    assert (chase(lucy).hexes_apart, chase(lucy).in_sight) == (5, False)
    walk(lucy, 6)
    assert (chase(lucy).hexes_apart, chase(lucy).shift) == (4, 2)


def test_a_shot_at_the_animal_cannot_be_withdrawn(lucy):
    in_sight(lucy)
    lucy.do("shoot", {"shot": [1, 1]})
    lucy.refuses("really flown", "withdraw", flip=1)


def test_a_sighting_keeps_its_bearing_across_a_river():
    assert sighted(SHIPPED[0].ground, Hex(9, 8), "west", 4) == (5, 8)


@pytest.mark.parametrize(
    ("total", "last_run", "hexes"), [(14, 3, 4), (14, 4, 0), (15, 2, 2), (15, 3, 0), (16, 1, 1), (16, 2, 0)]
)
def test_a_failing_animal_may_run_and_is_then_finished_with_no_roll(lucy, total, last_run, hexes):
    after_a_miss(lucy)
    lucy.dice.usual |= {"last_run_distance": 4, "direction": NORTH}
    track(lucy, total, distance=1, last_run=last_run)
    assert chase(lucy).hexes_apart == 1 + hexes
    lucy.dice.usual |= {"creep": 1}
    while chase(lucy).hexes_apart > 2:
        lucy.refuses("creep within 20 yards", "finish_animal")
        assert not stalk(lucy.snapshot, "player").chase.sighted.can_finish
        lucy.do("stalk_on")
    lucy.do("stalk_on")
    assert chase(lucy).ending == "finished"


def test_the_shift_is_asked_only_when_it_cannot_buy_a_kill(lucy):
    in_sight(lucy)
    lucy.do("shoot", {"shot": [3, 6]})
    assert [option.value for option in lucy.snapshot.waiting[0].pending.question.options][:2] == ["7", "8"]


def test_an_encounter_pauses_the_stalk_and_the_chance_stops_at_four(lucy):
    begin(lucy, track=7)
    for _ in range(4):
        walk(lucy, 0, encounter=1)
        assert chase(lucy).paused
        lucy.refuses("paused", "move_hunter", column=0, row=0)
        lucy.do("stalk_on", {"track": 7})
    assert chase(lucy).chance == 4


def test_a_walk_stops_within_two_hexes_of_the_animal(lucy):
    after_a_miss(lucy)  # it is now 7 hexes north
    walk(lucy, 6)
    assert (chase(lucy).in_sight, chase(lucy).hexes_apart) == (True, 2)
    lucy.refuses("only creeping", "move_hunter", column=0, row=0)


def test_a_move_is_bounded_by_its_die(lucy):
    begin(lucy, stride=2)
    here = chase(lucy).at
    lucy.refuses("move of 2", "move_hunter", column=here.column, row=here.row - 3)


def test_a_failed_creep_scares_it_and_keeps_the_table(lucy):
    begin(lucy, track=9, distance=5)
    lucy.refuses("no shot past 40", "shoot")
    lucy.do("creep", {"creep": 15})
    assert (chase(lucy).in_sight, chase(lucy).proximity, chase(lucy).table) == (False, 0, "before")


def test_creeping_can_be_reported_and_aiming_is_once_a_stalk(lucy):
    lucy.do("set_house_rules", rules={"creep_reported": True})
    in_sight(lucy)
    lucy.do("creep")
    lucy.answer("yes")
    assert chase(lucy).hexes_apart == 2
    lucy.do("aim")
    lucy.refuses("no more aiming", "aim")


@pytest.mark.parametrize(("hexes", "pool"), [(1, 3), (2, 3), (3, 2), (4, 1)])
def test_range_shifts_the_pool(lucy, hexes, pool):
    in_sight(lucy, hexes)
    lucy.do("shoot")
    assert chase(lucy).pool == pool


def test_a_pool_below_zero_is_spent_away_from_the_centre(lucy):
    lucy.sheet("Lucy", bow_bonus=0)
    in_sight(lucy, 4)
    lucy.do("shoot", {"shot": [2, 4], "runs": 4})
    assert "shifted to 7, and the arrow strikes low" in lucy.told()


@pytest.mark.parametrize(
    ("total", "d4", "runs"),
    [(7, 1, True), (7, 2, False), (8, 2, True), (8, 3, False), (9, 3, True), (9, 4, False)],
)
def test_a_hit_runs_or_is_down_and_leaves_proximity(lucy, total, d4, runs):
    lucy.sheet("Lucy", bow_bonus=0)
    in_sight(lucy)
    lucy.do("adjust_stalk", proximity=5)
    lucy.do("shoot", {"shot": [1, total - 1], "runs": d4})
    assert (chase(lucy).ending, chase(lucy).proximity) == (None if runs else "down", 5)


@pytest.mark.parametrize(
    ("row", "hexes", "lasting"),
    [
        (1, 3, None),
        (2, 5, None),
        (3, 4, None),
        (4, 1, "scared"),
        (5, 3, None),
        (6, 0, "dawdling"),
        (7, 3, None),
        (8, 2, None),
        (9, 1, "alarm"),
        (10, 1, "limping"),
    ],
)
def test_each_graze(lucy, row, hexes, lasting):
    lucy.sheet("Lucy", bow_bonus=0)
    lucy.dice.usual |= {"run": 1, "direction": NORTH, "veer": 3}
    in_sight(lucy)
    lucy.do("adjust_stalk", proximity=5)
    lucy.do("shoot", {"shot": [2, 8], "graze": row})
    now = chase(lucy)
    assert (now.proximity, now.hexes_apart, [what for what, _ in now.lasting]) == (
        1,
        3 + hexes,
        [lasting] * bool(lasting),
    )
    assert now.chance == 1 + (row == 9)


def grazed(table, row):
    table.sheet("Lucy", bow_bonus=0)
    table.dice.usual |= {"run": 1, "direction": NORTH}
    in_sight(table)
    table.do("shoot", {"shot": [2, 8], "graze": row})
    table.flip("H")


def test_after_a_narrow_miss_it_leaves_in_two_turns(lucy):
    grazed(lucy, 6)
    lucy.do("creep", {"creep": 1})
    assert chase(lucy).in_sight
    lucy.do("creep", {"creep": 1, "wander": [2, 2]})
    assert not chase(lucy).in_sight


def test_a_scared_animal_notices_a_near_hunter(lucy):
    grazed(lucy, 4)
    walk(lucy, 1, notice=2, run=5)
    assert chase(lucy).hexes_apart == 8


def test_a_limp_halves_its_moves(lucy):
    grazed(lucy, 10)
    track(lucy, 12, distance=3)
    lucy.do("creep", {"creep": 20, "run": 4})
    assert chase(lucy).hexes_apart == 5


def test_the_unseen_animal_makes_two_moves_and_can_be_sent(lucy):
    begin(lucy)
    lair = chase(lucy).animal
    lucy.do("send_animal", towards="south")
    walk(lucy, 0, wander=[2, 3])
    assert chase(lucy).animal == (lair.column, lair.row + 5)


def test_the_wheel_is_a_setting(lucy):
    lucy.do("set_house_rules", rules={"wheel_start": "east", "wheel_clockwise": False})
    begin(lucy, track=5, direction=3)
    assert chase(lucy).lead == "north"


@pytest.mark.parametrize(
    "go_on",
    [
        lambda table: walk(table, 6),  # which stumbles on the animal, with no tracking roll
        lambda table: walk(table, 1, encounter=1),
        lambda table: table.do("abandon_stalk"),
    ],
)
def test_the_target_of_a_miss_goes_when_the_hunter_goes_on(lucy, go_on):
    after_a_miss(lucy)
    assert "A miss" in stalk(lucy.snapshot, "player").chase.hit.words
    go_on(lucy)
    assert stalk(lucy.snapshot, "player").chase.hit is None


def test_a_stalk_needs_arrows_if_they_are_counted(sit):
    table = sit({"Moss": 0}, stalk=True)
    table.refuses("Moss has no arrows", "begin_stalk")
    table.do("set_house_rules", rules={"quiver": False})
    table.do("begin_stalk", {"track": 2})
    assert table[Stalking].open


def test_a_stalk_does_not_begin_hemmed_in(sit):
    table = sit({"Lucy": 1}, stalk=True)
    for column, row in SHIPPED[0].hexes("start")[0].neighbours():
        if (column, row) not in SHIPPED[0].hexes("river"):
            table.do("paint_hex", column=column, row=row, terrain="river")
    table.refuses("part the hunter from every hot spot", "begin_stalk")
    assert maps(table.snapshot, "gm").hemmed_in


def test_an_encounter_names_a_creature_of_the_partys_region_to_the_gm(lucy):
    lucy.sheet("Lucy", hunt_as="nature")
    lucy.do("form_party", leader="Lucy", region="The Tanglewood")
    begin(lucy)
    walk(lucy, 1, encounter=1, creature=5)
    assert ("Wild boar" in lucy.told(), "Wild boar" in lucy.told(gm=True)) == (False, True)
    assert [stalk(lucy.snapshot, role).chase.met for role in ("player", "gm")] == ["", "Wild boar"]
    assert lucy.snapshot.latest[-1].say == "An encounter."
