"""The purse at one moment. A change makes new contents, so that a reader needs no lock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from coinbowl_vision.coins.cache import DesignCache
from coinbowl_vision.coins.designs import trusted
from coinbowl_vision.coins.gauge import Gauge
from coinbowl_vision.coins.looks import Look
from coinbowl_vision.coins.pockets import Pocket
from coinbowl_vision.coins.reader import Reader


@dataclass(eq=False)
class Contents:
    """A pocket for each kind, and what is known of this sitting."""

    pockets: Mapping[str, Pocket]
    gauge: Gauge
    claimed: frozenset[str] = frozenset()
    _reader: Reader | None = field(default=None, init=False)

    def reader(self) -> Reader:
        if self._reader is None:
            designs = [design for pocket in self.pockets.values() for design in pocket.designs]
            self._reader = Reader(trusted(designs), self.gauge, self.claimed)
        return self._reader


def pocketed(looks: Sequence[Look], cache: DesignCache, *earlier: Mapping[str, Pocket]) -> dict[str, Pocket]:
    """A pocket for each kind: an earlier one with just these looks, or else one that builds on it."""
    by_kind: dict[str, list[Look]] = {}
    for look in dict.fromkeys(looks):
        if not look.ousted_by:
            by_kind.setdefault(look.kind, []).append(look)
    pockets = {}
    for name, own in by_kind.items():
        known = [before[name] for before in earlier if name in before]
        same = (pocket for pocket in known if pocket.looks == tuple(own))
        pockets[name] = next(same, None) or Pocket(own, cache, known[0] if known else None)
    return pockets
