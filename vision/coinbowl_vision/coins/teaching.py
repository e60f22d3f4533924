"""Weigh what a person says of a disc against what is known already."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from coinbowl_vision.coins.designs import Design, closest
from coinbowl_vision.coins.disc import Disc, Face
from coinbowl_vision.coins.looks import Look
from coinbowl_vision.coins.matching import BAR
from coinbowl_vision.coins.names import printable
from coinbowl_vision.coins.pockets import Pocket
from coinbowl_vision.coins.reader import Reader, Reading
from coinbowl_vision.coins.relief import Relief

SAME_SIZE, SAME_COLOUR = 0.05, 0.12  # as logarithms: how far the two faces of one coin may measure apart


@dataclass(frozen=True)
class Contradiction:
    """A known look that shows the same picture, as another face or another kind."""

    kind: str
    face: Face
    picture: bytes = field(repr=False)  # a JPEG
    looks: int  # how many say so


def contradiction(reader: Reader, disc: Disc, face: Face, kind: str | None) -> Contradiction | None:
    """What speaks against the disc's showing this face, of this kind if one is given."""
    matches = reader.matches(disc)
    same = [design for design, match in matches if design.owns(match)]
    # Two kinds may share a design, even as one's heads and the other's tails. So a kind's own word is first.
    witnesses = [design for design in same if design.kind == kind] or same
    against = [design for design in witnesses if design.face != face]
    if sum(len(d.looks) for d in against) * 2 < sum(len(d.looks) for d in witnesses):
        against = []
    taught = any((design.kind, design.face) == (kind, face) for design in reader.designs)
    if taught and not any(design.kind == kind and match.score > BAR for design, match in matches):
        against = witnesses
    if not against:
        return None
    return Contradiction(against[0].kind, against[0].face, against[0].best.picture, len(against[0].looks))


def overruled(pocket: Pocket, disc: Disc, face: Face) -> list[Look]:
    """The looks that call this design the other face. If that face has no other, both were exchanged."""
    relief, others = Relief(disc), [design for design in pocket.designs if design.face != face]
    same = [
        design for design in pocket.designs if (found := closest(relief, [design])) and found[1].score > BAR
    ]
    wrong = [design for design in others if design in same]
    if wrong and wrong == others:
        wrong += [design for design in pocket.showing(face) if design not in same]
    return [look for design in wrong for look in design.looks]


def kind_of(reader: Reader, disc: Disc, face: Face) -> Reading:
    """The kind that a look joins, if it is known. The face that was named vouches for a weak likeness."""
    if (reading := reader.read(disc)).kind:
        return reading
    if reading.rivals:  # it has their design, but another size or metal
        return Reading()
    likely = [design for design, match in reader.matches(disc) if match.score > BAR and design.face == face]
    kind, *rivals = dict.fromkeys(design.kind for design in likely) or [""]
    return Reading(kind, rivals=tuple(rivals)) if kind else Reading()


def same_metal(designs: Sequence[Design], disc: Disc, setup: str) -> bool:
    """The disc is as large as these designs' coins were under this set-up of the camera, and as coloured."""
    measures = [
        (np.log(look.radius), *tint[2:4])
        for design in designs
        for look, tint in zip(design.looks, design.tints, strict=True)
        if look.setup == setup
    ]
    if not (measures and disc.radius):
        return False
    size, *colour = abs(np.median(measures, axis=0) - (np.log(disc.radius), *disc.tint[2:4]))
    return bool(size < SAME_SIZE and max(colour) < SAME_COLOUR)


def warning(reader: Reader, disc: Disc, face: Face, *, in_play: bool) -> str | None:
    """What the teacher of this look should know."""
    known = contradiction(reader, disc, face, None)
    if known and known.looks > 1:
        name = f"“{printable(known.kind)}”"
        if in_play:  # a player names the face that is up, and the purse does not know the mount
            return f"That answer contradicts what is known of {name}: undo it if it was a slip."
        return f"That was taught as {face}, but it looks just like the {known.face} of {name}."
    if reader.is_mirrored(disc):
        return "That picture is the mirror image of a known coin: turn off the camera’s mirroring."
    return (
        disc.flaw and f"A picture of the coin is {disc.flaw}, so the table may ask more: add a clearer one."
    )
