"""What the room hears of a stalk."""

from collections.abc import Iterator, Sequence

from coinbowl.rules.happenings import KILL, Cue, Happening, announces, declare
from coinbowl.rules.roster import name_of
from coinbowl.rules.stalk.chase import (
    AnimalFled,
    AnimalSeen,
    Chase,
    HunterMoved,
    StalkEnded,
    Stalking,
    StalkPaused,
    Tracked,
)
from coinbowl.rules.stalk.hexes import YARDS
from coinbowl.rules.stalk.target import FARTHEST
from coinbowl.rules.stalk.tracking import row_of
from coinbowl.rules.state import Fact, State

_NEWS = Tracked, AnimalSeen, AnimalFled, HunterMoved, StalkEnded, StalkPaused

declare(kill=KILL, given_up=Cue())
declare(**{kind: Cue(kind) for kind in ("encounter", "in_range", "seen", "fled", "sign", "nothing")})


@announces
def _announce(facts: Sequence[Fact], before: State, after: State) -> Iterator[Happening]:
    chase = after[Stalking].chase
    if chase and any(isinstance(fact, _NEWS) for fact in facts) and (news := _biggest(facts, chase)):
        data = {"yards": chase.hexes_apart * YARDS} if chase.in_sight else {}
        yield Happening(*news, name_of(after, chase.hunter), data=data)


def _biggest(facts: Sequence[Fact], chase: Chase) -> tuple[str, str] | None:
    """A stalk's step holds many facts, and the room has time for one."""
    if chase.ending:
        return (
            ("given_up", "The stalk is given up.")
            if chase.ending == "abandoned"
            else ("kill", f"The {chase.prey} is down.")
        )
    if chase.paused:
        return "encounter", "An encounter."
    if chase.in_sight:
        kind = "in_range" if chase.hexes_apart <= FARTHEST else "seen"
        return kind, f"The {chase.prey}, at {chase.hexes_apart * YARDS} yards."
    if any(isinstance(fact, AnimalFled) for fact in facts):
        return "fled", "It has fled."
    rows = [row_of(fact.table, fact.total) for fact in facts if isinstance(fact, Tracked)]
    if not rows:
        return None
    return ("sign", "A sign of it.") if rows[-1].proximity > 0 or chase.bed == 0 else ("nothing", "No sign.")
