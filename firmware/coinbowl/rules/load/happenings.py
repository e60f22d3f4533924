"""What the room hears of Load."""

from collections.abc import Iterator, Sequence

from coinbowl.rules.happenings import Cue, Happening, announces, declare
from coinbowl.rules.load.packs import encumbrance_changes
from coinbowl.rules.state import Fact, State

declare(encumbered=Cue(), unencumbered=Cue())


@announces
def _announce(facts: Sequence[Fact], before: State, after: State) -> Iterator[Happening]:
    for carrier, now in encumbrance_changes(before, after):
        character = carrier.name if carrier.kind == "character" else None
        data = {"carrier": carrier.name, "penalty": now}
        if now:
            yield Happening("encumbered", f"{carrier.name} is encumbered: minus {now}.", character, data=data)
        else:
            yield Happening("unencumbered", f"{carrier.name} is no longer encumbered.", character, data=data)
