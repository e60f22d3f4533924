"""What could not be made out may be read later, in better focus or light. It is still one thing."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from coinbowl_vision.circle import Circle
from coinbowl_vision.floor import Coin, Die, Floor, Passed
from coinbowl_vision.watching.arrivals import came_from, stirs, wobbled
from coinbowl_vision.watching.likeness import rough_likeness
from coinbowl_vision.watching.motion import Glimpse
from coinbowl_vision.watching.view import View

UNMOVED = 0.75  # how well its place must correlate


class Hindsight:
    """Says which of the unnamed things a floor's landings and throws are."""

    def __init__(self) -> None:
        self._unnamed: deque[tuple[Passed, Glimpse]] = deque(maxlen=8)

    def look(self, view: View, floor: Floor) -> Floor:
        now, made_out = view.motion.latest, []
        told = [thing.place for thing in floor.told()]
        for passed, then in list(self._unnamed):
            if told and passed.stacked:
                since = [one for one in view.motion.past if one.time >= then.time]
                uncovered = partial(_may_be_uncovered, since, passed.place)
                floor = floor.doubting(uncovered, coins="nudge", dice="nudge")
            if any(place.apart(passed.place) < place.radius and _unmoved(then, now, place) for place in told):
                made_out.append(passed)
            elif not view.came_to_rest or _unmoved(then, now, passed.place):
                continue
            self._unnamed.remove((passed, then))
        self._unnamed += [(one, now) for one in floor.passed if one.why == "unnamed"]
        return replace(floor, made_out=tuple(made_out)) if made_out else floor


def _unmoved(then: Glimpse, now: Glimpse, place: Circle) -> bool:
    return rough_likeness(then, now, place) > UNMOVED


def _may_be_uncovered(past: Sequence[Glimpse], stack: Circle, thing: Coin | Die) -> bool:
    """It was not thrown, but has come out of that stack. And what was hidden may be thrown again by now."""
    if isinstance(thing, Die) or not stirs(past, stack, 0.1):
        return False
    return not wobbled(past, thing.place) or came_from(past, thing.place, stack)
