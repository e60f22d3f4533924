"""The table's own page: the set-up, the tray, each archer's coins and the latest throws."""

from typing import Literal

from coinbowl.dish.chores import Proving
from coinbowl.rules.clock import DayBroke
from coinbowl.rules.house import WITH_A_CAMERA, HouseRules, rules_of
from coinbowl.rules.quiver import QuiverRules
from coinbowl.rules.quiver.bowl import AmmunitionWritten, ArrowsGained, QuiverAdjusted
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.quiver.perks import perk_due
from coinbowl.rules.roster import CharacterAdded, PlayBegun, Roster
from coinbowl.rules.state import Value
from coinbowl.rules.system import Preset
from coinbowl.rules.systems import SYSTEMS
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role
from coinbowl.views.camera import CameraView, camera, coins_are_flipped
from coinbowl.views.chores import ChoreView, chore_view
from coinbowl.views.next_week import NextWeek, next_week
from coinbowl.views.quiver.archers import Archer, LastCoin, ShotView, archers_of, last_coin, shots_of
from coinbowl.views.rolls import RollView, came_with_a_coin, roll_in_the_tray
from coinbowl.views.showing import Offer, in_play
from coinbowl.views.throws import Row, throws

SHOTS_LISTED = 200
LANDINGS_LISTED = 5
_SETTING_UP = CharacterAdded, DayBroke, ArrowsGained, AmmunitionWritten, QuiverAdjusted


class PresetView(Value):
    title: str
    hint: str
    rules: dict[str, bool | int | str]
    archers: bool
    icon: str | None
    page: str | None  # where its play is, if not here


class Play(Value):
    archers: tuple[Archer, ...]
    others: tuple[str, ...]
    last_coin: LastCoin | None
    roll: RollView | None
    throws: tuple[Row, ...]  # the last things that landed, newest first
    shots: tuple[ShotView, ...]  # of the open combat, newest first
    in_combat: bool
    can_search: bool
    searching: bool
    perk_due: bool
    cue: str  # how to make a shot
    flips: bool  # shots are flipped, and so coins are worth a camera
    set_up: Literal["game", "party"] | None
    tells_of_camera: bool  # in a card, so that its being missing needs no alert
    presets: tuple[PresetView, ...]
    camera: CameraView
    next_week: NextWeek | None
    chore: ChoreView | None
    offers: tuple[Offer, ...]


def play(snapshot: Snapshot, role: Role) -> Play:
    state, everyone, set_up = snapshot.state, archers_of(snapshot), _set_up(snapshot)
    combat, rules, shots = state[Combat], state[HouseRules][QuiverRules], shots_of(state, SHOTS_LISTED)
    flips = coins_are_flipped(state)
    unchosen = snapshot.camera is None or snapshot.camera.sort in ("auto", "browser")
    week = None if set_up or snapshot.chore or role == "guest" else next_week(snapshot, everyone)
    in_set_up = bool(set_up) and (unchosen or (set_up == "party" and flips))
    roll = roll_in_the_tray(snapshot, role)
    proving = isinstance(snapshot.chore, Proving)
    return Play(
        archers=everyone,
        others=tuple(c.name for c in state[Roster].playing if all(c.id != archer.id for archer in everyone)),
        last_coin=last_coin(snapshot, role, shots) if not roll or came_with_a_coin(snapshot) else None,
        roll=roll,
        throws=() if role == "guest" else _latest_throws(snapshot, role),
        shots=shots,
        in_combat=combat.open,
        can_search=combat.open or any(archer.kept for archer in everyone),
        searching=combat.searching,
        perk_due=not snapshot.waiting and any(perk_due(state, archer.id) for archer in everyone),
        cue="The first flip is no shot." if proving else _cue(everyone, flips, rules.hands_free),
        flips=flips,
        set_up=set_up,
        tells_of_camera=week.needs_camera if week else in_set_up,
        presets=tuple(
            _preset(preset, snapshot) for system in SYSTEMS for preset in system.presets if set_up == "game"
        ),
        camera=camera(snapshot, role),
        next_week=week,
        chore=chore_view(snapshot),
        offers=tuple(offer for shown in in_play(state).values() for offer in shown.offers(state)),
    )


def _latest_throws(snapshot: Snapshot, role: Role) -> tuple[Row, ...]:
    latest = throws(snapshot.but(verdicts=snapshot.verdicts[-LANDINGS_LISTED:]), role).throws
    return tuple(row for throw in latest for row in throw)


def _set_up(snapshot: Snapshot) -> Literal["game", "party"] | None:
    if not snapshot.recent:
        return "game"
    facts = (fact for past in snapshot.recent for fact in past.step.record.facts)
    unplayed = all(
        isinstance(f, _SETTING_UP) or (f.bookkeeping and not isinstance(f, PlayBegun)) for f in facts
    )
    return (
        "party"
        if not snapshot.state[Roster].playing or (unplayed and snapshot.recent[0].number == 1)
        else None
    )


def _preset(preset: Preset, snapshot: Snapshot) -> PresetView:
    rules = rules_of(preset) | (WITH_A_CAMERA if snapshot.camera and snapshot.camera.set_up else {})
    first = next(system for system in SYSTEMS if rules[system.name])
    icon = next((system.tab.icon for system in SYSTEMS if rules[system.name] and system.tab), None)
    page = first.tab.page if first.tab else None
    return PresetView(preset.title, preset.hint, rules, bool(rules["quiver"]), icon, page)


def _cue(archers: tuple[Archer, ...], flips: bool, hands_free: bool) -> str:
    if not archers:
        return "Throw your dice into the dish."
    if hands_free or all(archer.claimed for archer in archers):
        return "Flip a coin into the dish: each one is a shot."
    return "Tap Shoot, then flip a coin." if flips else "Tap Shoot for each arrow. Half come back."
