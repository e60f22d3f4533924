"""Size and colour, which tell apart the kinds that share a design.

Both hold still while the camera does. When it moves, all coins grow and change colour together, so
one kind that is seen again gives the others that were once taught beside it.
"""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from secrets import token_hex
from statistics import fmean

import numpy as np

from coinbowl_vision.coins.designs import Design
from coinbowl_vision.coins.knowledge import Measure
from coinbowl_vision.pictures import Array

# A measure is three logarithms: of the radius, of red over green, and of green over blue.
LEAST_PLAY = np.array([0.015, 0.035, 0.035])  # how far one coin's measures stray, at the steadiest of tables
CLEAR = 2  # times the play: the lead that rules a kind out
RECENT = 8  # measures that are remembered of each kind, besides its looks

Measures = dict[str, list[Array]]  # by kind


def measure(design: Design, radius: float, scale: float, tint: Array) -> Array:
    """The size is the design's own, so a rim that was traced too far in or out makes no difference."""
    return np.array([math.log(radius * scale / fmean(design.scales)), *tint[2:4]])


def taught_measures(designs: Iterable[Design]) -> dict[str, Measures]:
    """Those of the looks that were taught at the table, by the camera's set-up."""
    setups: dict[str, Measures] = {}
    for design in designs:
        for look, scale, tint in zip(design.looks, design.scales, design.tints, strict=True):
            if look.setup:
                own = setups.setdefault(look.setup, {}).setdefault(look.kind, [])
                own.append(measure(design, look.radius, scale, tint))
    return setups


class Gauge:
    """What has been measured since the camera was last set up. A new set-up takes a new gauge."""

    def __init__(self, setup: str = "", measures: Mapping[str, Sequence[Measure]] = {}) -> None:
        self.setup = setup or token_hex(6)
        self._seen: dict[str, dict[float, Array]] = {}  # replaced and not changed, so threads may share it
        for kind, recent in measures.items():
            for measured in recent:
                self.note(kind, np.array(measured))

    def measures(self) -> dict[str, list[Measure]]:
        return {kind: [tuple(one.tolist()) for one in recent.values()] for kind, recent in self._seen.items()}

    def note(self, kind: str, measured: Array) -> None:
        """A coin that could be no other kind. One that is read twice counts once."""
        recent = {**self._seen.get(kind, {}), float(measured[1:].sum()): measured}
        self._seen = {**self._seen, kind: dict(list(recent.items())[-RECENT:])}

    def keep_only(self, kinds: Collection[str]) -> None:
        self._seen = {kind: recent for kind, recent in self._seen.items() if kind in kinds}

    def ruled_out(self, taught: Mapping[str, Measures], coin: Mapping[str, Array]) -> set[str]:
        """Given a coin's measure as each of several kinds, those that another fits far better."""
        usual, play = self._usual(taught, coin.keys())
        off = {kind: abs(coin[kind] - usual[kind]) / play for kind in usual}
        fitting = [own for own in off.values() if own.max() <= CLEAR]
        out = {kind for kind in off if any((off[kind] - own).max() > CLEAR for own in fitting)}
        return out if len(out) < len(off) else set()

    def tells_apart(self, taught: Mapping[str, Measures], one: str, other: str) -> bool:
        """Nearly every coin of either would rule the other out."""
        usual, play = self._usual(taught, (one, other))
        return len(usual) == 2 and bool((abs(usual[one] - usual[other]) > (CLEAR + 1) * play).any())

    def _usual(
        self, taught: Mapping[str, Measures], kinds: Collection[str]
    ) -> tuple[dict[str, Array], Array]:
        """The measure to expect of each of these kinds that is known here, and how far a coin may stray.

        A slanting camera, uneven light, or a move that went unnoticed all show as wider play.
        """
        known = self._known(taught)
        samples = {kind: np.array(known[kind]) for kind in kinds if kind in known}
        usual = {kind: np.median(own, axis=0) for kind, own in samples.items()}
        strays = [abs(samples[kind] - usual[kind]).max(axis=0) for kind in usual]
        few = 1 + 4 / max(1, sum(map(len, samples.values())))
        return usual, few * np.max([LEAST_PLAY, *(0.7 * stray for stray in strays)], axis=0)

    def _known(self, taught: Mapping[str, Measures]) -> Measures:
        here = {kind: list(own) for kind, own in taught.get(self.setup, {}).items()}
        for kind, recent in self._seen.items():
            here.setdefault(kind, []).extend(recent.values())
        known = dict(here)
        for then in taught.values():
            if both := [kind for kind in then if kind in here]:
                change = np.mean(
                    [np.median(here[k], axis=0) - np.median(then[k], axis=0) for k in both], axis=0
                )
                for kind in then.keys() - known.keys():
                    known[kind] = [old + change for old in then[kind]]
        return known
