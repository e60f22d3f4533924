"""Read the dice in a picture, and say "unsure" of any whose number could be mistaken."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from coinbowl_vision.bag import Bag
from coinbowl_vision.circle import Circle
from coinbowl_vision.dice.choosing import centred_places, is_outlined, whole_dice
from coinbowl_vision.dice.faces import Look
from coinbowl_vision.dice.finding import SAME_DIE, Place, likely_places
from coinbowl_vision.dice.learnt import answer, portrait_of
from coinbowl_vision.dice.level import SURE_MAKE, level_looks
from coinbowl_vision.dice.mirror import Mirror
from coinbowl_vision.dice.viewpoint import Viewpoint
from coinbowl_vision.floor import Coin, Die
from coinbowl_vision.focus import is_blurred
from coinbowl_vision.pictures import Picture

SMALLEST = 1 / 55  # a die's side, as a share of the picture's longer side
FEWEST_PIXELS = 16  # along a die's side
ASKEW = 0.12  # a slant


class DiceReader:
    """For one camera, whose tilt and mirroring it learns from the dice that it reads."""

    def __init__(self, bag: Bag | None = None, *, is_photo: bool = False) -> None:
        self._bag, self._is_photo = bag, is_photo
        self._viewpoint, self._mirror = Viewpoint(), Mirror(is_photo=is_photo)

    @property
    def mirrored(self) -> bool:
        return self._mirror.found

    def read(
        self,
        picture: Picture,
        wanted: Callable[[Circle], bool] = lambda place: True,
        smallest: float = 0,
        near: Sequence[Circle] | None = None,
        known: Sequence[Die] = (),
    ) -> list[Die]:
        """From the top down. `smallest` is the fewest pixels to a side that are looked for.

        With `near`, only those parts of the picture are searched. The `known` dice are not given again,
        but may hide a part of another.
        """
        viewpoint, is_photo = self._viewpoint, self._is_photo
        found = likely_places(picture, max(smallest, FEWEST_PIXELS, SMALLEST * max(picture.shape[:2])), near)
        places = [one for one in found if wanted(one.circle)]
        centred = centred_places(picture, places)
        beside = [Place(die.place.centre, die.size) for die in known]
        whole = whole_dice(picture, centred, viewpoint)
        # A place at the edge of a known die may be centred on that die in the end.
        looks = [look for look in whole if all(look.place.apart(other) > SAME_DIE for other in beside)]
        judged = level_looks(picture, looks, centred, places, beside, viewpoint, is_photo=is_photo)
        mirrored = self._mirror.doubted(picture, [look for look, _ in judged])
        dice = []
        for look, level in judged:
            trusted = level and look not in mirrored and is_outlined(picture, look, looks)
            dice.append(_die(picture, look, trusted and not (is_photo and _stands_up(look)), self._bag))
        return sorted(dice, key=lambda die: die.y)


def read_dice(photo: Picture, bag: Bag | None = None) -> list[Die]:
    """From the top down."""
    return DiceReader(bag, is_photo=True).read(photo)


def told_apart(coins: Sequence[Coin], dice: Sequence[Die]) -> tuple[list[Coin], list[Die]]:
    """A round die or a pip can pass for a coin. It stays one only if it was read and the die was not."""

    def same(coin: Coin, die: Die) -> bool:
        return math.hypot(coin.x - die.x, coin.y - die.y) < 0.55 * die.size and coin.radius < 1.1 * die.size

    dice = [die for die in dice if die.kind or not any(coin.face and same(coin, die) for coin in coins)]
    return [coin for coin in coins if not any(same(coin, die) for die in dice)], dice


def _stands_up(look: Look) -> bool:
    """From a chair, one side of a d4 can fill the view as its floor does from below, but tip up or askew."""
    return look.one_face and (math.cos(3 * look.turn) > 0.4 or abs(look.slant) > ASKEW)


def _die(picture: Picture, look: Look, trusted: bool, bag: Bag | None) -> Die:
    place, portrait = look.place, portrait_of(picture, look.place)
    make, chance = look.make
    face = None
    if trusted and (known := answer(look, portrait, bag)):
        make, face = known
    kind = make.kind if face is not None or chance * look.is_die**5 > SURE_MAKE else None
    die = Die(place.centre.real, place.centre.imag, place.size, face, portrait, kind, make.pips, make.long)
    return replace(die, face=None, kind=None) if is_blurred(picture, die.place) else die
