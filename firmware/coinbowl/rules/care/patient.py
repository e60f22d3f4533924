"""What can be done to one character: tests, stress, healing and effects."""

from typing import NamedTuple

from coinbowl.rules.care import CareRules, CareSheet
from coinbowl.rules.care import wellbeing as facts
from coinbowl.rules.care.wellbeing import (
    Ability,
    Cares,
    Effect,
    Injury,
    Kind,
    Moment,
    Threat,
    Wellbeing,
    effects_on,
    pins_worn,
)
from coinbowl.rules.clock import Clock
from coinbowl.rules.house import HouseRules, require
from coinbowl.rules.load.packs import encumbrance
from coinbowl.rules.play import Play
from coinbowl.rules.roster import Roster

MOST_STRESS = 999


class Test(NamedTuple):
    """An ability test's die, and whether it passed."""

    die: int
    passed: bool


class Patient:
    """One character, as an Object of Care acts on them."""

    def __init__(self, play: Play, name: str) -> None:
        require(play, "care")
        character = play[Roster].named(name)
        self.play, self.id, self.name = play, character.id, character.name

    @property
    def sheet(self) -> CareSheet:
        return self.play[Roster][self.id].sheet[CareSheet]

    @property
    def wellbeing(self) -> Wellbeing:
        return self.play[Cares][self.id]

    @property
    def effects(self) -> dict[Kind, Effect]:
        return effects_on(self.play.state, self.id)

    def die(self, key: str, prompt: str, sides: int) -> int:
        return self.play.die(key, prompt, sides, by=self.id)

    def note(self, what: Moment) -> None:
        self.play.record(facts.Happened(self.id, what))

    def begin(self, kind: Kind, minutes: int | None = None, count: int = 1) -> None:
        now = self.play[Clock].now
        self.play.record(facts.EffectBegun(self.id, Effect(kind, now, minutes and now + minutes, count)))

    def begin_for_the_day(self, kind: Kind) -> None:
        self.begin(kind, self.play[Clock].end_of_day - self.play[Clock].now)

    def end(self, kind: Kind) -> None:
        if kind in self.effects:
            self.play.record(facts.EffectEnded(self.id, kind))

    def test(self, ability: Ability, against: Threat | None = None) -> Test:
        modifiers = {reason: by for reason, by in self._modifiers(ability, against).items() if by}
        score = getattr(self.sheet, ability) + sum(modifiers.values())
        dice = [20, 20] if ability == "intuition" and "advantage" in self.effects else [20]
        prompt = f"{self.name}’s {ability.capitalize()}, on {score} or less"
        die = min(self.play.roll(ability, prompt, *dice, by=self.id))
        self.play.record(facts.AbilityTested(self.id, ability, die, score, tuple(modifiers.items())))
        if ability == "presence" and die > score:
            self.end("flacon")
        return Test(die, die <= score)

    def _modifiers(self, ability: Ability, against: Threat | None) -> dict[str, int]:
        effects, prompt = self.effects, f"Is {self.name} in a civilised place?"
        groomed = ability == "presence" and "groomed" in effects
        return {
            "encumbrance": -encumbrance(self.play.state, self.id),
            "grooming": int(groomed and self.play.confirm("civilised", prompt, "Yes", "No", by=self.id)),
            "pins": pins_worn(self.play.state, self.id) * (against == "fear"),
            "the ballad": 4 * (against == "charm" and "steadfast" in effects),
            "hagslime": 4 * (against == "grapple" and "hagslime" in effects),
        }

    def relieve(self, points: int) -> None:
        if self.play[HouseRules][CareRules].care_heals_hp:
            self.heal_instead(points)
        else:
            self.play.record(facts.NumberChanged(self.id, "stress", -min(points, self.sheet.stress)))

    def distress(self, points: int) -> None:
        if not self.play[HouseRules][CareRules].care_heals_hp:
            points = min(points, MOST_STRESS - self.sheet.stress)
            self.play.record(facts.NumberChanged(self.id, "stress", points))

    def mend(self, injury: Injury) -> None:
        self.play.record(facts.InjuryChanged(self.id, injury.but(severity=injury.severity - 1)))

    def heal_instead(self, points: int) -> None:
        """A game with no stress or Severity heals 1d6 HP for each point that would have gone."""
        healed = sum(self.play.roll("heal", f"{self.name} heals", *[6] * points, by=self.id))
        missing = max(0, self.sheet.most_hp - self.sheet.hp)
        self.play.record(facts.NumberChanged(self.id, "hp", min(healed, missing)))

    def hurt(self, points: int) -> None:
        self.play.record(facts.NumberChanged(self.id, "hp", -min(points, self.sheet.hp)))
