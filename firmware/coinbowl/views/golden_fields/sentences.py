"""Sentences for Golden Fields."""

from collections.abc import Iterator, Sequence

from coinbowl.rules.golden_fields import checks, enemies, gear, kids, outcomes
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Fact, State
from coinbowl.views.telling import OfABeast, Scene, recaps, tells
from coinbowl.views.words import listed

# What is said on a pass, and on a fail.
_MOVES: dict[checks.Move, tuple[str, str]] = {
    "check": ("{name} passes", "{name} fails"),
    "root_around": ("{name} roots around, and knows just where", "{name} roots around blindly"),
    "stick": ("{name} hits {what} with a stick", "{name} swings at {what}, and misses"),
    "rock": ("{name} hits {what} with a rock", "{name} throws at {what}, and misses"),
    "defend": ("{name} is unharmed", "{name} is caught"),
    "trick": ("{name}’s trick works beautifully{aside}", "{name}’s trick works, just{aside}"),
    "run_away": ("{name} gets away", "{name} does not get away"),
    "revive": ("{name} gets {what} up again", "{name} cannot rouse {what}"),
    "rescue": ("{name} rescues {what}", "{name} fails to rescue {what}"),
}


def tell_check(name: str, check: checks.Checked) -> str:
    aside = check.what and f" ({check.what})"
    deed = _MOVES[check.move][not check.passed].format(name=name, what=check.what, aside=aside)
    return f"{deed}: {str(check.roll).replace('-', '−')} against {check.knack.capitalize()} {check.score}."


@tells(kids, checks, gear, outcomes)
def _tell_kid(fact: Fact, scene: Scene) -> str | None:
    if isinstance(fact, kids.KidRolled):
        scores = ", ".join(f"{knack.capitalize()} {getattr(fact.kid, knack)}" for knack in kids.KNACKS)
        things = listed([thing.name for thing in fact.kid.gear])
        packed = things and f" In the backpack: {things}."
        return f"{scene.name(fact.kid.character)} has {scores} and {fact.kid.stamina} Stamina.{packed}"
    name = scene.name(fact.character) if isinstance(fact, kids.KidFact) else ""
    match fact:
        case checks.Checked():
            return tell_check(name, fact)
        case checks.DealStruck():
            return f"{name} strikes a deal with Sam Slick{', at the GM’s price' * (fact.price == 'other')}."
        case kids.StaminaChanged():
            return f"{name} has {fact.stamina} Stamina." if fact.stamina > 0 else f"{name} is Tuckered Out."
        case kids.ConditionSet():
            return f"{name}’s condition: {fact.condition or 'none'}."
        case kids.FateMet():
            return f"{name} is {fact.fate}."
        case kids.WeaponChanged(weapon="stick"):
            return f"{name} finds another stick." if fact.has else f"{name}’s stick breaks."
        case kids.WeaponChanged():
            return f"{name} gathers more rocks." if fact.has else f"{name} is out of rocks."
        case kids.KidScoreSet():
            return f"{name}’s {fact.score.replace('most_', 'full ').title()} is now {fact.value}."
        case gear.GearMoved(now=kids.Gear() as now):
            where = {"backpack": f"In slot {now.slot} of", "belt": "On", "hands": "In"}[now.holder]
            return f"{where} {name}’s {now.holder}: {now.name}."
        case gear.GearMoved(was=kids.Gear() as was):
            return f"{name} drops: {was.name}."
        case outcomes.NothingFound():
            return f"Slot {fact.slot} is empty."
    return None


@tells(enemies)
def _tell_enemy(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case enemies.EnemyWritten(enemy=enemy):
            secret = f" Its weakness: {enemy.weakness}." if scene.gm and enemy.weakness else ""
            verb = "appears, with" if enemy.id >= scene.before[enemies.Encounter].next_id else "has"
            return f"{enemy.name} {verb} {enemy.hd} HD and {enemy.hp} HP.{secret}"
        case enemies.EnemyStruck(enemy=enemy):
            hurt = f"takes {fact.damage} damage, and " if fact.damage else ""
            fate = "is beaten" if not enemy.hp else "is stunned" if fact.stuns else "is wise to that now"
            return f"{enemy.name} {hurt}{fate}."
        case enemies.FeatTried():
            return f"{fact.enemy} is {'' if fact.managed else 'not '}strong enough."
        case enemies.KidEscaped():
            return f"{scene.name(fact.character)} is out of the encounter."
        case enemies.EncounterLost() if enemies.kids_in_it(scene.after):
            return "No kid is left standing in the encounter, and it ends."
        case enemies.EncounterLost():
            return "All the kids have got away."
        case enemies.KidsDone():
            return "It is the enemies’ turn."
        case enemies.RoundBegun():
            return f"Round {fact.round}: the kids act."
        case enemies.EncounterEnded():
            return "The encounter is over."
    return None


@recaps
def _recap(facts: Sequence[Fact], state: State) -> Iterator[str]:
    strikers: dict[str, dict[str, None]] = {}
    for fact in facts:
        if isinstance(fact, checks.Checked) and fact.passed and fact.move in ("stick", "rock"):
            strikers.setdefault(fact.what, {})[name_of(state, fact.character)] = None
        elif isinstance(fact, enemies.EnemyStruck) and not fact.enemy.hp:
            victors = list(strikers.pop(fact.enemy.name, ["The kids"]))
            yield OfABeast(f"{listed(victors)} beat {fact.enemy.name}.")
