"""One open campaign's dish: everything that turns coins and presses into the game's commands."""

from coinbowl.dish.chores import Chores
from coinbowl.dish.commands import ChoreCommand, ConfirmDice, NameDie, Press
from coinbowl.dish.flips import Flips
from coinbowl.dish.kit import Kit
from coinbowl.dish.lessons import Lessons, results_in
from coinbowl.dish.presses import LastFlip, Presses
from coinbowl.dish.rolls import Rolls
from coinbowl.engine.commands import GiveAnswer, TurnCommand, Undo
from coinbowl.engine.game import Game
from coinbowl.rules.actions import Shoot
from coinbowl.rules.fields import same_name
from coinbowl.rules.happenings import Happening
from coinbowl.rules.owed import Flip
from coinbowl.rules.play import Command, GameCommand
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.claims import ClaimCoin
from coinbowl.rules.quiver.mending import Reassign
from coinbowl.storage.history import History, Past
from coinbowl_vision import Floor


class Dish:
    """The way in to one campaign, for commands and for what the camera sees."""

    def __init__(self, campaign: str, history: History, kit: Kit) -> None:
        self.campaign = campaign  # its id
        self._feed, self._purse = kit.feed, kit.purse
        self._lessons = Lessons(kit.purse, campaign, kit.mounting, kit.feed)
        self.game = Game(history, kit.dice, kit.date, kit.feed, self)
        self.flips = Flips(self.game, self._lessons, kit.feed)
        self.chores = Chores(self.game, kit)
        self.rolls = Rolls(self.game, kit)
        self._presses = Presses(self.game, self.flips, self.chores, self.rolls)
        self._now = 0.0
        self.played_at: float | None = None

    def tick(self, now: float) -> None:
        self._now = now
        self.chores.tick(now)
        self.flips.tick(now)
        self.rolls.tick(now)

    def see(self, floor: Floor | None) -> None:
        """None is no camera."""
        self.chores.see(floor or Floor())
        self.flips.see(self.chores.for_the_game(floor or Floor()))
        self.rolls.see(floor)

    def do(self, command: Command, *, gm: bool) -> None:
        self.flips.settle_throw()  # those coins landed before this command was given
        if isinstance(command, Press):
            self._press(command, gm)
        else:
            self._carry_out(command, panel=False, gm=gm)
        self.tick(self._now)

    def _press(self, press: Press, gm: bool) -> None:
        presses = self._presses
        try:
            command = presses.command_for(press, self._now)
            if command is None:
                self._feed.add(Happening("done"))
            elif isinstance(command, Shoot):
                presses.shots[press.button] = self.flips.shoot(command.but(id=press.id), defaults=True)
            else:
                self._carry_out(command.but(id=press.id), panel=True, gm=gm)
        except Refused as refusal:
            presses.refused = press.button, self._now
            self._feed.refuse(refusal)
            raise
        presses.refused = None

    def _carry_out(self, command: Command, *, panel: bool, gm: bool) -> None:
        match command:
            case Shoot():
                self.flips.shoot(command, defaults=panel)
            case Flip():
                self.flips.name(command, panel=panel)
            case ChoreCommand():
                self.chores.do(command)
            case Reassign():
                self.flips.reassign(command)
            case ClaimCoin():
                self.game.do(command.but(coin=self._taught(command.coin)))
            case NameDie():
                self.rolls.name(command)
            case ConfirmDice():
                self.rolls.confirm(command)
            case GiveAnswer():
                self.game.do(self.rolls.filled(command), defaults=panel)
            case Undo() if command.version in (None, self.game.version) and self.rolls.take_back():
                pass
            case GameCommand() | TurnCommand():
                self.game.do(command, defaults=panel, gm=gm)

    def _taught(self, coin: str) -> str:
        for kind in self._purse.kinds(quick=True):
            if same_name(kind.name, coin):
                return kind.name
        raise Refused(f"No coin is called “{coin}”: teach it first.")

    def stepped(self, past: Past) -> None:
        self.played_at = self._now
        for flip, result in results_in(past):
            self._presses.last_flip = LastFlip(flip, result, past.step.id, self._now)
        self._lessons.learn(past)

    def undoing(self, past: Past) -> None:
        self._lessons.forget(past)
        self._presses.last_flip = None
