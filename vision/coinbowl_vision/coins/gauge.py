"""Size and colour, which tell apart the kinds that share a design.

Both hold still while the camera does. When it moves, all coins grow and change colour together, so
one kind that is seen again gives the others that were once taught beside it.
"""

import math
from collections.abc import Collection, Iterable, Mapping
from secrets import token_hex
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from coinbowl_vision.coins.designs import Design
from coinbowl_vision.coins.disc import Disc, Light
from coinbowl_vision.coins.knowledge import Measured
from coinbowl_vision.pictures import Array

# A measure is three logarithms: of the radius, of red over green, and of green over blue.
LEAST_PLAY = np.array([0.015, 0.035, 0.035])  # how far one coin's measures stray, at the steadiest of tables
CLEAR = 2  # times the play: the lead that rules a kind out
RECENT = 8  # measures that are remembered of each kind, besides its looks
ANOTHER_COIN = np.array([0.1, 0.25, 0.25])  # a gap that no slant of the camera or glint explains
UNDERRATED = 1.6  # times what a floor shows of it, by which a lamp's pool may tint a coin
SAME_LIGHT = 0.045  # how far one lamp's colour strays. It is well short of one metal from another

Measures = dict[str, list[Array]]  # by kind


class Weighed(NamedTuple):
    """How a coin's size and colour compare with those of some kinds."""

    known: set[str]  # the kinds that have a measure here
    fits: set[str]
    ruled_out: set[str]  # as another fits far better
    misfits: set[str]  # whatever the others do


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

    def __init__(self) -> None:
        self.setup = token_hex(6)
        self._light: Light | None = None  # under which the colours were measured
        self._grounds: dict[str, list[Light]] = {}  # by kind, the hues of the floor on which they were
        self._seen: dict[str, dict[float, Array]] = {}  # replaced and not changed, so threads may share it
        self._earlier: Measures = {}  # what was known under the last lamp

    @classmethod
    def resumed(cls, measured: Measured) -> "Gauge":
        """For a new watcher, whose first light is taken to be the one that these were measured in."""
        gauge = cls()
        gauge.setup, gauge._light, gauge._grounds = measured.setup, (0, 0), measured.grounds
        gauge._earlier = {kind: list(map(np.array, own)) for kind, own in measured.earlier.items() if own}
        for kind, recent in measured.seen.items():
            for one in recent:
                gauge.note(kind, np.array(one))
        return gauge

    def measured(self) -> Measured:
        seen = {kind: [tuple(one.tolist()) for one in own.values()] for kind, own in self._seen.items()}
        earlier = {kind: [tuple(one.tolist()) for one in own] for kind, own in self._earlier.items()}
        return Measured(self.setup, seen, earlier, self._grounds)

    def lit_alike(self, light: Light | None) -> bool:
        return not (light and self._light) or math.dist(light, self._light) < SAME_LIGHT

    def adopt(self, disc: Disc, kind: str, taught: Mapping[str, Measures]) -> None:
        """A coin is about to be measured. Another lamp begins another set-up."""
        if not self.lit_alike(disc.light):
            self._earlier = {**self._earlier, **{k: own[-RECENT:] for k, own in self._known(taught).items()}}
            self.setup, self._seen, self._light, self._grounds = token_hex(6), {}, None, {}
        self._light = self._light or disc.light
        own = self._grounds.get(kind, [])
        if disc.ground and all(math.dist(disc.ground, ground) > SAME_LIGHT for ground in own):
            self._grounds = {**self._grounds, kind: [*own, disc.ground]}

    def _off_ground(self, disc: Disc, kinds: Iterable[str]) -> Array:
        """How far the floor's hue is from the likest on which any of these kinds has been measured.

        That may be its pattern or another lamp. A coin that is measured there shows which.
        """
        grounds = [ground for kind in kinds for ground in self._grounds.get(kind, ())]
        if not (disc.ground and grounds):
            return np.zeros(2)
        return np.asarray(min(abs(np.subtract(grounds, disc.ground)), key=max))

    def note(self, kind: str, measured: Array) -> None:
        """A coin that could be no other kind. One that is read twice counts once."""
        recent = {**self._seen.get(kind, {}), float(measured[1:].sum()): measured}
        self._seen = {**self._seen, kind: dict(list(recent.items())[-RECENT:])}

    def disown(self, kind: str, measured: Array) -> None:
        """A coin of this measure is another kind, so those like it that passed for this one were too."""
        own = self._seen.get(kind, {})
        unlike = {key: one for key, one in own.items() if (abs(one - measured) > CLEAR * LEAST_PLAY).any()}
        others = {name: recent for name, recent in self._seen.items() if name != kind}
        self._seen = {**others, kind: unlike} if unlike else others

    def keep_only(self, kinds: Collection[str]) -> None:
        self._seen = {kind: recent for kind, recent in self._seen.items() if kind in kinds}
        self._earlier = {kind: own for kind, own in self._earlier.items() if kind in kinds}
        self._grounds = {kind: own for kind, own in self._grounds.items() if kind in kinds}

    def weigh(self, taught: Mapping[str, Measures], coin: Mapping[str, Array], disc: Disc) -> Weighed:
        """Given a coin's measure as each of several kinds. Under another lamp, only its size counts."""
        usual, play = self._usual(taught, coin.keys())
        counts = np.ones(3) if self.lit_alike(disc.light) else np.array([1, 0, 0])
        gaps = {kind: counts * abs(coin[kind] - usual[kind]) for kind in usual}
        off = {kind: gap / play for kind, gap in gaps.items()}
        fits = {kind for kind in off if off[kind].max() <= CLEAR}
        # No kind is ruled out by as much colour as it may owe to the place where it lies.
        by_place = UNDERRATED * np.array([0, *self._off_ground(disc, coin)])
        sure = {kind: off[kind] * (gaps[kind] > by_place) for kind in off}
        out = {kind for kind in off if any((sure[kind] - off[other]).max() > CLEAR for other in fits)}
        misfits = {kind for kind in off if ((gaps[kind] > ANOTHER_COIN) & (sure[kind] > CLEAR + 1)).any()}
        return Weighed(set(off), fits, out if len(out) < len(off) else set(), misfits)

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
        usual = {kind: _medians(own) for kind, own in samples.items()}
        strays = [abs(samples[kind] - usual[kind]).max(axis=0) for kind in usual]
        few = 1 + 4 / max(1, sum(map(len, samples.values())))
        return usual, few * np.max([LEAST_PLAY, *(0.7 * stray for stray in strays)], axis=0)

    def _known(self, taught: Mapping[str, Measures]) -> Measures:
        here = {kind: list(own) for kind, own in taught.get(self.setup, {}).items()}
        for kind, recent in self._seen.items():
            here.setdefault(kind, []).extend(recent.values())
        known = dict(here)
        for then in (self._earlier, *taught.values()):
            if both := [kind for kind in then if kind in here]:
                change = np.mean([_medians(here[k]) - _medians(then[k]) for k in both], axis=0)
                for kind in then.keys() - known.keys():
                    known[kind] = [old + change for old in then[kind]]
        return known


def _medians(samples: Iterable[Array]) -> Array:
    """numpy's own median loads its masked arrays, which would hold up the first landing on a small Pi."""
    return np.array([median(column) for column in zip(*samples, strict=True)])
