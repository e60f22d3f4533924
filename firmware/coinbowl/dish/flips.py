"""Matches landings to owed flips, so that one shot spends one arrow however it was told.

`throws` says which throw a coin is part of, `owners` whose it is, and `timing` which press goes with it.
What they cannot tell, `asking` asks.
"""

from dataclasses import dataclass, replace

from coinbowl.dish.asking import Asking
from coinbowl.dish.lessons import Lessons, results_in
from coinbowl.dish.mount import Face
from coinbowl.dish.owed_flips import OwedFlips
from coinbowl.dish.owners import Owners
from coinbowl.dish.throws import Gathering
from coinbowl.dish.timing import Timing
from coinbowl.engine.feed import Feed
from coinbowl.engine.game import Game
from coinbowl.rules.actions import ConfirmShot, Shoot
from coinbowl.rules.owed import Flip, Landed, Owed, OwedFlip, ShareOut
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import archer_named
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.quiver.shots import Correct
from coinbowl_vision import Disc, Floor, Landing


@dataclass(frozen=True)
class LastLanding:
    """The last coin that landed. With no `flip`, it changed nothing."""

    coin: int
    disc: Disc
    result: Face | None
    flip: int | None
    version: int


class Flips:
    """Takes in landings, presses of SHOOT and named faces, and gives the game their commands."""

    def __init__(self, game: Game, lessons: Lessons, feed: Feed) -> None:
        self._game, self._lessons, self._feed = game, lessons, feed
        self.owed = OwedFlips(game)
        self._throw = Gathering[Landing]()
        self._timing = Timing()
        self._owners = Owners(game, self.owed, lessons)
        self._ask = Asking(game, self.owed, feed)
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
        self._throw.add(floor.landings)
        if not self._owners.worth_gathering(len(self._throw.parts)):
            self.settle_throw()

    def shoot(self, command: Shoot, *, defaults: bool) -> int:
        """Shoot, and give the shot a coin that has only just landed. Gives the shot's flip."""
        if (flip := self._already_shot(command)) is not None:
            return flip
        flip = self._game.state[Owed].next_id
        self._game.do(command, defaults=defaults)
        self._follow()
        if flip in self.owed and (strays := self._timing.strays(self._now)):
            self._ask.both_count()
            self._timing.pair(strays[0], flip, self._now)
            self._assign(strays[0], self._game.state[Owed].find(flip))
            if strays[1:]:
                self._second_coin(strays[-1])
        return flip

    def name(self, command: Flip, *, panel: bool) -> None:
        """Settle a flip by a player's word. The panel cannot say whose it is, so the table may ask."""
        if panel and not self.owed.unsure and self.owed.overtaken():
            self._game.do(ShareOut((Landed(command.result),), tuple(flip.id for flip in self.owed.free())))
            return
        flip = self._game.state[Owed].find(command.flip).id
        seen = flip in self.owed.unsure or self._lessons.coin_of(flip)
        self._game.do(command.but(flip=flip), defaults=panel)
        if not seen:
            self._timing.named(self._now)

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

    def _already_shot(self, command: Shoot) -> int | None:
        """Flip, then SHOOT, is one shot even where the flip alone would have done."""
        state, flips = self._game.state, self._timing.unpressed(self._now)
        shot = state[Combat].shot(flips[0]) if flips else None
        if shot is None or shot.character != archer_named(state, command.character).id:
            return None
        self._timing.pressed(shot.flip)
        if command.critical or command.minimum_damage:
            self._game.do(
                Correct(shot.flip, critical=command.critical, minimum_damage=command.minimum_damage)
            )
        return shot.flip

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
            if hands_free:
                self._shoot_unpressed(landing)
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
        if not self.owed.unsure and not self._timing.may_be_named(landing):
            self._show(landing, None)
            self._timing.strayed(landing)
            self._second_coin(landing)

    def _second_coin(self, landing: Landing) -> None:
        flip = self._timing.take_paired(landing)
        if flip is not None and self._ask.which_counts(flip, self._lessons.result_of(landing)):
            self._lessons.teach_nothing_of([flip])

    def _shoot_unpressed(self, landing: Landing) -> None:
        flip = self._game.state[Owed].next_id
        try:
            self._game.do(ConfirmShot() if landing.doubt == "nudge" else Shoot(), defaults=True)
        except Refused as refusal:
            self._feed.refuse(refusal)
            return
        self._follow()
        if flip in self.owed:
            self._timing.shot_unpressed(flip, landing.time)
            self._assign(landing, self._game.state[Owed].find(flip))

    def _show(self, landing: Landing, flip: int | None) -> None:
        coin, result = landing.coin, self._lessons.result_of(landing)
        self.last_landing = LastLanding(coin.id, coin.disc, result, flip, self._game.version)
