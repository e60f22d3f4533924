"""Each archer's coins, and the shots of the open combat."""

from coinbowl.dish.following import results_in
from coinbowl.dish.mount import Face
from coinbowl.rules.claims import claims
from coinbowl.rules.house import HouseRules
from coinbowl.rules.owed import Settled
from coinbowl.rules.quiver import QuiverRules
from coinbowl.rules.quiver.bowl import (
    Ammunition,
    ArrowsGained,
    Quivers,
    archers,
    current_archer,
    has_perk,
    whose,
)
from coinbowl.rules.quiver.colours import colour_of
from coinbowl.rules.quiver.combat import Combat, Shot
from coinbowl.rules.quiver.perks import PERKS, why_no_craft
from coinbowl.rules.quiver.search import CombatClosed
from coinbowl.rules.quiver.shots import ArrowSpent, ShotCorrected, ShotWithdrawn, may_be_lucky
from coinbowl.rules.roster import Character, name_of
from coinbowl.rules.state import State, Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.history import Past
from coinbowl.storage.keys import Role
from coinbowl.views.camera import coins_are_flipped
from coinbowl.views.chores import Likeness, likeness
from coinbowl.views.words import count, listed

MOST_LENT = 5
Owners = dict[tuple[int, int], tuple[str, str, str]]  # by archer and kind: their names, and both in words


class Restock(Value):
    """A bowl that is low, and who could lend to it."""

    kind: str
    lender: str | None
    lent: int


class Archer(Value):
    """One archer's card."""

    id: int
    name: str
    colour: str
    current: bool
    bowl: int
    in_flight: int
    kept: int
    lost: int  # in the open fight, as `kept` is
    flips: bool  # or else nothing is kept or lost before the search, and `kept` is what was shot
    kinds: tuple[Ammunition, ...]
    coins: dict[int, str]  # by kind of ammunition: the taught coin that it is drawn as
    claimed: bool  # their coins need no press
    lucky: str | None
    low: bool
    restock: tuple[Restock, ...]
    can_craft: bool
    can_end_turn: bool
    handling: str | None  # what to do with the real coins


class ShotView(Value):
    """One row of the open combat."""

    flip: int
    number: int
    character: str
    kind: str  # empty for an archer with only one
    result: Face | None
    place: str
    lucky: bool
    critical: bool
    minimum_damage: bool
    marks: tuple[str, ...]  # which of the three above can make a difference to this archer
    withdrawable: bool
    others: tuple[tuple[str, str, str], ...]  # whose else it may have been: archer, ammunition, words


class LastCoin(Value):
    """The newest flip, or a landing that made none."""

    likeness: Likeness
    caption: str
    shot: ShotView | None = None
    step: int | None = None  # when it is no shot's, the step to revise


def archers_of(snapshot: Snapshot) -> tuple[Archer, ...]:
    state = snapshot.state
    everyone = archers(state) if state[HouseRules].plays("quiver") else []
    search, since = _last_search(snapshot)
    return tuple(_archer(snapshot, a, everyone, _handling(search, since, a.id)) for a in everyone)


def shots_of(state: State, most: int) -> tuple[ShotView, ...]:
    """Newest first."""
    in_order = sorted(state[Combat].shots, key=lambda shot: shot.number)
    shots = [] if state[Combat].searching else list(enumerate(in_order, 1))[-most:]
    quivers = [(a, kind) for a in archers(state) for kind in state[Quivers][a.id].kinds] if shots else []
    owners = {(a.id, k.id): (a.name, k.name, whose(state, a.id, k.id)) for a, k in quivers}
    return tuple(_shot(state, number, shot, owners) for number, shot in reversed(shots))


def last_coin(snapshot: Snapshot, role: Role, shots: tuple[ShotView, ...]) -> LastCoin | None:
    state, last = snapshot.state, next((v for v in reversed(snapshot.verdicts) if v.coin), None)

    def shown(result: Face | None, flip: int | None) -> Likeness:
        coin = next((v.coin for v in reversed(snapshot.verdicts) if v.coin and v.flip == flip), None)
        return likeness(snapshot, result, coin) if coin and role != "guest" else Likeness(result)

    if last and last.coin and last.flip is None and last.version == snapshot.version and not snapshot.chore:
        return LastCoin(shown(last.coin.result, None), last.why)
    for past in reversed(snapshot.recent):
        for fact in reversed(past.step.record.facts):
            if isinstance(fact, ShotWithdrawn | ArrowSpent):
                return None
            if isinstance(fact, Settled | ShotCorrected) and fact.flip in dict(results_in(past)):
                shot, name = (
                    next((s for s in shots if s.flip == fact.flip), None),
                    name_of(state, fact.character),
                )
                return LastCoin(
                    shown(fact.result, fact.flip),
                    f"{name}: {_left(state, shot.flip)}" if shot else f"{name}’s last flip.",
                    shot,
                    past.step.id if past is snapshot.recent[-1] and not shot else None,
                )
    return None


def _left(state: State, flip: int) -> str:
    """Of the kind that was shot, as the voice says it."""
    shot = next(shot for shot in state[Combat].shots if shot.flip == flip)
    quiver = state[Quivers][shot.character]
    coins = quiver[shot.ammunition]
    what = f"{coins.name} left" if quiver.kinds[1:] else "left"
    return f"{coins.bowl}\N{NO-BREAK SPACE}{what}."


def own_coins(snapshot: Snapshot, archer: int) -> dict[int, str]:
    """By kind of ammunition, the first coin that was claimed for it and has a portrait."""
    pictured = {kind.name for kind in snapshot.kinds if kind.heads}
    theirs = [claim for claim in claims(snapshot.state) if claim.character == archer]
    return {claim.ammunition: claim.coin for claim in reversed(theirs) if claim.coin in pictured}


def _archer(snapshot: Snapshot, archer: Character, everyone: list[Character], handling: str | None) -> Archer:
    state = snapshot.state
    quiver, combat, low = state[Quivers][archer.id], state[Combat], state[HouseRules][QuiverRules].low_bowl
    # A few special arrows are not a low bowl, until they are gone.
    short = [kind for n, kind in enumerate(quiver.kinds) if kind.bowl <= (0 if n else low)]
    return Archer(
        id=archer.id,
        name=archer.name,
        colour=colour_of(state, archer.id),
        current=archer == current_archer(state),
        bowl=quiver.bowl,
        in_flight=quiver.in_flight,
        kept=quiver.kept,
        lost=sum(shot.place == "lost" for shot in combat.shots_by(archer.id)) if combat.open else 0,
        flips=coins_are_flipped(state),
        kinds=quiver.kinds,
        coins=own_coins(snapshot, archer.id),
        claimed=any(claim.character == archer.id for claim in claims(state)),
        lucky=quiver.lucky if has_perk(state, archer.id, "lucky_arrow") else None,
        low=quiver.bowl <= low,
        restock=tuple(
            _restock(state, kind, [other for other in everyone if other != archer]) for kind in short
        ),
        can_craft=why_no_craft(state, archer) is None,
        can_end_turn=combat.open and not combat.searching and combat.effort(archer.id).crafted_this_turn,
        handling=handling,
    )


def _restock(state: State, kind: Ammunition, others: list[Character]) -> Restock:
    spare = [
        ((theirs.bowl - kind.bowl) // 2, other.name)
        for other in others
        for theirs in state[Quivers][other.id].kinds
        if theirs.name == kind.name
    ]
    lent, lender = max(spare, default=(0, ""))
    return Restock(kind.name, lender if lent > 0 else None, min(lent, MOST_LENT))


def _last_search(snapshot: Snapshot) -> tuple[list[Past], list[Past]]:
    """The steps of the last search that is over, and those after it."""
    recent = [] if snapshot.returning else list(snapshot.recent)
    closings = (
        n for n in reversed(range(len(recent))) if CombatClosed in map(type, recent[n].step.record.facts)
    )
    if (last := next(closings, None)) is None:
        return [], []
    first = last
    while first and recent[first].before[Combat].searching:
        first -= 1
    return recent[first : last + 1], recent[last + 1 :]


def _handling(search: list[Past], since: list[Past], archer: int) -> str | None:
    """Shown from the end of a search until this archer next shoots, or their count changes."""
    if not search or any(
        past.after[Quivers][archer].kinds != past.before[Quivers][archer].kinds for past in since
    ):
        return None
    closing, now = search[-1], [*search, *since][-1].after
    effort, facts = closing.after[Combat].effort(archer), closing.step.record.facts
    new = sum(fact.count for fact in facts if isinstance(fact, ArrowsGained) and fact.character == archer)
    earned = [p for p in now[Quivers][archer].perks if p not in closing.before[Quivers][archer].perks]
    before = {kind.id: kind.bowl for kind in search[0].before[Quivers][archer].others}
    special = [
        f"{back} of the {kind.name}"
        for kind in now[Quivers][archer].others
        if (back := kind.bowl - before.get(kind.id, kind.bowl)) > 0
    ]
    among = f", including {listed(special)}" if special else ""
    left = "kept coin" if coins_are_flipped(now) else "coin"
    jobs = [
        f"Put {effort.found} back in the bowl{among}." if effort.found else "",
        f"Add {count(new, 'new coin')}." if new else "",
        f"Put {count(effort.abandoned, left)} with the lost." if effort.abandoned else "",
        *(f"A new perk: {PERKS[perk].name}. {PERKS[perk].effect}" for perk in earned),
    ]
    return " ".join(filter(None, jobs)) or None


def _shot(state: State, number: int, shot: Shot, owners: Owners) -> ShotView:
    archer, quiver = shot.character, state[Quivers][shot.character]
    marks = {
        "lucky": may_be_lucky(state, shot) or shot.lucky,
        "critical": has_perk(state, archer, "lucky_bastard") or shot.critical,
        "minimum_damage": has_perk(state, archer, "still_usable") and not shot.second_flip,
    }
    return ShotView(
        shot.flip,
        number,
        name_of(state, archer),
        quiver[shot.ammunition].name if quiver.kinds[1:] else "",
        shot.result,
        "spent" if shot.no_flip else shot.place,
        shot.lucky,
        shot.critical,
        shot.minimum_damage,
        tuple(mark for mark, matters in marks.items() if matters and not shot.no_flip),
        shot.withdrawable,
        _others(shot, owners) if shot.withdrawable else (),
    )


def _others(shot: Shot, owners: Owners) -> tuple[tuple[str, str, str], ...]:
    """Each other archer, with their first kind, and this archer's other kinds."""
    firsts = {archer: owner for (archer, _), owner in reversed(owners.items()) if archer != shot.character}
    own = (
        owner
        for (archer, kind), owner in owners.items()
        if archer == shot.character and kind != shot.ammunition
    )
    return (*((name, kind, f"{name}’s") for _, (name, kind, _) in sorted(firsts.items())), *own)
