"""What each press and hold asks of the table, from the panel or a keyboard."""

from typing import NamedTuple

from coinbowl.dish.chores import Chores, Testing
from coinbowl.dish.commands import ConfirmDice, EndChore, NameFace, Press
from coinbowl.dish.flips import Flips
from coinbowl.dish.mount import Face
from coinbowl.dish.rolls import Rolls
from coinbowl.engine.commands import GiveAnswer, Revise, Undo
from coinbowl.engine.game import Game, Waiting
from coinbowl.rules.actions import Shoot
from coinbowl.rules.buttons import command_for
from coinbowl.rules.owed import Flip, Owed, ShareOut
from coinbowl.rules.play import Command
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import archers
from coinbowl.rules.quiver.claims import claim_on
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.quiver.mending import WhoseShot
from coinbowl.rules.quiver.shots import ChooseCoin, Correct

# In seconds.
CORRECTABLE = 10.0  # for which HEADS or TAILS changes the last flip
SECOND_PRESS = 5.0  # in which pressing again insists


_ABOUT_COINS = ShareOut, ChooseCoin


class LastFlip(NamedTuple):
    """The flip that was last given a result, and when."""

    flip: int
    result: Face
    step: int
    at: float


def shoots(button: str) -> bool:
    return button == "shoot" or button.startswith("archer")


class Presses:
    """Turns a press into a command. What a button means depends on the last few seconds."""

    def __init__(self, game: Game, flips: Flips, chores: Chores, rolls: Rolls) -> None:
        self._game, self._flips, self._chores, self._rolls = game, flips, chores, rolls
        self.last_flip: LastFlip | None = None
        self.shots: dict[str, int] = {}  # by button: the flip of the shot that it has just made
        self.refused: tuple[str, float] | None = None  # the last press, and when, if it was refused

    def command_for(self, press: Press, now: float) -> Command | None:
        """None for a press that asks for what is already so."""
        button, state = press.button, self._game.state
        if shoots(button):
            flip = self.shots.pop(button, None)
            if press.held:
                return None if flip is None else Correct(flip, critical=True)
            return self._shoot(button)
        if button in ("heads", "tails"):
            return (
                self._mark(button)
                if press.held
                else self._face("heads" if button == "heads" else "tails", now)
            )
        if button == "undo":
            return EndChore(accept=False) if self._chores.current else Undo()
        again = (
            self.refused is not None and self.refused[0] == button and now - self.refused[1] <= SECOND_PRESS
        )
        return command_for(state, button, held=press.held, again=again)

    def _shoot(self, button: str) -> Command:
        if button == "shoot":
            return Shoot()
        everyone, place = archers(self._game.state), int(button.removeprefix("archer "))
        if place > len(everyone):
            raise Refused(f"That SHOOT button belongs to archer {place}, and there is none.")
        archer = everyone[place - 1]
        if asked := self._game.waiting_for(WhoseShot):
            for option in asked.pending.question.options:
                if (claim := claim_on(self._game.state, option.value)) and claim.character == archer.id:
                    return GiveAnswer(asked.id, option.value)
        return Shoot(archer.name)

    def _mark(self, button: str) -> Command:
        shot = self._game.state[Combat].shot(self.last_flip.flip) if self.last_flip else None
        if shot is None or shot.result != "tails":
            raise Refused(f"Holding {button.upper()} works only after a shot has come up tails.")
        return (
            Correct(shot.flip, lucky=True) if button == "heads" else Correct(shot.flip, minimum_damage=True)
        )

    def _face(self, face: Face, now: float) -> Command | None:
        """A face goes first to a question about coins, then to an owed flip, then to any other question."""
        game, last = self._game, self.last_flip
        if isinstance(self._chores.current, Testing):
            return NameFace(face)
        if about_coins := [w for w in game.waiting.values() if isinstance(w.pending.command, _ABOUT_COINS)]:
            return _answer(face, about_coins[0])
        if game.state[Owed].queue:
            return Flip(face)
        if tray := next((tray for tray in self._rolls.trays if tray.to_confirm), None):
            return ConfirmDice(tray.question, "right" if face == "heads" else "again")
        if game.waiting:
            return _answer(face, min(game.waiting.values(), key=lambda w: w.pending.question.kind == "roll"))
        if last is None or now - last.at >= CORRECTABLE:
            raise Refused("No flip is owed, and the last one is too old to change from the panel.")
        if (seen := self._flips.last_landing) and seen.flip is None and seen.version >= last.step:
            raise Refused("That coin had no shot, so it has no face to give: press SHOOT first.")
        if last.result == face:
            return None
        if game.state[Combat].shot(last.flip) and not game.state[Combat].searching:
            return Correct(last.flip, face)
        return Revise(last.step, face)


def _answer(face: Face, waiting: Waiting) -> Command:
    """HEADS is yes, the first of two options, the default, or “roll for me”. TAILS is the second of two."""
    question = waiting.pending.question
    if len(question.options) == 2 and question.default is None:
        return GiveAnswer(waiting.id, question.options[face == "tails"].value)
    if face == "heads" and (question.kind == "roll" or question.default is not None):
        return GiveAnswer(waiting.id)
    if len(question.options) == 2:
        return GiveAnswer(waiting.id, next(o.value for o in question.options if o.value != question.default))
    raise Refused(f"That needs an answer from a phone: {question.prompt}")
