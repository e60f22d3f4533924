"""Learning in play: a face that a player names teaches the reader, and taking it back unteaches."""

from collections.abc import Callable, Iterator

from coinbowl.dish.mount import Face, Mount, through
from coinbowl.rules.owed import Settled
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.quiver.shots import ShotCorrected
from coinbowl.storage.history import Past
from coinbowl_vision import Landing, Purse, VisionError

REMEMBERED = 40


def result_of(landing: Landing, mount: Mount) -> Face | None:
    """The face that is up, or None where the table must ask."""
    return through(mount, landing.coin.face) if landing.coin.face and not landing.doubt else None


def results_in(past: Past) -> Iterator[tuple[int, Face]]:
    """Each flip that a step gave a result or a new result, with that result."""
    for fact in past.step.record.facts:
        if isinstance(fact, Settled):
            yield fact.flip, fact.result
        elif isinstance(fact, ShotCorrected) and fact.result:
            shot = past.before[Combat].shot(fact.flip)
            if shot and shot.result != fact.result:
                yield fact.flip, fact.result


class Lessons:
    def __init__(
        self, purse: Purse, campaign: str, mount: Callable[[], Mount], say: Callable[[str], None]
    ) -> None:
        self._purse = purse
        self._campaign = campaign
        self._mount = mount
        self._say = say
        self.landings: dict[int, Landing] = {}  # by flip: the coin that a named face would teach

    def remember(self, flip: int, landing: Landing) -> None:
        self.landings[flip] = landing
        if len(self.landings) > REMEMBERED:
            del self.landings[next(iter(self.landings))]

    def learn(self, past: Past) -> None:
        try:
            for flip, result in results_in(past):
                self._purse.unlearn(self._tag(flip))
                landing, mount = self.landings.get(flip), self._mount()
                if landing and not landing.doubt and result_of(landing, mount) != result:
                    lesson = self._purse.teach(
                        landing.coin.disc, through(mount, result), lesson=self._tag(flip)
                    )
                    if lesson.warning:
                        self._say(lesson.warning)
        except VisionError as error:  # the step stands; only its lesson is lost
            self._say(str(error))

    def forget(self, past: Past) -> None:
        for flip, _ in results_in(past):
            self._purse.unlearn(self._tag(flip))

    def _tag(self, flip: int) -> str:
        # A flip's id outlives the step that settled it, so a correction finds the look as well as an undo.
        return f"{self._campaign}/{flip}"
