"""Giving a shot to the archer, or the ammunition, whose it really was."""

from coinbowl.rules.actions import Shoot
from coinbowl.rules.bowls import ShotChanged
from coinbowl.rules.fields import Id, Name
from coinbowl.rules.house import require
from coinbowl.rules.owed import Owed
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import ammunition_named
from coinbowl.rules.quiver.combat import Combat, change_shot
from coinbowl.rules.quiver.shots import Withdraw, open_shot
from coinbowl.rules.roster import Roster
from coinbowl.rules.state import State


class ShotReassigned(ShotChanged, tag="shot_reassigned"):
    """The shot just fired takes the flip and the number of the one just withdrawn."""

    number: int

    def apply(self, state: State) -> State:
        new = state[Combat].shots[-1].flip
        queue = (owed.but(id=self.flip) if owed.id == new else owed for owed in state[Owed].queue)
        state = change_shot(state, new, flip=self.flip, number=self.number)
        return state.change(Owed, queue=tuple(sorted(queue, key=lambda owed: owed.id)))


class Reassign(GameCommand, tag="reassign"):
    """That shot was another archer's, or another kind's. It keeps its number, its flip and its face."""

    flip: Id
    character: Name
    ammunition: Name | None = None

    def run(self, play: Play) -> None:
        require(play, "quiver")
        old, archer = open_shot(play, self.flip), play[Roster].named(self.character)
        kind = ammunition_named(play.state, archer.id, self.ammunition)
        if (archer.id, kind.id) == (old.character, old.ammunition):
            raise Refused("That shot is already recorded like that.")
        Withdraw(old.flip).run(play)
        Shoot(archer.name, old.critical, old.minimum_damage, kind.name).run(play)
        play.record(ShotReassigned(old.flip, archer.id, old.number))
        if old.result and (owed := play[Owed].get(old.flip)):
            owed.settle(play, old.result, False)
