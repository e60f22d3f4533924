"""What surrounds every page: alerts, open questions, the latest steps and the tabs."""

from collections.abc import Iterator
from typing import Literal

from coinbowl.engine.undoing import last_deed, to_undo
from coinbowl.rules.claims import Claims, claims
from coinbowl.rules.clock import Clock
from coinbowl.rules.happenings import Cue, Happening, cue_of
from coinbowl.rules.house import SYSTEM_NAMES, HouseRules
from coinbowl.rules.quiver import QuiverRules
from coinbowl.rules.quiver.bowl import Quivers, archers
from coinbowl.rules.roster import Roster, name_of
from coinbowl.rules.state import Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.history import Past
from coinbowl.storage.keys import Role
from coinbowl.views.camera import advice, is_wanted
from coinbowl.views.chores import QuarrelView, quarrel_view
from coinbowl.views.holds import asked_before_holding
from coinbowl.views.questions import Asked, Roll, asked, open_questions, rolls_of
from coinbowl.views.sentences import sentences
from coinbowl.views.showing import in_play
from coinbowl.views.words import moment

STEPS_TOLD = 6
HAPPENINGS_HEARD = 12


class Alert(Value):
    kind: Literal["fault", "camera", "advice", "notice"]
    text: str


class Damage(Value):
    campaign: str
    backup: str | None  # when the last step of the newest good backup was made


class Told(Value):
    step: int
    sentences: tuple[str, ...]
    rolls: tuple[Roll, ...]


class Heard(Value):
    """A happening, as a page's voice needs it."""

    id: int
    say: str
    cue: Cue
    whole: bool  # it is not cut short, even in a volley


class Frame(Value):
    """What every page is given."""

    role: Role
    version: int
    campaign: str
    campaign_id: str
    systems: tuple[str, ...]
    clock: str | None  # None until time has first passed, and where only arrows are counted
    alerts: tuple[Alert, ...]
    damage: tuple[Damage, ...]
    questions: tuple[Asked, ...]
    told: tuple[Told, ...]  # newest first
    changeable: int  # the last step that did more than look at something
    choices: tuple[Asked, ...]  # of that step, which can still be changed; `default` is what was chosen
    undoes: str  # what undo would take back, if anything
    can_redo: bool
    undone: str  # the step that redo would bring back, if any
    cast: dict[str, int]  # each character's id, by which a phone remembers its own
    real_dice: bool
    real_rolls: tuple[Roll, ...]  # of the changeable step, whose dice can still be corrected
    latest: tuple[Heard, ...]
    returning: bool  # nobody has played yet this evening
    keys_changed: int
    holds_ask: dict[str, str]  # by button: what a keyboard asks before holding it
    mount_in_doubt: bool
    underside: bool  # a picture shows the face that is down
    quarrel: QuarrelView | None


def frame(snapshot: Snapshot, role: Role) -> Frame:
    state, gm = snapshot.state, role == "gm"
    told = tuple(
        Told(past.step.id, sentences(past, gm), rolls_of(past, gm))
        for past in snapshot.recent[: -STEPS_TOLD - 1 : -1]
    )
    undone = snapshot.undone.step if snapshot.undone else None
    deed = last_deed(snapshot.recent)
    whole = Frame(
        role=role,
        version=snapshot.version,
        campaign=snapshot.campaign.name,
        campaign_id=snapshot.campaign.id,
        systems=tuple(system for system in SYSTEM_NAMES if state[HouseRules].plays(system)),
        clock=moment(state[Clock].now) if state[Clock].now != state[Clock].start and in_play(state) else None,
        alerts=_alerts(snapshot),
        damage=tuple(
            Damage(campaign.name, backup.last_step[:16].replace("T", " at ") if backup else None)
            for campaign, backup in snapshot.backups
        ),
        questions=open_questions(snapshot),
        told=told,
        changeable=deed.step.id if deed else 0,
        choices=_choices(deed) if deed else (),
        undoes=_undoes(snapshot, gm),
        can_redo=snapshot.undone is not None,
        undone=" ".join(sentences(undone, gm)) if undone else "",
        cast={character.name: character.id for character in state[Roster].playing},
        real_dice=state[HouseRules].real_dice,
        real_rolls=rolls_of(deed, gm=False) if deed and state[HouseRules].real_dice else (),
        latest=tuple(map(_heard, snapshot.latest[-HAPPENINGS_HEARD:])),
        returning=snapshot.returning,
        keys_changed=snapshot.keys_changed,
        holds_ask=asked_before_holding(state),
        mount_in_doubt=snapshot.mount_in_doubt,
        underside=snapshot.settings.mount == "below",
        quarrel=quarrel_view(snapshot),
    )
    return _for_a_stranger(whole) if role == "guest" else whole


def _for_a_stranger(whole: Frame) -> Frame:
    """The latest steps are the chronicle's last lines, notes and all, and a fault may name a file."""
    advice = tuple(alert for alert in whole.alerts if alert.kind in ("advice", "notice"))
    return whole.but(
        told=(), choices=(), undoes="", undone="", real_rolls=(), alerts=advice, damage=(), quarrel=None
    )


def _heard(news: Happening) -> Heard:
    return Heard(news.id, news.say, cue_of(news.kind), whole=news.mark == "last")


def _undoes(snapshot: Snapshot, gm: bool) -> str:
    if isinstance(last := to_undo(snapshot.waiting, snapshot.recent), Past):
        return "".join(sentences(last, gm)[:1])
    return "the open question" if last else ""


def _alerts(snapshot: Snapshot) -> tuple[Alert, ...]:
    alerts = [Alert("fault", fault) for fault in snapshot.faults.values()]
    if snapshot.purse_warning:
        alerts.append(Alert("advice", snapshot.purse_warning))
    if camera := snapshot.camera:
        if camera.fault and is_wanted(snapshot.state):
            alerts.append(Alert("camera", f"{camera.fault} Meanwhile, tap each shot and its face."))
        elif fitted := advice(snapshot):
            alerts.append(Alert("advice", fitted))
        if camera.crowded:
            alerts.append(Alert("advice", "The floor is crowded: please clear it."))
        alerts += _unknown_coins(snapshot)
    notice = snapshot.notice
    # The camera's advice may have said as much already.
    if notice and notice.about is None and not any(notice.text in one.text for one in alerts):
        alerts.append(Alert("notice", notice.text))
    return tuple(alerts)


def _unknown_coins(snapshot: Snapshot) -> Iterator[Alert]:
    """Campaigns share one purse, so a kind may have been renamed or forgotten behind this one's back."""
    state = snapshot.state
    known = {"", *(kind.name for kind in snapshot.kinds)}
    for claim in state[Claims].all:
        if claim.coin not in known and claim in claims(state):
            name = name_of(state, claim.character)
            yield Alert("advice", f"The camera no longer knows “{claim.coin}”: tip {name}’s coins in again.")
    for archer in (
        archers(state) if state[HouseRules].plays("quiver") and state[HouseRules][QuiverRules].perks else ()
    ):
        quiver = state[Quivers][archer.id]
        if quiver.lucky and quiver.lucky_kind not in known:
            yield Alert(
                "advice",
                f"The camera no longer knows “{quiver.lucky_kind}”: "
                f"choose the lucky coin again on {archer.name}’s sheet.",
            )


def _choices(last: Past) -> tuple[Asked, ...]:
    return tuple(
        asked(number, answer.question, last.after).but(default=answer.reply)
        for number, answer in enumerate(last.step.record.choices)
    )
