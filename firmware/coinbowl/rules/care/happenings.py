"""What the room hears of Objects of Care."""

from collections.abc import Iterator, Sequence

from coinbowl.rules.care.music_box import MusicFlipped
from coinbowl.rules.happenings import Happening, announces
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Fact, State


@announces
def _announce(facts: Sequence[Fact], before: State, after: State) -> Iterator[Happening]:
    for fact in facts:
        if isinstance(fact, MusicFlipped):
            tune = "The tune is sweet." if fact.result == "heads" else "The tune goes sour."
            yield Happening(fact.result, tune, name_of(after, fact.character))
