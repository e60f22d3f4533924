"""How an evening went for each archer."""

from collections.abc import Sequence
from itertools import groupby
from math import comb

from coinbowl.rules.owed import Result
from coinbowl.rules.quiver.bowl import Quivers, archers
from coinbowl.rules.quiver.colours import colour_of
from coinbowl.rules.quiver.combat import Shot
from coinbowl.rules.state import State, Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.views.quiver.archers import own_coins
from coinbowl.views.words import count, listed

REMARKABLE = 1 / 8  # of evenings, or fewer, are as lucky or as unlucky
SHORTEST_RUN = 3


class Luck(Value):
    """One archer's evening."""

    name: str
    colour: str
    flips: tuple[tuple[Result, str | None], ...]  # in order, each with its taught coin
    deeds: str
    left: tuple[str, ...]  # kind by kind, such as “9 arrows”

    @property
    def words(self) -> str:
        return f"{self.name}: {self.deeds} {listed(self.left)} left."


class Run(Value):
    name: str
    result: Result
    length: int
    coin: str | None

    @property
    def words(self) -> str:
        return f"The longest run: {self.name}’s {self.length} {self.result}."


def luck(snapshot: Snapshot, state: State, shots: Sequence[Shot]) -> tuple[Luck, ...]:
    """`state` is the evening's last. The coins are those of today, as only they have portraits."""
    evening = []
    for archer in archers(state):
        own, coins = [shot for shot in shots if shot.character == archer.id], own_coins(snapshot, archer.id)
        flips = tuple((shot.result, coins.get(shot.ammunition)) for shot in own if shot.result)
        left = tuple(_left(kind.left, kind.name) for kind in state[Quivers][archer.id].kinds)
        deeds = _deeds(len(own), [result for result, _ in flips])
        evening.append(Luck(archer.name, colour_of(state, archer.id), flips, deeds, left))
    return tuple(evening)


def longest_run(everyone: Sequence[Luck]) -> Run | None:
    runs = (
        Run(one.name, result, len(flips), flips[0][1])
        for one in everyone
        for result, run in groupby(one.flips, lambda flip: flip[0])
        if len(flips := list(run)) >= SHORTEST_RUN
    )
    return max(runs, key=lambda run: run.length, default=None)


def _left(number: int, kind: str) -> str:
    return count(number, "arrow") if kind == "arrows" else f"{number} {kind}"


def _deeds(shots: int, results: list[Result]) -> str:
    if not results:
        return f"{count(shots, 'shot')}." if shots else "No shots."
    heads, tails = results.count("heads"), results.count("tails")
    deeds = f"{count(shots, 'shot')}, {count(heads, 'head') if heads else 'all tails'}."
    if shots > len(results):
        faces = [count(number, face) for number, face in ((heads, "head"), (tails, "tail")) if number]
        deeds = f"{count(shots, 'shot')} ({listed([*faces, f'{shots - len(results)} with no flip'])})."
    as_uneven = sum(comb(len(results), n) for n in range(min(heads, tails) + 1)) / 2 ** len(results)
    if as_uneven > REMARKABLE:
        return deeds
    rarity = f"One evening in {round(1 / as_uneven):,}" if as_uneven > 1e-6 else "Hardly any evening"
    return f"{deeds} {rarity} is so {'lucky' if heads > tails else 'unlucky'}."
