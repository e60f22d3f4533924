"""The stalk and its maps. A player's view is built from nothing that the hidden animal has done."""

from collections.abc import Iterator
from functools import lru_cache

from coinbowl.rules.fields import same_name
from coinbowl.rules.house import HouseRules
from coinbowl.rules.owed import Owed
from coinbowl.rules.quiver.bowl import Quivers, current_archer
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.roster import Roster, name_of
from coinbowl.rules.stalk import SYSTEM, StalkRules, StalkSheet, target, turns
from coinbowl.rules.stalk.chase import Chase, Stalking, Strike
from coinbowl.rules.stalk.hexes import BEARINGS, POINTS, YARDS, paths
from coinbowl.rules.stalk.hexes import Hex as Hex
from coinbowl.rules.stalk.maps import Maps
from coinbowl.rules.stalk.shot import shift_sources
from coinbowl.rules.stalk.terrain import MARKS, Map
from coinbowl.rules.stalk.tracking import found
from coinbowl.rules.state import State, Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role
from coinbowl.views.secrets import sees_secrets
from coinbowl.views.sheets import Excerpt, excerpts
from coinbowl.views.showing import Offer, Page, Shown
from coinbowl.views.stalk.sentences import ENDINGS, LASTING, tell_strike
from coinbowl.views.words import count

STEPS_DRAWN = 200  # of the hunter's walk and the animal's


class Step(Value):
    to: Hex
    words: str


class MapView(Value):
    name: str
    terrain: dict[str, tuple[Hex, ...]]
    hunter: Hex | None = None
    walked: tuple[Hex, ...] = ()
    signs: tuple[tuple[Hex, int, bool], ...] = ()  # where, the bearing, and whether it is the newest
    animal: Hex | None = None
    animal_hidden: bool = False
    roamed: tuple[Hex, ...] = ()
    steps: tuple[Step, ...] = ()


class Sighted(Value):
    yards: int
    pool: int
    sources: tuple[tuple[str, int], ...]
    odds: tuple[tuple[str, float], ...]  # empty while it is too far off
    creep: str | None
    can_aim: bool
    can_finish: bool
    bowl: int | None


class Hit(Value):
    """Each ring counts from the centre, 0, out to a miss, 5."""

    words: str
    ring: int
    rolled_ring: int
    side: str


class ChaseView(Value):
    hunter: str
    map: str
    prey: str
    headline: str
    news: str | None
    met: str  # for the GM alone
    out_of_arrows: bool
    phase: str  # or `paused` or `ended`
    proximity: int
    shift: int
    chance: int
    notes: tuple[str, ...]
    lead: str | None
    sighted: Sighted | None
    hit: Hit | None
    can_send: bool
    can_keep_trails: bool
    trails_kept: bool


class StalkView(Value):
    map: MapView
    chase: ChaseView | None
    open: bool
    can_search: bool
    maps: tuple[str, ...]
    next_map: str
    next_hunter: str | None
    next_prey: str
    hunters: tuple[str, ...]  # those who could begin one
    hemmed_in: str | None
    points: tuple[str, ...]
    sheets: tuple[Excerpt, ...]


def stalk(snapshot: Snapshot, role: Role) -> StalkView:
    state = snapshot.state
    chase, land, archer = state[Stalking].chase, state[Maps].named(None), current_archer(state)
    return StalkView(
        map=_shown_map(state, land, role == "gm"),
        chase=_chase(state, chase, role == "gm") if chase and not _is_outdated(state, chase, land) else None,
        open=state[Stalking].open is not None,
        can_search=state[Combat].open and not (state[Stalking].open or state[Owed].queue or snapshot.waiting),
        maps=tuple(land.name for land in state[Maps].all),
        next_map=land.name,
        next_hunter=archer.name if archer else None,
        next_prey=state[Stalking].next_prey,
        hunters=tuple(c.name for c in state[Roster].playing if not turns.out_of_arrows(state, c)),
        hemmed_in=None if state[Stalking].open else turns.hemmed_in(land),
        points=POINTS,
        sheets=excerpts(state, SYSTEM),
    )


def _is_outdated(state: State, chase: Chase, shown: Map) -> bool:
    """It ended on a removed map whose name the shown one has taken. A kill stays until its search."""
    if not chase.ending or (chase.ending != "abandoned" and state[Combat].open):
        return False
    return not state[Maps].stalked_on and same_name(shown.name, chase.map.name)


class MapsView(Value):
    map: MapView
    maps: tuple[str, ...]
    hemmed_in: str | None
    in_use: bool  # by a stalk, which keeps it as it was


def maps(snapshot: Snapshot, role: Role) -> MapsView:
    known, chase = snapshot.state[Maps], snapshot.state[Stalking].open
    land = known.find(known.on_painter) or known.all[0]
    in_use = chase is not None and known.stalked_on == land.name
    return MapsView(_map(land), tuple(one.name for one in known.all), turns.hemmed_in(land), in_use)


@lru_cache(maxsize=4)
def _map(land: Map) -> MapView:
    return MapView(land.name, {terrain: tuple(land.hexes(terrain)) for terrain in MARKS})


def _shown_map(state: State, chosen: Map, gm: bool) -> MapView:
    """Between stalks it is the next one's map, with the last one's tracks if they were made there."""
    chase = state[Stalking].chase
    if chase and not chase.ending:
        return _chase_map(chase, sees_secrets(state, gm))
    if chase and state[Maps].stalked_on == chosen.name:
        return _chase_map(chase.but(map=chosen), gm or chase.trails_kept)
    return _map(chosen)


def _chase_map(chase: Chase, with_its_path: bool) -> MapView:
    moving = chase.phase == "move" and not chase.paused and not chase.ending
    reach = paths(chase.map.ground, chase.at, chase.stride) if moving else {}
    return _map(chase.map).but(
        hunter=chase.at,
        walked=chase.walked[-STEPS_DRAWN:],
        signs=tuple((sign.at, BEARINGS[sign.towards], sign is chase.signs[-1]) for sign in chase.signs[-20:]),
        animal=chase.animal if chase.in_sight or with_its_path else None,
        animal_hidden=not chase.in_sight,
        roamed=chase.roamed[-STEPS_DRAWN:] if with_its_path else (),
        steps=tuple(Step(to, _step_words(chase.at, to, len(path))) for to, path in reach.items()),
    )


@lru_cache(maxsize=1024)
def _step_words(start: Hex, to: Hex, hexes: int) -> str:
    if not hexes:
        return "Stay here"
    return f"{count(hexes, 'hex', 'hexes')} {start.point(to)}, to column {to.column + 1}, row {to.row + 1}"


def _chase(state: State, chase: Chase, gm: bool) -> ChaseView:
    hunter = name_of(state, chase.hunter)
    phase = "ended" if chase.ending else "paused" if chase.paused else chase.phase
    headlines = {
        "paused": "An encounter. Play it out, then carry on.",
        "move": f"{hunter}’s move: up to {count(chase.stride, 'hex', 'hexes')}.",
        "loosed": "The arrow is in the air.",
        "sight": f"The {chase.prey}, at {chase.hexes_apart * YARDS} yards.",
    }
    notes = [
        *(f"{LASTING[what]}, for {count(left, 'more turn')}." for what, left in chase.lasting),
        *([f"It will head {chase.sent}."] if chase.sent else []),
    ]
    return ChaseView(
        hunter=hunter,
        map=chase.map.name,
        prey=chase.prey,
        headline=ENDINGS[chase.ending].format(prey=chase.prey)
        if chase.ending
        else headlines.get(phase, "The stalk waits for a roll."),
        news=_news(chase),
        met=chase.met if gm and chase.paused else "",
        out_of_arrows=not chase.ending and bool(turns.out_of_arrows(state, state[Roster][chase.hunter])),
        phase=phase,
        proximity=chase.proximity,
        shift=chase.shift,
        chance=chase.chance,
        notes=() if chase.ending else tuple(notes),
        lead=chase.lead,
        sighted=_sighted(state, chase) if phase == "sight" else None,
        hit=_hit(chase.strike) if chase.strike and chase.just_struck else None,
        can_send=not chase.seen and not chase.ending,
        can_keep_trails=bool(chase.ending and not chase.trails_kept and state[Maps].stalked_on),
        trails_kept=chase.trails_kept,
    )


def _news(chase: Chase) -> str | None:
    if chase.ending or chase.paused or chase.phase in ("track", "loosed"):
        return None
    if chase.tracked:
        return f"Found: {found(*chase.tracked, chase)}."
    return None if chase.in_sight else "It has run out of sight."


def _hit(strike: Strike) -> Hit:
    return Hit(
        tell_strike(strike), _ring(strike.total), _ring(strike.d4 + strike.d8), target.WHERE[strike.d4]
    )


def _ring(total: int) -> int:
    return list(target.RESULTS).index(target.result(total))


def _sighted(state: State, chase: Chase) -> Sighted:
    sources, rules = shift_sources(state, chase), state[HouseRules]
    pool, in_range = sum(sources.values()), chase.hexes_apart <= target.FARTHEST
    odds = tuple((target.RESULTS[result], float(chance)) for result, chance in target.odds(pool).items())
    score = turns.creep_score(state, chase)
    load = state[Roster][chase.hunter].sheet[StalkSheet].dexterity - score
    creep = f"{5 * min(max(score, 0), 20)}%{f', load −{load}' if load else ''}"
    return Sighted(
        yards=chase.hexes_apart * YARDS,
        pool=pool,
        sources=tuple(sources.items()),
        odds=odds if in_range else (),
        creep=None if turns.creep_step(chase) is None else "" if rules[StalkRules].creep_reported else creep,
        can_aim=in_range and turns.can_aim(state, chase),
        can_finish=chase.can_finish,
        bowl=state[Quivers][chase.hunter].kinds[0].bowl if rules.plays("quiver") else None,
    )


def _left_open(state: State) -> Iterator[Offer]:
    if chase := state[Stalking].open:
        reason = f"{name_of(state, chase.hunter)} is still stalking the {chase.prey}."
        yield Offer(
            "Give it up",
            "abandon_stalk",
            reason=reason,
            confirm=f"Give the stalk up? The {chase.prey} gets away.",
        )


SHOWN = Shown(stalk, {"maps": Page("Maps", maps, hint="Make them and paint them")}, left_open=_left_open)
