"""Does a place show the same in two glimpses, though one is blurred, or has something over it?"""

import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import circles, unit, usual_colour
from coinbowl_vision.watching.light import OTHER_HUE, hue_apart, unlike
from coinbowl_vision.watching.motion import AROUND, Glimpse, at, share
from coinbowl_vision.watching.streaks import Streak, streaks_over

UNMOVED = 0.9  # how well a place correlates with itself, sharp and blurred
SOFTER = 0.7  # the share of its outline's sharpness that is left to a thing out of focus
FAINTER = 0.2  # by which that may fall, once a bold edge is left out
ROUGHLY = circles(np.linspace(0.2, 1.4, 7), 32)
_STREAKS = streaks_over(ROUGHLY, by_ring=False)


def rough_likeness(then: Glimpse, now: Glimpse, place: Circle) -> float:
    """How well a place correlates in two glimpses, though one may be out of focus.

    The edge of a shadow can be far bolder than what lies on it, so the rest must agree nearly as well.
    """
    shades = (at(one.cells, one.scale / 2, place, ROUGHLY).ravel() for one in (then, now))
    before, after = (unit(one - one.mean()) for one in shades)
    streak = Streak(before, _STREAKS)
    return float(min(before @ after, streak.taken_from(before) @ streak.taken_from(after) + FAINTER))


def is_only_blurred(sharp: Glimpse, glimpse: Glimpse, place: Circle) -> bool:
    """It shows what lay at that place in the sharp one, but out of focus."""
    if rough_likeness(sharp, glimpse, place) < UNMOVED or glimpse.edge(place) > SOFTER * sharp.edge(place):
        return False
    return bool(hue_apart(glimpse.colour(place), sharp.colour(place)) < OTHER_HUE)


def is_covered(glimpse: Glimpse, clear: Glimpse, place: Circle) -> bool:
    """Something large, such as a sleeve, lies over that place, and does not in the clear glimpse."""
    if share(unlike(glimpse.cell_colours, clear.cell_colours), clear.scale / 2, place, AROUND) < 0.5:
        return False
    height, width = clear.moved.shape
    floor = usual_colour(clear.cell_colours[height // 4 : -height // 4 : 3, width // 4 : -width // 4 : 3])
    cover, bare = (usual_colour(at(one.colours, one.scale, place, AROUND)) for one in (glimpse, clear))
    return bool(abs(cover - floor).sum() > abs(bare - floor).sum())
