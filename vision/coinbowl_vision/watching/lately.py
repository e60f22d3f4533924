"""A thing may land while the picture is blurred, and be found only later. It did not lie there all along."""

from collections import deque
from collections.abc import Collection, Mapping

from coinbowl_vision.circle import Circle
from coinbowl_vision.watching.arrivals import rough_likeness
from coinbowl_vision.watching.light import gain
from coinbowl_vision.watching.motion import Glimpse

LATELY = 5.0  # seconds
RESTS = 3  # that are remembered, as the focus comes back in fits


class LatelyBare:
    """The floor as it lay before each of the last few movements."""

    def __init__(self) -> None:
        self._rests: deque[tuple[Glimpse, Mapping[object, Circle]]] = deque(maxlen=RESTS)

    def note(self, still: Glimpse, things: Mapping[object, Circle]) -> None:
        self._rests.append((still, things))

    def was(self, place: Circle, now: Glimpse, since: float, elsewhere: Collection[object]) -> bool:
        """A moment ago, and after `since`, it showed the floor or a thing that is now `elsewhere`."""
        for then, things in self._rests:
            if then.time < max(since, now.time - LATELY) or not 0.6 < gain(now.shades, then.shades) < 1.6:
                continue
            there = [name for name, old in things.items() if old.overlaps(place)]
            if all(name in elsewhere for name in there) and (there or _was_floor(then, now, place)):
                return True
        return False


def _was_floor(then: Glimpse, now: Glimpse, place: Circle) -> bool:
    return then.contrast(place) < now.contrast(place) / 3 and rough_likeness(then, now, place) < 0.7
