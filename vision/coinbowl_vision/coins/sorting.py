"""Sort a handful of coins by the design that each shows, with nothing taught."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from coinbowl_vision.coins.disc import Disc
from coinbowl_vision.coins.matching import BAR, Lineup, Match, Template, agrees_all_over
from coinbowl_vision.coins.relief import Relief

SAME = 1.6 * BAR  # far more than a reading needs, as a handful makes thousands of pairs
DELEGATES = 3  # coins that speak for a pile when it may be joined to another


@dataclass(eq=False)
class _Pile:
    numbers: list[int]
    template: Template


def sort_by_face(discs: Sequence[Disc]) -> list[list[int]]:
    """The discs' numbers, in groups that show one design, largest first. A doubtful disc stands alone."""
    piles: list[_Pile] = []
    for number, disc in enumerate(discs):
        relief = Relief(disc)
        if found := _home(relief, piles):
            pile, match = found
            pile.numbers.append(number)
            pile.template = pile.template.plus(relief, match.pose)
        else:
            piles.append(_Pile([number], Template.of(relief)))
    # A pile's template grows clearer with each coin, so those that were turned away at first may fit now.
    for pile in sorted(piles, key=lambda pile: len(pile.numbers)):
        larger = [other for other in piles if other is not pile and len(other.numbers) >= len(pile.numbers)]
        delegates = pile.numbers[:DELEGATES]
        homes = (_home(Relief(discs[number]), larger) for number in delegates)
        for home, votes in Counter(found[0] for found in homes if found).items():
            if votes > len(delegates) / 2:
                home.numbers += pile.numbers
                piles.remove(pile)
    return sorted((sorted(pile.numbers) for pile in piles), key=len, reverse=True)


def _home(relief: Relief, piles: Sequence[_Pile]) -> tuple[_Pile, Match] | None:
    matches = Lineup([pile.template for pile in piles]).matches(relief) if piles else []
    fitting = (
        (piles[number], match)
        for number, match in matches
        if match.score > SAME and agrees_all_over(relief, piles[number].template, match.pose)
    )
    return next(fitting, None)
