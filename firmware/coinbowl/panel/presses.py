"""What each press and hold asks of the table."""

from coinbowl.dish.chores import Testing
from coinbowl.dish.dish import Game
from coinbowl.dish.mount import Face
from coinbowl.engine.game import Waiting
from coinbowl.panel.gestures import SHUTDOWN_HOLD
from coinbowl.rules.actions import Shoot
from coinbowl.rules.house import HouseRules
from coinbowl.rules.hunt.hunting import Hunt
from coinbowl.rules.owed import Flip, Owed, ShareOut
from coinbowl.rules.play import Command
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import NextArcher, archers
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.quiver.search import Flee, Search
from coinbowl.rules.quiver.shots import ChooseCoin, Correct
from coinbowl.rules.stalk.chase import Stalking
from coinbowl.rules.stalk.turns import AbandonStalk, BeginStalk, StalkOn
from coinbowl.rules.state import State
from coinbowl.runtime import commands

CORRECTABLE = 10.0  # seconds for which HEADS or TAILS changes the last flip

MEANINGS = {  # of a press, and of a hold
    "shoot": ("Shoot, then flip a coin", "That shot is a critical hit"),
    "hunt": ("Hunt, or go on with a stalk", "Start or abandon a stalk"),
    "recover": ("End the combat and search", "Leave the field: kept coins are lost"),
    "heads": ("Heads, or yes", "After tails: that was the lucky coin"),
    "tails": ("Tails, or no", "After tails: minimum damage"),
    "next": ("The next archer", ""),
    "undo": ("Take back the last step", f"For {SHUTDOWN_HOLD:g} seconds: shut down"),
}


def pressed(button: str, game: Game, *, again: bool) -> Command | None:
    """`again` says that the press before, a moment ago, was of this button and was refused."""
    match button:
        case "hunt":
            return _hunt(game.table.state, again)
        case "heads":
            return _face("heads", game)
        case "tails":
            return _face("tails", game)
        case "shoot":
            return Shoot()
        case "recover":
            return Search()
        case "next":
            return NextArcher()
        case "undo":
            return commands.EndChore(accept=False) if game.chores.current else commands.Undo()
    everyone, place = archers(game.table.state), int(button.removeprefix("archer "))
    if place > len(everyone):
        raise Refused(f"That SHOOT button belongs to archer {place}, and there is none.")
    return Shoot(everyone[place - 1].name)


def _hunt(state: State, again: bool) -> Command:
    if state[HouseRules].stalk and state[Stalking].open:
        return StalkOn()
    if state[HouseRules].stalk and not state[HouseRules].hunt:
        return BeginStalk()
    if state[HouseRules].hunt and state[Combat].open and not state[Owed].queue and not again:
        raise Refused("A combat is open: press HUNT again to hunt anyway.")
    return Hunt()


def held(button: str, game: Game) -> Command:
    if button == "hunt":
        return AbandonStalk() if game.table.state[Stalking].open else BeginStalk()
    if button == "recover":
        return Flee()
    last = game.last_flip
    shot = game.table.state[Combat].shot(last.flip) if last else None
    if shot is None or shot.result != "tails":
        raise Refused(f"Holding {button.upper()} works only after a shot has come up tails.")
    return Correct(shot.flip, lucky=True) if button == "heads" else Correct(shot.flip, minimum_damage=True)


def _face(face: Face, game: Game) -> Command | None:
    """A face goes first to a question about coins, then to an owed flip, then to any other question."""
    table, last = game.table, game.last_flip
    waiting = list(table.waiting.values())
    if isinstance(game.chores.current, Testing):
        return commands.NameFace(face)
    if about_coins := [w for w in waiting if isinstance(w.pending.command, ShareOut | ChooseCoin)]:
        return _answer(face, about_coins[0])
    if table.state[Owed].queue:
        return Flip(face)
    if waiting:
        return _answer(face, min(waiting, key=lambda w: w.pending.question.kind == "roll"))
    if last is None or game.now - last.at >= CORRECTABLE:
        raise Refused("No flip is owed, and the last one is too old to change from the panel.")
    if (seen := game.flips.last_landing) and seen.flip is None and seen.version >= last.step:
        raise Refused("That coin had no shot, so it has no face to give: press SHOOT first.")
    if last.result == face:
        return None
    if table.state[Combat].shot(last.flip) and not table.state[Combat].searching:
        return Correct(last.flip, face)
    return commands.Revise(last.step, face)


def _answer(face: Face, waiting: Waiting) -> Command:
    """HEADS is yes, the first of two options, the default, or “roll for me”. TAILS is the second of two."""
    question = waiting.pending.question
    if len(question.options) == 2 and question.default is None:
        return commands.GiveAnswer(waiting.id, question.options[face == "tails"].value)
    if face == "heads" and (question.kind == "roll" or question.default is not None):
        return commands.GiveAnswer(waiting.id)
    if len(question.options) == 2:
        return commands.GiveAnswer(
            waiting.id, next(o.value for o in question.options if o.value != question.default)
        )
    raise Refused(f"That needs an answer from a phone: {question.prompt}")
