"""Hex maps, laid out for SVG. A map is sent at every step and seldom changes, so it is cached."""

import json
from functools import cache, lru_cache
from zlib import crc32

from markupsafe import Markup

from coinbowl.views.stalk.page import Hex

ACROSS = 46  # pixels between neighbours: a hex is a touch target
CORNERS = "m-26.6 0l13.3-23h26.6l13.3 23-13.3 23h-26.6z"
STUB = "m-9 4l18-8"  # of a trail or a river that is one hex long
MARGIN = 28
GROWTHS = 4

Hexes = tuple[Hex, ...]


@cache
def at(spot: Hex) -> str:
    return " ".join(f"{MARGIN + ACROSS * distance:.0f}" for distance in spot.centre)


@lru_cache(maxsize=32)
def extent(hexes: Hexes) -> tuple[int, ...]:
    """The width and the height of a map."""
    return tuple(
        round(2 * MARGIN + ACROSS * max(axis)) for axis in zip(*(h.centre for h in hexes), strict=True)
    )


@lru_cache(maxsize=32)
def woods(hexes: Hexes) -> tuple[Hexes, ...]:
    """Open ground, dealt out among firs, oaks, both and glades. A hex always grows the same."""
    growth = {spot: crc32(bytes(spot)) // 7 % GROWTHS for spot in hexes}
    return tuple(tuple(spot for spot in hexes if growth[spot] == kind) for kind in range(GROWTHS))


def through(hexes: Hexes) -> str:
    return "M" + " ".join(map(at, hexes))


@lru_cache(maxsize=32)
def joined(hexes: Hexes) -> str:
    """A path that joins these hexes to their neighbours, with no triangles where three meet."""
    drawn: list[Hex] = []
    lines = []
    for spot in sorted(hexes):
        near = [other for other in spot.neighbours() if other in drawn]
        apart = [one for n, one in enumerate(near) if all(one.distance(other) > 1 for other in near[:n])]
        lines += [through((spot, other)) for other in apart]
        if not any(other in hexes for other in spot.neighbours()):
            lines.append(f"M{at(spot)}{STUB}")
        drawn.append(spot)
    return "".join(lines)


@lru_cache(maxsize=2048)
def button(spot: Hex, command: str, label: str, uses: str = "") -> Markup:
    """A hex that sends a command with its own column and row."""
    shape = Markup(
        '<path class="spot" role="button" tabindex="0" aria-label="{}" d="M{}{}" data-send=\'{}\'{}/>'
    )
    fields = Markup(json.dumps({"type": command, **spot._asdict()}, separators=(",", ":")))
    return shape.format(label, at(spot), CORNERS, fields, uses and Markup(' data-uses="{}"').format(uses))
