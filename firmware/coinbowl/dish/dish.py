"""One open campaign, with everything that turns coins and presses into its commands."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from coinbowl.dish.chores import Chores
from coinbowl.dish.flips import Flips
from coinbowl.dish.lessons import Lessons, results_in
from coinbowl.dish.mount import Face, Mount
from coinbowl.engine.game import Dice, Table
from coinbowl.rules.actions import Shoot
from coinbowl.rules.owed import Flip
from coinbowl.rules.play import GameCommand
from coinbowl.rules.state import Value
from coinbowl.runtime.commands import ChoreCommand, TurnCommand
from coinbowl.storage.campaigns import Campaign
from coinbowl.storage.history import Past
from coinbowl.storage.journal import Journal
from coinbowl_vision import Floor, Purse


class Say(Protocol):
    def __call__(self, sentence: str, *, alarm: bool = False) -> None: ...


class LastFlip(Value):
    flip: int
    result: Face
    step: int
    at: float


class Game:
    def __init__(
        self,
        campaign: Campaign,
        journal: Journal,
        purse: Purse,
        *,
        dice: Dice,
        date: Callable[[], str],
        mount: Callable[[], Mount],
        say: Say,
    ) -> None:
        self.campaign = campaign
        self.say: Callable[[str], None] = say
        self._lessons = Lessons(purse, campaign.id, mount, say)
        self.table = Table(journal, dice, date, self)
        self.flips = Flips(self.table, self._lessons, mount, lambda sentence: say(sentence, alarm=True))
        self.chores = Chores(self.table, purse, mount, say)
        self.now = 0.0
        self.last_flip: LastFlip | None = None
        self.played_at: float | None = None

    def tick(self, now: float) -> None:
        self.now = now
        self.chores.tick(now)
        self.flips.tick(now)

    def see(self, floor: Floor) -> None:
        self.chores.see(floor)
        self.flips.see(replace(floor, landings=()) if self.chores.current else floor)

    def do(self, command: GameCommand | TurnCommand | ChoreCommand, *, panel: bool = False) -> None:
        self.flips.settle_gathered()  # those coins landed before this command was given
        match command:
            case Shoot():
                self.flips.shoot(command, defaults=panel)
            case Flip():
                self.flips.name(command, panel=panel)
            case ChoreCommand():
                self.chores.do(command)
            case _:
                self.table.do(command, defaults=panel)
        self.tick(self.now)

    def stepped(self, past: Past) -> None:
        self.played_at = self.now
        for flip, result in results_in(past):
            self.last_flip = LastFlip(flip, result, past.step.id, self.now)
        self._lessons.learn(past)

    def undoing(self, past: Past) -> None:
        self._lessons.forget(past)
        self.last_flip = None
