"""What the room hears of the quiver."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from coinbowl.rules.happenings import HEADS, TAILS, UNDONE, Cue, Happening, announces, declare, spoken
from coinbowl.rules.house import HouseRules
from coinbowl.rules.quiver import QuiverRules
from coinbowl.rules.quiver.bowl import ArrowsGained, Quiver, Quivers, archers, whose
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.quiver.mending import ShotReassigned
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

declare(
    shot=Cue(chime=(330,), pace="passing"),
    kept=HEADS.but(headline="Kept", pace="volley"),
    lost=TAILS.but(headline="Lost", pace="volley"),
    spent=Cue(chime=(523,), headline="A shot", pace="volley"),
    empty=Cue("empty", (392, 330, 262)),
    spare=Cue(),
    withdrawn=UNDONE.but(signal=None),
    reassigned=Cue(),
    recovered=Cue(chime=(523, 659, 784), pace="lasting"),
    perk=Cue("perk", (523, 659, 784, 1047), "A perk"),
)
declare(last=Cue("low"), low=Cue("low"), run=Cue())  # marks


@announces
def _announce(facts: Sequence[Fact], before: State, after: State) -> Iterator[Happening]:
    if moved := next((fact for fact in facts if isinstance(fact, ShotReassigned)), None):
        yield from _reassigned(moved.flip, after)
        return
    for fact in facts:
        if isinstance(fact, CombatClosed):
            yield from _recovered(after)
        elif (archer := getattr(fact, "character", None)) is not None and archer >= 0:
            yield from (news.but(character=name_of(after, archer)) for news in _of(fact, archer, after))


def _of(fact: Fact, archer: int, after: State) -> Iterator[Happening]:
    name = name_of(after, archer)
    match fact:
        case ShotFired():
            yield Happening("shot", data={"ammunition": after[Quivers][archer][fact.ammunition].name})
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
            yield Happening("withdrawn", f"No shot for {name}.", data={"flip": fact.flip})
        case ArrowsGained(how="one_last_shot"):
            yield Happening("spare", f"One last shot, {name}.")
        case ReflipsOwed():
            yield Happening(
                "asked", f"{name}, flip {spoken(fact.count).lower()}.", data={"flips": fact.count}
            )
        case LuckyFlipOwed():
            yield Happening("asked", f"{name}, flip the lucky coin.", data={"flips": 1})
        case CoinReflipped(result="heads") | LuckyCoinFlipped(result="heads"):
            yield Happening("kept", "Found.", data={"flip": fact.flip, "result": fact.result})
        case CoinReflipped() | LuckyCoinFlipped():
            yield Happening("lost", "Not found.", data={"flip": fact.flip, "result": fact.result})
        case PerkEarned():
            say = f"{name} earns {PERKS[fact.perk].name}." if fact.perk else ""
            yield Happening("perk", say, data={"perk": fact.perk})


def _landed(kind: str, say: str, flip: int, after: State) -> Iterator[Happening]:
    if (shot := after[Combat].shot(flip)) is None:  # it is to be flipped again
        yield Happening(kind, say, data={"flip": flip})
        return
    coins, own = after[Quivers][shot.character][shot.ammunition], after[Combat].shots_by(shot.character)
    run = len(list(takewhile(lambda earlier: earlier.result == "tails", own[own.index(shot) :: -1])))
    what = f" {coins.name}" if after[Quivers][shot.character].others else ""
    data = {"flip": flip, "result": shot.result, "ammunition": coins.name, "left": coins.bowl, "run": run}
    news, left = Happening(kind, say, data=data), f"{spoken(coins.bowl)}{what} left."
    if coins.bowl == 0:
        yield news
        if not coins.in_flight:
            yield Happening("empty", f"No more {coins.name}.", data={"ammunition": coins.name})
    elif coins.bowl == 1:
        yield news.but(say=f"{say} {f'Last of the{what}' if what else 'Last arrow'}.", mark="last")
    elif run >= RUN:
        yield news.but(say=f"{say} {spoken(run)} tails running. {left}", mark="run")
    else:
        low = coins.bowl <= after[HouseRules][QuiverRules].low_bowl and not coins.in_flight
        yield news.but(say=f"{say} {left}", mark="low" if low else None)


def _reassigned(flip: int, after: State) -> Iterator[Happening]:
    """It is the same shot, so neither it nor its flip is called again."""
    shot = after[Combat].shot(flip) or after[Combat].shots[-1]
    coins = after[Quivers][shot.character][shot.ammunition]
    say = f"That was {whose(after, shot.character, coins.id)}. {spoken(coins.bowl)} left."
    data = {"flip": flip, "ammunition": coins.name, "left": coins.bowl}
    yield Happening("reassigned", say, name_of(after, shot.character), data=data)


def _recovered(after: State) -> Iterator[Happening]:
    for archer in archers(after):
        effort, quiver = after[Combat].effort(archer.id), after[Quivers][archer.id]
        if effort.found or effort.abandoned:
            say = f"{archer.name}, {spoken(effort.found).lower()} back. {_left(quiver)} in the bowl."
            data = {"found": effort.found, "lost": effort.abandoned, "bowl": quiver.bowl}
            yield Happening("recovered", say, archer.name, data=data)


def _left(quiver: Quiver) -> str:
    """Each kind by itself, as the screens show them."""
    if not quiver.others:
        return spoken(quiver.bowl)
    first, *more = (f"{spoken(kind.bowl).lower()} {kind.name}" for kind in quiver.kinds)
    return " and ".join([first[0].upper() + first[1:], *more])
