"""Tell a design from another that only shares its layout, as the faces of one die or a series of tokens do.

A look or two do not show which parts of a picture are the design's own. A layout gives itself away: it fits
at other turns nearly as well, and agrees in some patches and not in others.
"""

import numpy as np

from coinbowl_vision.coins.designs import Design
from coinbowl_vision.coins.matching import Match, Template, patches_of
from coinbowl_vision.coins.relief import Relief
from coinbowl_vision.pictures import unit

INNER = (slice(0, 15), slice(10, 20))  # rings in which one design of a series differs from the next
SOME, MOST = 0.4, 0.85  # the shares of the whole agreement that those show
ECHO, LOUD_ECHO = 0.58, 0.7
REPEATS = 0.11  # a template's agreement with itself at another turn, past which it has a regular layout
# A design that really repeats itself, as a rosette does, echoes too. It then agrees evenly, or decisively.
EVEN = 0.9  # how far its patches vary, against their mean
DECISIVE = 0.42


def only_layout_agrees(relief: Relief, design: Design, match: Match) -> bool:
    """At the table a doubt costs one question, whose answer adds a look. A photo is doubted less."""
    at_table, template = all(look.radius for look in design.looks), design.template
    echoed = match.echo > ECHO if at_table else match.echo > LOUD_ECHO and _repeats(template)
    if not (echoed or at_table):
        return False
    rings = relief.fine(match.pose)
    whole = np.vdot(rings, template.fine).real
    inner = min(np.vdot(unit(rings[band]), unit(template.fine[band])).real for band in INNER)
    if not echoed:
        return bool(inner < SOME * whole)
    patches = patches_of(rings, template.fine)
    return not (inner > MOST * whole and (match.score > DECISIVE or patches.std() < EVEN * patches.mean()))


def _repeats(template: Template) -> bool:
    by_turn = np.fft.ifft((abs(np.fft.fft(template.fine)) ** 2).sum(axis=0)).real
    return bool(by_turn[len(by_turn) // 12 : len(by_turn) // 2 + 1].max() > REPEATS)
