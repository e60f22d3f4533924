"""The target: what a total means, how shift moves it, and the exact odds."""

from collections import Counter
from fractions import Fraction
from itertools import product

CENTRE = 6
FARTHEST = 4  # hexes
RESULTS = {
    "6": "Killed",
    "7": "A strong hit",
    "8": "A good hit",
    "9": "A weak hit",
    "10": "A graze",
    "miss": "A miss",
}
WHERE = {1: "high", 2: "low", 3: "left", 4: "right"}  # by the d4


def result(total: int) -> str:
    return str(total) if str(total) in RESULTS else "miss"


def range_shift(hexes: int) -> int:
    return min(1, 3 - hexes)


def reachable(rolled: int, pool: int) -> list[int]:
    """A total for each result that the pool can buy, best first, each for the least shift."""
    if pool < 0:
        return [rolled - pool if rolled >= CENTRE else rolled + pool]
    cheapest: dict[str, int] = {}
    for total in sorted(range(rolled - pool, rolled + pool + 1), key=lambda total: abs(total - rolled)):
        cheapest.setdefault(result(total), total)
    return [cheapest[name] for name in RESULTS if name in cheapest]


def odds(pool: int) -> dict[str, Fraction]:
    """The chance of each result, spending shift for the best."""
    ways = Counter(result(reachable(d4 + d8, pool)[0]) for d4, d8 in product(range(1, 5), range(1, 9)))
    return {name: Fraction(ways[name], 32) for name in RESULTS}
