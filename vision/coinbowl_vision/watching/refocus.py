"""A lens that hunts is clear again in a moment, which is better waited for than asked about."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from coinbowl_vision.circle import Circle
from coinbowl_vision.floor import Coin, Floor, Landing, Passed
from coinbowl_vision.focus import SHARP_ENOUGH, sharpness
from coinbowl_vision.watching.likeness import rough_likeness
from coinbowl_vision.watching.motion import Glimpse
from coinbowl_vision.watching.view import View

LONGEST_HUNT = 2.2  # seconds
UNMOVED = 0.8  # how well a place must correlate, blurred and sharp
CLEARING = 1.02  # times as sharp as at the last look, while the lens is still on its way


@dataclass(frozen=True)
class _Held:
    news: Landing | Passed
    place: Circle
    seen: Glimpse
    sharpness: float = 0  # at the last look


class Refocus:
    """Holds back an unread coin or an unnamed thing that is out of focus, until it can be seen.

    `read_again` gives None for what now looks like a die.
    """

    def __init__(self, view: View, read_again: Callable[[Coin], Coin | None]) -> None:
        self._view, self._read_again = view, read_again
        self._held: list[_Held] = []

    def look(self, floor: Floor) -> Floor:
        if not (self._held or floor.landings or floor.passed):
            return floor
        released = list(self._released(floor))
        # Unread, an old coin that was struck cannot be told from the one that struck it.
        struck = any(one.thing == "coin" for one in floor.passed)
        landings = [
            one for one in floor.landings if struck or one.coin.face or not self._hold(one, one.coin.place)
        ]
        passed = [one for one in floor.passed if one.why != "unnamed" or not self._hold(one, one.place)]
        floor = replace(floor, landings=(), passed=(), settling=floor.settling or bool(self._held))
        return _with(floor, [*released, *landings, *passed], self._view.now)

    def give_up(self, floor: Floor, now: float) -> Floor:
        """The view is over, so all that is held is told as it was."""
        return _with(floor, [one.news for one in self._held], now)

    def _hold(self, news: Landing | Passed, place: Circle) -> bool:
        latest = self._view.motion.latest
        if isinstance(news, Passed) and any(place.clashes(one.place) for one in self._held):
            return True
        if blurred := latest.soft or sharpness(self._view.frame, place) < SHARP_ENOUGH:
            self._held.append(_Held(news, place, latest))
        return blurred

    def _released(self, floor: Floor) -> Iterator[Landing | Passed]:
        held, self._held, now = self._held, [], self._view.motion.latest
        for one in held:
            news, sharp = one.news, sharpness(self._view.frame, one.place)
            others = floor.places() if isinstance(news, Passed) else [die.place for die in floor.dice]
            if any(map(one.place.clashes, others)):
                continue  # it has turned out to be that thing, which has its own verdict
            cleared = SHARP_ENOUGH < sharp < CLEARING * one.sharpness
            if now.time - one.seen.time > LONGEST_HUNT or rough_likeness(one.seen, now, one.place) < UNMOVED:
                yield news
            elif cleared and isinstance(news, Landing) and (coin := self._read_again(news.coin)):
                yield replace(news, coin=coin)
            else:
                self._held.append(replace(one, sharpness=sharp))


def _with(floor: Floor, news: Sequence[Landing | Passed], now: float) -> Floor:
    landings = (replace(one, time=now) for one in news if isinstance(one, Landing))
    passed = (replace(one, time=now) for one in news if isinstance(one, Passed))
    return replace(floor, landings=(*landings, *floor.landings), passed=(*passed, *floor.passed))
