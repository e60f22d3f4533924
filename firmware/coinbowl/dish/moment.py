"""What a taker is given, and what it gives back. Neither has a clock, a camera or a disk in it."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from coinbowl.dish.free_rolls import RolledDie
from coinbowl.dish.memory import OVERDUE, Memory
from coinbowl.dish.throws import ThrownCoin, WholeThrow
from coinbowl.dish.trays import Tray
from coinbowl.dish.verdicts import Verdict
from coinbowl.engine.commands import TurnCommand
from coinbowl.engine.draft import Waiting
from coinbowl.rules.bowls import keeper
from coinbowl.rules.claims import Claim, claim_on, claims
from coinbowl.rules.happenings import Happening
from coinbowl.rules.house import HouseRules
from coinbowl.rules.landings import Landed, ShareOut
from coinbowl.rules.owed import Owed, OwedFlip
from coinbowl.rules.play import GameCommand
from coinbowl.rules.state import State
from coinbowl_vision import is_unnamed

C = TypeVar("C", bound=GameCommand)


@dataclass(frozen=True)
class Ruling:
    """One decision. All of it is carried out or, if the rules refuse a command, none."""

    verdicts: tuple[Verdict, ...] = ()
    commands: tuple[GameCommand | TurnCommand, ...] = ()
    memory: Memory | None = None  # if more than the verdicts changes
    says: tuple[Happening, ...] = ()
    notice: Happening | None = None  # said, and also shown on every page
    notice_about: int | None = None  # the open roll that it is shown with
    rolled: tuple[RolledDie, ...] = ()  # a free roll
    throw: WholeThrow | None = None  # if the takers that follow are to see it differently


@dataclass(frozen=True)
class Moment:
    """The game and the dish, as they are now."""

    state: State
    waiting: tuple[Waiting, ...] = ()
    memory: Memory = Memory()  # noqa: RUF009 (it is frozen)
    now: float = 0.0
    lying: frozenset[int] = frozenset()  # the camera's ids of the coins on the floor
    mount_known: bool = True
    unproved: bool = False  # nobody has yet confirmed what this camera reads

    def asking(self, kind: type[C]) -> list[tuple[int, C]]:
        """The open questions of one kind of command, each with its id."""
        return [(w.id, w.pending.command) for w in self.waiting if isinstance(w.pending.command, kind)]

    @cached_property
    def unsure(self) -> dict[int, Verdict]:
        """By flip: the coins that wait for a player to give their faces."""
        asked = {v.flip: v for v in self.memory.verdicts if v.outcome == "asked"}
        return {flip.id: asked[flip.id] for flip in self.state[Owed].queue if flip.id in asked}

    @cached_property
    def free(self) -> list[OwedFlip]:
        """The owed flips that no coin has been seen for, oldest first."""
        shared = [c.flips for _, c in self.asking(ShareOut) if len(c.coins) == len(c.flips)]
        taken = set(self.unsure).union(*shared)
        return [flip for flip in self.state[Owed].queue if flip.id not in taken]

    @property
    def overdue(self) -> bool:
        return any(self.now - since >= OVERDUE for since in self.memory.owed_since.values())

    @property
    def overtaken(self) -> bool:
        """Another archer shot while the oldest free flip was overdue, so the order says nothing."""
        since = [(flip.character, self.memory.owed_since.get(flip.id, self.now)) for flip in self.free]
        return any(who != since[0][0] and at - since[0][1] >= OVERDUE for who, at in since)

    @cached_property
    def takes_shots(self) -> bool:
        return keeper().takes_shots(self.state, (waiting.pending.command for waiting in self.waiting))

    @property
    def trays(self) -> list[Tray]:
        """One for each open roll, oldest first."""
        begun = {tray.question: tray for tray in self.memory.trays}
        rolls = (w for w in self.waiting if w.id > 0 and w.pending.question.kind == "roll")
        return [begun.get(roll.id) or Tray.empty(roll.id, roll.pending.question) for roll in rolls]

    @property
    def trays_in_the_dish(self) -> list[Tray]:
        wanting = (tray for tray in self.trays if tray.seen_by_all and tray.to_throw)
        return list(wanting) if self.state[HouseRules].real_dice else []

    @property
    def trays_just_asked(self) -> list[Tray]:
        """Of the rolls that the throw in hand has opened. They have no lasting id, so can hold no dice."""
        asked = (Tray.empty(w.id, w.pending.question) for w in self.waiting if w.id < 0)
        return [
            tray for tray in asked if tray.slots and tray.seen_by_all and self.state[HouseRules].real_dice
        ]

    def claimants(self, coin: ThrownCoin) -> list[Claim]:
        """The claims that a coin may fall under. One that nobody has named may be anyone's."""
        if not self.takes_shots:
            return []
        seen = coin.landing.coin
        found = [claim for kind in (seen.kind, *seen.rivals) if (claim := claim_on(self.state, kind))]
        return claims(self.state) if seen.kind is None or (not found and is_unnamed(seen.kind)) else found

    def owner(self, coin: ThrownCoin) -> Claim | None:
        """The claim by which a coin would surely be a shot."""
        return self.sure_claim(coin) if self.takes_shots else None

    def sure_claim(self, coin: ThrownCoin) -> Claim | None:
        seen = coin.landing.coin
        found = [claim_on(self.state, kind) for kind in (seen.kind, *seen.rivals)]
        return found[0] if len({claim and claim.bowl for claim in found}) == 1 else None

    def has_claim(self, character: int) -> bool:
        return any(claim.character == character for claim in claims(self.state))

    def landed(self, coin: ThrownCoin) -> Landed:
        """As the rules are told of it."""
        lucky = (
            who for who, kind in keeper().lucky_coins(self.state).items() if kind == coin.landing.coin.kind
        )
        return Landed(coin.result, tuple(lucky), coin.id, coin.attack)
