"""The party's hunt, and the GM's regions."""

from collections.abc import Iterator

from coinbowl.rules.hunt import SYSTEM, HuntSheet
from coinbowl.rules.hunt.dice import SHORT, Outcome, odds
from coinbowl.rules.hunt.hunting import Hunting, HuntRolled, Omen
from coinbowl.rules.hunt.marks import can_mark, extra_damage, known_as, marked_beast
from coinbowl.rules.hunt.party import Party, Pool, pool
from coinbowl.rules.hunt.regions import Region, Regions
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.roster import Roster, name_of
from coinbowl.rules.stalk.chase import Stalking
from coinbowl.rules.state import State, Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role
from coinbowl.views.hunt.sentences import tell_attack
from coinbowl.views.secrets import sees_secrets
from coinbowl.views.sheets import Excerpt, excerpts
from coinbowl.views.showing import Offer, Page, Shown
from coinbowl.views.words import count, listed

FOLLOWS: dict[Outcome, str] = {
    "unaware": "It took half a watch. Each hunter may ask one yes/no question, and the prey may be slain.",
    "fresh": "It took half a watch. Each hunter may ask the GM one yes/no question.",
    "trail": "It took a watch. The party may follow the omen to its creature.",
    "old": "It took a watch. The omen is too faint to follow.",
    "encounter": "It took a watch, and something else finds the party.",
    "ambush": "It took a watch, and something was lying in wait.",
}


class Hunter(Value):
    name: str
    leads: bool  # may lead
    in_party: bool
    can_mark: bool
    mark: str | None
    mark_damage: int


class Ready(Value):
    who: str
    dice: int
    sources: str
    score: str
    odds: tuple[tuple[str, float], ...]


class Question(Value):
    """A hunter's one question about a fresh trail."""

    asker: str
    words: str = ""
    yes: bool | None = None  # None until it is asked and answered


class OmenView(Value):
    omen: Omen  # with no creature until it is followed, except for the GM
    followed: bool


class LastHunt(Value):
    number: int
    outcome: str
    follows: str
    dice: tuple[tuple[int, bool], ...]  # each face, and whether it was kept
    score: int
    meets: bool  # a creature has found the party
    met: str | None  # which, for the GM alone
    prey: str | None
    questions: tuple[Question, ...]


class HuntView(Value):
    ready: Ready | None
    obstacle: str | None
    last: LastHunt | None
    omens: tuple[OmenView, ...]  # newest first
    hunters: tuple[Hunter, ...]
    regions: tuple[str, ...]
    leader: str | None
    region: str
    edges: int
    tested: str
    for_mark: str | None
    beasts: tuple[str, ...]  # to suggest for a mark
    in_combat: bool
    sheets: tuple[Excerpt, ...]


def hunt(snapshot: Snapshot, role: Role) -> HuntView:
    state, gm = snapshot.state, role == "gm"
    party, hunting, secrets = state[Party], state[Hunting], sees_secrets(state, gm)
    try:
        ready, obstacle = _ready(pool(state)), None
    except Refused as refusal:
        ready, obstacle = None, str(refusal) if party.leader is not None else None
    hunters = tuple(
        Hunter(
            c.name,
            c.sheet[HuntSheet].hunt_as == "nature",
            c.id in (party.leader, *party.others),
            can_mark(c),
            _mark(state, c.id, secrets),
            extra_damage(c),
        )
        for c in state[Roster].playing
        if c.sheet[HuntSheet].hunt_as != "neither"
    )
    return HuntView(
        ready=ready,
        obstacle=obstacle,
        last=_last(state, hunting.last, gm) if hunting.last else None,
        omens=_omens(state, secrets),
        hunters=hunters,
        regions=tuple(region.name for region in state[Regions].all),
        leader=None if party.leader is None else name_of(state, party.leader),
        region=party.region,
        edges=party.edges,
        tested=party.tested,
        for_mark=None if party.for_mark is None else name_of(state, party.for_mark),
        beasts=tuple(c.name for r in state[Regions].all for c in r.creatures if not c.person)
        if secrets
        else tuple(sorted(known_as(state, creature) for creature in hunting.known)),
        in_combat=state[Combat].open,
        sheets=excerpts(state, SYSTEM),
    )


def _mark(state: State, hunter: int, secrets: bool) -> str | None:
    beast = marked_beast(state, hunter)
    return known_as(state, beast) if beast and not secrets else beast


def _omens(state: State, secrets: bool) -> tuple[OmenView, ...]:
    """One that is followed keeps its place until the next hunt, to show what it led to."""
    hunting = state[Hunting]
    waiting = [OmenView(omen if secrets else omen.but(creature=""), False) for omen in hunting.omens]
    followed = [
        OmenView(omen.but(creature=known_as(state, omen.creature)), True) for omen in hunting.followed
    ]
    return tuple(sorted(waiting + followed, key=lambda shown: -shown.omen.id))


def _ready(party: Pool) -> Ready:
    leader, *others = (hunter.name for hunter in party.hunters)
    extra = [(len(others), "other hunter"), (party.edges, "edge"), (party.scouts, "scout")]
    sources = listed([count(number, source) for number, source in extra if number])
    load = f", after −{party.encumbrance} for encumbrance" if party.encumbrance else ""
    return Ready(
        f"{leader} {f'leads {listed(others)}' if others else 'hunts alone'} in {party.region.name}",
        party.dice,
        sources,
        f"{party.tested.capitalize()} {party.score}{load}",
        tuple((SHORT[outcome], float(chance)) for outcome, chance in odds(party.score, party.dice).items()),
    )


def _last(state: State, rolled: HuntRolled, gm: bool) -> LastHunt:
    hunting, dropped = state[Hunting], list(rolled.dice)
    for face in rolled.kept:
        dropped.remove(face)
    questions = {asker: Question(name_of(state, asker)) for asker in hunting.askers}
    questions |= {
        a.character: Question(name_of(state, a.character), a.question, a.yes) for a in hunting.answers
    }
    return LastHunt(
        hunting.hunts,
        SHORT[rolled.outcome],
        tell_attack(hunting.attack) if hunting.attack else FOLLOWS[rolled.outcome],
        (*((face, True) for face in rolled.kept), *((face, False) for face in sorted(dropped))),
        rolled.score,
        hunting.met is not None,
        hunting.met if gm else None,
        known_as(state, hunting.prey.name) if hunting.prey else None,
        tuple(questions[h] for h in rolled.hunters if h in questions and not state[Roster][h].retired),
    )


class RegionsView(Value):
    regions: tuple[Region, ...]
    hunted: str  # the party's


def regions(snapshot: Snapshot, role: Role) -> RegionsView:
    return RegionsView(snapshot.state[Regions].all if role == "gm" else (), snapshot.state[Party].region)


def _offers(state: State) -> Iterator[Offer]:
    if state[Party].leader is not None and not state[Combat].open and not state[Stalking].open:
        yield Offer("Hunt", "hunt", then="/hunt")


SHOWN = Shown(hunt, {"regions": Page("Regions", regions, hint="Creatures and their omens")}, _offers)
