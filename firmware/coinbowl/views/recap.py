"""An evening in one picture and a few lines, for the group's chat. It holds no secret."""

from collections.abc import Iterable
from datetime import datetime

from coinbowl.dish.free_rolls import FreeRoll
from coinbowl.rules.notes import Noted
from coinbowl.rules.stalk.chase import StalkBegun
from coinbowl.rules.state import Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.history import EVENING_GAP
from coinbowl.views.chronicle import date_of
from coinbowl.views.evenings import Reader, WholeEvening, evening_shown, whole_evening
from coinbowl.views.quiver.luck import Luck, Run, longest_run, luck
from coinbowl.views.telling import OfABeast, highlights
from coinbowl.views.words import count, listed

MOST_LINES = 6  # of beasts, of other highlights, and of notes


class Recap(Value):
    """What is worth telling of one evening."""

    campaign: str
    evening: int
    date: str = ""
    summary: str = ""
    luck: tuple[Luck, ...] = ()
    run: Run | None = None
    twenties: int = 0
    beasts: tuple[str, ...] = ()
    highlights: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def of_twenties(self) -> str:
        return f"{count(self.twenties, 'natural 20')}." if self.twenties else ""

    @property
    def lines(self) -> list[str]:
        lines = [
            f"{self.campaign}, evening {self.evening}: {self.date}",
            self.summary,
            *self.beasts,
            *(one.words for one in self.luck),
            self.run.words if self.run else "",
            self.of_twenties,
            *self.highlights,
            *(f"“{note}”" for note in self.notes),
        ]
        return [line for line in lines if line]


def recap(snapshot: Snapshot, history: Reader, wanted: int | None, rolls: Iterable[FreeRoll] = ()) -> Recap:
    evening = evening_shown(snapshot, wanted)
    if not (whole := whole_evening(snapshot, history, evening)):
        return Recap(snapshot.campaign.name, 0)
    told = highlights(whole.facts, whole.last.after)
    archers = luck(snapshot, whole.last.after, [shot for fight in whole.fights for shot in fight])
    return Recap(
        snapshot.campaign.name,
        evening,
        date_of(whole.first.step.time),
        summary=_summary(whole),
        luck=archers,
        run=longest_run(archers),
        twenties=_twenties(rolls, whole),
        beasts=_few([str(line) for line in told if isinstance(line, OfABeast)]),
        highlights=_few([line for line in told if not isinstance(line, OfABeast)]),
        notes=tuple(fact.text for fact in whole.facts if isinstance(fact, Noted))[-MOST_LINES:],
    )


def _summary(whole: WholeEvening) -> str:
    """The quiver holds a stalk's shots in a combat, but nobody would call that a fight."""
    numbers = {
        "fight": sum(not all(shot.at_animal for shot in fight) for fight in whole.fights),
        "stalk": sum(isinstance(fact, StalkBegun) for fact in whole.facts),
        "shot": sum(map(len, whole.fights)),
    }
    things = [count(number, thing) for thing, number in numbers.items() if number]
    return f"{listed(things)}." if things else ""


def _twenties(rolls: Iterable[FreeRoll], whole: WholeEvening) -> int:
    """Free rolls are no steps, so only their times say which evening they are of."""
    start, end = (datetime.fromisoformat(past.step.time) for past in (whole.first, whole.last))
    tonight = (r for r in rolls if start - EVENING_GAP < datetime.fromisoformat(r.time) < end + EVENING_GAP)
    return sum(die.kind == "d20" and die.result == 20 for roll in tonight for die in roll.dice)


def _few(lines: list[str]) -> tuple[str, ...]:
    if len(lines) <= MOST_LINES:
        return tuple(lines)
    return (*lines[: MOST_LINES - 1], f"And {len(lines) - MOST_LINES + 1} more, in the chronicle.")
