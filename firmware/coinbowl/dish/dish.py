"""One open campaign's dish: everything that turns coins and presses into the game's commands."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from coinbowl.dish.chores import Chores
from coinbowl.dish.commands import ChoreCommand, Press
from coinbowl.dish.flips import Flips
from coinbowl.dish.lessons import Lessons, results_in
from coinbowl.dish.mounting import Mounting
from coinbowl.dish.presses import LastFlip, Presses
from coinbowl.engine.commands import TurnCommand
from coinbowl.engine.feed import Feed
from coinbowl.engine.game import Dice, Game
from coinbowl.rules.actions import Shoot
from coinbowl.rules.happenings import Happening
from coinbowl.rules.owed import Flip
from coinbowl.rules.play import Command, GameCommand
from coinbowl.rules.questions import Refused
from coinbowl.storage.history import History, Past
from coinbowl_vision import Floor, Purse


@dataclass(frozen=True)
class Kit:
    """What the device lends to each campaign that it opens."""

    purse: Purse
    mounting: Mounting
    feed: Feed
    dice: Dice
    date: Callable[[], str]


class Dish:
    """The way in to one campaign, for commands and for what the camera sees."""

    def __init__(self, campaign: str, history: History, kit: Kit) -> None:
        self.campaign = campaign  # its id
        self._feed = kit.feed
        self._lessons = Lessons(kit.purse, campaign, kit.mounting, kit.feed)
        self.game = Game(history, kit.dice, kit.date, kit.feed, self)
        self.flips = Flips(self.game, self._lessons, kit.feed)
        self.chores = Chores(self.game, kit.purse, kit.mounting, kit.feed)
        self._presses = Presses(self.game, self.flips, self.chores)
        self._now = 0.0
        self.played_at: float | None = None

    def tick(self, now: float) -> None:
        self._now = now
        self.chores.tick(now)
        self.flips.tick(now)

    def see(self, floor: Floor) -> None:
        self.chores.see(floor)
        self.flips.see(replace(floor, landings=()) if self.chores.current else floor)

    def do(self, command: Command) -> None:
        self.flips.settle_throw()  # those coins landed before this command was given
        if isinstance(command, Press):
            self._press(command)
        else:
            self._carry_out(command, panel=False)
        self.tick(self._now)

    def _press(self, press: Press) -> None:
        presses = self._presses
        try:
            command = presses.command_for(press, self._now)
            if command is None:
                self._feed.add(Happening("done"))
            elif isinstance(command, Shoot):
                presses.shots[press.button] = self.flips.shoot(command.but(id=press.id), defaults=True)
            else:
                self._carry_out(command.but(id=press.id), panel=True)
        except Refused as refusal:
            presses.refused = press.button, self._now
            self._feed.refuse(refusal)
            raise
        presses.refused = None

    def _carry_out(self, command: Command, *, panel: bool) -> None:
        match command:
            case Shoot():
                self.flips.shoot(command, defaults=panel)
            case Flip():
                self.flips.name(command, panel=panel)
            case ChoreCommand():
                self.chores.do(command)
            case GameCommand() | TurnCommand():
                self.game.do(command, defaults=panel)

    def stepped(self, past: Past) -> None:
        self.played_at = self._now
        for flip, result in results_in(past):
            self._presses.last_flip = LastFlip(flip, result, past.step.id, self._now)
        self._lessons.learn(past)

    def undoing(self, past: Past) -> None:
        self._lessons.forget(past)
        self._presses.last_flip = None
