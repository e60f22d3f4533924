"""Read the dice in a picture, and say "unsure" of any whose number could be mistaken."""

import math
from collections.abc import Callable, Sequence

from coinbowl_vision.circle import Circle
from coinbowl_vision.dice.faces import PLAIN, Look, glance, study
from coinbowl_vision.dice.finding import Place, likely_places
from coinbowl_vision.floor import Coin, Die
from coinbowl_vision.pictures import Picture, cut, jpeg

SMALLEST = 1 / 55  # a die's side, as a share of the picture's longer side
FEWEST_PIXELS = 16  # along a die's side
MOST_SIDES = 0.55  # how large a second face may look, beside the one that is read
LEANING = 0.06  # how far a face's oval may be from its fellows': a tilt of about 28 degrees
STACKED = 0.78  # sides between the middles of two dice, of which one must lie on the other
PORTRAIT = 160  # pixels


def read_dice(
    picture: Picture, wanted: Callable[[Circle], bool] = lambda place: True, smallest: float = 0
) -> list[Die]:
    """From the top down. `smallest` is the fewest pixels to a side that are looked for."""
    places = likely_places(picture, max(smallest, FEWEST_PIXELS, SMALLEST * max(picture.shape[:2])))
    looks = _looks(
        picture, [one for one in places if wanted(Circle(one.centre.real, one.centre.imag, one.size / 2))]
    )
    too_low = sum(look.sides > MOST_SIDES for look in looks) > max(1, len(looks) / 4)
    dice = []
    for look in looks:
        centre, size = look.place.centre, look.place.size
        fellows = [other for other in looks if other is not look]
        doubt = too_low or _leans(look, fellows) or _is_stacked(look, fellows) or _is_cut_off(look, picture)
        portrait = jpeg(cut(picture, centre.real, centre.imag, size, PORTRAIT), quality=80)
        dice.append(Die(centre.real, centre.imag, size, None if doubt else look.face, portrait))
    return sorted(dice, key=lambda die: die.y)


def told_apart(coins: Sequence[Coin], dice: Sequence[Die]) -> tuple[list[Coin], list[Die]]:
    """A round die or a pip can pass for a coin. It stays one only if it was read and the die was not."""

    def same(coin: Coin, die: Die) -> bool:
        return math.hypot(coin.x - die.x, coin.y - die.y) < 0.55 * die.size and coin.radius < 1.1 * die.size

    dice = [die for die in dice if die.face or not any(coin.face and same(coin, die) for coin in coins)]
    return [coin for coin in coins if not any(same(coin, die) for die in dice)], dice


def _looks(picture: Picture, places: list[Place]) -> list[Look]:
    """One for each die. A glance weeds out most of the finder's places, and centres the rest."""
    centred: list[Place] = []
    for chance, place in sorted((glance(picture, place) for place in places), key=lambda pair: -pair[0]):
        if chance > 0.15 and not any(map(place.same, centred)):
            centred.append(place)
    studied = [look for place in centred if (look := study(picture, place))]
    looks: list[Look] = []
    for look in sorted(studied, key=_standing, reverse=True):
        if not any(_is_echo(look, plainer) for plainer in looks):
            looks.append(look)
    # What cannot be read, and is far from the size of all that can, is something else.
    sizes = [look.place.size for look in looks if look.face]
    return [look for look in looks if not sizes or min(sizes) / 2 < look.place.size < 2 * max(sizes)]


def _standing(look: Look) -> tuple[bool, bool, float]:
    """A die that is seen from a corner outranks each of its faces, which may pass for a die by itself."""
    return look.sides > MOST_SIDES and look.is_die > PLAIN, bool(look.face), look.is_die


def _is_echo(look: Look, plainer: Look) -> bool:
    """It is the other die seen again: a pip or a side of it, the gap beside it, or its tray."""
    small, large = sorted((look.place.size, plainer.place.size))
    if large > 1.67 * small:
        inside = abs(look.place.centre - plainer.place.centre) < 0.65 * large
        return inside and bool(plainer.face or not look.face)
    doubtful = look.is_die < PLAIN or plainer.sides > MOST_SIDES
    return doubtful and look.place.apart(plainer.place) < STACKED


def _leans(look: Look, fellows: list[Look]) -> bool:
    """Dice that lie flat are all foreshortened alike, however the camera is tilted."""
    alike = [abs(look.oval - oval) < LEANING for oval in (0, *(other.oval for other in fellows))]
    return look.sides > MOST_SIDES or (bool(fellows) and not any(alike))


def _is_stacked(look: Look, fellows: list[Look]) -> bool:
    return any(look.place.apart(other.place) < STACKED for other in fellows)


def _is_cut_off(look: Look, picture: Picture) -> bool:
    (height, width), centre = picture.shape[:2], look.place.centre
    return min(centre.real, centre.imag, width - centre.real, height - centre.imag) < 0.45 * look.place.size
