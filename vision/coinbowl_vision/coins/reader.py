"""Name the face that a disc shows and its kind, or decline to."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from coinbowl_vision.coins.designs import Design
from coinbowl_vision.coins.disc import FACES, Disc, Face
from coinbowl_vision.coins.gauge import Gauge, measure, taught_measures
from coinbowl_vision.coins.layouts import only_layout_agrees
from coinbowl_vision.coins.matching import BAR, Lineup, Match, compare
from coinbowl_vision.coins.names import is_unnamed
from coinbowl_vision.coins.relief import Relief
from coinbowl_vision.pictures import Array

LEAD = 1.5  # how many times the other face's evidence an answer needs
LAYOUT = 0.75 * BAR  # what the likeness of a mere layout counts for
PAINT = 0.35  # how far a dab of paint moves a coin's extremes of colour, beyond what any light does

Candidates = dict[str, tuple[Design, Match]]  # each kind's best match


@dataclass(frozen=True)
class Reading:
    """What a disc shows. With rivals, `kind` is only the likeliest, and says nothing of whose coin it is.

    With rivals and no kind, it has their design and is plainly another coin.
    """

    kind: str | None = None
    face: Face | None = None
    confidence: float = 0.0
    rivals: tuple[str, ...] = ()  # other kinds that it may well be


class Reader:
    """Its designs never change, so that one thread can read while another teaches the purse."""

    def __init__(self, designs: Sequence[Design], gauge: Gauge, claimed: Collection[str] = ()) -> None:
        self.designs, self._gauge = tuple(designs), gauge
        self._claimed = frozenset(claimed)
        self._strays = {design.kind for design in designs if is_unnamed(design.kind)}.difference(claimed)
        self._taught = taught_measures(designs)
        self._sides = {(design.kind, design.face) for design in designs}
        self._slanted = any(design.young and not design.best.radius for design in designs)
        self._kin: dict[tuple[Design, Design], float] = {}
        self._mirrored: WeakKeyDictionary[Disc, bool] = WeakKeyDictionary()
        faces, kinds = [design.face for design in designs], [design.kind for design in designs]
        self._lineup = Lineup([design.template for design in designs], faces, kinds) if designs else None

    def read(self, disc: Disc) -> Reading:
        matches = self.matches(disc)
        if not matches or matches[0][1].score < matches[0][0].bar:
            return Reading()
        candidates = self._candidates(matches)
        measures = _measures(disc, candidates)
        out = _painted_otherwise(disc, candidates)
        weighed = self._gauge.weigh(self._taught, {k: measures[k] for k in measures.keys() - out}, disc)
        out |= weighed.ruled_out
        if (weighed.fits - out) & self._claimed:  # a kind that nobody owns or has thrown is in the drawer
            out |= candidates.keys() - weighed.known - self._claimed
        left = self._without_strays({kind: pair for kind, pair in candidates.items() if kind not in out})
        kind, *rivals = _ranked(disc, left)
        if len({design.face for design, _ in left.values()}) > 1:  # one's heads is another's tails
            return Reading(kind, rivals=tuple(rivals))
        face, confidence = self._face([pair for pair in matches if pair[0].kind not in out], bool(out))
        if left.keys() <= weighed.misfits & self._claimed:  # someone else's coin, with the same design
            return Reading(None, face, confidence, tuple(left))
        if face and measures and len(self._without_strays(candidates)) == 1 and matches[0][1].score > 2 * BAR:
            self._gauge.adopt(disc, kind, self._taught)
            self._gauge.note(kind, measures[kind])
        return Reading(kind, face, confidence, tuple(rivals))

    def disown(self, disc: Disc, kind: str) -> None:
        """It is taught to be of that kind, so others that its like passed for must lose those measures."""
        if matches := self.matches(disc):
            for other, measured in _measures(disc, self._candidates(matches)).items():
                if other != kind:
                    self._gauge.disown(other, measured)

    def setup_of(self, disc: Disc, kind: str) -> str:
        """The set-up under which this coin is measured."""
        self._gauge.adopt(disc, kind, self._taught)
        return self._gauge.setup

    def is_mirrored(self, disc: Disc) -> bool:
        """It is not a known design, and its mirror image clearly is."""
        if disc not in self._mirrored:
            found = self.matches(replace(disc, pixels=disc.pixels[:, ::-1].copy()))
            clear = bool(found) and found[0][1].score > 1.25 * found[0][0].bar
            self._mirrored[disc] = clear and self.matches(disc)[0][1].score < found[0][1].score / LEAD
        return self._mirrored[disc]

    def matches(self, disc: Disc) -> list[tuple[Design, Match]]:
        """The likeliest designs, with at least one of each face known, best first."""
        if self._lineup is None:
            return []
        relief = Relief(disc)
        found = ((self.designs[n], match) for n, match in self._lineup.matches(relief, slanted=self._slanted))
        return sorted((_vetted(relief, *pair) for pair in found), key=lambda pair: -pair[1].score)

    def lookalikes(self, kind: str) -> tuple[str, ...]:
        others = Reader([d for d in self.designs if d.kind != kind and d.kind not in self._strays], Gauge())
        found = set()
        for design in (design for design in self.designs if design.kind == kind):
            for look in design.looks[:1] + design.looks[1:][-1:]:
                disc = look.disc()
                found |= {
                    other.kind
                    for other, match in others.matches(disc)
                    if match.score > 1.5 * BAR and _painted(disc, other) < PAINT
                }
        return tuple(sorted(k for k in found if not self._gauge.tells_apart(self._taught, kind, k)))

    def _candidates(self, matches: list[tuple[Design, Match]]) -> Candidates:
        """Of two kinds with one design, the better taught matches better, so a lead proves little."""
        leader, best = matches[0][0], matches[0][1].score
        enough = min(BAR + best / 8, best / LEAD)
        return {
            design.kind: (design, match)
            for design, match in reversed(matches)
            if match.score >= enough or (match.score > BAR / 4 and self._akin(design, leader, best))
        }

    def _without_strays(self, found: Candidates) -> Candidates:
        """A kind that nobody has named or claimed is no rival: it may be the same coin, seen earlier."""
        owned = {kind: pair for kind, pair in found.items() if kind not in self._strays}
        if any(match.score > BAR for _, match in owned.values()):
            return owned
        stray = max(found.keys() - owned.keys(), key=lambda kind: found[kind][1].score, default=None)
        return {kind: pair for kind, pair in found.items() if kind in owned or kind == stray}

    def _akin(self, design: Design, other: Design, best: float) -> bool:
        """They are of two kinds, and the one's own picture passes for the other.

        Bold designs pass faintly for each other by chance, so only a poor picture may pass faintly.
        """
        if design.kind != other.kind and (design, other) not in self._kin:
            self._kin[design, other] = compare(Relief(design.best.disc()), other.template).score
        return self._kin.get((design, other), 0) > (BAR if all(design.poor) else BAR + best / 8)

    def _face(self, matches: list[tuple[Design, Match]], narrowed: bool) -> tuple[Face | None, float]:
        best, evidence = matches[0][0], matches[0][1].score
        # With no other face to compare, a border that both faces share could pass for the one known.
        # But that face may be missing only because a kind that was ruled out took its place.
        both_known = narrowed and all((best.kind, face) in self._sides for face in FACES)
        others = (match.score for design, match in matches if design.face != best.face)
        other = next(others, 0.0 if both_known else math.inf)
        if evidence < max(BAR, LEAD * other):
            return None, 0.0
        return best.face, 1 - math.exp(-(evidence - max(other, BAR / 4)) / BAR)  # any stranger gets so much


def _measures(disc: Disc, candidates: Candidates) -> dict[str, Array]:
    """As each of those kinds. A photo's coin has none."""
    return {
        kind: measure(design, disc.radius, abs(match.pose.turn), disc.tint)
        for kind, (design, match) in candidates.items()
        if disc.radius
    }


def _vetted(relief: Relief, design: Design, match: Match) -> tuple[Design, Match]:
    if design.young and match.score > BAR and only_layout_agrees(relief, design, match):
        return design, replace(match, score=LAYOUT)
    return design, match


def _ranked(disc: Disc, candidates: Candidates) -> list[str]:
    """Likeliest first. A photo's colour is no proof, but it is a hint."""
    if len(candidates) == 1:
        return list(candidates)
    best = max(match.score for _, match in candidates.values())

    def merit(kind: str) -> float:
        design, match = candidates[kind]
        return match.score / best - 2 * float(
            np.linalg.norm(np.array(design.tints) - disc.tint, axis=1).min()
        )

    return sorted(candidates, key=merit, reverse=True)


def _painted_otherwise(disc: Disc, candidates: Candidates) -> set[str]:
    paint = {kind: _painted(disc, design) for kind, (design, _) in candidates.items()}
    return {kind for kind in paint if paint[kind] > PAINT + 2 * min(paint.values())}


def _painted(disc: Disc, design: Design) -> float:
    """How unlike they are in their extremes of colour, each against its own usual colour."""
    gaps = (np.array(design.tints) - disc.tint).reshape(-1, 3, 2)
    return float(abs(gaps - gaps[:, 1:2]).max(axis=(1, 2)).min())
