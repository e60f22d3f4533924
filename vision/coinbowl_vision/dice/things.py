"""Is the thing at a place a coin, a die or neither? One answer serves the coin finder and the dice finder."""

from typing import Literal

from coinbowl_vision.circle import Circle
from coinbowl_vision.dice.faces import PLAIN, glance
from coinbowl_vision.dice.finding import Place
from coinbowl_vision.pictures import Picture

Sort = Literal["coin", "die", "neither"]
ACROSS = 0.72  # the radius of a die's outline, in sides of a d6


def thing_at(picture: Picture, outline: Circle) -> Sort:
    chance, _ = glance(picture, Place(outline.centre, outline.radius / ACROSS, odds=-1))
    return "die" if chance > PLAIN else "coin"
