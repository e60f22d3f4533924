"""The stalk's maps: their hexes, their trails and the painter."""

import pytest

from coinbowl.rules.stalk.chase import Stalking
from coinbowl.rules.stalk.hexes import POINTS, Hex, paths, travel
from coinbowl.rules.stalk.maps import MapDrawn, Maps
from coinbowl.rules.stalk.terrain import SHIPPED, Map, generate
from coinbowl.rules.state import State, fold
from coinbowl.views.stalk.page import maps, stalk
from tests.rules.plain import begin, in_sight, walk


def test_east_zigzags_and_a_blocked_move_follows_the_obstacle():
    field = Map("", ("." * 9,) * 9)
    assert travel(field.ground, Hex(0, 4), "east", 8)[-1] == (8, 4)
    walled = field.painted([Hex(column, 2) for column in range(9)], "river")
    path = travel(walled.ground, Hex(4, 4), "north", 5)
    assert len(path) == 5
    assert all(step.row >= 3 for step in path)
    assert all(len(travel(field.ground, Hex(0, 0), point, 3)) == 3 for point in POINTS)


@pytest.mark.parametrize(
    "land", [*SHIPPED, *(generate(f"m{n}", str(n), 9 + n) for n in range(22))], ids=lambda m: m.name
)
def test_every_hot_spot_can_be_reached(land):
    [start] = land.hexes("start")
    assert land.hexes("hot_spot")
    assert set(land.hexes("hot_spot")) <= paths(land.ground, start).keys()


def test_a_seed_gives_one_map_and_the_gm_paints_it(sit):
    table = sit(stalk=True)
    table.do("generate_map", name="Moor", seed="7")
    assert table[Maps].named(None).rows == generate("", "7", 15).rows != generate("", "8", 15).rows
    [start] = table[Maps].named(None).hexes("start")
    table.refuses(
        "needs the hunter’s start", "paint_hex", column=start.column, row=start.row, terrain="river"
    )
    table.refuses("off the edge", "paint_hex", column=20, row=0, terrain="river")
    table.do("paint_hex", column=start.column, row=start.row - 1, terrain="start")
    assert table[Maps].named(None).hexes("start") == [(start.column, start.row - 1)]


def test_painted_trails_survive_every_roll_and_rolled_ones_do_not(sit):
    table = sit(stalk=True)
    for column, terrain in [(13, "trail"), (14, "trail"), (13, "open")]:
        table.do("paint_hex", column=column, row=14, terrain=terrain)
    for _ in range(3):
        table.do("roll_trails")
        trails = table[Maps].named(None).hexes("trail")
        assert ((14, 14) in trails, (13, 14) in trails) == (True, False)
    assert not set(SHIPPED[0].hexes("trail")) <= set(trails)
    assert table.told() == "Alder Ford has new game trails, and those that the GM painted stay."


def test_trails_that_format_1_painted_are_known_for_the_gms():
    painted = SHIPPED[0].painted([Hex(14, 14)], "trail")
    kept = painted.with_trails([Hex(0, 0), Hex(0, 1)])
    assert fold(State(), [MapDrawn(painted), MapDrawn(kept)])[Maps].named(None).own_trails == ((14, 14),)


def test_a_new_map_has_nothing_of_a_removed_one_of_its_name(lucy):
    in_sight(lucy)
    lucy.do("abandon_stalk")
    lucy.do("remove_map", map="Plain")
    lucy.do("generate_map", name="Plain", size=9)
    view = stalk(lucy.snapshot, "gm")
    assert (view.map.walked, view.map.roamed, view.chase) == ((), (), None)
    lucy.refuses("has been removed", "keep_trails")


def test_a_kill_is_shown_though_its_map_was_replaced_during_the_stalk(lucy):
    in_sight(lucy)
    lucy.do("remove_map", map="Plain")
    lucy.do("generate_map", name="Plain", size=9)
    lucy.do("shoot", {"shot": [2, 4]})
    lucy.flip("H")
    chase = stalk(lucy.snapshot, "player").chase
    assert (chase.headline, chase.can_keep_trails) == ("The red stag is killed.", False)
    lucy.do("search")
    assert stalk(lucy.snapshot, "player").chase is None


def test_trails_are_kept_for_the_next_stalk(lucy):
    begin(lucy)
    lucy.do("send_animal", towards="south")
    walk(lucy, 0, wander=[1, 1])
    lucy.refuses("after a stalk has ended", "keep_trails")
    lucy.do("abandon_stalk")
    lucy.do("choose_map", map="Raven Scar")
    lucy.refuses("first, to see the trails", "keep_trails")
    lucy.do("undo")
    lucy.do("keep_trails")
    assert lucy[Maps].named(None).hexes("trail") == list(lucy[Stalking].chase.roamed[1:])


def test_the_painter_and_the_players_each_keep_their_own_map(lucy):
    lucy.do("choose_map", map="Raven Scar")
    lucy.do("roll_trails")
    assert maps(lucy.snapshot, "gm").map.name == "Plain"
    lucy.do("open_map", map="Alder Ford")
    lucy.do("paint_hex", map="Alder Ford", column=0, row=0, terrain="cliff")
    assert (maps(lucy.snapshot, "gm").map.name, stalk(lucy.snapshot, "gm").next_map) == (
        "Alder Ford",
        "Raven Scar",
    )


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("paint_hex", {"column": 3, "row": 3, "terrain": "river"}),
        ("choose_map", {"map": "Raven Scar"}),
        ("generate_map", {"name": "Moor"}),
        ("remove_map", {"map": "Plain"}),
    ],
)
def test_a_stalks_ending_is_shown_whatever_is_done_to_the_maps(lucy, kind, fields):
    in_sight(lucy)
    lucy.do(kind, **fields)
    lucy.do("shoot", {"shot": [2, 4]})
    lucy.flip("H")
    if stalk(lucy.snapshot, "player").chase.can_keep_trails:
        if lucy[Maps].named(None).name != "Plain":
            lucy.do("choose_map", map="Plain")
        lucy.do("keep_trails")
    view = stalk(lucy.snapshot, "player")
    assert (view.chase.headline, view.can_search) == ("The red stag is killed.", True)
    assert view.chase.trails_kept == (kind != "remove_map")
