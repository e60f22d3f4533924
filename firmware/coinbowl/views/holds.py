"""What a keyboard asks before it holds a button down: the same as the page asks for that command."""

from contextlib import suppress

from coinbowl.rules.buttons import command_for
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.search import Flee
from coinbowl.rules.stalk.turns import AbandonStalk
from coinbowl.rules.state import State

ASKED_FIRST: dict[type, str] = {
    Flee: "Leave the field? Every kept coin is lost.",
    AbandonStalk: "Give the stalk up? The animal gets away.",
}


def asked_before_holding(state: State) -> dict[str, str]:
    """By button."""
    asked = {}
    for button in ("recover", "hunt"):
        with suppress(Refused):
            if question := ASKED_FIRST.get(type(command_for(state, button, held=True, again=False))):
                asked[button] = question
    return asked
