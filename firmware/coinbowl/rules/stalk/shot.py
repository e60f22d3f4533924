"""The shot at the animal: its pool of shift, its dice, and grazes."""

from typing import Literal, NamedTuple

from coinbowl.rules.load.packs import encumbrance
from coinbowl.rules.play import Play
from coinbowl.rules.questions import Option, Refused
from coinbowl.rules.roster import Roster
from coinbowl.rules.stalk import StalkSheet, animal, target
from coinbowl.rules.stalk import chase as facts
from coinbowl.rules.stalk.animal import chase_of, die, direction
from coinbowl.rules.stalk.chase import Chase, Lasting, Strike
from coinbowl.rules.stalk.hexes import YARDS, turned
from coinbowl.rules.state import State


class Graze(NamedTuple):
    name: str
    runs: Literal["away", "d8", "roughly_away", "later"]
    sides: int = 6
    more: int = 0
    lasting: Lasting | None = None
    turns: int = 3


GRAZES = {
    1: Graze("a shallow cut", "away", 8, 2),
    2: Graze("a flesh wound", "d8", 8, 4),
    3: Graze("a broken antler", "d8", 6, 3),
    4: Graze("a scare", "d8", 6, 0, "scared"),
    5: Graze("a branch in the way", "away", 6, 2),
    6: Graze("a narrow miss", "later", lasting="dawdling", turns=2),
    7: Graze("a deflected arrow", "roughly_away", 6, 2),
    8: Graze("a stumble", "away", 4, 1),
    9: Graze("an alarm call", "d8", 8, 0, "alarm"),
    10: Graze("a limp", "away", 4, 0, "limping"),
}


def shift_sources(state: State, chase: Chase) -> dict[str, int]:
    sources = {
        "bow": state[Roster][chase.hunter].sheet[StalkSheet].bow_bonus,
        "range": target.range_shift(chase.hexes_apart),
        "aim": int(chase.aimed),
        "tracking": chase.shift,
        "encumbrance": -encumbrance(state, chase.hunter),
    }
    return {source: shift for source, shift in sources.items() if shift}


def check_range(chase: Chase) -> None:
    if chase.hexes_apart > target.FARTHEST:
        yards = chase.hexes_apart * YARDS
        raise Refused(f"The {chase.prey} is {yards} yards off, and there is no shot past 40: creep nearer.")


def strike(play: Play) -> None:
    chase = chase_of(play)
    d4, d8 = play.roll("shot", "The shot", 4, 8, by=chase.hunter)
    totals = target.reachable(d4 + d8, chase.pool)
    options = [
        Option(str(total), target.RESULTS[target.result(total)], f"Spend {abs(total - d4 - d8)} for {total}")
        for total in ([target.CENTRE] if target.CENTRE in totals else totals)  # a kill needs no asking
    ]
    prompt = f"The dice make {d4 + d8}. Spend how much of your {chase.pool} shift?"
    total = int(play.choose("shift", prompt, options, default=options[0].value, by=chase.hunter))
    play.record(facts.ArrowStruck(Strike(d4, d8, chase.pool, total)))
    graze = None
    if total == target.CENTRE:
        play.record(facts.StalkEnded("killed"))
        return
    if total == 10:
        graze = _graze(play)
    elif target.result(total) == "miss":
        animal.lose_proximity(play)
        animal.flee(play, direction(play, "It runs"))
    elif die(play, "runs", "Does it run?", 4) <= total - target.CENTRE:
        animal.flee(play, direction(play, "It runs"))
    else:
        play.record(facts.StalkEnded("down"))
        return
    animal.take_turn(play)
    if graze and graze.lasting:  # after the turn, so that this one is not counted among its turns
        play.record(facts.LastingBegun(graze.lasting, graze.turns))


def _graze(play: Play) -> Graze:
    animal.change_proximity(play, -4)
    row = die(play, "graze", "The graze", 10)
    graze = GRAZES[row]
    play.record(facts.Grazed(row))
    if graze.runs != "later":
        towards = direction(play, "It runs") if graze.runs == "d8" else animal.away(play)
        if graze.runs == "roughly_away":
            towards = turned(towards, (die(play, "veer", "It veers", 6) - 1) // 2 - 1)
        animal.flee(play, towards, graze.sides, graze.more)
    return graze
