"""The state as the HTTP API gives it."""

from coinbowl.rules.claims import claims
from coinbowl.rules.happenings import Happening
from coinbowl.rules.quiver.bowl import Quivers
from coinbowl.rules.roster import Roster
from coinbowl.rules.state import Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.views.questions import Asked, open_questions


class Count(Value):
    name: str
    bowl: int
    in_flight: int
    kept: int
    lost: int


class CharacterCount(Count):
    """The four numbers are the totals of the ammunition."""

    ammunition: tuple[Count, ...]
    coins: tuple[str, ...]  # the taught kinds that they have claimed


class Tally(Value):
    version: int
    characters: tuple[CharacterCount, ...]
    question: Asked | None
    questions: tuple[Asked, ...]
    campaign: str
    last_step: int | None
    latest: tuple[Happening, ...]


def tally(snapshot: Snapshot) -> Tally:
    quivers, questions = snapshot.state[Quivers], open_questions(snapshot)
    known = {kind.name for kind in snapshot.kinds}
    claimed = [claim for claim in claims(snapshot.state) if claim.coin in known]
    counts = tuple(
        CharacterCount(
            *(character.name, quiver.bowl, quiver.in_flight, quiver.kept, quiver.lost),
            tuple(
                Count(k.name, k.bowl, k.in_flight, k.kept, k.lost) for k in quiver.kinds if quiver.had or k.id
            ),
            tuple(claim.coin for claim in claimed if claim.character == character.id),
        )
        for character in snapshot.state[Roster].playing
        for quiver in [quivers[character.id]]
    )
    last_step = snapshot.recent[-1].step.id if snapshot.recent else None
    return Tally(
        snapshot.version,
        counts,
        next(iter(questions), None),
        questions,
        snapshot.campaign.name,
        last_step,
        snapshot.latest,
    )
