"""Name the face that a disc shows, or decline to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from coinbowl_vision.coins.designs import Design
from coinbowl_vision.coins.disc import Disc, Face
from coinbowl_vision.coins.matching import BAR, Lineup, Match
from coinbowl_vision.coins.relief import Relief

LEAD = 1.5  # how many times the other face's evidence an answer needs


@dataclass(frozen=True)
class Reading:
    kind: str | None = None
    face: Face | None = None
    confidence: float = 0.0


class Reader:
    """Never changes, so that one thread can read while another teaches the purse."""

    def __init__(self, designs: Sequence[Design] = ()) -> None:
        self.designs = tuple(designs)
        templates, faces = [design.template for design in designs], [design.face for design in designs]
        self._lineup = Lineup(templates, faces) if designs else None

    def read(self, disc: Disc) -> Reading:
        matches = self.matches(disc)
        if not matches or matches[0][1].score < BAR:
            return Reading()
        best, evidence = matches[0][0], matches[0][1].score
        kind = _kind(disc, [pair for pair in matches if pair[0].face == best.face])
        # With no other face to compare, a border that both faces share could pass for the one known.
        rival = next((match.score for design, match in matches if design.face != best.face), math.inf)
        if evidence < LEAD * rival:
            return Reading(kind)
        return Reading(kind, best.face, 1 - math.exp(-(evidence - max(rival, 0)) / BAR))

    def matches(self, disc: Disc) -> list[tuple[Design, Match]]:
        """The likeliest designs, with at least one of each face known, best first."""
        if self._lineup is None:
            return []
        return [(self.designs[number], match) for number, match in self._lineup.matches(Relief(disc))]


def _kind(disc: Disc, matches: list[tuple[Design, Match]]) -> str:
    """Colour chooses between kinds of one design, such as a coin and its painted fellow."""
    best = matches[0][1].score
    close = [pair for pair in matches if pair[1].score >= max(BAR, best / 2)]
    if len({design.kind for design, _ in close}) == 1:
        return close[0][0].kind

    def merit(pair: tuple[Design, Match]) -> float:
        off_colour = np.linalg.norm(np.array(pair[0].tints) - disc.tint, axis=1).min()
        return pair[1].score / best - 2 * float(off_colour)

    return max(close, key=merit)[0].kind
