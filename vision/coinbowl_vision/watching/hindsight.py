"""What could not be made out may be read later, in better focus or light. It is still one thing."""

from collections import deque
from dataclasses import replace

from coinbowl_vision.circle import Circle
from coinbowl_vision.floor import Floor, Passed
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
            if any(place.apart(passed.place) < place.radius and _unmoved(then, now, place) for place in told):
                made_out.append(passed)
            elif not view.came_to_rest or _unmoved(then, now, passed.place):
                continue
            self._unnamed.remove((passed, then))
        self._unnamed += [(one, now) for one in floor.passed if one.why == "unnamed"]
        return replace(floor, made_out=tuple(made_out)) if made_out else floor


def _unmoved(then: Glimpse, now: Glimpse, place: Circle) -> bool:
    return rough_likeness(then, now, place) > UNMOVED
