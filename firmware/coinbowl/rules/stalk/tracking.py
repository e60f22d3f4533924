"""The two tracking tables."""

from collections.abc import Callable
from typing import NamedTuple

from coinbowl.rules.play import Play
from coinbowl.rules.questions import Option
from coinbowl.rules.stalk import animal
from coinbowl.rules.stalk import chase as facts
from coinbowl.rules.stalk.animal import chase_of, die, direction
from coinbowl.rules.stalk.chase import RAISED_FOR, Table
from coinbowl.rules.stalk.hexes import YARDS, sighted

LAST_ROW = 16
GLIMPSED_FROM = 2  # hexes

Effect = Callable[[Play], None]


class Row(NamedTuple):
    found: str
    proximity: int = 0
    effect: Effect = lambda play: None
    if_hit_well: str = ""  # what is found instead, after a hit with 8 or less


def _raise_chance(play: Play) -> None:
    play.record(facts.ChanceRaised(RAISED_FOR))


def _sign(play: Play) -> None:
    play.record(facts.SignFound(direction(play)))


def _bed(play: Play) -> None:
    play.record(facts.BedCounted(0))


def _ahead(play: Play) -> None:
    animal.show(play, die(play, "distance", "Distance", 6) + 1, chase_of(play).heading)


def _noises(play: Play) -> None:
    towards = direction(play)
    play.record(facts.SignFound(towards))
    options = [
        Option("investigate", "Investigate", "An encounter grows likelier"),
        Option("hold_back", "Hold back", "Glimpse it as it runs off"),
    ]
    prompt, chase = f"Noises to the {towards}. What now?", chase_of(play)
    if play.choose("noises", prompt, options, default="investigate", by=chase.hunter) == "investigate":
        _raise_chance(play)
        return
    towards = direction(play, "It runs off")
    hexes = GLIMPSED_FROM + play.hidden_die("run", "It runs", 4)
    gone = sighted(chase.map.ground, chase.at, towards, hexes)
    play.record(facts.SignFound(towards, glimpse=True), facts.AnimalMoved((gone,)))


def _shows(sides: int = 4, shift: int = 0, *, finishable: bool = False) -> Effect:
    def effect(play: Play) -> None:
        hexes = die(play, "distance", "Distance", sides)
        animal.show(play, hexes, direction(play), shift, finishable=finishable)

    return effect


def _lamed(play: Play) -> None:
    _shows(shift=animal.LAME_SHIFT)(play)
    play.record(facts.AnimalLamed(direction(play, "It limps")))


def _failing(in_six: int, sides: int, yards: int) -> Effect:
    """It is found and may be finished, but on so many in 6 it first runs a die times so many yards."""

    def effect(play: Play) -> None:
        _shows(finishable=True)(play)
        if die(play, "last_run", "Does it run?", 6) <= in_six:
            hexes = -(-die(play, "last_run_distance", "It runs", sides) * yards // YARDS)
            animal.move(play, direction(play), hexes)

    return effect


_NOTHING = Row("nothing")
TABLES: dict[Table, dict[int, Row]] = {
    "before": {
        1: Row("a haunted place", -2, _raise_chance),
        2: _NOTHING,
        3: Row("signs of earlier hunters"),
        4: Row("an uneasy quiet"),
        5: Row("old tracks", 1, _sign),
        6: Row("a bed where an animal slept", 0, _bed),
        7: Row("unmarked graves", 0, _raise_chance),
        8: Row("fresh tracks", 2, _sign),
        9: Row("the animal, ahead", 3, _ahead),
        10: Row("noises", 3, _noises),
        11: Row("the animal", 0, _shows(6)),
        12: Row("very fresh tracks", 2),
        13: Row("the animal, unaware", 0, _shows(shift=1)),
        14: Row("the animal, lamed", 0, _lamed),
        15: Row("a way to creep up on the animal", 0, _shows(shift=2)),
        16: Row("the animal, run to exhaustion", 0, _shows(shift=3)),
    },
    "after": {
        1: Row("that the trail is lost", 0, animal.lose_proximity),
        2: Row("fur on a branch", 1),
        **dict.fromkeys((3, 4, 6, 8, 10), _NOTHING),
        5: Row("tracks too muddled to read", 1),
        7: Row("light tracks", 1, _sign),
        9: Row("blood or tracks", 2, _sign),
        11: Row("clear sounds", 2, _sign),
        12: Row("the animal", 2, _shows(6)),
        13: Row("the animal", 2, _shows()),
        14: Row("the animal, fallen", -5, _failing(3, 4, 10), "the animal, spent"),
        15: Row("the animal, badly hurt", -3, _failing(2, 4, 5), "the animal, dying"),
        16: Row("the animal, unable to go on", 0, _failing(1, 6, 1)),
    },
}


def row_of(table: Table, total: int) -> Row:
    return TABLES[table][min(total, LAST_ROW)]


def found(table: Table, total: int, chase: facts.Chase) -> str:
    row = row_of(table, total)
    words = row.if_hit_well if chase.hit_well and row.if_hit_well else row.found
    return words.replace("the animal", f"the {chase.prey}")


def track(play: Play) -> None:
    face, bed = die(play, "track", "Tracking", 12), chase_of(play).bed
    if bed is not None and (face <= 4 or bed >= RAISED_FOR):
        animal.change_proximity(play, -bed if face <= 4 else 0)
        play.record(facts.BedCounted(None))
    chase = chase_of(play)
    row = row_of(chase.table, face + chase.proximity)
    play.record(facts.Tracked(chase.table, face, face + chase.proximity))
    animal.change_proximity(play, row.proximity)
    row.effect(play)
