"""The hunt's button."""

from coinbowl.rules.buttons import on_press
from coinbowl.rules.house import HouseRules
from coinbowl.rules.hunt import SYSTEM
from coinbowl.rules.hunt.hunting import Hunt
from coinbowl.rules.owed import Owed
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.state import State


@on_press(SYSTEM, "hunt")
def _hunt(state: State, again: bool) -> Hunt:
    if state[HouseRules].plays("hunt") and state[Combat].open and not state[Owed].queue and not again:
        raise Refused("A combat is open: press HUNT again to hunt anyway.")
    return Hunt()
