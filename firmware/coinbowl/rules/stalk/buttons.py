"""The stalk shares the hunt's button."""

from coinbowl.rules.buttons import on_hold, on_press
from coinbowl.rules.house import HouseRules
from coinbowl.rules.play import GameCommand
from coinbowl.rules.stalk import SYSTEM
from coinbowl.rules.stalk.chase import Stalking
from coinbowl.rules.stalk.turns import AbandonStalk, BeginStalk, StalkOn
from coinbowl.rules.state import State


@on_press(SYSTEM, "hunt")
def _go_on(state: State, again: bool) -> GameCommand | None:
    if state[Stalking].open:
        return StalkOn()
    return None if state[HouseRules].plays("hunt") else BeginStalk()


@on_hold(SYSTEM, "hunt")
def _begin_or_abandon(state: State, again: bool) -> GameCommand:
    return AbandonStalk() if state[Stalking].open else BeginStalk()
