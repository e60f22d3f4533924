"""What the room hears of the quiver."""

from collections.abc import Iterator, Sequence

from coinbowl.rules.happenings import Happening, announces
from coinbowl.rules.house import HouseRules
from coinbowl.rules.quiver import QuiverRules
from coinbowl.rules.quiver.bowl import Quivers
from coinbowl.rules.quiver.perks import PerkEarned
from coinbowl.rules.quiver.search import CoinReflipped, LuckyCoinFlipped
from coinbowl.rules.quiver.shots import CoinKept, CoinLost, ShotCorrected, ShotFired
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Fact, State


@announces
def _announce(facts: Sequence[Fact], before: State, after: State) -> Iterator[Happening]:
    for fact in facts:
        match fact:
            case ShotFired():
                yield Happening("shot", "", name_of(after, fact.character))
            case CoinKept() | CoinLost():
                name, quiver = name_of(after, fact.character), after[Quivers][fact.character]
                place = "kept" if isinstance(fact, CoinKept) else "lost"
                yield Happening(place, f"{name}, {place}.", name)
                if quiver.bowl <= after[HouseRules][QuiverRules].low_bowl and not quiver.in_flight:
                    yield Happening("low", "", name)
            case CoinReflipped() | LuckyCoinFlipped():
                place = "kept" if fact.result == "heads" else "lost"
                yield Happening(place, "", name_of(after, fact.character))
            case ShotCorrected() if fact.place != fact.source:
                name = name_of(after, fact.character)
                yield Happening(fact.place, f"{name}, {fact.place}.", name)
            case PerkEarned():
                yield Happening("perk", "A perk.", name_of(after, fact.character))
