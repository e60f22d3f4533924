"""A coin that nobody owes is a shot: its claimant's or, with hands-free on, the current archer's."""

from collections.abc import Sequence
from dataclasses import replace

from coinbowl.dish.memory import FLIP_AFTER_PRESS, SECOND_COIN, HalfShot, Lately, Memory
from coinbowl.dish.moment import Moment, Ruling
from coinbowl.dish.takers.owed_flip import counting, give
from coinbowl.dish.throws import ThrownCoin, WholeThrow
from coinbowl.dish.verdicts import Verdict, doubt_about
from coinbowl.engine.commands import Cancel
from coinbowl.rules.bowls import Bowl, OpenShot, keeper
from coinbowl.rules.claims import Claim
from coinbowl.rules.happenings import Happening
from coinbowl.rules.landings import MOST_COINS, ConfirmShot, CountCoin, MaybeShots, WhoseShot
from coinbowl.rules.owed import Owed

MOST_SHOTS = 3  # of one archer in one throw. More are likelier tipped than shot
POURING = 0.8  # seconds between coins that land one by one, and are still one handful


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
    if pressed := _pressed_for(moment, coin, owner):
        return pressed
    owners = [owner] if owner else [] if hands_free and _is_nobodys(moment, coin) else moment.claimants(coin)
    if tipped := _tipped(moment, [one for one in coins if _may_go_with(moment, one, coin)], owners):
        return tipped
    doubted = coin.may_be_no_flip or coin.landing.doubt == "gap" or (owners and not owner)
    if doubted or _may_be_late(moment, owner):
        doubt = doubt_about(coin) if doubted else "It may be the coin of the shot that was tapped"
        verdict = Verdict(coin, "asked", f"{doubt}, so the table asked.", stray=not coin.may_be_no_flip)
        return Ruling((verdict,), (question(moment, [coin], owners),))
    return shoot(moment, coin, owner.bowl if owner else None)


def shoot(moment: Moment, coin: ThrownCoin, bowl: Bowl | None) -> Ruling:
    """A new shot, which a SHOOT may yet turn out to go with."""
    flip, archers = moment.state[Owed].next_id, keeper().bowls(moment.state)
    if not archers:
        return Ruling((Verdict(coin, "passed", "Nobody has a bowl of arrows."),))
    archer = (bowl or keeper().bowl_named(moment.state, None, None)).character
    memory = moment.memory.with_half(HalfShot(flip, coin.at, "coin", names_archer=bowl is not None))
    command = CountCoin(moment.landed(coin), bowl=bowl)
    return replace(counting(moment, memory, coin, flip, archer), commands=(command,))


def question(moment: Moment, coins: Sequence[ThrownCoin], owners: Sequence[Claim]) -> MaybeShots:
    first, *more = coins[:MOST_COINS]
    doubt = first.landing.doubt
    asked = WhoseShot(tuple(claim.coin for claim in owners)) if owners else ConfirmShot()
    return asked.but(
        landing=first.id,
        result=first.result,
        attack=first.attack,
        nudged=doubt == "nudge",
        unseen=doubt if doubt in ("gap", "laid") else None,
        more=tuple(map(moment.landed, more)),
    )


def overrule(moment: Moment, memory: Memory, archer: int) -> Memory:
    """A SHOOT that went to this archer was taken for another's coin. Theirs may yet land."""
    return memory if moment.has_claim(archer) else memory.but(overruled=Lately(archer, moment.now))


def _is_nobodys(moment: Moment, coin: ThrownCoin) -> bool:
    kinds = {coin.landing.coin.kind, *coin.landing.coin.rivals}
    return kinds.isdisjoint(claim.coin for claim in moment.claimants(coin))


def _presses(moment: Moment) -> list[tuple[HalfShot, OpenShot]]:
    """The shots that were tapped, and have had no coin or face."""
    taken = {flip.id for flip in moment.state[Owed].queue} - {flip.id for flip in moment.free}
    presses = (half for half in moment.memory.halves if half.by == "press" and half.flip not in taken)
    shots = ((press, keeper().shot(moment.state, press.flip)) for press in presses)
    return [(press, shot) for press, shot in shots if shot and not shot.result]


def _pressed_for(moment: Moment, coin: ThrownCoin, owner: Claim | None) -> Ruling | None:
    """A press whose shot needed no flip, or that went to the current archer for want of a name."""
    for press, shot in () if coin.may_be_no_flip else _presses(moment):
        archer = shot.bowl.character
        if coin.at - press.at > SECOND_COIN:
            continue
        if owner is None:
            claimants = {claim.character for claim in moment.claimants(coin)}
            if (archer in claimants or _is_nobodys(moment, coin)) and not moment.state[Owed].get(shot.flip):
                return give(moment, coin, shot.flip)
            continue
        if archer == owner.character:
            return give(moment, coin, shot.flip, owner.bowl)
        soon = coin.at - press.at <= FLIP_AFTER_PRESS or moment.has_claim(archer)
        if soon and shot.movable and not (press.names_archer or press.names_ammunition):
            moment = replace(moment, memory=overrule(moment, moment.memory, archer))
            return give(moment, coin, shot.flip, owner.bowl)
    return None


def _may_be_late(moment: Moment, owner: Claim | None) -> bool:
    """Its archer tapped another kind a while ago, and this may be the coin that they were fishing for."""
    tapped = (shot.bowl for press, shot in _presses(moment) if press.names_ammunition)
    return owner is not None and any(
        bowl.character == owner.character and bowl != owner.bowl for bowl in tapped
    )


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
        soon = last is not None and now - last.thing.at <= 2 * POURING
        if old.handful > MOST_SHOTS and alike and soon and old.unseen == new.unseen:
            return number, old
    return None


def _coins_of(asked: MaybeShots) -> tuple[str, ...]:
    return asked.coins if isinstance(asked, WhoseShot) else ()


def _just_shot(moment: Moment, owners: Sequence[Claim], now: float) -> tuple[int, ...]:
    """The shots that the same archer's coins made a moment ago, in throws of their own."""
    if owners[1:] or not keeper().bowls(moment.state):
        return ()
    archer = (owners[0] if owners else keeper().bowl_named(moment.state, None, None)).character
    flips: list[int] = []
    for half in reversed(moment.memory.halves):
        shot = keeper().shot(moment.state, half.flip)
        if half.by == "coin" and shot and shot.bowl.character == archer and now - half.at <= POURING:
            flips, now = [half.flip, *flips], half.at
    return tuple(flips)
