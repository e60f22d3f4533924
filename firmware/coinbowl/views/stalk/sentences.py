"""Sentences for the stalk. Only the GM hears where the hidden animal goes."""

from collections.abc import Iterator, Sequence

from coinbowl.rules.roster import name_of
from coinbowl.rules.stalk import chase, maps, target
from coinbowl.rules.stalk.hexes import YARDS
from coinbowl.rules.stalk.shot import GRAZES
from coinbowl.rules.stalk.tracking import found
from coinbowl.rules.state import Fact, State
from coinbowl.views.telling import OfABeast, Scene, recaps, tells
from coinbowl.views.words import count, signed

ENDINGS: dict[chase.Ending, str] = {
    "killed": "The {prey} is killed.",
    "down": "The {prey} is down.",
    "finished": "The {prey} is finished cleanly.",
    "abandoned": "The stalk is given up.",
}
LASTING: dict[chase.Lasting, str] = {
    "scared": "It is listening for the hunter",
    "dawdling": "It lingers",
    "limping": "It limps, at half speed",
    "alarm": "An encounter is likelier",
}


def tell_strike(strike: chase.Strike) -> str:
    rolled, result = strike.d4 + strike.d8, target.result(strike.total)
    shifted = f", shifted to {strike.total}" if strike.total != rolled else ""
    flight = f"{'flies' if result == 'miss' else 'strikes'} {target.WHERE[strike.d4]}"
    return f"The dice make {rolled}{shifted}, and the arrow {flight}. {target.RESULTS[result]}."


@tells(chase)
def _tell_chase(fact: Fact, scene: Scene) -> str | None:
    now = scene.after[chase.Stalking].chase
    if now is None:
        return None
    hunter = scene.name(now.hunter)
    match fact:
        case chase.StalkBegun():
            return f"{hunter} begins to stalk the {fact.prey} on {fact.map.name}."
        case chase.StrideRolled():
            return f"{hunter} may move {count(fact.hexes, 'hex', 'hexes')}."
        case chase.HunterMoved(creeping=True):
            return f"{hunter} creeps {YARDS} yards nearer."
        case chase.HunterMoved():
            return f"{hunter} walks {len(fact.path) * YARDS} yards." if fact.path else f"{hunter} waits."
        case chase.AnimalMoved() if fact.path and (fact.in_sight or scene.secrets):
            return f"{'It' if fact.in_sight else 'Unseen, it'} moves {len(fact.path) * YARDS} yards."
        case chase.AnimalSent():
            return f"The {now.prey} will head {fact.towards}."
        case chase.LastingBegun():
            return f"{LASTING[fact.what]}, for {count(fact.turns, 'turn')}."
        case chase.StalkPaused() if fact.creature and scene.gm:
            return f"An encounter, for the GM: {fact.creature}."
        case chase.StalkPaused():
            return "An encounter: play it out, then carry on." if fact.paused else "The stalk goes on."
        case chase.Tracked():
            return f"Tracking {fact.total}: {hunter} finds {found(fact.table, fact.total, now)}."
        case chase.ProximityChanged():
            return f"Proximity is {fact.proximity}."
        case chase.ChanceRaised():
            return f"An encounter is likelier for {fact.hexes * YARDS} yards."
        case chase.SignFound():
            return (
                f"It is glimpsed, running {fact.towards}."
                if fact.glimpse
                else f"The sign points {fact.towards}."
            )
        case chase.AnimalSeen():
            where = f"{fact.hexes * YARDS} yards to the {fact.towards}" if fact.hexes else "underfoot"
            return f"The {now.prey} is {where}{f', with {signed(fact.shift)} shift' if fact.shift else ''}."
        case chase.AnimalLamed():
            return f"It limps {fact.towards}."
        case chase.AnimalFled():
            return f"It runs {fact.towards}, out of sight."
        case chase.CreepFailed():
            return f"{hunter} is heard."
        case chase.Aimed():
            return f"{hunter} takes aim."
        case chase.ArrowLoosed():
            return f"{hunter} looses at the {now.prey}, with {signed(fact.pool)} shift."
        case chase.ArrowStruck():
            return tell_strike(fact.strike)
        case chase.Grazed():
            return f"All that comes of it is {GRAZES[fact.row].name}."
        case chase.ChaseAdjusted():
            return f"The stalk is put right: Proximity {fact.proximity}, and {signed(fact.shift)} shift."
        case chase.StalkEnded():
            return (
                "The stalk is over."
                if fact.ending == "killed"
                else ENDINGS[fact.ending].format(prey=now.prey)
            )
        case chase.TrailsKept():
            return "Its paths are kept as game trails."
    return None


@tells(maps)
def _tell_map(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case maps.MapDrawn():
            known = scene.before[maps.Maps].find(fact.map.name)
            return f"The map of {fact.map.name} {'changes' if known else 'is drawn'}."
        case maps.MapChanged(by="brush"):
            return f"The GM paints a hex of {fact.map.name}."
        case maps.MapChanged(by="roll"):
            kept = ", and those that the GM painted stay" if fact.map.own_trails else ""
            return f"{fact.map.name} has new game trails{kept}."
        case maps.MapOpened() if scene.before[maps.Maps].find(fact.name):
            return f"The GM opens the map of {fact.name}."
        case maps.MapChosen():
            return f"The map of {fact.name} is laid out."
        case maps.MapRemoved():
            return f"The map of {fact.name} is removed."
    return None


@recaps
def _recap(facts: Sequence[Fact], state: State) -> Iterator[str]:
    stalks: list[tuple[chase.StalkBegun | None, chase.Ending | None]] = []
    for fact in facts:
        if isinstance(fact, chase.StalkBegun):
            stalks.append((fact, None))
        elif isinstance(fact, chase.StalkEnded):
            stalks[-1:] = [(stalks[-1][0] if stalks else None, fact.ending)]
    for begun, ending in stalks:
        stalk = f"{name_of(state, begun.hunter)}’s stalk of the {begun.prey}" if begun else "An earlier stalk"
        fate = "goes on" if ending is None else "was given up" if ending == "abandoned" else "ended in a kill"
        yield OfABeast(f"{stalk} {fate}.")
