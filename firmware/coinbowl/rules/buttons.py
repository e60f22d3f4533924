"""What the buttons mean. A system gives a button its meaning with `on_press` or `on_hold`."""

from collections.abc import Callable

from coinbowl.rules.house import HouseRules
from coinbowl.rules.play import GameCommand
from coinbowl.rules.state import State
from coinbowl.rules.system import System
from coinbowl.rules.systems import SYSTEMS

Action = Callable[[State, bool], GameCommand | None]
"""The command for a button, or None to leave it to another system. The flag is true for a second try."""

_ACTIONS: dict[tuple[str, str, bool], Action] = {}


def _register(system: System, button: str, held: bool) -> Callable[[Action], Action]:
    return lambda action: _ACTIONS.setdefault((system.name, button, held), action)


def on_press(system: System, button: str) -> Callable[[Action], Action]:
    return _register(system, button, held=False)


def on_hold(system: System, button: str) -> Callable[[Action], Action]:
    return _register(system, button, held=True)


def command_for(state: State, button: str, *, held: bool, again: bool) -> GameCommand | None:
    """The last system that is on has first say. One that is off is asked too, so that it can say so."""
    on = [system for system in reversed(SYSTEMS) if state[HouseRules].plays(system.name)]
    for system in (*on, *SYSTEMS):
        if (action := _ACTIONS.get((system.name, button, held))) and (command := action(state, again)):
            return command
    return None
