"""What each press and hold asks of the table, from the panel or a keyboard."""

from typing import NamedTuple

from coinbowl.dish.check_up import Testing
from coinbowl.dish.chores import Proving
from coinbowl.dish.clerk import Clerk
from coinbowl.dish.commands import SET_UP_QUESTION, CheckUp, ConfirmDice, EndChore, MarkTry, NameFace, Press
from coinbowl.dish.memory import Lately
from coinbowl.dish.mount import Face
from coinbowl.dish.throws import ThrownDie
from coinbowl.engine.commands import GiveAnswer, Revise, Undo
from coinbowl.engine.draft import Waiting
from coinbowl.rules.bowls import keeper
from coinbowl.rules.buttons import command_for
from coinbowl.rules.claims import claim_on
from coinbowl.rules.landings import ChooseCoin, ShareOut, WhoseShot
from coinbowl.rules.owed import Flip, Owed
from coinbowl.rules.play import Command
from coinbowl.rules.questions import Refused
from coinbowl.rules.roster import name_of

# In seconds.
CORRECTABLE = 10.0  # for which HEADS or TAILS changes the last flip
SECOND_PRESS = 5.0  # in which pressing again insists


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

    def __init__(self, clerk: Clerk) -> None:
        self._clerk, self._game = clerk, clerk.game
        self.last_flip: LastFlip | None = None
        self.shots: dict[str, Lately] = {}  # by button: the flip of the shot that it last made
        self.refused: tuple[str, float] | None = None  # the last press, and when, if it was refused

    def command_for(self, press: Press) -> Command | None:
        """None for a press that asks for what is already so."""
        button, chore = press.button, self._clerk.memory.chore
        if isinstance(chore, Testing) and chore.is_check_up:
            return _in_check_up(press, chore)
        if shoots(button):
            shot = self.shots.pop(button, None)
            if press.held:
                just_made = shot and shot.is_within(SECOND_PRESS, self._clerk.now)
                return keeper().correct(shot.id, critical=True) if shot and just_made else None
            return self._shoot(button)
        if button in ("heads", "tails"):
            return self._mark(button) if press.held else self._face("heads" if button == "heads" else "tails")
        if button == "undo":
            return EndChore(accept=False) if chore else Undo()
        refused = self.refused
        again = refused is not None and refused[0] == button and self._clerk.now - refused[1] <= SECOND_PRESS
        return command_for(self._game.state, button, held=press.held, again=again)

    def _shoot(self, button: str) -> Command:
        state = self._game.state
        if button == "shoot":
            return keeper().shoot(state, None)
        everyone = list(dict.fromkeys(bowl.character for bowl in keeper().bowls(state)))
        if (place := int(button.removeprefix("archer "))) > len(everyone):
            raise Refused(f"That SHOOT button belongs to archer {place}, and there is none.")
        archer = everyone[place - 1]
        if asked := self._game.waiting_for(WhoseShot):
            for option in asked.pending.question.options:
                if (claim := claim_on(state, option.value)) and claim.character == archer:
                    return GiveAnswer(asked.id, option.value)
        return keeper().shoot(state, None).but(character=name_of(state, archer))

    def _mark(self, button: str) -> Command:
        if button == "heads" and not self._game.state.in_combat:
            return CheckUp()
        shot = keeper().shot(self._game.state, self.last_flip.flip) if self.last_flip else None
        if shot is None or shot.result != "tails":
            raise Refused(f"Holding {button.upper()} works only after a shot has come up tails.")
        if button == "heads":
            return keeper().correct(shot.flip, lucky=True)
        return keeper().correct(shot.flip, minimum_damage=True)

    def _face(self, face: Face) -> Command | None:
        """A face goes first to a question about coins, then to an owed flip, then to any other question."""
        game, moment, last = self._game, self._clerk.moment, self.last_flip
        chore = moment.memory.chore
        if isinstance(chore, Testing) or (isinstance(chore, Proving) and chore.coin):
            return NameFace(face)
        if about_coins := [w for w in moment.waiting if isinstance(w.pending.command, ShareOut | ChooseCoin)]:
            return _answer(face, about_coins[0])
        if game.state[Owed].queue:
            return Flip(face)
        if moment.memory.held and not moment.mount_known:
            return GiveAnswer(SET_UP_QUESTION, "above" if face == "heads" else "below")
        if tray := next((tray for tray in moment.trays if tray.to_confirm), None):
            return ConfirmDice(tray.question, "right" if face == "heads" else "again")
        if game.waiting:
            return _answer(face, min(moment.waiting, key=lambda w: w.pending.question.kind == "roll"))
        if last is None or moment.now - last.at >= CORRECTABLE:
            raise Refused("No flip is owed, and the last one is too old to change from the panel.")
        newest = next((verdict for verdict in reversed(moment.memory.verdicts) if verdict.coin), None)
        if newest and newest.flip is None and newest.version >= last.step:
            raise Refused("That coin had no shot, so it has no face to give: press SHOOT first.")
        if last.result == face:
            return None
        return (
            keeper().correct(last.flip, face)
            if keeper().shot(game.state, last.flip)
            else Revise(last.step, face)
        )


def _in_check_up(press: Press, testing: Testing) -> Command | None:
    """HEADS and TAILS give a coin's face, or say yes or no to a die. SHOOT is a flip that was missed."""
    if shoots(press.button):
        return None if press.held else MarkTry("missed")
    if press.button == "undo" or (press.button == "tails" and press.held):
        return MarkTry("nothing")
    if press.button not in ("heads", "tails") or press.held:
        return EndChore()
    if testing.tries and isinstance(testing.tries[-1].thing, ThrownDie):
        return MarkTry("wrong") if press.button == "tails" else None
    return NameFace("heads" if press.button == "heads" else "tails")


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
