"""Golden Fields: the kids, the odds of their checks, and the encounter."""

from coinbowl.rules.golden_fields import KidsRules
from coinbowl.rules.golden_fields.checks import odds, score_of
from coinbowl.rules.golden_fields.enemies import Encounter, Enemy, enemies_turn, feat_odds
from coinbowl.rules.golden_fields.gear import ROOM, gear_at
from coinbowl.rules.golden_fields.kids import KNACKS, Kid, Knack, kids
from coinbowl.rules.house import HouseRules
from coinbowl.rules.load.packs import encumbrance
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import State, Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role
from coinbowl.views.showing import Shown


class Chance(Value):
    score: int
    plain: float
    with_deal: float


class KidView(Value):
    kid: Kid
    name: str
    status: str | None  # why the kid cannot act
    can_act: bool
    encumbrance: int
    chances: dict[Knack, Chance]
    slots: dict[str, tuple[str | None, ...]]


class KidsView(Value):
    kids: tuple[KidView, ...]
    enemies: tuple[tuple[Enemy, float], ...]  # each with its chance of a feat
    open: bool
    round: int
    enemies_turn: bool
    deal_first: bool  # a deal is declared before the roll


def golden_fields(snapshot: Snapshot, role: Role) -> KidsView:
    state = snapshot.state
    encounter = state[Encounter]
    return KidsView(
        kids=tuple(_kid(state, kid) for kid in kids(state)),
        enemies=tuple(
            (enemy if role == "gm" else enemy.but(weakness=""), float(feat_odds(enemy.hd)))
            for enemy in encounter.enemies
        ),
        open=encounter.open,
        round=encounter.round,
        enemies_turn=enemies_turn(state),
        deal_first=state[HouseRules][KidsRules].deal != "reroll",
    )


def _kid(state: State, kid: Kid) -> KidView:
    encounter, scores = state[Encounter], {knack: score_of(state, kid, knack) for knack in KNACKS}
    waits = encounter.open and (enemies_turn(state) or kid.character in encounter.acted)
    return KidView(
        kid=kid,
        name=name_of(state, kid.character),
        status=None if kid.able else "Tuckered Out" if kid.fate == "free" else kid.fate.capitalize(),
        can_act=kid.able and not waits,
        encumbrance=encumbrance(state, kid.character),
        chances={
            knack: Chance(score, float(odds(score)), float(odds(score, state[HouseRules][KidsRules].deal)))
            for knack, score in scores.items()
        },
        slots={
            holder: tuple(
                gear.name if (gear := gear_at(kid, holder, n)) else None for n in range(1, room + 1)
            )
            for holder, room in ROOM.items()
        },
    )


SHOWN = Shown(golden_fields)
