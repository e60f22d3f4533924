"""Learning in play: a face that a player names teaches the reader, and taking it back unteaches."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator

from coinbowl.dish.mount import Face
from coinbowl.dish.mounting import Mounting
from coinbowl.engine.feed import Feed
from coinbowl.engine.revising import command_of
from coinbowl.rules.owed import Owed, Settled
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.quiver.mending import WhoseShot
from coinbowl.rules.quiver.shots import ShotCorrected
from coinbowl.storage.history import Past
from coinbowl_vision import Floor, Landing, Purse, VisionError

REMEMBERED = 40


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
    """Each recent flip's coin, and what the purse has been taught from it."""

    def __init__(self, purse: Purse, campaign: str, mounting: Mounting, feed: Feed) -> None:
        self._purse, self._campaign, self._mounting, self._feed = purse, campaign, mounting, feed
        self._coins: dict[int, Landing] = {}  # by flip: the coin that a named face would teach
        self._unowned: deque[Landing] = deque(maxlen=REMEMBERED)  # coins whose owner was asked for
        self.floor = Floor()

    def result_of(self, landing: Landing) -> Face | None:
        return self._mounting.result_of(landing)

    def lies_there(self, landing: Landing) -> bool:
        return any(coin.id == landing.coin.id for coin in self.floor.coins)

    def remember(self, flip: int, landing: Landing) -> None:
        self._coins[flip] = landing
        if len(self._coins) > REMEMBERED:
            del self._coins[next(iter(self._coins))]

    def asked_whose(self, landing: Landing) -> None:
        self._unowned.append(landing)

    def coin_of(self, flip: int) -> Landing | None:
        return self._coins.get(flip)

    def teach_nothing_of(self, flips: Iterable[int]) -> None:
        for flip in flips:
            self._coins.pop(flip, None)

    def follow(self, owed: Owed, unsure: Collection[int]) -> None:
        """Let go of a coin whose shot was undone, or whose result was, once it has been picked up."""
        undone = {flip.id for flip in owed.queue}.difference(unsure)
        self._coins = {
            flip: landing
            for flip, landing in self._coins.items()
            if flip < owed.next_id and (flip not in undone or self.lies_there(landing))
        }

    def learn(self, past: Past) -> None:
        try:
            for flip, result in results_in(past):
                self._purse.unlearn(self._tag(flip))
                landing, kind = self._whose(past) or (self._coins.get(flip), None)
                if landing and not landing.doubt and (kind or self.result_of(landing) != result):
                    for lesson in self._mounting.teach([(landing.coin.disc, result)], self._tag(flip), kind):
                        if lesson.warning:
                            self._feed.say(lesson.warning)
        except VisionError as error:  # the step stands; only its lesson is lost
            self._feed.say(str(error))

    def forget(self, past: Past) -> None:
        for flip, _ in results_in(past):
            self._purse.unlearn(self._tag(flip))

    def _whose(self, past: Past) -> tuple[Landing, str] | None:
        """The coin whose owner this step named, and the kind that it therefore is."""
        record = past.step.record
        if self._unowned and isinstance(asked := command_of(record), WhoseShot):
            kind = str(record.answers[0].reply)
            return next(((one, kind) for one in self._unowned if one.coin.id == asked.landing), None)
        return None

    def _tag(self, flip: int) -> str:
        # A flip's id outlives the step that settled it, so a correction finds the look as well as an undo.
        return f"{self._campaign}/{flip}"
