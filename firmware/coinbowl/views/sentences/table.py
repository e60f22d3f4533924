"""Sentences for what every system shares."""

from coinbowl.rules import clock, house, notes, roster
from coinbowl.rules.state import Fact
from coinbowl.views.forms import told
from coinbowl.views.sentences.telling import Scene, tells
from coinbowl.views.words import duration, listed


@tells(clock, house, notes, roster)
def _tell(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case roster.CharacterAdded():
            return f"{fact.name} joins the party."
        case roster.CharacterRenamed():
            return f"{roster.name_of(scene.before, fact.character)} is now called {fact.name}."
        case roster.CharacterRetired():
            return f"{scene.name(fact.character)} leaves the party."
        case roster.SheetChanged():
            return f"On {scene.name(fact.character)}’s sheet, {listed(told(fact.sheet, roster.Sheet))}."
        case house.HouseRulesChanged():
            return f"In the house rules, {listed(told(fact.rules, house.HouseRules))}."
        case clock.TimePassed():
            return f"Time passes: {duration(fact.minutes)}."
        case notes.Noted():
            return fact.text
    return None
