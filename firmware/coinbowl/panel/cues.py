"""Which signal a change at the table calls for, and which mood a moment has."""

from coinbowl.rules.happenings import cue_of
from coinbowl.rules.owed import Owed
from coinbowl.runtime.snapshot import Snapshot

MOST_SIGNALS = 4  # for one change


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
    """Those of the new happenings. Any other change is just “done”."""
    heard = old.latest[-1].id if old.latest else 0
    cues = [cue_of(word) for news in new.latest if news.id > heard for word in (news.kind, news.mark)]
    if found := [cue.signal for cue in cues if cue.signal]:
        return found[-MOST_SIGNALS:]
    return [] if (old.campaign.id, old.version) == (new.campaign.id, new.version) else ["done"]
