"""A coin settles a flip that is owed: its owner's if it is claimed, and otherwise the oldest."""

from collections.abc import Sequence
from dataclasses import replace

from coinbowl.dish.memory import CAMERA_LAG, LONGEST_LAG, Memory
from coinbowl.dish.moment import Moment, Ruling
from coinbowl.dish.throws import ThrownCoin, WholeThrow
from coinbowl.dish.verdicts import Verdict, doubt_about
from coinbowl.engine.commands import Cancel
from coinbowl.rules.bowls import Bowl, keeper
from coinbowl.rules.claims import Claim, claim_on
from coinbowl.rules.happenings import Happening
from coinbowl.rules.landings import CountCoin, ShareOut
from coinbowl.rules.owed import Owed, OwedFlip
from coinbowl.rules.play import GameCommand
from coinbowl.rules.roster import name_of


def just_named(moment: Moment, throw: WholeThrow) -> Ruling | None:
    """A player who is quicker than the camera gives a coin's face before it is told of."""
    if (named := moment.memory.named) is None:
        return None
    for coin in throw.coins:
        owner, memory = moment.owner(coin), moment.memory.but(named=None)
        if owner and owner.character != named.id:
            continue
        flip, at_once = next_flip(moment, coin, owner), named.is_within(CAMERA_LAG, coin.at)
        if at_once and not flip:
            return Ruling((Verdict(coin, "passed", "Its face had just been pressed."),), memory=memory)
        if at_once or (owner and not flip and named.is_within(LONGEST_LAG, coin.at)):
            return Ruling(memory=memory, throw=throw.with_coins([replace(coin, named=True)]))
    return None


def owed_flip(moment: Moment, throw: WholeThrow) -> Ruling | None:
    # A doubtful landing goes last, so that it takes no sure coin's flip.
    coins, free = sorted(throw.coins, key=lambda coin: coin.may_be_no_flip), moment.free
    if coins and free and free[0].by_the_handful:
        return _out_of_turn(moment, coins, free[0].character) or _handful(moment, coins)
    for coin in coins:
        if (owner := moment.owner(coin)) and (flip := next_flip(moment, coin, owner)):
            return give(moment, coin, flip.id, owner.bowl)
    if not (
        loose := [coin for coin in coins if not (moment.owner(coin) or _is_likelier_anothers(moment, coin))]
    ):
        return None
    if nudged := _held_by_nudges(moment, loose):
        why = "It was taken for a nudge, since another coin landed."
        freed = moment.memory.with_verdicts(replace(v, outcome="passed", why=why, flip=None) for v in nudged)
        return _share_out(replace(moment, memory=freed), loose, anyones=True)
    if _contested(moment, loose):
        return _share_out(moment, loose, anyones=moment.overtaken)
    flip = next_flip(moment, loose[0])
    return give(moment, loose[0], flip.id) if flip else None


def next_flip(moment: Moment, coin: ThrownCoin, owner: Claim | None = None) -> OwedFlip | None:
    """The oldest free flip, or an unsure one whose coin was picked up again, or never thrown at all."""
    flips = list(moment.free)
    if not coin.may_be_no_flip:
        flips += [
            moment.state[Owed].find(flip) for flip, held in moment.unsure.items() if _gone(moment, held)
        ]
    if owner:
        own = (flip for flip in flips if flip.character == owner.character)
        flips = sorted(own, key=lambda flip: flip.ammunition != owner.ammunition)
    return next(iter(flips), None)


def _gone(moment: Moment, held: Verdict) -> bool:
    if held.coin is None or held.coin.may_be_no_flip:
        return True
    return not held.coin.landing.doubt and held.coin.landing.coin.id not in moment.lying


def give(moment: Moment, coin: ThrownCoin, flip: int, bowl: Bowl | None = None) -> Ruling:
    """Give a coin to a flip. Its `bowl` corrects a press, except in what the press itself named."""
    state, memory, commands = moment.state, moment.memory, list[GameCommand]()
    shot, owed = keeper().shot(state, flip), state[Owed].get(flip)
    press = next((half for half in memory.halves if half.flip == flip and half.by == "press"), None)
    if bowl and shot and shot.movable and shot.bowl != bowl and press and not press.names_ammunition:
        commands.append(keeper().reassign(state, flip, bowl))
    if replaced := moment.unsure.get(flip):
        why = "Another coin was thrown in its place."
        memory = memory.with_verdicts([replace(replaced, outcome="passed", why=why, flip=None)])
    if coin.may_be_no_flip or coin.landing.doubt == "gap":
        coin = replace(coin, result=None)
    commands.append(CountCoin(moment.landed(coin), flip))
    character = (bowl or owed or (shot and shot.bowl) or Bowl(0)).character
    purpose = owed.purpose if owed else "shot"
    counted = counting(moment, memory.matched(flip), coin, flip, character, purpose)
    return replace(counted, commands=tuple(commands))


def counting(
    moment: Moment, memory: Memory, coin: ThrownCoin, flip: int, character: int, purpose: str = "shot"
) -> Ruling:
    """The verdict on a coin that has a flip, and the question if it has no face."""
    name = name_of(moment.state, character)
    if coin.result:
        return Ruling(
            (Verdict(coin, "counted", f"It was read as {coin.result}, for {name}’s {purpose}.", flip),),
            memory=memory,
        )
    others = moment.unsure.keys() - {flip}  # a face that is given could then be any one's
    asked = Verdict(coin, "asked", f"{doubt_about(coin)}, so {name} was asked.", flip, teaches=not others)
    return Ruling((asked,), memory=memory.teaching_nothing_of(others))


def _is_likelier_anothers(moment: Moment, coin: ThrownCoin) -> bool:
    """It looks most like the coin of an archer who owes no flip, so the claims must ask."""
    likeliest = claim_on(moment.state, coin.landing.coin.kind) if moment.takes_shots else None
    return likeliest is not None and all(
        flip.character != likeliest.character for flip in moment.state[Owed].queue
    )


def _out_of_turn(moment: Moment, coins: Sequence[ThrownCoin], searcher: int) -> Ruling | None:
    """Archers search one at a time, so another's claimed coin is none of this handful."""
    others = [coin for coin in coins if (claim := moment.sure_claim(coin)) and claim.character != searcher]
    if not (others and moment.has_claim(searcher)):
        return None
    say = f"That is not {name_of(moment.state, searcher)}’s coin: flip it again when its turn comes."
    return Ruling(tuple(Verdict(coin, "passed", say) for coin in others), notice=Happening("refused", say))


def _handful(moment: Moment, coins: Sequence[ThrownCoin]) -> Ruling:
    """All in one ruling, since the last of them may start the next archer's search."""
    owed = [flip for flip in moment.free if flip.by_the_handful]
    thrown = [coin for coin in coins if not coin.may_be_no_flip]
    if len(thrown) > len(owed):
        name = name_of(moment.state, owed[0].character)
        say = f"{len(thrown)} coins landed, and {name} owes {len(owed)}: throw them again."
        return Ruling(tuple(Verdict(coin, "passed", say) for coin in coins), notice=Happening("refused", say))
    laid = any(coin.landing.by_hand for coin in coins)
    taken = thrown if laid or len(coins) > len(owed) else coins
    verdicts = [Verdict(coin, "passed", f"{doubt_about(coin)}.") for coin in coins[len(taken) :]]
    commands: list[GameCommand] = []
    for coin, flip in zip(taken, owed, strict=False):
        ruling = give(moment, coin, flip.id)
        moment = replace(moment, memory=(ruling.memory or moment.memory).with_verdicts(ruling.verdicts))
        commands += [command for command in ruling.commands if isinstance(command, CountCoin)]
    verdicts += filter(None, (moment.memory.verdict(coin.id) for coin in taken))
    return Ruling(tuple(verdicts), tuple(commands), moment.memory)


def _held_by_nudges(moment: Moment, coins: Sequence[ThrownCoin]) -> list[Verdict]:
    """If a possible nudge holds one archer's flip while another's is free, a new coin may be either's."""
    nudged = {flip: held for flip, held in moment.unsure.items() if held.coin and held.coin.may_be_no_flip}
    owners = {moment.state[Owed].find(flip).character for flip in nudged}
    thrown = any(not coin.may_be_no_flip for coin in coins)
    return list(nudged.values()) if thrown and moment.free and owners - {moment.free[0].character} else []


def _contested(moment: Moment, coins: Sequence[ThrownCoin]) -> bool:
    """It matters whose coin is which, and the order of the shots does not tell."""
    owners = {flip.character for flip in moment.free[: len(coins)]}
    faces = {moment.landed(coin).but(landing=0) for coin in coins}
    differ = len(faces) > 1 or not all(coin.result for coin in coins)
    return bool(moment.free and moment.asking(ShareOut)) or moment.overtaken or (len(owners) > 1 and differ)


def _share_out(moment: Moment, coins: Sequence[ThrownCoin], *, anyones: bool) -> Ruling:
    """With `anyones`, a coin may belong to any free flip, and not only to the oldest."""
    free = moment.free
    if not all(coin.result and not coin.may_be_no_flip for coin in coins):
        say = "The camera cannot tell whose coin is which face: each archer, give your own."
        flips = [] if anyones else [flip.id for flip in free]
        verdicts = [
            Verdict(c, "asked", say, flip, teaches=False) for c, flip in zip(coins, flips, strict=False)
        ]
        verdicts += [Verdict(coin, "passed", say) for coin in coins[len(verdicts) :]]
        return Ruling(tuple(verdicts), memory=moment.memory, notice=Happening("unsure", say))
    earlier = moment.asking(ShareOut)
    landed = [coin for _, asked in earlier for coin in asked.coins]
    if earlier:
        shared = {flip for _, asked in earlier for flip in asked.flips}
        free = [flip for flip in moment.state[Owed].queue if flip in free or flip.id in shared]
    coins = coins[: max(1, len(free) - len(landed))]
    free = free if anyones or earlier else free[: len(coins)]
    share = ShareOut((*landed, *map(moment.landed, coins))[: len(free)], tuple(flip.id for flip in free))
    why = "Several archers owed a flip, so the table asked whose it was."
    commands: tuple[Cancel | ShareOut, ...] = (*(Cancel(question) for question, _ in earlier), share)
    return Ruling(tuple(Verdict(coin, "asked", why) for coin in coins), commands, moment.memory)
