"""A free roll is no step, so one that a correction changed must be made to follow that correction's undo."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from coinbowl.dish.clerk import Clerk
from coinbowl.dish.free_rolls import FreeRoll, RolledDie
from coinbowl.dish.lessons import Lessons
from coinbowl.dish.memory import VERDICTS_KEPT
from coinbowl.dish.throws import ThrownDie
from coinbowl.dish.verdicts import Verdict
from coinbowl.storage.history import Past
from coinbowl.storage.journal import Record


class Reading(NamedTuple):
    """What a landing was taken for."""

    verdict: Verdict
    die: RolledDie | None  # its part in a free roll


class Mend(NamedTuple):
    roll: FreeRoll
    before: Reading
    after: Reading
    record: Record  # of its step. A redo stores the same record under a new id


class MendedRolls:
    def __init__(self, clerk: Clerk, lessons: Lessons) -> None:
        self._clerk, self._lessons = clerk, lessons
        self._mends: deque[Mend] = deque(maxlen=VERDICTS_KEPT)

    @contextmanager
    def noting(self, landing: int) -> Iterator[None]:
        """Round the correction of this landing, inside its step."""
        old_roll, before = self._clerk.roll_with(landing), self._reading(landing)
        yield
        roll, after = old_roll or self._clerk.roll_with(landing), self._reading(landing)
        if roll and before and after and (record := self._clerk.game.record_so_far):
            self._mends.append(Mend(roll, before, after, record))

    def undone(self, past: Past) -> None:
        for mend in self._mends:
            if mend.record is past.step.record:
                self._put(mend.roll, mend.before)

    def redone(self, past: Past) -> None:
        for mend in self._mends:
            if mend.record is past.step.record:
                self._put(mend.roll, mend.after)

    def _reading(self, landing: int) -> Reading | None:
        verdict, roll = self._clerk.memory.verdict(landing), self._clerk.roll_with(landing)
        dice = (die for die in (roll.dice if roll else ()) if die.landing == landing)
        return Reading(verdict, next(dice, None)) if verdict else None

    def _put(self, roll: FreeRoll, reading: Reading) -> None:
        """The roll's other dice stay as they now are."""
        clerk, verdict = self._clerk, reading.verdict
        standing = (now for now in clerk.rolls if (now.time, now.id) == (roll.time, roll.id))
        dice = [die for now in standing for die in now.dice if die.landing != verdict.id]
        if reading.die:
            dice.append(reading.die)
        clerk.call(roll.but(dice=tuple(sorted(dice, key=lambda die: die.landing))), mended=True)
        clerk.keep(verdict)
        if isinstance(verdict.thing, ThrownDie):
            self._lessons.unlearn(self._lessons.tag_of(verdict.thing))
            if verdict.die and isinstance(verdict.said, int):
                self._lessons.teach_die(verdict.thing, verdict.die, verdict.said)
