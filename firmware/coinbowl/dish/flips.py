"""Matches landings to owed flips, so that one shot spends one arrow however it was told.

`throws` says which throw a coin is part of, `owners` whose it is, and `shots` which press goes with it.
What they cannot tell, `asking` asks.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from coinbowl.dish.asking import Asking
from coinbowl.dish.lessons import Lessons, results_in
from coinbowl.dish.mount import Face
from coinbowl.dish.owed_flips import OwedFlips
from coinbowl.dish.owners import Owners
from coinbowl.dish.shots import Shots
from coinbowl.dish.throws import Gathering
from coinbowl.dish.timing import Timing
from coinbowl.engine.feed import Feed
from coinbowl.engine.game import Game
from coinbowl.rules.actions import ConfirmShot, Shoot
from coinbowl.rules.owed import Flip, Landed, Owed, OwedFlip, ShareOut
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import Quivers
from coinbowl.rules.quiver.claims import Claim
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.quiver.mending import Reassign
from coinbowl_vision import Disc, Floor, Landing


@dataclass(frozen=True)
class LastLanding:
    """The last coin that landed. With no `flip`, it changed nothing."""

    coin: int
    disc: Disc
    result: Face | None
    flip: int | None
    version: int
    kind: str | None
    by_hand: bool


class Flips:
    """Takes in landings, presses of SHOOT and named faces, and gives the game their commands."""

    def __init__(self, game: Game, lessons: Lessons, feed: Feed) -> None:
        self._game, self._lessons, self._feed = game, lessons, feed
        self.owed = OwedFlips(game)
        self._throw = Gathering[Landing]()
        self._timing = Timing()
        self._owners = Owners(game, self.owed, lessons)
        self._ask = Asking(game, self.owed, feed)
        self._shots = Shots(game, self.owed, self._timing)
        self._now = 0.0
        self.last_landing: LastLanding | None = None

    @property
    def counted(self) -> tuple[Face, ...]:
        """The results of an unsure coin's fellows, by which a player can tell which coin is meant."""
        if not (fellows := self.owed.fellows):
            return ()
        results = dict(pair for past in self._game.history.recent for pair in results_in(past))
        return tuple(results[flip] for flip in fellows if flip in results)

    def tick(self, now: float) -> None:
        was_overdue, self._now = self.owed.overdue, now
        self._follow()
        if self.owed.overdue and not was_overdue:
            self._ask.still_waiting(self._game.state[Owed].queue[0])
        if self._throw.is_over(now, moving=self._lessons.floor.moving):
            self.settle_throw()

    def see(self, floor: Floor) -> None:
        self._lessons.floor = floor
        self._throw.add([landing for landing in floor.landings if not self._settle_claimed(landing)])
        if not self._owners.worth_gathering(len(self._throw.parts)):
            self.settle_throw()

    def shoot(self, command: Shoot, *, defaults: bool) -> int:
        """Shoot, and give the shot a coin that has only just landed. Gives the shot's flip."""
        flip, new = self._shots.for_press(command, self._now, defaults=defaults)
        self._follow()
        if new and flip in self.owed and (strays := self._timing.strays(self._now)):
            self._ask.both_count()
            self._timing.pair(strays[0], flip, self._now)
            self._assign(strays[0], self._game.state[Owed].find(flip))
            if strays[1:]:
                self._second_coin(strays[-1])
        return flip

    def reassign(self, command: Reassign) -> None:
        """A coin that could not be read goes with its shot."""
        unread = self._lessons.coin_of(command.flip) if command.flip in self.owed.unsure else None
        self._game.do(command)
        self._follow()
        if unread:
            self._assign_if_owed(unread, self._game.state[Combat].shots[-1].flip)

    def name(self, command: Flip, *, panel: bool) -> None:
        """Settle a flip by a player's word. The panel cannot say whose it is, so the table may ask."""
        if panel and not self.owed.unsure and self.owed.overtaken():
            self._game.do(ShareOut((Landed(command.result),), tuple(flip.id for flip in self.owed.free())))
            return
        flip = self._game.state[Owed].find(command.flip)
        seen = flip.id in self.owed.unsure or self._lessons.coin_of(flip.id)
        self._game.do(command.but(flip=flip.id), defaults=panel)
        if not seen:
            self._timing.named(flip.character, self._now)

    def settle_throw(self) -> None:
        """Deal with the coins that have landed, without waiting for more of their throw."""
        if not (landings := self._throw.take()):
            return
        free = self.owed.free()
        if free and self._timing.may_be_named(landings[0]):
            landings[0] = replace(landings[0], doubt="nudge")
            self._timing.forget_named()
        if free and free[0].by_the_handful:
            self._settle_handful(landings, [flip for flip in free if flip.by_the_handful])
        elif nudged := self._owners.held_by_nudges(landings):
            for flip in nudged:
                self.owed.mark(flip.id, "awaited")
            self._lessons.teach_nothing_of(flip.id for flip in nudged)
            self._share_out(landings, anyones=True)
        elif self._owners.contested(landings):
            self._share_out(landings, anyones=self.owed.overtaken())
        else:
            self._settle_in_order(landings)

    def _follow(self) -> None:
        self.owed.follow(self._now)
        self._lessons.follow(self._game.state[Owed], self.owed.unsure)

    def _settle_claimed(self, landing: Landing) -> bool:
        """Deal with a coin by its claim. Says whether it has, or leaves it to the presses."""
        owners, sure = self._owners.claimants(landing)
        if not owners:
            return False
        if not sure:
            unread_and_hands_free = landing.coin.kind is None and self._owners.hands_are_free()
            if self._owners.next_flip(landing) or landing.by_hand or unread_and_hands_free:
                return False
            if not self._timing.may_be_named(landing):
                self._ask_whose(landing, owners)
            return True
        owner, named = owners[0], self._timing.may_be_named(landing, owners[0].character)
        if flip := self._owners.next_flip(landing, owner):
            with self._refusals_told():
                coin = replace(landing, doubt="nudge") if named else landing
                self._assign_if_owed(coin, self._shots.as_claimed(flip.id, owner))
        elif landing.by_hand:
            self._show(landing, None)
        elif landing.doubt == "nudge" and not named:
            self._ask_whose(landing, owners)
        elif not named:
            self._shoot_unpressed(landing, owner)
        if named:
            self._timing.forget_named()
        return True

    def _ask_whose(self, landing: Landing, owners: list[Claim]) -> None:
        self._lessons.asked_whose(landing)
        with self._refusals_told():
            self._ask.whose_shot(landing, owners, self._lessons.result_of(landing))
        self._show(landing, None)

    def _settle_handful(self, landings: list[Landing], owed: list[OwedFlip]) -> None:
        thrown = [landing for landing in landings if landing.doubt != "nudge"]
        if len(thrown) > len(owed):
            self._ask.throw_again(len(thrown), owed)
        else:  # only this archer's flips: the last of them may start the next archer's search
            self._settle_in_order(landings if len(landings) <= len(owed) else thrown)

    def _settle_in_order(self, landings: list[Landing]) -> None:
        # Judged once for a whole handful, whose first coin may leave a question open.
        hands_free = self._owners.hands_are_free() and not any(map(self._timing.may_be_named, landings[:1]))
        # A doubtful landing goes last, so that it takes no sure coin's flip.
        for landing in sorted(landings, key=lambda landing: landing.doubt == "nudge"):
            if hands_free and not landing.by_hand:
                self._shoot_unpressed(landing, None)
            elif flip := self._owners.next_flip(landing):
                self._assign(landing, flip)
            elif landing.doubt != "nudge":
                self._stray(landing)

    def _share_out(self, landings: list[Landing], *, anyones: bool) -> None:
        """With `anyones`, a coin may belong to any free flip, and not only to the oldest."""
        free, result_of = self.owed.free(), self._lessons.result_of
        coins = [Landed(face, self._owners.lucky_for(one)) for one in landings if (face := result_of(one))]
        self._show(landings[-1], None)
        if len(coins) < len(landings):
            self._ask.each_face([] if anyones else free[: len(landings)])
        else:
            self._ask.whose_is_which(coins, free if anyones else free[: len(coins)])

    def _assign(self, landing: Landing, flip: OwedFlip) -> None:
        self._timing.thrown(flip.id)
        self.owed.landed(flip.id, landing.time)
        self._lessons.remember(flip.id, landing)
        self._show(landing, flip.id)
        if result := self._lessons.result_of(landing):
            lucky = flip.character in self._owners.lucky_for(landing)
            self._game.do(Flip(result, flip.id, lucky), defaults=True)
            self._follow()
            return
        self._ask.which_face(flip)
        if len(self.owed.unsure) > 1:  # a face that is named could be any one's
            self._lessons.teach_nothing_of(self.owed.unsure)

    def _stray(self, landing: Landing) -> None:
        self._lessons.teach_nothing_of(self.owed.unsure)
        if not landing.by_hand and (archer := self._timing.take_overruled(landing)) is not None:
            self._shoot_unpressed(landing, Claim("", archer, self._game.state[Quivers][archer].kinds[0].id))
        elif not self.owed.unsure and not self._timing.may_be_named(landing):
            self._show(landing, None)
            self._timing.strayed(landing)
            self._second_coin(landing)

    def _second_coin(self, landing: Landing) -> None:
        flip = self._timing.take_paired(landing)
        if flip is not None and self._ask.which_counts(flip, self._lessons.result_of(landing)):
            self._lessons.teach_nothing_of([flip])

    def _shoot_unpressed(self, landing: Landing, owner: Claim | None) -> None:
        with self._refusals_told():
            if landing.doubt == "nudge":
                self._game.do(ConfirmShot(), defaults=True)
            else:
                self._assign_if_owed(landing, self._shots.for_coin(landing, owner))

    def _assign_if_owed(self, landing: Landing, flip: int) -> None:
        self._follow()
        if flip in self.owed:
            self._assign(landing, self._game.state[Owed].find(flip))
        else:
            self._show(landing, flip)

    @contextmanager
    def _refusals_told(self) -> Iterator[None]:
        """One coin's refusal must not lose the rest of its throw."""
        try:
            yield
        except Refused as refusal:
            self._feed.refuse(refusal)

    def _show(self, landing: Landing, flip: int | None) -> None:
        coin, result = landing.coin, self._lessons.result_of(landing)
        self.last_landing = LastLanding(
            coin.id, coin.disc, result, flip, self._game.version, coin.kind, landing.by_hand
        )
