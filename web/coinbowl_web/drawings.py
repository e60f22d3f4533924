"""Hex maps, laid out for SVG."""

from collections.abc import Iterable, Sequence

from coinbowl.views.stalk import Hex

ACROSS = 46  # pixels between neighbours: a hex is a touch target
CORNERS = "m-26.6 0l13.3-23h26.6l13.3 23-13.3 23h-26.6z"
MARGIN = 28


def at(spot: Hex) -> str:
    return " ".join(f"{MARGIN + ACROSS * distance:.0f}" for distance in spot.centre)


def between(one: Hex, other: Hex | None) -> str:
    pairs = zip(one.centre, (other or one).centre, strict=True)
    return " ".join(f"{MARGIN + ACROSS * (a + b) / 2:.0f}" for a, b in pairs)


def extent(hexes: Iterable[Hex]) -> tuple[int, ...]:
    """The width and the height of a map."""
    return tuple(
        round(2 * MARGIN + ACROSS * max(axis)) for axis in zip(*(h.centre for h in hexes), strict=True)
    )


def stamped(hexes: Iterable[Hex], shape: str = CORNERS) -> str:
    """A path that draws one shape at each hex's centre."""
    return "".join(f"M{at(spot)}{shape}" for spot in hexes)


def through(hexes: Sequence[Hex]) -> str:
    return "M" + " ".join(map(at, hexes))


def joined(hexes: Iterable[Hex]) -> str:
    """A path that joins these hexes to their neighbours, with no triangles where three meet."""
    drawn: list[Hex] = []
    lines = []
    for spot in sorted(hexes):
        near = [other for other in spot.neighbours() if other in drawn]
        apart = [one for n, one in enumerate(near) if all(one.distance(other) > 1 for other in near[:n])]
        lines += [through([spot, other]) for other in apart] or [f"M{at(spot)}h0"]
        drawn.append(spot)
    return "".join(lines)
