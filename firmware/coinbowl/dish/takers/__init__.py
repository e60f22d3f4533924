"""The takers, in their order. Each is a pure function that rules on some of a throw, or leaves it.

After each ruling the rest of the throw is offered again from the top, with the game as that ruling left it.
"""

from collections.abc import Callable

from coinbowl.dish.moment import Moment, Ruling
from coinbowl.dish.takers.chore import chore, mount
from coinbowl.dish.takers.claim import claim
from coinbowl.dish.takers.dice import free_roll, open_roll
from coinbowl.dish.takers.leftovers import leftover, unthrown
from coinbowl.dish.takers.owed_flip import just_named, owed_flip
from coinbowl.dish.takers.shot_with_dice import shot_with_dice
from coinbowl.dish.throws import WholeThrow

Taker = Callable[[Moment, WholeThrow], Ruling | None]

# Dice come before coins, so that a d20 is called before its shot, and can make it a critical hit.
TAKERS: tuple[Taker, ...] = (
    unthrown,
    chore,
    mount,
    open_roll,
    shot_with_dice,
    free_roll,
    just_named,
    owed_flip,
    claim,
)


def rule_on(moment: Moment, throw: WholeThrow) -> Ruling:
    rulings = (taker(moment, throw) for taker in TAKERS)
    return next(filter(None, rulings), None) or leftover(moment, throw)
