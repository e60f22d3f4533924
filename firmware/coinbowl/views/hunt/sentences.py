"""Sentences for the party's hunt."""

from collections import Counter
from collections.abc import Iterator, Sequence

from coinbowl.rules.hunt import hunting, marks, party, regions, writing
from coinbowl.rules.hunt.dice import SHORT
from coinbowl.rules.state import Fact, State
from coinbowl.views.telling import OfABeast, Scene, recaps, tells
from coinbowl.views.words import count, listed

_FATES: dict[hunting.Fate, str] = {
    "killed": "{prey}: slain.",
    "disabled": "{prey} is too mighty to kill, but the blow disables one of its abilities.",
    "hurt_badly": "{prey} is too mighty to kill, but the blow deals heavy damage.",
    "alerted": "{prey}: {damage} damage, and now it knows that they are there.",
    "spared": "{prey}: the hunters let it be.",
}


def tell_attack(attack: hunting.PreyAttacked) -> str:
    return _FATES[attack.fate].format(prey=attack.prey, damage=attack.damage)


@tells(hunting)
def _tell_hunt(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case hunting.HuntRolled():
            who = listed([scene.name(hunter) for hunter in fact.hunters])
            kept = f"{' + '.join(map(str, fact.kept))} against {fact.score}"
            load = f", after −{fact.encumbrance} for encumbrance" if fact.encumbrance else ""
            absent = fact.absent and f"Nothing called “{fact.absent}” lives here. "
            verb = "hunt" if fact.hunters[1:] else "hunts"
            return f"{who} {verb} in {fact.region}: {kept}{load}. {absent}{SHORT[fact.outcome]}."
        case hunting.OmenFound(omen=omen):
            secret = f" ({omen.creature})" if scene.secrets else ""
            return f"An omen{', too faint to follow' * omen.faint}: {omen.sign.rstrip('.')}{secret}."
        case hunting.OmenClosed(followed=True):
            return f"The party follows an omen, and meets: {fact.omen.creature}."
        case hunting.OmenClosed():
            return f"An omen is dismissed: {fact.omen.sign.rstrip('.')}."
        case hunting.CreatureMet() if scene.gm:
            return f"For the GM: {fact.creature}."
        case hunting.PreyFound():
            return f"The prey: {fact.prey.name}."
        case hunting.TrailRead():
            asks = f"asks “{fact.question}”" if fact.question else "reads the trail."
            return f"{scene.name(fact.character)} {asks} The answer is {'yes' if fact.yes else 'no'}."
        case hunting.PreyAttacked():
            return tell_attack(fact)
    return None


@tells(marks, party, regions, writing)
def _tell_preparation(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case marks.BeastMarked(renewed=False):
            beast = marks.known_as(scene.after, fact.beast)
            return f"{scene.name(fact.character)} puts a Hunter’s Mark on: {beast}."
        case party.PartyFormed(party=formed) if formed.leader is not None:
            others = (
                f", with {listed([scene.name(other) for other in formed.others])}" if formed.others else ""
            )
            return f"{scene.name(formed.leader)} will lead the hunt in {formed.region}{others}."
        case regions.RegionWritten(region=None):
            return f"The GM removes {fact.was}."
        case regions.RegionWritten(region=regions.Region() as region):
            return _tell_region(region, scene.before[regions.Regions].find(fact.was or ""), scene.gm)
        case writing.CreatureRenamed() if scene.gm:
            return f"Marks and omens of {fact.was} are now of {fact.name}."
    return None


def _tell_region(region: regions.Region, old: regions.Region | None, gm: bool) -> str:
    if old is None:
        return f"The GM adds a region: {region.name}."
    if old.name != region.name:
        return f"{old.name} is now called {region.name}."
    if gm:  # what lives there is a secret
        for creature in set(region.creatures) - set(old.creatures):
            return f"The GM writes {creature.name} into {region.name}."
        for creature in set(old.creatures) - set(region.creatures):
            return f"The GM removes {creature.name} from {region.name}."
    return f"The GM works on {region.name}."


@recaps
def _recap(facts: Sequence[Fact], state: State) -> Iterator[str]:
    if outcomes := Counter(
        SHORT[fact.outcome].lower() for fact in facts if isinstance(fact, hunting.HuntRolled)
    ):
        found = [outcome + f" ×{times}" * (times > 1) for outcome, times in outcomes.items()]
        yield f"{count(outcomes.total(), 'hunt')}: {'; '.join(found)}."
    slain = [f.prey for f in facts if isinstance(f, hunting.PreyAttacked) and f.fate == "killed"]
    # An ambush's creature is left out: the table cannot know whether the GM has named it.
    met = [f.omen.creature for f in facts if isinstance(f, hunting.OmenClosed) and f.followed]
    met += [f.prey.name for f in facts if isinstance(f, hunting.PreyFound)]
    if slain:
        yield OfABeast(f"Slain: {listed(slain)}.")
    if lived := [name for name in dict.fromkeys(met) if name not in slain]:
        yield OfABeast(f"Met: {listed(lived)}.")
