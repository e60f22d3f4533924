"""A coin that nobody owes is a shot: its claimant's or, with hands-free on, the current archer's."""

from collections.abc import Sequence
from dataclasses import replace

from coinbowl.dish.memory import FLIP_AFTER_PRESS, SECOND_COIN, HalfShot, Lately, Memory
from coinbowl.dish.moment import Moment, Ruling
from coinbowl.dish.takers.owed_flip import counting, give
from coinbowl.dish.throws import SLOWEST, ThrownCoin, WholeThrow
from coinbowl.dish.verdicts import Verdict, doubt_about
from coinbowl.engine.commands import Cancel
from coinbowl.rules.bowls import Bowl, keeper
from coinbowl.rules.claims import Claim, claims
from coinbowl.rules.happenings import Happening
from coinbowl.rules.landings import MOST_COINS, ConfirmShot, CountCoin, MaybeShots, WhoseShot
from coinbowl.rules.owed import Owed

MOST_SHOTS = 3  # of one archer in one throw. More are likelier tipped than shot
POURING = 1.5  # seconds, in which coins that land one by one are still one handful


def claim(moment: Moment, throw: WholeThrow) -> Ruling | None:
    if not moment.takes_shots:
        return None
    hands_free = keeper().hands_free(moment.state) and not throw.interrupts
    thrown = [coin for coin in throw.coins if not coin.landing.by_hand]
    coins = [coin for coin in thrown if hands_free or moment.claimants(coin)]
    if not coins:
        return None
    coin = min(coins, key=lambda coin: (coin.may_be_old, not moment.owner(coin)))
    owner = moment.owner(coin)
    if owner and (pressed := _pressed_for(moment, throw, coin, owner)):
        return pressed
    owners = [owner] if owner else [] if hands_free and _is_nobodys(moment, coin) else moment.claimants(coin)
    if tipped := _tipped(moment, [one for one in coins if _may_go_with(moment, one, coin)], owners):
        return tipped
    if coin.landing.doubt in ("nudge", "gap", "laid") or (owners and not owner):
        why = f"{doubt_about(coin)}, so the table asked whether it was a shot."
        return Ruling((Verdict(coin, "asked", why, stray=not owner),), (question(moment, [coin], owners),))
    return shoot(moment, throw, coin, owner.bowl if owner else None)


def shoot(moment: Moment, throw: WholeThrow, coin: ThrownCoin, bowl: Bowl | None) -> Ruling:
    """A new shot, which a SHOOT may yet turn out to go with."""
    flip, archers = moment.state[Owed].next_id, keeper().bowls(moment.state)
    if not archers:
        return Ruling((Verdict(coin, "passed", "Nobody has a bowl of arrows."),))
    archer = (bowl or keeper().bowl_named(moment.state, None, None)).character
    memory = moment.memory.with_half(HalfShot(flip, coin.at, "coin", names_archer=bowl is not None))
    command = CountCoin(moment.landed(coin), bowl=bowl, attack=throw.attack)
    return replace(counting(moment, memory, coin, flip, archer), commands=(command,))


def question(moment: Moment, coins: Sequence[ThrownCoin], owners: Sequence[Claim]) -> MaybeShots:
    first, *more = coins[:MOST_COINS]
    doubt = first.landing.doubt
    asked = WhoseShot(tuple(claim.coin for claim in owners)) if owners else ConfirmShot()
    return asked.but(
        landing=first.id,
        result=first.result,
        nudged=doubt == "nudge",
        unseen=doubt if doubt in ("gap", "laid") else None,
        more=tuple(map(moment.landed, more)),
    )


def overrule(moment: Moment, memory: Memory, archer: int) -> Memory:
    """A SHOOT that went to this archer was taken for another's coin. Theirs may yet land."""
    return memory if _has_claim(moment, archer) else memory.but(overruled=Lately(archer, moment.now))


def _has_claim(moment: Moment, archer: int) -> bool:
    return any(claim.character == archer for claim in claims(moment.state))


def _is_nobodys(moment: Moment, coin: ThrownCoin) -> bool:
    kinds = {coin.landing.coin.kind, *coin.landing.coin.rivals}
    return kinds.isdisjoint(claim.coin for claim in moment.claimants(coin))


def _pressed_for(moment: Moment, throw: WholeThrow, coin: ThrownCoin, owner: Claim) -> Ruling | None:
    """A press whose shot needed no flip, or that went to the current archer for want of a name."""
    free = {flip.id for flip in moment.free}
    for press in () if coin.may_be_old else moment.memory.halves:
        shot = keeper().shot(moment.state, press.flip)
        if press.by != "press" or coin.at - press.at > SECOND_COIN or shot is None or shot.result:
            continue
        if moment.state[Owed].get(shot.flip) and shot.flip not in free:
            continue
        archer = shot.bowl.character
        if archer == owner.character:
            return give(moment, throw, coin, shot.flip, owner.bowl)
        soon = coin.at - press.at <= FLIP_AFTER_PRESS or _has_claim(moment, archer)
        if soon and shot.movable and not (press.names_archer or press.names_ammunition):
            moment = replace(moment, memory=overrule(moment, moment.memory, archer))
            return give(moment, throw, coin, shot.flip, owner.bowl)
    return None


def _may_go_with(moment: Moment, one: ThrownCoin, first: ThrownCoin) -> bool:
    """It is the same archer's, or might be."""
    own, other = moment.owner(first), moment.owner(one)
    return other is None or (own is not None and own.character == other.character)


def _tipped(moment: Moment, coins: Sequence[ThrownCoin], owners: Sequence[Claim]) -> Ruling | None:
    """Too many of one archer's coins, with those that came just before. One question covers them all."""
    coins = [coin for coin in coins if not coin.may_be_old]
    if not coins:
        return None
    unplayed = moment.state[Owed].next_id == 1
    if coins[1:] and unplayed and owners and all(_is_nobodys(moment, coin) for coin in coins):
        say = "Nobody has claimed those coins: type their archer’s name, and tap Tip coins in."
        return Ruling(tuple(Verdict(coin, "passed", say) for coin in coins), notice=Happening("notice", say))
    asked, cancels = question(moment, coins, owners), list[Cancel]()
    if begun := _still_pouring(moment, asked, coins[0].at):
        number, old = begun
        asked, cancels = old.but(more=(*old.more, *map(moment.landed, coins))[:MOST_COINS]), [Cancel(number)]
    else:
        asked = asked.but(counted=_just_shot(moment, owners, coins[0].at))
    if asked.handful <= MOST_SHOTS:
        return None
    why = f"{asked.handful} coins came in together, so the table asked whether they were shots."
    return Ruling(tuple(Verdict(coin, "asked", why) for coin in coins), (*cancels, asked))


def _still_pouring(moment: Moment, new: MaybeShots, now: float) -> tuple[int, MaybeShots] | None:
    for number, old in moment.asking(MaybeShots):
        last = moment.memory.verdict(old.landings[-1])
        alike = type(old) is type(new) and set(_coins_of(old)) <= set(_coins_of(new))
        if old.handful > MOST_SHOTS and alike and last and now - last.thing.at <= SLOWEST:
            return number, old
    return None


def _coins_of(asked: MaybeShots) -> tuple[str, ...]:
    return asked.coins if isinstance(asked, WhoseShot) else ()


def _just_shot(moment: Moment, owners: Sequence[Claim], now: float) -> tuple[int, ...]:
    """The shots that the same archer's coins made a moment ago, in throws of their own."""
    if owners[1:] or not keeper().bowls(moment.state):
        return ()
    archer = (owners[0] if owners else keeper().bowl_named(moment.state, None, None)).character
    made = (half.flip for half in moment.memory.halves if half.by == "coin" and now - half.at <= POURING)
    shots = filter(None, (keeper().shot(moment.state, flip) for flip in made))
    return tuple(shot.flip for shot in shots if shot.bowl.character == archer)
