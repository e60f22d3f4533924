"""Steps, told in sentences: the shared facts here, and each system's in its own `sentences`."""

from importlib import import_module

from coinbowl.rules import claims, clock, house, landings, notes, roster
from coinbowl.rules.catalogue import kinds_of
from coinbowl.rules.state import Fact
from coinbowl.rules.system import Preset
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
        case house.HouseRulesChanged() if preset := _preset_chosen(scene):
            return f"The game is “{preset.title}”."
        case house.HouseRulesChanged():
            return f"In the house rules, {listed(told(fact.rules, house.HouseRules))}."
        case clock.TimePassed():
            return f"Time passes: {duration(fact.minutes)}."
        case notes.Noted():
            return fact.text
    return None


@tells(claims, landings)
def _tell_coins(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case claims.CoinReleased(claim=claim):
            return f"The coin “{claim.coin}” no longer shoots for {scene.name(claim.character)}."
        case claims.CoinTaught():
            return f"The table learns “{fact.coin}”."
        case claims.CoinForgotten():
            return f"The table forgets “{fact.coin}”."
        case claims.CoinRenamed():
            return f"The coin “{fact.coin}” is now called “{fact.name}”."
        case landings.CoinsPassedOver():
            return "A coin was no shot." if fact.count == 1 else f"{fact.count} coins were no shots."
    return None


def _preset_chosen(scene: Scene) -> Preset | None:
    """The answer to “What do you play?”, if this step gave it."""
    first, now = house.HouseRules(), scene.after[house.HouseRules]
    if scene.before[house.HouseRules] != first or scene.before[roster.Roster].playing:
        return None
    now = now.but(real_dice=first.real_dice, free_rolls=first.free_rolls) if now.free_rolls else now
    presets = (preset for system in SYSTEMS for preset in system.presets)
    return next((preset for preset in presets if first.but(**house.rules_of(preset)) == now), None)


def sentences(past: Past, gm: bool) -> tuple[str, ...]:
    return tell(past.step.record.facts, Scene(past.before, past.after, gm))


for _system in SYSTEMS:
    import_module(f"{__package__}.{_system.name}.sentences")
check_tellers(kinds_of(Fact))
