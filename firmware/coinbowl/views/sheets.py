"""The pages that are one level down: characters, house rules and campaigns."""

from typing import get_args

from coinbowl.rules.claims import claims
from coinbowl.rules.house import SYSTEM_NAMES, HouseRules, SharedRules
from coinbowl.rules.quiver import METHODS, Method, QuiverRules
from coinbowl.rules.quiver.bowl import ORDINARY, Ammunition, Quiver, Quivers, current_archer, perks_are_on
from coinbowl.rules.quiver.colours import colour_of
from coinbowl.rules.quiver.odds import PASSES_CHECK, SHOTS_A_COMBAT, expected_shots
from coinbowl.rules.quiver.perks import PERKS, perk_cost
from coinbowl.rules.roster import Character, Roster
from coinbowl.rules.state import State, Value
from coinbowl.rules.system import System
from coinbowl.rules.systems import SYSTEMS
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.campaigns import Campaign
from coinbowl.storage.keys import Role
from coinbowl.views.belongings import belongings
from coinbowl.views.forms import Field, fields


class Excerpt(Value):
    """The part of a sheet that one system uses."""

    id: int
    name: str
    fields: tuple[Field, ...]


def excerpts(state: State, system: System) -> tuple[Excerpt, ...]:
    names = system.sheet.__struct_fields__
    return tuple(Excerpt(c.id, c.name, fields(c.sheet, names)) for c in state[Roster].playing)


class PerkView(Value):
    value: str
    name: str
    effect: str
    held: bool


class Lasting(Value):
    method: str
    shots: float
    in_use: bool


class QuiverView(Value):
    counts: Quiver
    ordinary: Ammunition
    coins: tuple[str, ...]  # that are claimed
    current: bool
    perks: tuple[PerkView, ...]  # empty while perks are off
    perk_cost: int
    lasting: tuple[Lasting, ...]


class SheetView(Value):
    id: int
    name: str
    colour: str
    fields: tuple[Field, ...]
    quiver: QuiverView | None  # None while the quiver is off
    belongings: str


class Characters(Value):
    sheets: tuple[SheetView, ...]
    kinds: tuple[str, ...]
    camera: bool
    searches: tuple[tuple[str, str], ...] = (*METHODS.items(), ("none", "None: they never come back"))


def characters(snapshot: Snapshot, role: Role) -> Characters:
    state = snapshot.state
    rules = state[HouseRules]
    in_use = {name for s in SYSTEMS if rules.plays(s.name) for name in s.sheet.__struct_fields__}
    sheets = tuple(
        SheetView(
            character.id,
            character.name,
            colour_of(state, character.id),
            fields(character.sheet, in_use),
            _quiver(snapshot, character) if rules.plays("quiver") else None,
            belongings(state, character.id),
        )
        for character in state[Roster].playing
    )
    watching = snapshot.camera is not None and not snapshot.camera.fault
    return Characters(sheets, tuple(kind.name for kind in snapshot.kinds), watching)


def _quiver(snapshot: Snapshot, character: Character) -> QuiverView:
    rules, quiver = snapshot.state[HouseRules][QuiverRules], snapshot.state[Quivers][character.id]
    perks = tuple(
        PerkView(perk, *about, perk in quiver.perks)
        for perk, about in PERKS.items()
        if perks_are_on(snapshot.state)
    )
    lasting = tuple(
        Lasting(
            method,
            expected_shots(quiver.bowl, method, SHOTS_A_COMBAT, rules.check_die, PASSES_CHECK),
            method == rules.search,
        )
        for method in get_args(Method)
    )
    return QuiverView(
        quiver,
        quiver[ORDINARY],
        tuple(c.coin for c in claims(snapshot.state) if c.character == character.id),
        character == current_archer(snapshot.state),
        perks,
        perk_cost(quiver),
        lasting,
    )


class Rules(Value):
    groups: tuple[tuple[str, tuple[Field, ...]], ...]


def house_rules(snapshot: Snapshot, role: Role) -> Rules:
    rules = snapshot.state[HouseRules]
    switches = (*fields(rules, SYSTEM_NAMES), *fields(rules, SharedRules.__struct_fields__))
    own = ((s.title, fields(rules, s.rules.__struct_fields__)) for s in SYSTEMS if rules.plays(s.name))
    return Rules((("What we play", switches), *((title, group) for title, group in own if group)))


class Campaigns(Value):
    current: Campaign
    others: tuple[Campaign, ...]
    archived: tuple[Campaign, ...]


def campaigns(snapshot: Snapshot, role: Role) -> Campaigns:
    others = [campaign for campaign in snapshot.campaigns if campaign.id != snapshot.campaign.id]
    return Campaigns(
        snapshot.campaign,
        tuple(campaign for campaign in others if not campaign.archived),
        tuple(campaign for campaign in others if campaign.archived),
    )
