"""Hex arithmetic. Hexes have flat tops, and odd columns sit half a hex lower. One hex is 10 yards."""

import math
from collections.abc import Collection
from typing import NamedTuple, get_args

from coinbowl.rules.stalk import Point

YARDS = 10
POINTS: tuple[Point, ...] = get_args(Point)
# Degrees clockwise from north. Six points cross a hex's side; east and west lie between two.
BEARINGS: dict[Point, int] = dict(zip(POINTS, (0, 60, 90, 120, 180, 240, 270, 300), strict=True))


class Hex(NamedTuple):
    """One place on a map."""

    column: int
    row: int

    @property
    def centre(self) -> tuple[float, float]:
        """East and south, with neighbours 1 apart."""
        return self.column * math.sqrt(3) / 2, self.row + self.column % 2 / 2

    def neighbours(self) -> list["Hex"]:
        column, row, low = self.column, self.row, self.column % 2
        steps = [(0, -1), (1, low - 1), (1, low), (0, 1), (-1, low), (-1, low - 1)]
        return [Hex(column + east, row + south) for east, south in steps]

    def distance(self, other: "Hex") -> int:
        across = other.column - self.column
        down = (other.row - other.column // 2) - (self.row - self.column // 2)
        return max(abs(across), abs(down), abs(across + down))

    def bearing(self, other: "Hex") -> float:
        (x, y), (to_x, to_y) = self.centre, other.centre
        return math.degrees(math.atan2(to_x - x, y - to_y))

    def point(self, other: "Hex") -> Point:
        return min(POINTS, key=lambda point: off_course(self, other, point))


def off_course(start: Hex, end: Hex, point: Point) -> int:
    return round(abs((start.bearing(end) - BEARINGS[point] + 180) % 360 - 180))


def turned(point: Point, eighths: int) -> Point:
    return POINTS[(POINTS.index(point) + eighths) % len(POINTS)]


def travel(ground: Collection[Hex], start: Hex, point: Point, hexes: int) -> tuple[Hex, ...]:
    """The hexes entered on a move towards `point`. It zigzags between sides, and follows what blocks it."""
    path = [start]
    for _ in range(hexes):
        here = path[-1]
        ways = [way for way in here.neighbours() if way in ground and way not in path]
        if not ways:
            break
        path.append(min(ways, key=lambda way: (off_course(here, way, point), off_course(start, way, point))))
    return tuple(path[1:])


def paths(ground: Collection[Hex], start: Hex, most: int | None = None) -> dict[Hex, tuple[Hex, ...]]:
    """A shortest walk to every hex that can be reached in `most` steps."""
    found: dict[Hex, tuple[Hex, ...]] = {start: ()}
    frontier = [start]
    for here in frontier:
        if len(found[here]) != most:
            for way in here.neighbours():
                if way in ground and way not in found:
                    found[way] = (*found[here], way)
                    frontier.append(way)
    return found


def sighted(ground: Collection[Hex], start: Hex, point: Point, hexes: int) -> Hex:
    """The hex so far away towards `point`. Where the map has none, distance comes before bearing."""
    walks = paths(ground, start)
    return min(
        walks,
        key=lambda h: (abs(start.distance(h) - hexes), off_course(start, h, point), len(walks[h])),
    )
