"""A stalk on an open plain, where nothing happens unless a test's dice say so."""

from coinbowl.rules.stalk.chase import Stalking
from coinbowl.rules.stalk.maps import Maps

NORTH, SOUTH = 1, 5  # on the d8


def lay_out_plain(table):
    """The hunter starts low in the middle. The hot spots are in the two top corners."""
    table.do("generate_map", name="Plain", size=21)
    for column, row, terrain in [(10, 19, "start"), (0, 0, "hot_spot"), (20, 0, "hot_spot")]:
        if (column, row) not in table[Maps].named(None).hexes(terrain):
            table.do("paint_hex", column=column, row=row, terrain=terrain)
    for column, row in table[Maps].named(None).hexes("trail", "hot_spot", "river", "cliff"):
        if (column, row) not in [(0, 0), (20, 0)]:
            table.do("paint_hex", column=column, row=row, terrain="open")
    table.dice.usual |= {"track": 2, "stride": 6, "encounter": 4, "wander": 1, "wander_direction": NORTH}
    table.dice.usual |= {"hot_spot": 1, "notice": 4, "last_run": 6}


def chase(table):
    return table[Stalking].chase


def begin(table, **dice):
    table.do("begin_stalk", dice)


def walk(table, hexes, **dice):
    """Walk north."""
    column, row = chase(table).at
    table.do("move_hunter", dice, column=column, row=row - hexes)


def in_sight(table, hexes=3):
    begin(table, track=11, distance=hexes, direction=NORTH)
