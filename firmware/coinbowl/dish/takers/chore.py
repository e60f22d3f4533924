"""A chore borrows the floor, and nothing can be read until someone has said where the camera is."""

from collections.abc import Sequence
from dataclasses import replace

from coinbowl.dish.check_up import Testing, Try
from coinbowl.dish.chores import Counting, Proving, Teaching
from coinbowl.dish.moment import Moment, Ruling
from coinbowl.dish.takers.claim import MOST_SHOTS, question
from coinbowl.dish.throws import Thing, ThrownCoin, ThrownDie, WholeThrow
from coinbowl.dish.tipping import Tipping
from coinbowl.dish.verdicts import Verdict, doubt_about
from coinbowl.rules.claims import Claim, claims
from coinbowl.rules.happenings import Happening, spoken

CLEARING = 20.0  # seconds after a chore, in which its coins are scooped out
MOST_HELD = 50  # throws
WHERE = "Is the camera above the dish, or below it?"


def chore(moment: Moment, throw: WholeThrow) -> Ruling | None:
    match current := moment.memory.chore:
        case Testing() if moment.mount_known:
            return _tried(moment, current, throw)
        case Proving() if throw.coins:
            return _proof(moment, current, throw.coins)
        case Teaching() | Counting() | Tipping() if throw.coins:
            return _borrowed(moment, current, throw.coins)
    ended = moment.memory.chore_ended
    scooped = [coin for coin in throw.coins if coin.landing.doubt in ("nudge", "laid")]
    if scooped and ended is not None and moment.now - ended < CLEARING and not moment.free:
        return _passed(scooped, "It moved while the dish was being cleared.")
    return None


def mount(moment: Moment, throw: WholeThrow) -> Ruling | None:
    """The throw is held, and offered again when the answer comes."""
    memory, current = moment.memory, moment.memory.chore
    if moment.mount_known and not (isinstance(current, Proving) and current.coin and throw.coins):
        return None
    if len(memory.held) >= MOST_HELD:
        return _passed(throw.things, "Too many throws were waiting for the camera to be set up.")
    why = (
        "It waits until the first flip is confirmed."
        if moment.mount_known
        else f"It waits on a question. {WHERE}"
    )
    says = Happening("asked", "Was that first flip read rightly?" if moment.mount_known else WHERE)
    verdicts = tuple(Verdict(thing, "asked", why) for thing in throw.things)
    return Ruling(verdicts, memory=memory.but(held=(*memory.held, throw)), says=(says,))


def _passed(things: Sequence[Thing], why: str) -> Ruling:
    return Ruling(tuple(Verdict(thing, "passed", why) for thing in things))


def _tried(moment: Moment, testing: Testing, throw: WholeThrow) -> Ruling:
    thrown: list[ThrownCoin | ThrownDie] = [
        *throw.dice,
        *(coin for coin in throw.coins if not coin.may_be_old),
    ]
    why = f"It was part of {'the check-up' if testing.is_check_up else 'a test flip'}, outside the game."
    old = [coin for coin in throw.coins if coin.may_be_old]
    verdicts = [Verdict(thing, "passed", why, practice=True) for thing in thrown]
    verdicts += [Verdict(coin, "passed", f"{doubt_about(coin)}.", practice=True) for coin in old]
    after = testing.with_tries(map(Try, thrown))
    says = (*map(called, thrown), *after.progress(since=testing))
    return Ruling(tuple(verdicts), memory=moment.memory.but(chore=after), says=says)


def called(thing: ThrownCoin | ThrownDie) -> Happening:
    if isinstance(thing, ThrownDie):
        return Happening(
            "dice", "I can’t read that die." if thing.result is None else f"{spoken(thing.result)}."
        )
    if thing.result is None:
        return Happening("unsure", "I can’t tell: heads or tails?")
    return Happening(thing.result, f"{thing.result.capitalize()}.")


def _proof(moment: Moment, proving: Proving, coins: Sequence[ThrownCoin]) -> Ruling | None:
    """The first coin that is read is the proof. A handful is somebody's, about to be tipped in."""
    if proving.coin or not moment.mount_known:
        return None
    thrown = [coin for coin in coins if not (coin.landing.doubt or coin.landing.by_hand)]
    why = "It was part of the set-up, so it is no shot."
    if not thrown or len(coins) > MOST_SHOTS:
        return _passed(coins, why)
    coin = min(thrown, key=lambda coin: coin.result is None)
    if coin.result is None:
        return replace(_passed(coins, why), says=(Happening("unsure", "I can’t tell. Flip it again."),))
    says = Happening(coin.result, f"{coin.result.capitalize()}. Is that the face that is up?")
    return replace(_passed([coin], why), memory=moment.memory.but(chore=Proving(coin)), says=(says,))


def _borrowed(
    moment: Moment, chore: Teaching | Counting | Tipping, coins: Sequence[ThrownCoin]
) -> Ruling | None:
    """The others go on shooting. But a few coins that look like theirs may be a lesson's look-alikes."""
    others = [coin for coin in coins if _anothers(moment, chore, coin)]
    if own := [coin for coin in coins if coin not in others or len(others) > MOST_SHOTS]:
        what = "a lesson" if isinstance(chore, Teaching) else "a count"
        ruling = _passed(own, f"It was part of {what}.")
        # One claimed coin by itself is likelier a shot by someone who has forgotten the chore.
        flipped = not own[1:] and moment.owner(own[0]) and not own[0].may_be_no_flip
        if flipped and moment.state.in_combat and not isinstance(chore, Tipping):
            return replace(ruling, notice=Happening("refused", f"That was no shot: {what} is still open."))
        return ruling
    has_own_coins = not isinstance(chore, Teaching) and chore.bowl in (c.bowl for c in claims(moment.state))
    if has_own_coins or not others[1:]:
        return None
    owners = list(dict.fromkeys(filter(None, map(moment.owner, others))))
    why = "It looks like another archer’s coin, so the table asked whether it was a shot."
    if owners[1:]:
        return None
    return Ruling(tuple(Verdict(coin, "asked", why) for coin in others), (question(moment, others, owners),))


def _anothers(moment: Moment, chore: Teaching | Counting | Tipping, coin: ThrownCoin) -> Claim | None:
    owner = moment.owner(coin)
    if owner is None or coin.landing.by_hand or coin.may_be_old:
        return None
    if isinstance(chore, Teaching):
        return None if owner.coin == chore.name else owner
    alike = isinstance(chore, Tipping) and chore.known_as == owner.coin
    return None if alike or owner.character == chore.bowl.character else owner
