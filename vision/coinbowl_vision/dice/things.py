"""Is the thing at a place a coin, a die or neither? One answer serves the coin finder and the dice finder."""

from collections.abc import Sequence
from typing import Literal

from coinbowl_vision.circle import Circle
from coinbowl_vision.dice.faces import Look, glance, study
from coinbowl_vision.dice.finding import Place, likely_places
from coinbowl_vision.dice.networks import COIN, DIE, NEITHER
from coinbowl_vision.pictures import Picture

Sort = Literal["coin", "die", "neither"]
ACROSS = 0.72  # the radius of a die's outline, in sides of a d6
PERHAPS = 0.05  # how likely a glance must make a die, for the reader to be asked
LIKELY = 0.5  # and for the reader not to be needed, if it is far likelier than a coin
IS_DIE = 0.75  # how likely the two together must find it
PLAIN_COIN = 0.999  # how likely a glance must make a coin, for a die in its design to be no matter


def is_die(at_a_glance: float, look: Look) -> bool:
    """The reader tries every turn, so it finds something like a numeral anywhere. Only a plain one counts."""
    doubted = look.is_die ** (1 + 4 * (1 - look.plainness))
    return bool(doubted * (at_a_glance + (1 - at_a_glance) * look.plainness**2) > IS_DIE)


def is_plainly_die(picture: Picture, centre: complex, size: float) -> bool:
    """The reader can find a numeral in a coin's design. A glance is seldom so taken in."""
    return bool(glance(picture, Place(centre, size))[0][DIE] > IS_DIE)


def is_plainly_coin(picture: Picture, outline: Circle) -> bool:
    return bool(glance(picture, _place_of(outline))[0][COIN] > PLAIN_COIN)


def dice_near(picture: Picture, near: Sequence[Circle], radius: float) -> list[Circle]:
    """Unread, and of a size to go with a coin of this radius: a dish of coins is like a huge die."""
    glances = (glance(picture, place) for place in likely_places(picture, 0.6 * radius, near))
    return [place.circle for sorts, place in glances if sorts[DIE] > LIKELY and place.size < 3 * radius]


def thing_at(picture: Picture, outline: Circle) -> Sort:
    """Most coins take one glance, which is a tenth of the work of reading a die."""
    sorts, place = glance(picture, _place_of(outline))
    if sorts[DIE] > max(LIKELY, 3 * sorts[COIN]):
        return "die"
    if sorts[DIE] > PERHAPS and is_die(sorts[DIE], study(picture, place, 0)):
        return "die"
    return "coin" if sorts[COIN] > sorts[NEITHER] else "neither"


def _place_of(outline: Circle) -> Place:
    return Place(outline.centre, outline.radius / ACROSS)
