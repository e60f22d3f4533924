"""The coins that lie on the floor, and what the picture shows at the place where one lay."""

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.rims import Rim
from coinbowl_vision.coins.sighting import Sighting
from coinbowl_vision.dice.things import dice_near
from coinbowl_vision.pictures import Picture
from coinbowl_vision.watching.likeness import UNMOVED, is_covered, is_only_blurred, rough_likeness
from coinbowl_vision.watching.motion import AROUND, FACE, clear_of, paint, rounds_of, share, solid
from coinbowl_vision.watching.view import View

OUTLINED = 0.4  # how well its place correlates at the least, with a hand behind it
BURIED = 0.2  # the share of its face that others cover, at the least, if it cannot be found

# All in radii, between the middles of two coins.
ACROSS = 1.5  # within which one lies across the other
ON_TOP = 0.6  # and within which it hides nearly all of it


class Present:
    """`coins` has those too that are not yet known to be new or old."""

    def __init__(self, view: View) -> None:
        self._view, self._hands, self._motion = view, view.hands, view.motion
        self.coins: list[Sighting] = []
        self.unexplained = np.zeros_like(view.motion.watched)  # what was new and no coin, at the last rest

    def rims(self) -> list[Rim]:
        return [coin.rim for coin in self.coins]

    def still_lies(self, coin: Sighting) -> bool:
        return self._shows(coin) and (
            not self._view.banded
            or self._is_outlined(coin)
            or self._hands.touch(self._motion.latest, coin.rim)
        )

    def is_back(self, coin: Sighting, *, lifted: bool) -> bool:
        """One that is thrown again may look just as it did for a frame, as it rings down."""
        clear = not any(map(coin.rim.clashes, self.rims()))
        steady = not (lifted and self._motion.latest.stir(coin.rim) > 0.15)
        return clear and steady and self._shows(coin) and self._is_outlined(coin)

    def _shows(self, coin: Sighting) -> bool:
        """One that lay under a coin that has gone is to be found and read afresh."""
        covered = all(any(rim.holds(cover) for rim in self.rims()) for cover in coin.covers)
        latest = self._motion.latest
        return covered and (coin.shows_in(latest) or is_only_blurred(coin.seen, latest, coin.rim))

    def _is_outlined(self, coin: Sighting) -> bool:
        """A lamp's bands can be all of its pattern, and show on the bare floor too."""
        return coin.hidden or rough_likeness(coin.seen, self._motion.latest, coin.rim) > OUTLINED

    def roughly_lies(self, coin: Sighting) -> bool:
        """Its place looks as it did, but for the design."""
        return rough_likeness(coin.seen, self._motion.latest, coin.rim) > UNMOVED

    def cover_of(self, coin: Sighting) -> Sighting | None:
        return next((other for other in self.coins if coin.radii_from(other) < ACROSS), None)

    def is_topped(self, coin: Sighting) -> bool:
        return any(coin.radii_from(other) < ON_TOP for other in self.coins)

    def is_buried(self, coin: Sighting) -> bool:
        """Something peeps out from under other coins at its place, too little to be found."""
        covered = 1 - clear_of(self.rims(), coin.rim, FACE).mean()
        return bool(covered > BURIED) and self._unexplained_at(coin) > 0.15

    def is_covered(self, coin: Sighting) -> bool:
        """By a sleeve, say, which has kept still for so long that it passes for a part of the scene."""
        return is_covered(self._motion.latest, coin.seen, coin.rim)

    def is_bare(self, coin: Sighting) -> bool:
        """Nothing unexplained lies at its place, nor anything plain, such as a finger, over it."""
        veil = share(self._hands.new(self._motion.latest), self._motion.scale / 2, coin.rim, AROUND)
        return self._unexplained_at(coin) < 0.1 and veil <= 0.5 and not self.is_covered(coin)

    def may_hide(self, new: Sighting, old: Sighting) -> bool:
        clear = not any(map(old.rim.clashes, [*self.rims(), new.rim]))
        return old.rim.overlaps(new.rim) and not new.hidden and clear

    def has_new_die(self, struck: Sighting) -> bool:
        """Out of focus, any new thing that is no coin, and lies elsewhere, must do for one."""
        rim, latest = struck.rim, self._motion.latest
        new = self._hands.new(latest)
        if latest.soft:
            elsewhere: Picture = self.unexplained & new
            paint(elsewhere, latest.scale, rim, 0, margin=2)
            return cv2.countNonZero(elsewhere) > 0.6 * (rim.radius * latest.scale / 2) ** 2
        dice = dice_near(self._view.frame, rounds_of(solid(new), latest.scale), rim.radius)
        return any(share(new, latest.scale / 2, die, FACE) > 0.5 for die in dice)

    def has_die_at(self, rim: Rim, radii: float = 1) -> bool:
        """One reaches to within so many radii of its middle."""
        reach, searched = (Circle(rim.x, rim.y, one * rim.radius) for one in (radii, max(radii, 1.5)))
        return any(map(reach.overlaps, dice_near(self._view.frame, [searched], rim.radius)))

    def _unexplained_at(self, coin: Sighting) -> float:
        return share(self.unexplained, self._motion.scale / 2, coin.rim, FACE)
