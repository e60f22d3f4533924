"""The commands that coins in the dish give: to count one, or to ask about some."""

from typing import Annotated, Literal

from msgspec import Meta

from coinbowl.rules.bowls import Bowl, keeper
from coinbowl.rules.claims import claim_on
from coinbowl.rules.fields import Id, Name
from coinbowl.rules.happenings import spoken
from coinbowl.rules.owed import Owed, OwedFlip, Result
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Option, Refused
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Fact, Value

Attack = Literal["plain", "critical", "unsure"]  # what a d20 that came with a coin says of its shot

MOST_COINS = 50  # in one question
FACES = Option("heads", "Heads"), Option("tails", "Tails")
_UNSEEN = "while the camera could not see, and may be counted already"  # by a player who tired of waiting
_DOUBTS = {
    "nudge": "A coin moved. ",
    "gap": f"A coin landed {_UNSEEN}. ",
    "laid": "A coin may only have been laid down. ",
}


class CoinSeen(Fact, tag="coin_seen"):
    """The camera saw this flip's coin land."""

    flip: int
    landing: int  # the id of its verdict
    read: bool  # and the face is the camera's word, not a player's


class CoinsPassedOver(Fact, tag="coins_passed_over"):
    """A player said that these coins were no shots. It only gives Undo a step to take back."""

    bookkeeping = True

    count: int


class Landed(Value):
    """A coin that is down, and whose lucky coin it would be. With no `result`, it could not be read."""

    result: Result | None
    lucky_for: tuple[Id, ...] = ()
    landing: Id = 0  # 0 for a face that was pressed
    attack: Attack = "plain"

    def settle(self, play: Play, flip: int, said: Result | None = None) -> None:
        """A shot may need no flip. An unread coin leaves its flip owed, unless its face is `said`."""
        if self.attack == "critical" and play[Owed].get(flip) and _is_plain(play, flip):
            keeper().correct(flip, critical=True).run(play)
        if (result := self.result or said) and (owed := play[Owed].get(flip)):
            owed.settle(play, result, owed.character in self.lucky_for)
        if self.landing and play.facts:
            play.record(CoinSeen(flip, self.landing, read=self.result is not None))
        if self.attack == "unsure" and result != "heads":
            play.then(WasCritical(flip))


def _shoot(play: Play, bowl: Bowl | None) -> int:
    flip = play[Owed].next_id
    keeper().shoot(play.state, bowl).run(play)
    return flip


class CountCoin(GameCommand, tag="count_coin"):
    """Give a coin to that `flip`, or else make it a new shot: from that `bowl`, or the current archer's."""

    coin: Landed
    flip: Id | None = None
    bowl: Bowl | None = None

    def run(self, play: Play) -> None:
        if self.bowl and not keeper().has(play.state, self.bowl):
            raise Refused("That bowl is no longer in play.")
        if self.flip is not None and not (keeper().shot(play.state, self.flip) or play[Owed].get(self.flip)):
            raise Refused("That flip is already settled.")
        self.coin.settle(play, _shoot(play, self.bowl) if self.flip is None else self.flip)


def _is_plain(play: Play, flip: int) -> bool:
    shot = keeper().shot(play.state, flip)
    return shot is not None and not shot.critical


class WasCritical(GameCommand, tag="was_critical"):
    """Ask whether a shot was a critical hit, if that would change what becomes of its coin."""

    flip: Id

    def run(self, play: Play) -> None:
        shot = keeper().shot(play.state, self.flip)
        if shot and not shot.critical and keeper().minds_critical(play.state, who := shot.bowl.character):
            prompt = f"Was {name_of(play.state, who)}’s shot a critical hit?"
            if play.confirm("critical", prompt, "Yes", "No", by=who):
                keeper().correct(self.flip, critical=True).run(play)


class AboutCoins(GameCommand):
    """A question about coins that lie in the dish."""

    @property
    def landings(self) -> tuple[int, ...]:
        return ()


class ChooseCoin(AboutCoins, tag="choose_coin"):
    """Ask which of two coins counts for one shot."""

    flip: Id

    def run(self, play: Play) -> None:
        if (shot := keeper().shot(play.state, self.flip)) is None:
            raise Refused("That is not a shot of this combat.")
        archer = shot.bowl.character
        prompt = f"Two coins landed for {name_of(play.state, archer)}’s shot. Which face counts?"
        if (result := _face(play, "which_counts", prompt, archer)) != shot.result:
            keeper().correct(self.flip, result).run(play)


def _face(play: Play, key: str, prompt: str, by: int) -> Result:
    return "heads" if play.choose(key, prompt, FACES, by=by) == "heads" else "tails"


class ShareOut(AboutCoins, tag="share_out"):
    """Settle flips that several characters owe, asking whose coin is whose."""

    coins: Annotated[tuple[Landed, ...], Meta(min_length=1, max_length=MOST_COINS)]
    flips: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=500)]

    @property
    def landings(self) -> tuple[int, ...]:
        return tuple(coin.landing for coin in self.coins)

    def run(self, play: Play) -> None:
        if not all(coin.result for coin in self.coins):
            raise Refused("Each coin needs its face.")
        if len(self._open(play)) < max(len(self.coins), len(set(self.flips))):
            raise Refused("One of those flips was settled another way: give the face of the rest.")
        coins = sorted(self.coins, key=lambda coin: str(coin.result))
        while coins and (flips := self._open(play)):
            no_matter = len(flips) == len(coins) and len({coin.but(landing=0) for coin in coins}) == 1
            coin = coins.pop(0)
            coin.settle(play, (flips[0] if no_matter else _whose(play, coin, flips)).id)

    def _open(self, play: Play) -> list[OwedFlip]:
        return [owed for owed in play[Owed].queue if owed.id in self.flips]


def _whose(play: Play, coin: Landed, flips: list[OwedFlip]) -> OwedFlip:
    owners = list(dict.fromkeys(flip.character for flip in flips))
    while len(owners) > 2:  # the panel has only two buttons to answer with
        prompt = f"Was the coin that came up {coin.result} {name_of(play.state, owners[0])}’s?"
        owners = owners[:1] if play.confirm("theirs", prompt, "Yes", "No", by=owners[0]) else owners[1:]
    options = [Option(str(owner), name_of(play.state, owner)) for owner in owners]
    owner = int(play.choose("whose", f"Whose coin came up {coin.result}?", options))
    return next(flip for flip in flips if flip.character == owner)


class MaybeShots(AboutCoins, kw_only=True):
    """A question about a coin, or a handful, that may be no shot at all."""

    landing: Id = 0
    result: Result | None = None
    attack: Attack = "plain"
    nudged: bool = False
    unseen: Literal["gap", "laid"] | None = None  # why the camera cannot vouch that it was thrown
    more: Annotated[tuple[Landed, ...], Meta(max_length=MOST_COINS)] = ()  # the rest of the handful
    counted: Annotated[tuple[Id, ...], Meta(max_length=MOST_COINS)] = ()  # its first coins' shots

    @property
    def landings(self) -> tuple[int, ...]:
        return self.landing, *(coin.landing for coin in self.more)

    @property
    def handful(self) -> int:
        return 1 + len(self.more) + len(self.counted)

    def _doubt(self) -> str:
        if self.handful > 1:
            how = _UNSEEN if self.unseen == "gap" else "together"
            return f"{spoken(self.handful)} coins landed {how}. "
        return _DOUBTS.get("nudge" if self.nudged else self.unseen or "", "")

    def _none(self) -> str:
        return f"No {'new ' if self.unseen == 'gap' else ''}{'shots' if self.handful > 1 else 'shot'}"

    def _count(self, play: Play, bowl: Bowl, *, lucky: bool = False) -> None:
        coins = Landed(self.result, (bowl.character,) if lucky else (), self.landing, self.attack), *self.more
        owed = [f.id for f in play[Owed].queue if f.purpose == "shot" and f.character == bowl.character]
        if self.more and (left := keeper().count(play.state, bowl) + len(owed)) < len(coins):
            name = name_of(play.state, bowl.character)
            raise Refused(f"{name} has only {left} left to shoot: put the count right first.")
        for coin in coins:
            flip = owed.pop(0) if owed else _shoot(play, bowl)
            prompt = f"Which face is up{' on a coin that could not be read' if self.more else ''}?"
            unread = coin.result is None and play[Owed].get(flip)
            coin.settle(play, flip, _face(play, "face", prompt, bowl.character) if unread else None)

    def _pass_over(self, play: Play) -> None:
        for flip in self.counted:
            if (shot := keeper().shot(play.state, flip)) and shot.movable:
                keeper().withdraw(flip).run(play)
        if not play.facts:
            play.record(CoinsPassedOver(1 + len(self.more)))


class WhoseShot(MaybeShots, tag="whose_shot"):
    """Ask whose shot a coin was, if anyone's. `coins` are the claimed kinds that it may be."""

    coins: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=80)]

    def run(self, play: Play) -> None:
        found = filter(None, (claim_on(play.state, coin) for coin in self.coins))
        if not (owners := list({claim.bowl: claim for claim in reversed(list(found))}.values())[::-1]):
            raise Refused("Nobody has claimed that coin.")
        options = [Option(claim.coin, keeper().whose(play.state, claim.bowl)) for claim in owners]
        asked = "Were they shots?" if self.handful > 1 else "Whose shot was that?"
        chosen = play.choose("whose_shot", self._doubt() + asked, [*options, Option("", self._none())])
        if claim := claim_on(play.state, chosen):
            lucky = keeper().lucky_coins(play.state).get(claim.character) == claim.coin
            self._count(play, claim.bowl, lucky=lucky)
        else:
            self._pass_over(play)


class ConfirmShot(MaybeShots, tag="confirm_shot"):
    """Ask whether a coin that nobody has claimed was a shot by the current archer."""

    def run(self, play: Play) -> None:
        bowl = keeper().bowl_named(play.state, None, None)
        what, yes = ("Were they shots", "Shots") if self.handful > 1 else ("Was that a shot", "A shot")
        prompt = f"{self._doubt()}{what} by {name_of(play.state, bowl.character)}?"
        if play.confirm("was_shot", prompt, yes, self._none(), by=bowl.character):
            self._count(play, bowl)
        else:
            self._pass_over(play)
