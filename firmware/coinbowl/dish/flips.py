"""Matches landings to owed flips, so that one shot spends one arrow however it was told."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from coinbowl.dish.lessons import Lessons, result_of, results_in
from coinbowl.dish.mount import Face, Mount
from coinbowl.engine.game import Table, Waiting
from coinbowl.rules.actions import ConfirmShot, Shoot
from coinbowl.rules.house import HouseRules
from coinbowl.rules.owed import Flip, Landed, Owed, OwedFlip, ShareOut
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import Quivers, archer_named
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.quiver.shots import ChooseCoin, Correct
from coinbowl.rules.roster import name_of
from coinbowl.runtime.commands import Cancel
from coinbowl_vision import Disc, Floor, Landing

# All in seconds.
PRESS_AFTER_FLIP = 2.0  # a SHOOT this soon after a landing is that coin's shot
SECOND_COIN = 10.0  # for this long after such a shot, another coin may be its real one
OVERDUE = 15.0
TOGETHER = 0.6  # coins of one throw come to rest within this of each other
SLOWEST_COIN = 2.5  # or within this, while one still moves
CAMERA_LAG = 1.0  # a quick player can name a face before the camera reports its coin


@dataclass(frozen=True)
class LastLanding:
    """The last coin that landed. With no `flip`, it changed nothing."""

    coin: int
    disc: Disc
    result: Face | None
    flip: int | None
    version: int


class Flips:
    def __init__(
        self, table: Table, lessons: Lessons, mount: Callable[[], Mount], warn: Callable[[str], None]
    ) -> None:
        self._table = table
        self._lessons = lessons
        self._mount = mount
        self._warn = warn
        self._floor = Floor()
        self._gathered: list[Landing] = []
        self._strays: list[Landing] = []
        self._owed_since: dict[int, float] = {}
        self._throw: dict[int, float] = {}  # by flip: when each coin of the latest throw landed
        self._paired: tuple[int, float] | None = None
        self._unclaimed: list[tuple[int, float]] = []  # hands-free shots that no press has followed
        self._named_at = -CAMERA_LAG
        self._now = 0.0
        self.last_shot = 0  # the flip of the shot that SHOOT last made
        self.unsure: set[int] = set()  # flips whose place an unsure landing holds
        self.last_landing: LastLanding | None = None

    @property
    def overdue(self) -> bool:
        return any(self._now - since >= OVERDUE for since in self._owed_since.values())

    @property
    def counted(self) -> tuple[Face, ...]:
        """The results of an unsure coin's fellows, by which a player can tell which coin is meant."""
        if self.unsure.isdisjoint(self._throw):
            return ()
        results = dict(pair for past in self._table.recent for pair in results_in(past))
        return tuple(results[flip] for flip in self._throw if flip in results)

    def tick(self, now: float) -> None:
        self._now = now
        self.sync()
        patience = SLOWEST_COIN if self._floor.moving else TOGETHER
        if self._gathered and now - self._gathered[-1].time >= patience:
            self.settle_gathered()

    def sync(self) -> None:
        """Follow the queue, which any command may have changed."""
        owed = self._table.state[Owed]
        self._owed_since = {flip.id: self._owed_since.get(flip.id, self._now) for flip in owed.queue}
        self.unsure &= self._owed_since.keys()
        for flip, landing in list(self._lessons.landings.items()):
            undone = flip in self._owed_since and flip not in self.unsure
            if flip >= owed.next_id or (undone and not self._lies_there(landing)):
                del self._lessons.landings[flip]

    def see(self, floor: Floor) -> None:
        self._floor = floor
        self._gathered += floor.landings
        free = self._free()
        by_the_handful = bool(free) and free[0].by_the_handful
        several_archers = len({flip.character for flip in free}) > 1
        if not (by_the_handful or (several_archers and len(self._gathered) < len(free))):
            self.settle_gathered()

    def shoot(self, command: Shoot, *, defaults: bool) -> None:
        """Shoot, and give the shot a coin that has only just landed."""
        if self._claims_hands_free_shot(command):
            return
        flip = self._table.state[Owed].next_id
        self._table.do(command, defaults=defaults)
        self.last_shot = flip
        self.sync()
        self._strays = [stray for stray in self._strays if self._now - stray.time <= PRESS_AFTER_FLIP]
        if self._strays and flip in self._owed_since:
            if asking := self._waiting(ChooseCoin):  # the second coin turns out to be this shot's
                self._table.do(Cancel(asking.id))
            self._assign(self._strays.pop(0), self._table.state[Owed].find(flip))
            self._paired = flip, self._now
            if self._strays:
                self._ask_which_counts(self._strays[-1])

    def _claims_hands_free_shot(self, command: Shoot) -> bool:
        """Flip, then SHOOT, is one shot even where the flip alone would have done."""
        state = self._table.state
        self._unclaimed = self._just_shot()
        shot = state[Combat].shot(self._unclaimed[0][0]) if self._unclaimed else None
        if shot is None or shot.character != archer_named(state, command.character).id:
            return False
        self.last_shot, _ = self._unclaimed.pop(0)
        if command.critical or command.minimum_damage:
            self._table.do(
                Correct(shot.flip, critical=command.critical, minimum_damage=command.minimum_damage)
            )
        return True

    def name(self, command: Flip, *, panel: bool) -> None:
        """Settle a flip by a player's word. The panel cannot say whose it is, so the table may ask."""
        free = self._free()
        if panel and not self.unsure and self._late(free):
            self._table.do(ShareOut((Landed(command.result),), tuple(flip.id for flip in free)))
            return
        flip = self._table.state[Owed].find(command.flip).id
        seen = flip in self.unsure or flip in self._lessons.landings
        self._table.do(command.but(flip=flip), defaults=panel)
        if not seen:
            self._named_at = self._now

    def settle_gathered(self) -> None:
        landings, self._gathered = self._gathered, []
        free = self._free()
        if not landings:
            return
        if free and landings[0].time - self._named_at < CAMERA_LAG:
            landings[0] = replace(landings[0], doubt="nudge")  # it may be the coin that was just named
            self._named_at = -CAMERA_LAG
        if free and free[0].by_the_handful:
            self._settle_handful(landings, free)
        elif self._release_nudged(landings, free):
            self._share_out(landings, self._free(), anyones=True)
        elif self._contested(landings, free):
            self._share_out(landings, free, anyones=self._late(free))
        else:
            self._settle_in_order(landings)

    def _settle_in_order(self, landings: list[Landing]) -> None:
        hands_free = self._hands_are_free(landings[0]) if landings else False  # once, for a whole handful
        # A doubtful landing goes last, so that it takes no sure coin's flip.
        for landing in sorted(landings, key=lambda landing: landing.doubt == "nudge"):
            if hands_free:
                self._shoot_hands_free(landing)
            elif flip := next(iter(self._free()), None) or self._thrown_again(landing):
                self._assign(landing, flip)
            else:
                self._stray(landing)

    def _release_nudged(self, landings: list[Landing], free: list[OwedFlip]) -> bool:
        """If a possible nudge holds one archer's flip while another's is free, a new coin may be either's."""
        held = [flip for flip in self._table.state[Owed].queue if flip.id in self.unsure]
        nudged = [f for f in held if (coin := self._lessons.landings.get(f.id)) and coin.doubt == "nudge"]
        thrown = any(landing.doubt != "nudge" for landing in landings)
        if not (free and thrown and any(flip.character != free[0].character for flip in nudged)):
            return False
        for flip in nudged:
            self.unsure.remove(flip.id)
            del self._lessons.landings[flip.id]
        return True

    def _settle_handful(self, landings: list[Landing], free: list[OwedFlip]) -> None:
        owed = [flip for flip in free if flip.by_the_handful]
        thrown = [landing for landing in landings if landing.doubt != "nudge"]
        if len(thrown) > len(owed):
            name = name_of(self._table.state, owed[0].character)
            self._warn(f"{len(thrown)} coins landed, and {name} owes {len(owed)}: throw them again.")
            return
        # Only this archer's flips: the last of them may start the next archer's search.
        self._settle_in_order(landings if len(landings) <= len(owed) else thrown)

    def _contested(self, landings: list[Landing], free: list[OwedFlip]) -> bool:
        owners = {flip.character for flip in free[: len(landings)]}
        differ = len({(self._result(landing), self._lucky_for(landing)) for landing in landings}) > 1
        unread = any(self._result(landing) is None for landing in landings)
        sharing = bool(free) and self._waiting(ShareOut) is not None
        return sharing or self._late(free) or (len(owners) > 1 and (differ or unread))

    def _late(self, free: list[OwedFlip]) -> bool:
        """Whether another archer shot while the oldest flip was overdue."""
        since = self._owed_since
        return any(
            flip.character != free[0].character and since[flip.id] - since[free[0].id] >= OVERDUE
            for flip in free
        )

    def _share_out(self, landings: list[Landing], free: list[OwedFlip], *, anyones: bool) -> None:
        """With `anyones`, a coin may belong to any free flip, and not only to the oldest."""
        coins = [Landed(face, self._lucky_for(one)) for one in landings if (face := self._result(one))]
        self._show(landings[-1], None)
        if len(coins) < len(landings):
            if not anyones:
                self.unsure |= {flip.id for flip in free[: len(landings)]}
            self._warn("The camera cannot tell whose coin is which face: each archer, give your own.")
            return
        flips = free if anyones else free[: len(coins)]
        if (sharing := self._waiting(ShareOut)) and isinstance(asked := sharing.pending.command, ShareOut):
            self._table.do(Cancel(sharing.id))
            coins, flips = [*asked.coins, *coins], self._free()
        self._table.do(ShareOut(tuple(coins[: len(flips)]), tuple(flip.id for flip in flips)), defaults=True)

    def _assign(self, landing: Landing, flip: OwedFlip) -> None:
        if not self.unsure and all(landing.time - at > SLOWEST_COIN for at in self._throw.values()):
            self._throw = {}
        self._throw[flip.id] = landing.time
        self._lessons.remember(flip.id, landing)
        self._show(landing, flip.id)
        self.unsure.add(flip.id)  # it stays so if the step cannot be saved: then the table asks
        if result := self._result(landing):
            self._table.do(Flip(result, flip.id, flip.character in self._lucky_for(landing)), defaults=True)
            self.sync()
        elif len(self.unsure) > 1:
            self._teach_nothing()

    def _teach_nothing(self) -> None:
        """With several unread coins about, a face that is named could be any one's."""
        for flip in self.unsure:
            self._lessons.landings.pop(flip, None)

    def _thrown_again(self, landing: Landing) -> OwedFlip | None:
        """The unsure flip whose coin this one replaces: one picked up again, or never a throw at all."""
        for flip in sorted(self.unsure) if landing.doubt != "nudge" else ():
            held = self._lessons.landings.get(flip)
            if held and (held.doubt == "nudge" or not (held.doubt or self._lies_there(held))):
                return self._table.state[Owed].find(flip)
        return None

    def _stray(self, landing: Landing) -> None:
        if landing.doubt == "nudge":
            return
        self._teach_nothing()
        if not self.unsure and landing.time - self._named_at >= CAMERA_LAG:
            self._show(landing, None)
            self._strays = [*(s for s in self._strays if landing.time - s.time <= PRESS_AFTER_FLIP), landing]
            self._ask_which_counts(landing)

    def _hands_are_free(self, landing: Landing) -> bool:
        state = self._table.state
        busy = state[Owed].queue or state[Combat].searching or self._table.waiting
        on = state[HouseRules].hands_free and state[HouseRules].quiver
        return on and not busy and landing.time - self._named_at >= CAMERA_LAG

    def _shoot_hands_free(self, landing: Landing) -> None:
        flip = self._table.state[Owed].next_id
        try:
            self._table.do(ConfirmShot() if landing.doubt == "nudge" else Shoot(), defaults=True)
        except Refused as refusal:
            self._warn(str(refusal))
            return
        self.sync()
        if flip in self._owed_since:
            self._unclaimed = [*self._just_shot(), (flip, landing.time)]
            self._assign(landing, self._table.state[Owed].find(flip))

    def _just_shot(self) -> list[tuple[int, float]]:
        return [(flip, at) for flip, at in self._unclaimed if self._now - at <= PRESS_AFTER_FLIP]

    def _ask_which_counts(self, landing: Landing) -> None:
        paired, self._paired = self._paired, None
        if paired and landing.time - paired[1] <= SECOND_COIN and not self._waiting(ChooseCoin):
            combat = self._table.state[Combat]
            shot = None if combat.searching else combat.shot(paired[0])
            if shot and shot.result != self._result(landing):
                self._lessons.landings.pop(shot.flip, None)
                self._table.do(ChooseCoin(shot.flip))

    def _free(self) -> list[OwedFlip]:
        """The owed flips that no coin has been seen for."""
        taken = set(self.unsure)
        sharing = self._waiting(ShareOut)
        if sharing and isinstance(asked := sharing.pending.command, ShareOut):
            taken.update(asked.flips if len(asked.coins) == len(asked.flips) else ())
        return [flip for flip in self._table.state[Owed].queue if flip.id not in taken]

    def _waiting(self, kind: type) -> Waiting | None:
        return next((w for w in self._table.waiting.values() if isinstance(w.pending.command, kind)), None)

    def _result(self, landing: Landing) -> Face | None:
        return result_of(landing, self._mount())

    def _lucky_for(self, landing: Landing) -> tuple[int, ...]:
        quivers = self._table.state[Quivers].by_archer
        return tuple(archer for archer, quiver in quivers.items() if quiver.lucky_kind == landing.coin.kind)

    def _lies_there(self, landing: Landing) -> bool:
        return any(coin.id == landing.coin.id for coin in self._floor.coins)

    def _show(self, landing: Landing, flip: int | None) -> None:
        coin = landing.coin
        self.last_landing = LastLanding(coin.id, coin.disc, self._result(landing), flip, self._table.version)
