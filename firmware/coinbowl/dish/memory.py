"""What has just happened in the dish. It is frozen, so a command that fails leaves it as it was."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from coinbowl.dish.chores import Chore
from coinbowl.dish.put_back import Change
from coinbowl.dish.throws import WholeThrow
from coinbowl.dish.trays import Tray
from coinbowl.dish.verdicts import Verdict

VERDICTS_KEPT = 50

# All in seconds.
PRESS_AFTER_FLIP = 2.0  # a SHOOT this soon after a landing is that coin's shot
FLIP_AFTER_PRESS = 4.0  # a claimed coin this soon after a SHOOT that names nobody is that press's shot
SECOND_COIN = 10.0  # for this long after a shot, another coin may be its real one
CAMERA_LAG = 1.0  # a quick player can name a face before the camera reports its coin
LONGEST_LAG = 2.5  # on a slow machine, so that a coin this late is asked about
LATE_COIN = 45.0  # for this long after a tap that needs no flip, a coin of another kind is asked about
OVERDUE = 15.0  # for a flip


class HalfShot(NamedTuple):
    """A shot that has had only its coin or only its press, and so may yet be given the other."""

    flip: int
    at: float
    by: Literal["coin", "press"]
    names_archer: bool  # or else it went to the current one
    names_ammunition: bool = False


class Lately(NamedTuple):
    """A flip or a character, and when something happened to it."""

    id: int
    at: float

    def is_within(self, seconds: float, now: float) -> bool:
        return now - self.at <= seconds


@dataclass(frozen=True)
class Memory:
    verdicts: tuple[Verdict, ...] = ()  # oldest first
    halves: tuple[HalfShot, ...] = ()
    owed_since: Mapping[int, float] = field(default_factory=dict)  # by flip
    named: Lately | None = None  # the character who gave a face that the camera had not seen
    overruled: Lately | None = None  # the archer whose SHOOT was taken for another's coin
    paired: Lately | None = None  # the flip that was given a coin which had landed before its press
    held: tuple[WholeThrow, ...] = ()  # until the mount is known
    trays: tuple[Tray, ...] = ()  # of the open rolls that have some of their dice
    chore: Chore | None = None
    chore_ended: float | None = None  # until the dish has been cleared of its coins
    look_changes: tuple[Change, ...] = ()  # that can be put back, oldest first

    def but(self, **changes: Any) -> "Memory":
        return replace(self, **changes)

    def verdict(self, landing: int) -> Verdict | None:
        return next((verdict for verdict in self.verdicts if verdict.id == landing), None)

    def coin_of(self, flip: int) -> Verdict | None:
        return next((verdict for verdict in reversed(self.verdicts) if verdict.flip == flip), None)

    def with_verdicts(self, verdicts: Iterable[Verdict]) -> "Memory":
        by_id = {verdict.id: verdict for verdict in (*self.verdicts, *verdicts)}
        return self.but(verdicts=tuple(by_id[key] for key in sorted(by_id)[-VERDICTS_KEPT:]))

    def with_half(self, half: HalfShot) -> "Memory":
        return self.but(halves=(*self.matched(half.flip).halves, half))

    def matched(self, flip: int) -> "Memory":
        """That shot now has both its press and its coin."""
        return self.but(halves=tuple(half for half in self.halves if half.flip != flip))

    def teaching_nothing_of(self, flips: Iterable[int]) -> "Memory":
        return self.with_verdicts(replace(v, teaches=False) for v in filter(None, map(self.coin_of, flips)))

    def with_tray(self, tray: Tray) -> "Memory":
        return self.but(trays=(*self.without_tray(tray.question).trays, tray))

    def without_tray(self, question: int) -> "Memory":
        return self.but(trays=tuple(tray for tray in self.trays if tray.question != question))
