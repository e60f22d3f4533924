"""How long a quiver lasts."""

from collections import Counter
from functools import lru_cache
from math import comb

from coinbowl.rules.quiver import Method

# What is assumed where nobody has said.
SHOTS_A_COMBAT = 5
PASSES_CHECK = 0.5


@lru_cache(maxsize=256)
def expected_shots(arrows: int, method: Method, per_combat: int, check_die: int, passes: float) -> float:
    """The mean number of shots until the last arrow is lost, without perks.

    The archer shoots `per_combat` times between searches, spends the default minutes, and passes a
    search check with the chance `passes`.
    """
    losses = [_losses(shots, method, check_die, passes) for shots in range(min(arrows, per_combat) + 1)]
    expected = [0.0]
    for bowl in range(1, arrows + 1):
        shots = min(bowl, per_combat)
        later = sum(chance * expected[bowl - lost] for lost, chance in losses[shots].items() if lost)
        # A combat that loses nothing leaves the bowl as it was, which the division allows for.
        expected.append((shots + later) / (1 - losses[shots].get(0, 0)))
    return expected[arrows]


def _losses(shots: int, method: Method, check_die: int, passes: float) -> dict[int, float]:
    if method == "half":
        return {shots - shots // 2: 1}
    chances: dict[int, float] = {}
    for kept, chance in _heads(shots).items():
        for found, share in _found(kept, method, check_die, passes).items():
            chances[shots - found] = chances.get(shots - found, 0) + chance * share
    return chances


def _heads(coins: int) -> dict[int, float]:
    return {heads: comb(coins, heads) / 2**coins for heads in range(coins + 1)}


def _die(sides: int, most: int) -> dict[int, float]:
    return {found: n / sides for found, n in Counter(min(f, most) for f in range(1, sides + 1)).items()}


def _found(kept: int, method: Method, check_die: int, passes: float) -> dict[int, float]:
    match method:
        case "reflip":
            return _heads(kept)
        case "d20":
            return _die(20, kept)
        case "check":
            failed = {found: chance * (1 - passes) for found, chance in _die(check_die, kept).items()}
            return {**failed, kept: failed.get(kept, 0) + passes}
    return {kept: 1}
