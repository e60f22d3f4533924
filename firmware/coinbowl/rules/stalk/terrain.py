"""A map, the two that are shipped, and more made from a seed."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import sha256
from itertools import count
from typing import Literal

from coinbowl.rules.stalk.hexes import POINTS, Hex, paths, travel
from coinbowl.rules.state import Value

Terrain = Literal["open", "trail", "hot_spot", "river", "cliff", "start"]
MARKS: dict[Terrain, str] = {
    "open": ".",
    "trail": ":",
    "hot_spot": "*",
    "river": "~",
    "cliff": "^",
    "start": "@",
}
BLOCKED: tuple[Terrain, ...] = ("river", "cliff")


class Map(Value):
    """The land of a stalk."""

    name: str
    rows: tuple[str, ...]  # a letter of MARKS for each hex
    own_trails: tuple[Hex, ...] = ()  # those that the GM painted, which no roll wipes

    def hexes(self, *kinds: Terrain) -> list[Hex]:
        marks = [MARKS[kind] for kind in kinds]
        return [Hex(c, r) for r, row in enumerate(self.rows) for c, mark in enumerate(row) if mark in marks]

    @property
    def ground(self) -> frozenset[Hex]:
        return _ground(self)

    @property
    def lairs(self) -> list[Hex]:
        """The hot spots that the hunter can walk to."""
        walks = paths(self.ground, self.hexes("start")[0])
        return [spot for spot in self.hexes("hot_spot") if spot in walks]

    def painted(self, hexes: Iterable[Hex], terrain: Terrain) -> "Map":
        chosen = set(hexes)
        rows = (
            "".join(MARKS[terrain] if (c, r) in chosen else mark for c, mark in enumerate(row))
            for r, row in enumerate(self.rows)
        )
        return self.but(rows=tuple(rows))

    def with_trails(self, hexes: Iterable[Hex]) -> "Map":
        return self.painted(set(hexes).intersection(self.hexes("open")), "trail")


@lru_cache(maxsize=16)
def _ground(land: Map) -> frozenset[Hex]:
    return frozenset(land.hexes(*(terrain for terrain in MARKS if terrain not in BLOCKED)))


SHIPPED = (
    Map(
        "Alder Ford",
        (
            ".....~.........",
            ".....~....^^...",
            "..*..~.....^^..",
            "..:..~~........",
            "..:...~...*....",
            "...::.~..::....",
            ".....::::..:...",
            "......~.:...:..",
            "......~~:...:..",
            ".^^....~:...*..",
            "..^....~~:.....",
            "........~:.....",
            "...*:::::@.....",
            "........~......",
            "........~~.....",
        ),
    ),
    Map(
        "Raven Scar",
        (
            "^^^....^^^^..^^",
            "^^..*....^....^",
            "^...:.......*..",
            "....:..^...::..",
            ".^^.:..^^.:....",
            ".^^..::.^.:..~~",
            "..^....:::..~~~",
            "........:...~~.",
            ".*::....:..*...",
            "....::..:.::...",
            "......::::...^.",
            "~~.....:....^^.",
            ".~~~...:...^^..",
            "...~~..@.......",
            "....~..........",
        ),
    ),
)


def _numbers(seed: str) -> Iterator[int]:
    """A hash rather than `random`, so that a seed gives the same map under every Python."""
    return (int.from_bytes(sha256(f"{seed}/{n}".encode()).digest()[:4]) for n in count())


def generate(name: str, seed: str, size: int) -> Map:
    numbers, start = _numbers(seed), Hex(size // 2, size - 2)
    land = Map(name, ("." * size,) * size)
    river = [Hex(2 + next(numbers) % (size - 4), 0)]
    while river[-1].row < size - 1:
        river += travel(land.ground, river[-1], POINTS[(3, 4, 4, 5)[next(numbers) % 4]], 1)
    for _ in range(size // 4):
        crag = Hex(next(numbers) % size, next(numbers) % size)
        land = land.painted([crag, *travel(land.ground, crag, POINTS[next(numbers) % 8], 2)], "cliff")
    land = land.painted(river, "river")
    for ford in (river[len(river) // 3], river[2 * len(river) // 3]):
        land = land.painted([ford, *(h for h in ford.neighbours() if h not in river)], "open")
    land = land.painted(start.neighbours(), "open").painted([start], "start")
    walks = paths(land.ground, start)
    for _ in range(max(3, size // 4)):
        taken = [start, *land.hexes("hot_spot")]
        apart = sorted(walks, key=lambda h: -min(h.distance(other) for other in taken))
        land = land.painted([apart[next(numbers) % max(1, len(apart) // 3)]], "hot_spot")
    return with_new_trails(land, seed)


def with_new_trails(land: Map, seed: str) -> Map:
    """Each hot spot gets the trail of an animal that makes two moves from it."""
    numbers = _numbers(f"{seed}/trails")
    land = land.painted(set(land.hexes("trail")).difference(land.own_trails), "open")
    walked: list[Hex] = []
    for spot in land.hexes("hot_spot"):
        walked.append(spot)
        for _ in range(2):
            walked += travel(land.ground, walked[-1], POINTS[next(numbers) % 8], next(numbers) % 6 + 1)
    return land.with_trails(walked)
