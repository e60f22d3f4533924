"""Steps, told in sentences: the shared facts here, and each system's in its own `sentences`."""

from importlib import import_module

from coinbowl.rules import clock, house, notes, roster
from coinbowl.rules.catalogue import kinds_of
from coinbowl.rules.state import Fact
from coinbowl.rules.systems import SYSTEMS
from coinbowl.storage.history import Past
from coinbowl.views.belongings import belongings
from coinbowl.views.forms import told
from coinbowl.views.telling import Scene, check_tellers, tell, tells
from coinbowl.views.words import duration, listed


@tells(clock, house, notes, roster)
def _tell(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case roster.CharacterAdded():
            return f"{fact.name} joins the party."
        case roster.PlayBegun():
            return "Play begins."
        case roster.CharacterRenamed():
            return f"{roster.name_of(scene.before, fact.character)} is now called {fact.name}."
        case roster.CharacterRetired():
            gear = belongings(scene.before, fact.character)
            return f"{scene.name(fact.character)} leaves the party{gear and f', and takes along: {gear}'}."
        case roster.SheetChanged():
            return f"On {scene.name(fact.character)}’s sheet, {listed(told(fact.sheet, roster.Sheet))}."
        case house.HouseRulesChanged():
            return f"In the house rules, {listed(told(fact.rules, house.HouseRules))}."
        case clock.TimePassed():
            return f"Time passes: {duration(fact.minutes)}."
        case notes.Noted():
            return fact.text
    return None


def sentences(past: Past, gm: bool) -> tuple[str, ...]:
    return tell(past.step.record.facts, Scene(past.before, past.after, gm))


for _system in SYSTEMS:
    import_module(f"{__package__}.{_system.name}.sentences")
check_tellers(kinds_of(Fact))
