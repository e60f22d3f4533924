"""The card that opens a later evening. It stays until the camera is back and the coins are laid out."""

from collections.abc import Iterator

from coinbowl.rules.notes import Noted
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.quiver.shots import ShotFired
from coinbowl.rules.roster import PlayBegun, name_of
from coinbowl.rules.state import State, Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.views.camera import is_wanted
from coinbowl.views.chronicle import date_of
from coinbowl.views.quiver.archers import Archer
from coinbowl.views.showing import Offer, in_play


class NextWeek(Value):
    id: int  # the last step of the evening before, by which a phone remembers that it is done
    evening: int
    date: str
    note: str | None  # the last that was written
    needs_camera: bool
    to_lay_out: tuple[Archer, ...]
    left_open: tuple[Offer, ...]


def next_week(snapshot: Snapshot, archers: tuple[Archer, ...]) -> NextWeek | None:
    resumed_at = snapshot.resumed_at or 0
    before = [past for past in snapshot.recent if past.step.id <= resumed_at]
    if not before:
        return None
    stopped, camera = before[-1], snapshot.camera
    since = [fact for past in snapshot.recent[len(before) :] for fact in past.step.record.facts]
    if any(isinstance(fact, PlayBegun) for fact in since):  # only the set-up had been left
        return None
    shooting = {fact.character for fact in since if isinstance(fact, ShotFired)}
    # Whoever shoots has coins out, and has carried on with whatever was open.
    were_open = [] if shooting else list(_left_open(stopped.after))
    evening = [past for past in before if past.evening == stopped.evening]
    notes = [fact.text for past in evening for fact in past.step.record.facts if isinstance(fact, Noted)]
    has_seen = any(verdict.version > resumed_at for verdict in snapshot.verdicts)  # so a fault is news
    card = NextWeek(
        stopped.step.id,
        stopped.evening,
        date_of(evening[0].step.time),
        notes[-1] if notes else None,
        bool(camera and camera.fault and is_wanted(snapshot.state) and not has_seen),
        tuple(archer for archer in archers if archer.id not in shooting),
        tuple(offer for offer in _left_open(snapshot.state) if offer in were_open),
    )
    return card if card.needs_camera or card.to_lay_out or card.left_open else None


def _left_open(state: State) -> Iterator[Offer]:
    for shot in state[Combat].shots:
        if shot.place == "in_flight" and shot.withdrawable:
            reason = f"{name_of(state, shot.character)}’s shot was never flipped."
            yield Offer("No shot", "withdraw", {"flip": shot.flip}, reason)
    if state[Combat].open:
        yield Offer("Recover arrows", "search", reason="A combat is still open.")
    for shown in in_play(state).values():
        yield from shown.left_open(state)
