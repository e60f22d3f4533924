"""A lens that hunts is clear again in a moment, which is better waited for than asked about."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from coinbowl_vision.circle import Circle
from coinbowl_vision.floor import Coin, Die, Floor, Landing, Throw
from coinbowl_vision.focus import sharpness
from coinbowl_vision.watching.arrivals import rough_likeness
from coinbowl_vision.watching.motion import Glimpse
from coinbowl_vision.watching.view import View

LONGEST_HUNT = 1.5  # seconds
UNMOVED = 0.8  # how well a place must correlate, blurred and sharp
SHARP_ENOUGH = 0.52  # not to wait for better
CLEARING = 1.02  # times as sharp as at the last look, while the lens is still on its way

News = Landing | Throw


@dataclass(frozen=True)
class _Held:
    news: News
    blurred: list[Circle]
    seen: Glimpse
    sharpness: float = 0  # at the last look


class Refocus:
    """Holds back what could not be read for being out of focus, and reads it again.

    `read_coin` gives None for what now looks like a die.
    """

    def __init__(
        self, view: View, read_coin: Callable[[Coin], Coin | None], read_dice: Callable[..., list[Die]]
    ) -> None:
        self._view, self._read_coin, self._read_dice = view, read_coin, read_dice
        self._held: list[_Held] = []

    def look(self, floor: Floor) -> Floor:
        if not (self._held or floor.landings or floor.throws):
            return floor
        told = list(self._released(floor))
        # Unread, an old thing that was struck cannot be told from the one that struck it.
        struck = any(one.thing != "unknown" for one in floor.passed)
        fresh: list[News] = [*floor.landings, *floor.throws]
        for news in fresh:
            if not struck and (blurred := self._blurred_in(news)):
                self._held.append(_Held(news, blurred, self._view.motion.latest))
            else:
                told.append(news)
        settling = floor.settling or bool(self._held)
        return _with(replace(floor, landings=(), throws=(), settling=settling), told, self._view.now)

    def give_up(self, floor: Floor, now: float) -> Floor:
        """The view is over, so all that is held is told as it was."""
        held, self._held = self._held, []
        return _with(floor, [one.news for one in held], now)

    def _blurred_in(self, news: News) -> list[Circle]:
        if isinstance(news, Throw):
            return [die.place for die in news.dice if die.blurred]
        coin = news.coin
        return [] if coin.face or sharpness(self._view.frame, coin.place) > SHARP_ENOUGH else [coin.place]

    def _released(self, floor: Floor) -> Iterator[News]:
        held, self._held, now = self._held, [], self._view.motion.latest
        for one in held:
            if isinstance(one.news, Landing) and any(die.place.clashes(*one.blurred) for die in floor.dice):
                continue  # it was that die, which has its own verdict
            unmoved = all(rough_likeness(one.seen, now, place) > UNMOVED for place in one.blurred)
            sharp = min(sharpness(self._view.frame, place) for place in one.blurred)
            if not unmoved or now.time - one.seen.time > LONGEST_HUNT:
                yield one.news
            elif SHARP_ENOUGH < sharp < CLEARING * one.sharpness and (better := self._read_again(one)):
                yield better
            else:
                self._held.append(replace(one, sharpness=sharp))

    def _read_again(self, held: _Held) -> News | None:
        if isinstance(held.news, Landing):
            coin = self._read_coin(held.news.coin)
            return replace(held.news, coin=coin) if coin else None
        sharp = self._read_dice(self._view.frame, near=held.blurred)
        return replace(held.news, dice=tuple(_better(die, sharp) for die in held.news.dice))


def _better(die: Die, sharp: list[Die]) -> Die:
    return next((one for one in sharp if die.blurred and one.place.apart(die.place) < 0.3 * die.size), die)


def _with(floor: Floor, news: list[News], now: float) -> Floor:
    landings = (replace(one, time=now) for one in news if isinstance(one, Landing))
    throws = (replace(one, time=now) for one in news if isinstance(one, Throw))
    return replace(floor, landings=(*landings, *floor.landings), throws=(*throws, *floor.throws))
