"""What the room hears of Golden Fields."""

from collections.abc import Iterator, Sequence

from coinbowl.rules.golden_fields.checks import Checked
from coinbowl.rules.golden_fields.enemies import EncounterLost, EnemyStruck
from coinbowl.rules.golden_fields.kids import FateMet, KidFact, Kids, StaminaChanged
from coinbowl.rules.happenings import KILL, Cue, Happening, announces, declare
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Fact, State

declare(
    passed=Cue(),
    failed=Cue(),
    tuckered_out=Cue(),
    fate=Cue(),
    beaten=KILL.but(headline="Beaten"),
    encounter_over=Cue(),
)


@announces
def _announce(facts: Sequence[Fact], before: State, after: State) -> Iterator[Happening]:
    for fact in facts:
        name = name_of(after, fact.character) if isinstance(fact, KidFact) else None
        match fact:
            case Checked(passed=True, move="run_away"):
                yield Happening("passed", f"{name} gets away.", name, data={"move": fact.move})
            case Checked(passed=True):
                yield Happening("passed", f"{name} passes.", name, data={"move": fact.move})
            case Checked():
                yield Happening("failed", f"{name} fails.", name, data={"move": fact.move})
            case StaminaChanged() if fact.stamina <= 0 < before[Kids].by_character[fact.character].stamina:
                yield Happening("tuckered_out", f"{name} is Tuckered Out.", name)
            case FateMet():
                yield Happening("fate", f"{name} is {fact.fate}.", name, data={"fate": fact.fate})
            case EnemyStruck(enemy=enemy) if not enemy.hp:
                yield Happening("beaten", f"{enemy.name} is beaten.", data={"enemy": enemy.name})
            case EncounterLost():
                yield Happening("encounter_over", "The encounter is over.")
