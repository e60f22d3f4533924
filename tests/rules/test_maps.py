"""The stalk's maps: their hexes, their trails and the painter."""

import pytest

from coinbowl.rules.stalk.hexes import POINTS, Hex, paths, travel
from coinbowl.rules.stalk.maps import MapDrawn, Maps
from coinbowl.rules.stalk.terrain import SHIPPED, Map, generate
from coinbowl.rules.state import State, fold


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
