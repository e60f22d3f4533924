"""Which signal a change at the table calls for, and which mood a moment has."""

from collections.abc import Iterator

from coinbowl.dish.chores import Testing
from coinbowl.rules.house import HouseRules
from coinbowl.rules.hunt.hunting import HuntRolled
from coinbowl.rules.owed import Owed, Settled
from coinbowl.rules.quiver.bowl import Quivers
from coinbowl.rules.quiver.perks import PerkEarned
from coinbowl.rules.quiver.shots import CoinKept, CoinLost, ShotCorrected
from coinbowl.rules.stalk.chase import (
    AnimalFled,
    AnimalSeen,
    HunterMoved,
    StalkEnded,
    Stalking,
    StalkPaused,
    Tracked,
)
from coinbowl.rules.stalk.target import FARTHEST
from coinbowl.rules.stalk.tracking import row_of
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.history import Past


def mood(now: Snapshot) -> str | None:
    if now.unsure:
        return "unsure"
    if now.state[Owed].queue:
        return "overdue" if now.overdue else "flip"
    if now.waiting:
        return "question"
    if now.camera and now.camera.crowded:
        return "crowded"
    return None


def has_fault(now: Snapshot) -> bool:
    return bool(now.faults or (now.camera and now.camera.fault))


def signals(old: Snapshot, new: Snapshot) -> list[str]:
    if old.campaign.id != new.campaign.id:
        return ["done"]
    steps = [past for past in new.recent if past.step.id > old.version]
    found = [signal for past in steps for signal in _of_step(past)][-4:]
    if not found and new.version != old.version:
        took_back = not steps and len(new.waiting) <= len(old.waiting)
        found = ["undone" if took_back and new.state != old.state else "done"]
    if isinstance(new.chore, Testing) and new.chore != old.chore and (new.chore.landing or new.chore.result):
        found.append(new.chore.result or "unsure")
    if new.unsure - old.unsure or (new.overdue and not old.overdue):
        found.append("unsure")
    if new.notice and new.notice.alarm and new.notice != old.notice:
        found.append("refused")
    if has_fault(new) and not has_fault(old):
        found.append("fault")
    return found


def _of_step(past: Past) -> Iterator[str]:
    for fact in past.step.record.facts:
        match fact:
            case CoinKept() | CoinLost():
                yield "heads" if isinstance(fact, CoinKept) else "tails"
                quiver = past.after[Quivers][fact.character]
                if quiver.bowl <= past.after[HouseRules].low_bowl and not quiver.in_flight:
                    yield "low"
            case Settled():
                yield fact.result
            case ShotCorrected() if fact.place != fact.source:
                yield "heads" if fact.place == "kept" else "tails"
            case PerkEarned():
                yield "perk"
            case HuntRolled():
                yield fact.outcome
    if signal := _of_stalk(past):
        yield signal


def _of_stalk(past: Past) -> str | None:
    """The biggest news of the step. A stalk's step holds many facts, and the panel has time for one."""
    chase, facts = past.after[Stalking].chase, past.step.record.facts
    kinds = set(map(type, facts))
    if chase is None or not kinds & {Tracked, AnimalSeen, AnimalFled, HunterMoved, StalkEnded, StalkPaused}:
        return None
    if chase.ending:
        return None if chase.ending == "abandoned" else "down"
    if chase.paused:
        return "encounter"
    if chase.in_sight:
        return "in_range" if chase.hexes_apart <= FARTHEST else "seen"
    if AnimalFled in kinds:
        return "fled"
    rows = [row_of(fact.table, fact.total) for fact in facts if isinstance(fact, Tracked)]
    return None if not rows else "sign" if rows[-1].proximity > 0 or chase.bed == 0 else "nothing"
