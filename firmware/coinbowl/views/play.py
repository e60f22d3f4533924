"""The first screen: each archer's coins, the last coin, and what was left open."""

from collections.abc import Iterator

from coinbowl.dish.lessons import results_in
from coinbowl.dish.mount import Face
from coinbowl.rules.house import HouseRules, HouseRulesChanged
from coinbowl.rules.owed import Owed, Settled
from coinbowl.rules.quiver import QuiverRules
from coinbowl.rules.quiver.bowl import ArrowsGained, Quivers, archers, current_archer, has_perk
from coinbowl.rules.quiver.colours import colour_of
from coinbowl.rules.quiver.combat import Combat, Shot
from coinbowl.rules.quiver.perks import PERKS, perk_due, why_no_craft
from coinbowl.rules.quiver.search import CombatClosed
from coinbowl.rules.quiver.shots import ShotCorrected
from coinbowl.rules.roster import Character, CharacterAdded, Roster, name_of
from coinbowl.rules.state import State, Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role
from coinbowl.views.coins import ChoreView, chore_view
from coinbowl.views.showing import Offer, in_play
from coinbowl.views.stalk.page import MapView, open_map
from coinbowl.views.words import count


class Archer(Value):
    id: int
    name: str
    colour: str
    current: bool
    bowl: int
    in_flight: int
    kept: int
    lost: int
    lucky: str | None
    low: bool
    can_craft: bool
    can_end_turn: bool
    handling: str | None  # what to do with the real coins


class ShotView(Value):
    flip: int
    character: str
    result: Face | None
    place: str
    lucky: bool
    critical: bool
    minimum_damage: bool
    marks: tuple[str, ...]  # which of the three above can make a difference to this archer


class LastCoin(Value):
    result: Face | None
    caption: str
    seen: bool  # the camera has a picture of it
    shot: ShotView | None = None
    step: int | None = None  # when it is no shot's, the step to revise


class Play(Value):
    archers: tuple[Archer, ...]
    others: tuple[str, ...]
    last_coin: LastCoin | None
    shots: tuple[ShotView, ...]  # of the open combat, newest first
    in_combat: bool
    searching: bool
    perk_due: bool
    hands_free: bool
    welcome: bool
    returning: bool
    left_open: tuple[Offer, ...]
    chore: ChoreView | None
    offers: tuple[Offer, ...]
    stalk: MapView | None


def play(snapshot: Snapshot, role: Role) -> Play:
    state = snapshot.state
    combat, everyone = state[Combat], archers(state) if state[HouseRules].plays("quiver") else []
    setting_up = all(
        isinstance(fact, CharacterAdded | ArrowsGained | HouseRulesChanged)
        for past in snapshot.recent[-12:]
        for fact in past.step.record.facts
    )
    welcome = not state[Roster].playing or (setting_up and state[Owed].next_id == 1)
    return Play(
        archers=tuple(_archer(snapshot, archer) for archer in everyone),
        others=tuple(character.name for character in state[Roster].playing if character not in everyone),
        last_coin=_last_coin(snapshot, role),
        shots=() if combat.searching else tuple(_shot(state, shot) for shot in reversed(combat.shots)),
        in_combat=combat.open,
        searching=combat.searching,
        perk_due=not snapshot.waiting and any(perk_due(state, archer.id) for archer in everyone),
        hands_free=state[HouseRules][QuiverRules].hands_free,
        welcome=welcome,
        returning=snapshot.returning and not welcome,
        left_open=tuple(_left_open(state)) if snapshot.returning else (),
        chore=chore_view(snapshot),
        offers=tuple(offer for shown in in_play(state).values() for offer in shown.offers(state)),
        stalk=open_map(state),
    )


def _left_open(state: State) -> Iterator[Offer]:
    for shot in state[Combat].shots:
        if shot.withdrawable:
            reason = f"{name_of(state, shot.character)}’s shot was never flipped."
            yield Offer("No shot", "withdraw", {"flip": shot.flip}, reason)
    if state[Combat].open:
        yield Offer("Recover arrows", "search", reason="A combat is still open.")
    for shown in in_play(state).values():
        yield from shown.left_open(state)


def _archer(snapshot: Snapshot, archer: Character) -> Archer:
    state = snapshot.state
    quiver, combat = state[Quivers][archer.id], state[Combat]
    return Archer(
        id=archer.id,
        name=archer.name,
        colour=colour_of(state, archer.id),
        current=archer == current_archer(state),
        bowl=quiver.bowl,
        in_flight=quiver.in_flight,
        kept=quiver.kept,
        lost=quiver.lost,
        lucky=quiver.lucky if has_perk(state, archer.id, "lucky_arrow") else None,
        low=quiver.bowl <= state[HouseRules][QuiverRules].low_bowl,
        can_craft=why_no_craft(state, archer) is None,
        can_end_turn=combat.open and not combat.searching and combat.effort(archer.id).crafted_this_turn,
        handling=_handling(snapshot, archer.id),
    )


def _handling(snapshot: Snapshot, archer: int) -> str | None:
    """Shown from the end of a search until this archer's bowl next changes."""
    state = snapshot.state
    closings = (p for p in reversed(snapshot.recent) if CombatClosed in map(type, p.step.record.facts))
    closing = next(closings, None)
    if closing is None or state[Combat].open or snapshot.returning:
        return None
    if closing.after[Quivers][archer].bowl != state[Quivers][archer].bowl:
        return None
    effort, facts = state[Combat].effort(archer), closing.step.record.facts
    new = sum(fact.count for fact in facts if isinstance(fact, ArrowsGained) and fact.character == archer)
    earned = [p for p in state[Quivers][archer].perks if p not in closing.before[Quivers][archer].perks]
    jobs = [
        f"Put {effort.found} back in the bowl." if effort.found else "",
        f"Add {count(new, 'new coin')}." if new else "",
        f"Put {count(effort.abandoned, 'kept coin')} with the lost." if effort.abandoned else "",
        *(f"A new perk: {PERKS[perk].name}. {PERKS[perk].effect}" for perk in earned),
    ]
    return " ".join(filter(None, jobs)) or None


def _shot(state: State, shot: Shot) -> ShotView:
    archer = shot.character
    holds_lucky = has_perk(state, archer, "lucky_arrow") and state[Quivers][archer].lucky == "held"
    marks = {
        "lucky": holds_lucky or shot.lucky,
        "critical": has_perk(state, archer, "lucky_bastard") and not (shot.critical and not shot.result),
        "minimum_damage": has_perk(state, archer, "still_usable") and not shot.second_flip,
    }
    return ShotView(
        shot.flip,
        name_of(state, archer),
        shot.result,
        shot.place,
        shot.lucky,
        shot.critical,
        shot.minimum_damage,
        tuple(mark for mark, matters in marks.items() if matters),
    )


def _last_coin(snapshot: Snapshot, role: Role) -> LastCoin | None:
    state, landing = snapshot.state, snapshot.last_landing
    if landing and landing.flip is None and landing.version == snapshot.version:
        return LastCoin(landing.result, "No shot was open, so it changes nothing.", role != "guest")
    for past in reversed(snapshot.recent):
        for fact in reversed(past.step.record.facts):
            if isinstance(fact, Settled | ShotCorrected) and fact.flip in dict(results_in(past)):
                shot = None if state[Combat].searching else state[Combat].shot(fact.flip)
                name, latest = name_of(state, fact.character), past is snapshot.recent[-1]
                return LastCoin(
                    fact.result,
                    f"{name}’s coin is {shot.place.replace('_', ' ')}." if shot else f"{name}’s last flip.",
                    seen=role != "guest" and landing is not None and landing.flip == fact.flip,
                    shot=_shot(state, shot) if shot else None,
                    step=past.step.id if latest and not shot else None,
                )
    return None
