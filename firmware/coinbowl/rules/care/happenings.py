"""What the room hears of Objects of Care."""

from collections.abc import Iterator, Sequence

from coinbowl.rules.care.music_box import MusicFlipped
from coinbowl.rules.care.objects import OBJECTS
from coinbowl.rules.care.wellbeing import AbilityTested, ObjectFound
from coinbowl.rules.happenings import Cue, Happening, announces, declare
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Fact, State

declare(found=Cue(), passed=Cue(), failed=Cue())


@announces
def _announce(facts: Sequence[Fact], before: State, after: State) -> Iterator[Happening]:
    one_test = sum(isinstance(fact, AbilityTested) for fact in facts) == 1  # a ballad's would be a roll call
    for fact in facts:
        if not isinstance(fact, MusicFlipped | ObjectFound | AbilityTested):
            continue
        name = name_of(after, fact.character)
        match fact:
            case MusicFlipped():
                tune = "The tune is sweet." if fact.result == "heads" else "The tune goes sour."
                yield Happening(fact.result, tune, name, data={"result": fact.result})
            case ObjectFound():
                thing = OBJECTS[fact.object].name
                yield Happening("found", f"{name} finds the {thing}.", name, data={"object": thing})
            case AbilityTested() if one_test:
                kind, verb = ("passed", "passes") if fact.die <= fact.score else ("failed", "fails")
                yield Happening(kind, f"{name} {verb}.", name, data={"die": fact.die, "score": fact.score})
