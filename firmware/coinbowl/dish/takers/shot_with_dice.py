"""A coin that comes with the very dice that its shot will ask for is taken first, so that they count."""

from collections import Counter
from contextlib import suppress

from coinbowl.dish.moment import Moment, Ruling
from coinbowl.dish.takers.claim import claim
from coinbowl.dish.throws import WholeThrow
from coinbowl.dish.trays import Tray
from coinbowl.rules.landings import CountCoin
from coinbowl.rules.play import Play
from coinbowl.rules.questions import Refused


def shot_with_dice(moment: Moment, throw: WholeThrow) -> Ruling | None:
    if not throw.dice or len(throw.coins) != 1 or moment.free or not (ruling := claim(moment, throw)):
        return None
    play = Play(moment.state, lambda question, state: None)
    with suppress(Refused):  # it is refused again, aloud, in its usual turn
        for command in ruling.commands:
            if isinstance(command, CountCoin):
                play.run(command)
    thrown = Counter(die.die.kind for die in throw.dice)
    trays = (Tray.empty(0, pending.question) for pending in play.pending)
    return ruling if any(Counter(tray.to_throw).items() == thrown.items() for tray in trays) else None
