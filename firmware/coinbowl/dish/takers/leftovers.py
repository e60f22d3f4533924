"""What nothing else takes is passed over, with its reason."""

from dataclasses import replace

from coinbowl.dish.check_up import Testing
from coinbowl.dish.memory import SECOND_COIN, Memory
from coinbowl.dish.moment import Moment, Ruling
from coinbowl.dish.takers.claim import shoot
from coinbowl.dish.throws import ThrownCoin, Unthrown, WholeThrow
from coinbowl.dish.verdicts import Verdict, doubt_about
from coinbowl.rules.bowls import keeper
from coinbowl.rules.happenings import Happening
from coinbowl.rules.landings import ChooseCoin
from coinbowl_vision.watching.health import UNNAMED

STACKED = (
    "Two things may have stopped one on the other, and I read only one."
    " If so, lift both out, and throw again the one that I could not see."
)
_REASONS = {
    "slid": "It slid from where a {thing} lay, so it is not a new {deed}.",
    "struck": "It lay there already, and was struck by something that was thrown.",
    "laid": "It was laid down by hand, so it is not a {deed}.",
    "outside": "It stopped outside the dish’s outline.",
    "revealed": "It lay there already, where the camera could not see it.",
    "unnamed": "Something landed, and the camera could not make out a coin or a die in it.",
}


def unthrown(moment: Moment, throw: WholeThrow) -> Ruling | None:
    """What the camera itself passed over."""
    things = [thing for thing in throw.things if isinstance(thing, Unthrown)]
    if not things:
        return None
    unnamed = [] if moment.memory.chore else [one.passed for one in things if one.passed.why == "unnamed"]
    sentence = STACKED if all(one.stacked for one in unnamed) else UNNAMED
    notice = Happening("unsure", sentence) if unnamed else None
    practice = isinstance(moment.memory.chore, Testing)
    verdicts = tuple(Verdict(thing, "passed", _reason(thing), practice=practice) for thing in things)
    if unnamed and keeper().critical_roll(moment.state):  # it may be the d20 that came with these coins
        throw = throw.with_coins(replace(coin, attack="unsure") for coin in throw.coins)
    return Ruling(verdicts, notice=notice, throw=throw)


def _reason(thing: Unthrown) -> str:
    if thing.passed.stacked:
        return "Something seemed to stop on or under another thing, where the camera could not read it."
    words = {"coin": ("coin", "flip"), "die": ("die", "roll")}.get(thing.passed.thing, ("thing", "throw"))
    return _REASONS[thing.passed.why].format(thing=words[0], deed=words[1])


def leftover(moment: Moment, throw: WholeThrow) -> Ruling:
    coin, memory, state = throw.coins[0], moment.memory, moment.state
    if coin.may_be_old:
        return Ruling((Verdict(coin, "passed", f"{doubt_about(coin)}, and no shot was open."),))
    overruled = memory.overruled
    if overruled and overruled.is_within(SECOND_COIN, coin.at) and not coin.landing.by_hand:
        for bowl in (bowl for bowl in keeper().bowls(state) if bowl.character == overruled.id):
            return shoot(replace(moment, memory=memory.but(overruled=None)), coin, bowl)
    why, notice = "No shot was open, so it changes nothing.", None
    if coin.landing.by_hand:
        why = "It was laid down by hand, so it changes nothing."
    elif not moment.takes_shots and keeper().bowls(state):
        why = "It landed during the search, when no flip was owed."
    elif moment.takes_shots and keeper().hands_free(state):
        why = "Hands-free waits while a question is open: answer it, and flip again."
        notice = Happening("refused", why)
    if moment.unsure:  # the face that is given next could be this coin's
        return Ruling(
            (Verdict(coin, "passed", why),), (), memory.teaching_nothing_of(moment.unsure), (), notice
        )
    second = second_coin(moment, memory, coin)
    return replace(second, verdicts=(Verdict(coin, "passed", why, stray=True),), notice=notice)


def second_coin(moment: Moment, memory: Memory, coin: ThrownCoin) -> Ruling:
    """A shot that was given the coin before its press may really have been this one's."""
    paired, memory = memory.paired, memory.but(paired=None)
    if not paired or not paired.is_within(SECOND_COIN, coin.at) or moment.asking(ChooseCoin):
        return Ruling(memory=memory)
    first = memory.coin_of(paired.id)
    if not keeper().shot(moment.state, paired.id) or not first or first.result in (None, coin.result):
        return Ruling(memory=memory)
    return Ruling(commands=(ChooseCoin(paired.id),), memory=memory.teaching_nothing_of([paired.id]))
