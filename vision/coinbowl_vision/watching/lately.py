"""A thing may land while the picture is blurred, and be found only later. It did not lie there all along."""

from collections import deque
from collections.abc import Sequence

from coinbowl_vision.circle import Circle
from coinbowl_vision.watching.arrivals import rough_likeness
from coinbowl_vision.watching.motion import Glimpse

LATELY = 5.0  # seconds
RESTS = 3  # that are remembered, as the focus comes back in fits


class LatelyBare:
    """The floor as it lay before each of the last few movements."""

    def __init__(self) -> None:
        self._rests: deque[tuple[Glimpse, Sequence[Circle]]] = deque(maxlen=RESTS)

    def note(self, still: Glimpse, things: Sequence[Circle]) -> None:
        self._rests.append((still, things))

    def forget(self) -> None:
        self._rests.clear()

    def was(self, place: Circle, now: Glimpse, since: float) -> bool:
        """Whether the floor showed at that place a moment ago, and after `since`."""
        return any(
            then.time >= max(since, now.time - LATELY)
            and not any(map(place.overlaps, things))
            and then.contrast(place) < now.contrast(place) / 3
            and rough_likeness(then, now, place) < 0.7
            for then, things in self._rests
        )
