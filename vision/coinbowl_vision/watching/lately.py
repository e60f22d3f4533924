"""A thing may land while the picture is blurred, and be found only later. It did not lie there all along."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import Array, blur
from coinbowl_vision.watching.light import gain, unlike
from coinbowl_vision.watching.likeness import rough_likeness
from coinbowl_vision.watching.motion import FACE, Glimpse, clear_of, share

LATELY = 5.0  # seconds
RESTS = 3  # that are remembered, as the focus comes back in fits
SOFT = 2.0  # cells of blur, after which the focus makes no difference


class LatelyBare:
    """The floor as it lay before each of the last few movements."""

    def __init__(self) -> None:
        self._rests: deque[tuple[Glimpse, Mapping[object, Circle], float]] = deque(maxlen=RESTS)

    def note(self, still: Glimpse, things: Mapping[object, Circle], now: float) -> None:
        self._rests.append((still, things, now))

    def has_changed(self, place: Circle, now: Glimpse, *, since: float) -> bool:
        return any(then.time >= since and _has_changed(then, now, place) for then, _ in self._lately(now))

    def was_free(self, place: Circle, now: Glimpse, elsewhere: Collection[object]) -> bool:
        """A moment ago it showed the floor, at least in part, or only things that are now `elsewhere`."""
        for then, things in self._lately(now):
            there = {name: old for name, old in things.items() if old.overlaps(place)}
            if all(name in elsewhere for name in there) and (there or _has_changed(then, now, place)):
                return True
            if there and _reaches_beyond(list(there.values()), then, now, place):
                return True
        return False

    def _lately(self, now: Glimpse) -> Iterator[tuple[Glimpse, Mapping[object, Circle]]]:
        for then, things, noted in self._rests:
            if now.time - noted <= LATELY and 0.6 < gain(now.shades, then.shades) < 1.6:
                yield then, things


def _has_changed(then: Glimpse, now: Glimpse, place: Circle) -> bool:
    """More than a change of focus explains. On a rim or a pattern, the floor has a contrast of its own."""
    if _changed_share(then, now, place, FACE) > 0.3:
        return True
    return then.contrast(place) < now.contrast(place) / 3 and rough_likeness(then, now, place) < 0.7


def _reaches_beyond(olds: Sequence[Circle], then: Glimpse, now: Glimpse, place: Circle) -> bool:
    """Had it lain under them, that much of it would have shown."""
    clear = clear_of(olds, place, FACE)
    return clear.mean() > 0.3 and _changed_share(then, now, place, FACE[clear].reshape(1, -1)) > 0.7


def _changed_share(then: Glimpse, now: Glimpse, place: Circle, points: Array) -> float:
    changed = unlike(blur(now.cell_colours, SOFT), blur(then.cell_colours, SOFT))
    return share(changed, now.scale / 2, place, points)
