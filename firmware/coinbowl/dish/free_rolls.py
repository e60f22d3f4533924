"""Dice that nothing waited for. They are stored beside the steps, so they are never in the way of an undo."""

from collections.abc import Iterable, Sequence
from datetime import datetime

import msgspec

from coinbowl.dish.trays import percent
from coinbowl.rules.happenings import Happening, spoken
from coinbowl.rules.state import Value
from coinbowl.storage.history import EVENING_GAP
from coinbowl.storage.journal import Journal
from coinbowl_vision.floor import DieKind

MOST_LISTED = 500


class RolledDie(Value):
    """With no `result`, it is unsure. `guess` is then its likely number, which a player may confirm."""

    landing: int  # the id of its verdict
    kind: DieKind | None
    result: int | None
    guess: int | None = None


class FreeRoll(Value):
    """A later one with the same `time` and `id` mends it. One with no dice was no roll."""

    time: str
    id: int
    dice: tuple[RolledDie, ...]

    @property
    def is_percentile(self) -> bool:
        return sorted(str(die.kind) for die in self.dice) == ["d10", "d100"]

    @property
    def total(self) -> int | None:
        results = [die.result for die in self.dice if die.result is not None]
        if len(results) < len(self.dice):
            return None
        if self.is_percentile:
            return percent(*(results if self.dice[0].kind == "d100" else results[::-1]))
        return sum(results)

    @property
    def natural(self) -> int | None:
        """The 20 or the 1 that a d20 shows."""
        shown = {die.result for die in self.dice if die.kind == "d20"}
        return next((number for number in (20, 1) if number in shown), None)

    @property
    def words(self) -> str:
        said = [_number(die) for die in self.dice if die.result is not None or die.guess is not None]
        if not said:
            return ""
        if any(die.guess is not None for die in self.dice):
            return f"{', '.join(said)}?".capitalize()
        if self.total is None:
            return f"{', '.join(said).capitalize()}, and more that I can’t read."
        if self.is_percentile:
            return f"{spoken(self.total)}."
        if len(said) == 1 or [die.kind for die in self.dice] == ["d20", "d20"]:
            return f"{' and '.join(said)}.".capitalize()
        return f"{', '.join(said)}: {_word(self.total)} in all.".capitalize()

    def happening(self, *, mended: bool = False) -> Happening:
        dice = [
            {"die": die.kind or "unsure", "result": "unsure" if die.result is None else die.result}
            for die in self.dice
        ]
        mark = "mended" if mended else self.natural and f"natural_{self.natural}"
        return Happening("rolled", self.words, mark=mark or None, data={"dice": dice, "total": self.total})


def _word(number: int) -> str:
    return spoken(number).lower() if number else "zero"


def _number(die: RolledDie) -> str:
    if die.kind == "d20" and die.result in (1, 20):
        return f"natural {_word(die.result)}"
    return _word(die.result or die.guess or 0)


def stored_rolls(journal: Journal) -> list[FreeRoll]:
    """All of a campaign's, oldest first. One that cannot be read costs only itself."""
    rolls = []
    for body in journal.rolls():
        try:
            rolls.append(msgspec.json.decode(body, type=FreeRoll))
        except msgspec.DecodeError:
            continue
    return _mended(rolls)


def _mended(rolls: Iterable[FreeRoll]) -> list[FreeRoll]:
    standing = {}
    for roll in rolls:
        standing[roll.time, roll.id] = roll
        if not roll.dice:
            del standing[roll.time, roll.id]
    return list(standing.values())


def this_evening(rolls: Sequence[FreeRoll], now: str) -> tuple[FreeRoll, ...]:
    """The last of them, back to the first long gap."""
    evening: list[FreeRoll] = []
    for roll in reversed(_mended(rolls)[-MOST_LISTED:]):
        later = evening[-1].time if evening else now
        if abs(datetime.fromisoformat(later) - datetime.fromisoformat(roll.time)) > EVENING_GAP:
            break
        evening.append(roll)
    return tuple(reversed(evening))
