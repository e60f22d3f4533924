"""Sort the looks of one face into designs: one face of a kind may have several, as a euro's has."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import fmean

from coinbowl_vision.coins.disc import Disc, Face
from coinbowl_vision.coins.looks import Look
from coinbowl_vision.coins.matching import BAR, Lineup, Match, Template
from coinbowl_vision.coins.relief import Relief
from coinbowl_vision.errors import VisionError
from coinbowl_vision.pictures import Array

WARY = 0.75  # how much higher the bar is for a design that a camera has seen once


@dataclass(frozen=True, eq=False)
class Design:
    """The looks that show one picture, and their sum."""

    looks: tuple[Look, ...]
    template: Template
    tints: tuple[Array, ...]
    scales: tuple[float, ...] = (1.0,)  # the size of the design in each look, which varies as rims are traced
    joins: tuple[float, ...] = ()  # the evidence with which each later look joined

    @property
    def kind(self) -> str:
        return self.looks[0].kind

    @property
    def face(self) -> Face:
        return self.looks[0].face

    @property
    def bar(self) -> float:
        """The evidence that a reading needs.

        A camera's first looks are small and hold much of its lamp, which another face under that lamp shares.
        To ask once more costs little there, as the answer adds a look.
        """
        return BAR * (1 + WARY / len(self.looks) * all(look.radius for look in self.looks))

    def owns(self, match: Match) -> bool:
        """The match is about as good as those of its own looks, so more than a shared border."""
        return match.score > max(2 * BAR, 0.65 * fmean(self.joins or [0]))


def sort_looks(looks: Sequence[Look], earlier: Sequence[Design] = ()) -> list[Design]:
    """The designs that these looks show. Earlier work is kept if it was on the first of these pictures."""
    done = sum(len(design.looks) for design in earlier)
    now = {look.picture: look for look in looks[:done]}
    if len(now) < done or now.keys() != {look.picture for design in earlier for look in design.looks}:
        earlier, done = (), 0
    designs = [replace(design, looks=tuple(now[look.picture] for look in design.looks)) for design in earlier]
    for look in looks[done:]:
        with suppress(VisionError):  # format 1 had no checksum, so a picture's damage may show only now
            _place(look, look.disc(), designs)
    return designs


def _place(look: Look, disc: Disc, designs: list[Design]) -> None:
    relief = Relief(disc)
    found = closest(relief, designs)
    if found and found[1].score > BAR:
        old, match = found
        designs[designs.index(old)] = Design(
            (*old.looks, look),
            old.template.plus(relief, match.pose),
            (*old.tints, disc.tint),
            (*old.scales, abs(match.pose.turn)),
            (*old.joins, match.score),
        )
    else:
        designs.append(Design((look,), Template.of(relief), (disc.tint,)))


def closest(relief: Relief, designs: Sequence[Design]) -> tuple[Design, Match] | None:
    if not designs:
        return None
    number, match = Lineup([design.template for design in designs]).matches(relief)[0]
    return designs[number], match


def twin(design: Design, others: Sequence[Design]) -> Design | None:
    """The one among the others that shows the same picture as this design."""
    found = closest(Relief(design.looks[0].disc()), others) if others else None
    return found[0] if found and found[0].owns(found[1]) else None


def outvoted(design: Design, designs: Sequence[Design]) -> bool:
    """It was learnt in play, and three times as many looks say that this picture is the other face."""
    if not all(look.in_play for look in design.looks):
        return False
    stronger = [d for d in designs if d.face != design.face and len(d.looks) >= 3 * len(design.looks)]
    return twin(design, stronger) is not None
