"""Sort the looks of one face into designs: one face of a kind may have several, as a euro's has."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from statistics import fmean

import numpy as np

from coinbowl_vision.coins.disc import Disc, Face
from coinbowl_vision.coins.looks import Look
from coinbowl_vision.coins.matching import BAR, Lineup, Match, Template
from coinbowl_vision.coins.relief import Pose, Relief
from coinbowl_vision.errors import VisionError
from coinbowl_vision.pictures import Array

WARY = 0.75  # how much higher the bar is for a design that a camera has seen once
POOR = 0.4  # what a look with a flaw counts for, beside a clear one
OFF_CENTRE = 0.025  # the strain at which a template is worth moving


@dataclass(frozen=True, eq=False)
class Design:
    """The looks that show one picture, and their sum."""

    looks: tuple[Look, ...]
    template: Template
    tints: tuple[Array, ...]
    poor: tuple[bool, ...]  # whether each look has a flaw
    poses: tuple[Pose, ...] = (Pose(),)  # how the design lies in each look, which varies as rims are traced
    joins: tuple[float, ...] = ()  # the evidence with which each later look joined
    disputed: bool = False  # as many looks or more say that this picture is the other face

    @property
    def kind(self) -> str:
        return self.looks[0].kind

    @property
    def face(self) -> Face:
        return self.looks[0].face

    @property
    def scales(self) -> list[float]:
        return [abs(pose.turn) for pose in self.poses]

    @property
    def best(self) -> Look:
        """The look that stands for it: a clear one, whose rim was well traced."""
        return min(
            zip(self.looks, self.poor, self.poses, strict=True),
            key=lambda one: (one[1], round(one[2].strain, 2)),
        )[0]

    @property
    def young(self) -> bool:
        """It is still much the picture of one coin in one light."""
        return len(self.looks) <= 2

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
    relief, poor = Relief(disc), disc.flaw is not None
    found = closest(relief, designs, slanted=not look.radius)
    if not found or found[1].score <= BAR:
        designs.append(Design((look,), Template.of(relief, weight=_weight(poor)), (disc.tint,), (poor,)))
        return
    old, match = found
    new = Design(
        (*old.looks, look),
        old.template.plus(relief, match.pose, _weight(poor)),
        (*old.tints, disc.tint),
        (*old.poor, poor),
        (*old.poses, match.pose),
        (*old.joins, match.score),
    )
    designs[designs.index(old)] = _centred(new)


def _weight(poor: bool) -> float:
    return POOR if poor else 1.0


def _centred(design: Design) -> Design:
    """A template begins where its first look's rim was traced. Move it to where most looks have theirs."""
    poses = [pose for pose, poor in zip(design.poses, design.poor, strict=True) if not poor] or design.poses
    backs = np.array(
        [(-pose.shift / pose.turn, 1 / abs(pose.turn), -pose.tilt / pose.turn) for pose in poses]
    )
    shift, scale, tilt = (np.median(backs.real, axis=0) + 1j * np.median(backs.imag, axis=0)).tolist()
    step = Pose(shift, scale, tilt)
    if step.strain < OFF_CENTRE:
        return design
    moved = tuple(pose.after(step) for pose in design.poses)
    reliefs = (Relief(look.disc()) for look in design.looks)
    first, *rest = zip(reliefs, moved, map(_weight, design.poor), strict=True)
    template = reduce(lambda total, one: total.plus(*one), rest, Template.of(*first))
    return replace(design, template=template, poses=moved)


def closest(
    relief: Relief, designs: Sequence[Design], *, slanted: bool = False
) -> tuple[Design, Match] | None:
    if not designs:
        return None
    number, match = Lineup([design.template for design in designs]).matches(relief, slanted=slanted)[0]
    return designs[number], match


def trusted(designs: Sequence[Design]) -> list[Design]:
    """Without the slips, and without a lone poor look of a face that has been seen well since."""
    well_seen = {(design.kind, design.face) for design in designs if design.poor.count(False) > 1}
    worthy = (d for d in designs if d.poor != (True,) or (d.kind, d.face) not in well_seen)
    return [design for design in worthy if not outvoted(design, designs)]


def twin(design: Design, others: Sequence[Design]) -> Design | None:
    """The one among the others that shows the same picture as this design."""
    found = closest(Relief(design.best.disc()), others) if others else None
    return found[0] if found and found[0].owns(found[1]) else None


def outvoted(design: Design, designs: Sequence[Design]) -> bool:
    """It was learnt in play, and three times as many looks say that this picture is the other face."""
    if not all(look.in_play for look in design.looks):
        return False
    stronger = [d for d in designs if d.face != design.face and len(d.looks) >= 3 * len(design.looks)]
    return twin(design, stronger) is not None
