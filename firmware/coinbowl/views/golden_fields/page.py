"""Golden Fields: the kids, the odds of their checks, and the encounter."""

from collections import Counter

from coinbowl.rules.golden_fields import KidsRules
from coinbowl.rules.golden_fields.checks import Checks, odds, score_of
from coinbowl.rules.golden_fields.enemies import (
    Encounter,
    Enemy,
    enemies_turn,
    feat_odds,
    has_escaped,
    kids_in_it,
)
from coinbowl.rules.golden_fields.gear import ROOM, gear_at
from coinbowl.rules.golden_fields.kids import KNACKS, Kid, Kids, Knack, kids
from coinbowl.rules.golden_fields.things import THINGS
from coinbowl.rules.house import HouseRules
from coinbowl.rules.load.packs import encumbrance
from coinbowl.rules.roster import Roster, name_of
from coinbowl.rules.state import State, Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role
from coinbowl.views.golden_fields.sentences import tell_check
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
    hurried: bool  # the backpack opens only to Root Around
    encumbrance: int
    chances: dict[Knack, Chance]
    slots: dict[str, tuple[str | None, ...]]


class EnemyView(Value):
    enemy: Enemy  # with no weakness, except for the GM
    name: str  # numbered, if another has the same
    feat: float


class LastCheck(Value):
    character: int
    words: str
    roll: int
    passed: bool


class KidsView(Value):
    kids: tuple[KidView, ...]
    unrolled: tuple[str, ...]  # the characters who are no kids yet
    enemies: tuple[EnemyView, ...]
    open: bool
    headline: str  # of the encounter
    enemies_turn: bool
    last_check: LastCheck | None
    deal_first: bool  # a deal is declared before the roll
    tired: bool  # a night's rest would do someone good
    tricks: dict[str, str]


def golden_fields(snapshot: Snapshot, role: Role) -> KidsView:
    state = snapshot.state
    encounter = state[Encounter]
    return KidsView(
        kids=tuple(_kid(state, kid) for kid in kids(state)),
        unrolled=tuple(c.name for c in state[Roster].playing if c.id not in state[Kids].by_character),
        enemies=_enemies(encounter, role == "gm"),
        open=encounter.open,
        headline=_headline(state),
        enemies_turn=enemies_turn(state),
        last_check=_last_check(state),
        deal_first=state[HouseRules][KidsRules].deal != "reroll",
        tired=any(kid.stamina < kid.most_stamina and kid.fate != "dead" for kid in kids(state)),
        tricks=THINGS,
    )


def _last_check(state: State) -> LastCheck | None:
    if (last := state[Checks].last) is None:
        return None
    return LastCheck(last.character, tell_check(name_of(state, last.character), last), last.roll, last.passed)


def _headline(state: State) -> str:
    encounter = state[Encounter]
    if encounter.open:
        return f"Round {encounter.round}: the {'enemies' if enemies_turn(state) else 'kids'} act"
    if not encounter.lost:
        return "The kids have won"
    return "The kids have lost" if kids_in_it(state) else "The kids have got away"


def _enemies(encounter: Encounter, gm: bool) -> tuple[EnemyView, ...]:
    alike, seen, views = Counter(enemy.name for enemy in encounter.enemies), Counter[str](), []
    for enemy in encounter.enemies:
        seen[enemy.name] += 1
        name = f"{enemy.name} {seen[enemy.name]}" if alike[enemy.name] > 1 else enemy.name
        views.append(EnemyView(enemy if gm else enemy.but(weakness=""), name, float(feat_odds(enemy.hd))))
    return tuple(views)


def _status(state: State, kid: Kid) -> str | None:
    if kid.able:
        return "Got away" if has_escaped(state, kid) else None
    return "Tuckered Out" if kid.tuckered_out else kid.fate.capitalize()


def _kid(state: State, kid: Kid) -> KidView:
    encounter, scores = state[Encounter], {knack: score_of(state, kid, knack) for knack in KNACKS}
    waits = encounter.open and (enemies_turn(state) or kid.character in encounter.acted)
    status = _status(state, kid)
    return KidView(
        kid=kid,
        name=name_of(state, kid.character),
        status=status,
        can_act=not status and not waits,
        hurried=encounter.open and not has_escaped(state, kid),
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
