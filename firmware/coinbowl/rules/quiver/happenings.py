"""What the room hears of the quiver."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from coinbowl.rules.happenings import Happening, announces, spoken
from coinbowl.rules.house import HouseRules
from coinbowl.rules.quiver import QuiverRules
from coinbowl.rules.quiver.bowl import ORDINARY, ArrowsGained, Quivers, archers
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.quiver.perks import PERKS, PerkEarned
from coinbowl.rules.quiver.search import (
    CoinReflipped,
    CombatClosed,
    LuckyCoinFlipped,
    LuckyFlipOwed,
    ReflipsOwed,
)
from coinbowl.rules.quiver.shots import (
    ArrowSpent,
    CoinKept,
    CoinLost,
    SecondFlipOwed,
    ShotCorrected,
    ShotFired,
    ShotWithdrawn,
)
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Fact, State

RUN = 3  # tails in a row that are worth a word


@announces
def _announce(facts: Sequence[Fact], before: State, after: State) -> Iterator[Happening]:
    for fact in facts:
        if isinstance(fact, CombatClosed):
            yield from _recovered(after)
        elif (archer := getattr(fact, "character", None)) is not None and archer >= 0:
            yield from (news.but(character=name_of(after, archer)) for news in _of(fact, archer, after))


def _of(fact: Fact, archer: int, after: State) -> Iterator[Happening]:
    name = name_of(after, archer)
    match fact:
        case ShotFired():
            yield Happening("shot")
        case CoinKept():
            yield from _landed("kept", f"{name}, kept.", fact.flip, after)
        case CoinLost():
            yield from _landed("lost", f"{name}, lost.", fact.flip, after)
        case ArrowSpent():
            yield from _landed("spent", f"{name}.", fact.flip, after)
        case ShotCorrected(place="kept" | "lost") if fact.place != fact.source:
            yield from _landed(fact.place, f"{name}, {fact.place}.", fact.flip, after)
        case SecondFlipOwed():
            yield Happening("asked", "Still usable: flip it again.")
        case ShotWithdrawn():
            yield Happening("withdrawn", f"No shot for {name}.")
        case ArrowsGained(how="one_last_shot"):
            yield Happening("spare", f"One last shot, {name}.")
        case ReflipsOwed():
            yield Happening("asked", f"{name}, flip {spoken(fact.count).lower()}.")
        case LuckyFlipOwed():
            yield Happening("asked", f"{name}, flip the lucky coin.")
        case CoinReflipped(result="heads") | LuckyCoinFlipped(result="heads"):
            yield Happening("kept", "Found.")
        case CoinReflipped() | LuckyCoinFlipped():
            yield Happening("lost", "Not found.")
        case PerkEarned():
            yield Happening("perk", f"{name} earns {PERKS[fact.perk].name}." if fact.perk else "")


def _landed(kind: str, say: str, flip: int, after: State) -> Iterator[Happening]:
    if (shot := after[Combat].shot(flip)) is None:  # it is to be flipped again
        yield Happening(kind, say)
        return
    coins, own = after[Quivers][shot.character][shot.ammunition], after[Combat].shots_by(shot.character)
    run = len(list(takewhile(lambda earlier: earlier.result == "tails", own[own.index(shot) :: -1])))
    what = "" if coins.id == ORDINARY else f" {coins.name}"
    if coins.bowl == 0:
        yield Happening(kind, say)
        yield from [Happening("empty", f"No more {coins.name}.")] * (not coins.in_flight)
    elif coins.bowl == 1:
        yield Happening(kind, f"{say} {f'Last of the{what}' if what else 'Last arrow'}.", mark="last")
    elif run >= RUN:
        yield Happening(
            kind, f"{say} {spoken(run)} tails running. {spoken(coins.bowl)}{what} left.", mark="run"
        )
    else:
        low = coins.bowl <= after[HouseRules][QuiverRules].low_bowl and not coins.in_flight
        yield Happening(kind, f"{say} {spoken(coins.bowl)}{what} left.", mark="low" if low else None)


def _recovered(after: State) -> Iterator[Happening]:
    for archer in archers(after):
        effort, bowl = after[Combat].effort(archer.id), after[Quivers][archer.id].bowl
        if effort.found or effort.abandoned:
            say = f"{archer.name}, {spoken(effort.found).lower()} back. {spoken(bowl)} in the bowl."
            yield Happening("recovered", say, archer.name)
