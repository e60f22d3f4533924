"""The dice in one still picture, read only where they are new."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.dice.lying import Lying
from coinbowl_vision.dice.reading import DiceReader, told_apart
from coinbowl_vision.floor import Coin
from coinbowl_vision.pictures import Picture, circles
from coinbowl_vision.watching.hands import Hands
from coinbowl_vision.watching.light import changes, unlike
from coinbowl_vision.watching.motion import FACE, Glimpse, paint, rounds_of, share
from coinbowl_vision.watching.view import View

SMALLEST, LARGEST = 1 / 27, 1 / 3  # a die's side, as a share of the picture's shorter side
OVERLAID = 0.1  # the share of a coin's face, and of the floor just round it, that a die on it covers
SHARP = 8  # grey levels of change in a cell's texture
FEWEST_CELLS = 16  # with edges, on the smallest die
NEAR = np.ones((7, 7), np.uint8)
_BEYOND_RIM, _WELL_BEYOND = circles(np.array([1.1, 1.25]), 32), circles(np.array([1.2]), 32)


class Scene:
    """The dish at a moment when no die moved. It is read only if it is asked about."""

    def __init__(
        self, view: View, reader: DiceReader, coins: Sequence[Coin] = (), known: Sequence[Lying] = ()
    ) -> None:
        """The `known` dice that still lie there are not read again."""
        self.glimpse, self._frame, self._in_dish = view.motion.latest, view.frame, view.in_dish
        self.news: Picture | None = None  # by cell: where alone a new die may lie
        self._reader, self.coins = reader, coins
        self._bare_coins = self._lookalikes = coins
        self._kept: list[Lying] = []
        for lying in known:
            if lying.shows_in(self.glimpse) and not any(
                lying.circle.clashes(one.circle) for one in self._kept
            ):
                self._kept.append(lying)

    @property
    def explained(self) -> list[Circle]:
        return [coin.place for coin in self._bare_coins if coin.face] + [one.circle for one in self._kept]

    @cached_property
    def dice(self) -> list[Lying]:
        if self.news is not None and not self.news.any():
            return self._kept
        smallest = SMALLEST * min(self._frame.shape[:2])
        near = None if self.news is None else rounds_of(self.news, self.glimpse.scale)
        known = [one.die for one in self._kept]
        dice = self._reader.read(self._frame, self._may_be_die, smallest, near, known)
        return self._kept + [Lying(die, self.glimpse) for die in told_apart(self._lookalikes, dice)[1]]

    def has(self, coin: Coin) -> bool:
        return any(coin.id == old.id for old in self.coins)

    def look_on_coins(self, before: "Scene", bare: Glimpse, hands: Hands) -> None:
        """Seek a die too on each coin that has something new across its rim, which is no coin."""
        if not (coins := self.coins):
            return
        now = self.glimpse
        things = unlike(now.cell_colours, bare.cell_colours)  # and not the floor that a struck coin has left
        new, lit = (cells & things for cells in changes(now.cell_colours, before.glimpse.cell_colours))
        for coin in coins:
            paint(lit, now.scale, coin.place, 0)

        def is_overlaid(coin: Coin) -> bool:
            if not before.has(coin):  # so all of it is new, and its shadow too
                return share(lit, now.scale / 2, coin.place, _WELL_BEYOND) > OVERLAID / 2
            return all(share(new, now.scale / 2, coin.place, one) > OVERLAID for one in (FACE, _BEYOND_RIM))

        self._bare_coins = [coin for coin in coins if not is_overlaid(coin) or hands.touch(now, coin.place)]
        # An old coin did not pass for a die before, so one that is found on it now is no mistake.
        self._lookalikes = [coin for coin in coins if coin in self._bare_coins or not before.has(coin)]

    def _may_be_die(self, place: Circle) -> bool:
        if any(place.apart(known) < 0.5 * known.radius for known in self.explained):
            return False
        if self.news is not None and share(self.news, self.glimpse.scale / 2, place, FACE) < 0.3:
            return False
        return 2 * place.radius < LARGEST * min(self._frame.shape[:2]) and self._in_dish(place)


def news_between(earlier: Glimpse, later: Glimpse, explained: Sequence[Circle]) -> Picture:
    """By cell: 255 on whatever is in focus and was not there, clear of these places."""
    change = np.minimum(later.sharp_change_since(earlier), 2 * abs(later.grain))
    sharp = (change > SHARP / 2).view(np.uint8) * np.uint8(255)
    for place in explained:
        paint(sharp, later.scale, replace(place, radius=1.1 * place.radius), 0, margin=3)
    sharp[cv2.blur(sharp, NEAR.shape) < 45] = 0  # specks and lone lines
    return sharp
