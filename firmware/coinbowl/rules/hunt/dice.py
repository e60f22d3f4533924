"""What three dice mean, which three a pool can give, and the exact odds."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb
from typing import Literal, get_args

Outcome = Literal["unaware", "fresh", "trail", "old", "encounter", "ambush"]  # best first
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
MOST_DICE = 20
FACES = range(1, 7)

SHORT: dict[Outcome, str] = {
    "unaware": "Prey, unaware",
    "fresh": "A fresh trail",
    "trail": "A trail",
    "old": "An old trail",
    "encounter": "An encounter",
    "ambush": "An ambush",
}


def outcome(three: Sequence[int], score: int) -> Outcome:
    different = len(set(three))
    return OUTCOMES[different - 1] if sum(three) <= score else OUTCOMES[-different]


@lru_cache(maxsize=64)
def _ranked(score: int) -> list[tuple[tuple[int, ...], Counter[int]]]:
    threes = combinations_with_replacement(FACES, 3)
    ranked = sorted(threes, key=lambda three: (OUTCOMES.index(outcome(three, score)), sum(three)))
    return [(three, Counter(three)) for three in ranked]


def choices(pool: Sequence[int], score: int) -> dict[Outcome, tuple[int, ...]]:
    """Each outcome that the pool can give, best first, with the lowest three dice that give it."""
    found: dict[Outcome, tuple[int, ...]] = {}
    rolled = Counter(pool)
    for three, needed in _ranked(score):
        if needed <= rolled:
            found.setdefault(outcome(three, score), three)
    return found


@lru_cache(maxsize=256)
def odds(score: int, dice: int) -> dict[Outcome, Fraction]:
    """The chance of each outcome, keeping the suggested dice."""
    ways = dict.fromkeys(OUTCOMES, 0)
    for held, count in _pools(dice).items():
        fits = (three for three, needed in _ranked(score) if all(held[f - 1] >= n for f, n in needed.items()))
        ways[outcome(next(fits), score)] += count
    return {name: Fraction(count, 6**dice) for name, count in ways.items()}


def _pools(dice: int) -> dict[tuple[int, ...], int]:
    """In how many rolls each face shows so often. Counts stop at three, as no more can be kept."""
    pools: Counter[tuple[tuple[int, ...], int]] = Counter({((), dice): 1})
    for face in FACES:
        before, pools = pools, Counter()
        for (held, left), ways in before.items():
            for shown in [left] if face == FACES[-1] else range(left + 1):
                pools[(*held, min(shown, 3)), left - shown] += ways * comb(left, shown)
    return {held: ways for (held, _), ways in pools.items()}
