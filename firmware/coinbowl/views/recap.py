"""An evening in one picture and a few lines, for the group's chat. It holds no secret."""

from coinbowl.rules.notes import Noted
from coinbowl.rules.state import Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.views.chronicle import Reader, date_of, evening_shown, steps_of
from coinbowl.views.quiver.fights import Luck, last_steps, luck, shots_in
from coinbowl.views.telling import highlights
from coinbowl.views.words import count

MOST_LINES = 6  # of highlights, and of notes


class Recap(Value):
    """What is worth telling of one evening."""

    campaign: str
    evening: int
    date: str = ""
    fights: str = ""
    luck: tuple[Luck, ...] = ()
    highlights: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def lines(self) -> list[str]:
        verdicts = (f"{one.name}: {one.verdict or count(one.shots, 'shot') + '.'}" for one in self.luck)
        title = f"{self.campaign}, evening {self.evening}: {self.date}"
        return list(
            filter(None, [title, self.fights, *verdicts, *self.highlights, *(f"“{n}”" for n in self.notes)])
        )


def recap(snapshot: Snapshot, history: Reader, wanted: int | None) -> Recap:
    evening = evening_shown(snapshot, wanted)
    if not (steps := steps_of(snapshot, history, evening)):
        return Recap(snapshot.campaign.name, 0)
    fought = [fight for last in last_steps(steps).values() if (fight := shots_in(last))]
    shots = [shot for fight in fought for shot in fight]
    facts = [fact for past in steps for fact in past.step.record.facts]
    told = highlights(facts, steps[-1].after)
    return Recap(
        snapshot.campaign.name,
        evening,
        date_of(steps[0].step.time),
        f"{count(len(fought), 'fight')} and {count(len(shots), 'shot')}." if shots else "",
        luck(steps[-1].after, shots),
        tuple(told[:MOST_LINES]),
        tuple(fact.text for fact in facts if isinstance(fact, Noted))[-MOST_LINES:],
    )
