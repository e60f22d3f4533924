"""An evening in one picture and a few lines, for the group's chat. It holds no secret."""

from coinbowl.rules.notes import Noted
from coinbowl.rules.state import Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.views.chronicle import date_of
from coinbowl.views.evenings import Reader, evening_shown, whole_evening
from coinbowl.views.quiver.fights import Luck, luck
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
    if not (whole := whole_evening(snapshot, history, evening)):
        return Recap(snapshot.campaign.name, 0)
    shots = [shot for fight in whole.fights for shot in fight]
    told = highlights(whole.facts, whole.last.after)
    if len(told) > MOST_LINES:
        told[MOST_LINES - 1 :] = [f"And {len(told) - MOST_LINES + 1} more, in the chronicle."]
    return Recap(
        snapshot.campaign.name,
        evening,
        date_of(whole.first.step.time),
        f"{count(len(whole.fights), 'fight')} and {count(len(shots), 'shot')}." if shots else "",
        luck(whole.last.after, shots),
        tuple(told),
        tuple(fact.text for fact in whole.facts if isinstance(fact, Noted))[-MOST_LINES:],
    )
