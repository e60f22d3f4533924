"""What a keyboard asks before it holds a button down: the same as the page asks for that command."""

from contextlib import suppress

from coinbowl.rules.buttons import command_for
from coinbowl.rules.play import GameCommand
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.search import Flee
from coinbowl.rules.stalk.chase import Stalking
from coinbowl.rules.stalk.turns import AbandonStalk
from coinbowl.rules.state import State


def _asked_before(command: GameCommand | None, state: State) -> str | None:
    if isinstance(command, Flee):
        return "Leave the field? Every kept coin is lost."
    if isinstance(command, AbandonStalk) and (chase := state[Stalking].open):
        return f"Give the stalk up? The {chase.prey} gets away."
    return None


def asked_before_holding(state: State) -> dict[str, str]:
    """By button."""
    asked = {}
    for button in ("recover", "hunt"):
        with suppress(Refused):
            if question := _asked_before(command_for(state, button, held=True, again=False), state):
                asked[button] = question
    return asked
