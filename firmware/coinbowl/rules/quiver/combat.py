"""The open combat: its shots, and how far its search has got."""

from collections.abc import Mapping

from msgspec import field

from coinbowl.rules.owed import Result
from coinbowl.rules.quiver.bowl import ORDINARY, Place
from coinbowl.rules.state import Part, State, Value


class Shot(Value):
    """One arrow of the open combat, with all that is needed to take it back."""

    flip: int  # the id of its latest flip
    character: int
    number: int = 0  # its first flip, by which the combat's shots are listed
    place: Place = "in_flight"
    result: Result | None = None
    lucky: bool = False
    critical: bool = False
    minimum_damage: bool = False
    second_flip: bool = False
    last_coin: bool = False  # it emptied a bowl that still held the lucky coin
    at_animal: bool = False
    ammunition: int = ORDINARY
    no_flip: bool = False  # its search needs none
    left: int = 0  # in its bowl afterwards, not counting the coin of One Last Shot
    brought_spare: bool = False  # that coin came with this shot
    ended_turn: bool = False  # one in which Combat Craft had been used

    @property
    def withdrawable(self) -> bool:
        """A shot at an animal has moved the stalk on, which only an undo takes back."""
        return not self.at_animal


class Effort(Value):
    """What one archer has done in this combat, apart from shooting."""

    had_last_shot: bool = False
    crafts: int = 0
    crafted_this_turn: bool = False
    found: int = 0
    abandoned: int = 0
    minutes: int = 0
    lucky_flips: int = 0


class Combat(Part):
    """`efforts` outlasts the combat, to say what to do with the real coins, until the next one opens."""

    open: bool = False
    searching: bool = False
    shots: tuple[Shot, ...] = ()
    efforts: Mapping[int, Effort] = field(default_factory=dict)
    earlier_efforts: Mapping[int, Effort] = field(default_factory=dict)  # in case this one never was

    @property
    def in_combat(self) -> bool:
        return self.open

    def effort(self, archer: int) -> Effort:
        return self.efforts.get(archer) or Effort()

    def shots_by(self, archer: int) -> list[Shot]:
        return [shot for shot in self.shots if shot.character == archer]

    def shot(self, flip: int) -> Shot | None:
        return next((shot for shot in reversed(self.shots) if shot.flip == flip), None)


def change_shot(state: State, flip: int, /, **changes: object) -> State:
    shots = tuple(shot.but(**changes) if shot.flip == flip else shot for shot in state[Combat].shots)
    return state.change(Combat, shots=shots)


def change_effort(state: State, archer: int, **changes: object) -> State:
    combat = state[Combat]
    return state.change(Combat, efforts={**combat.efforts, archer: combat.effort(archer).but(**changes)})


def add_effort(state: State, archer: int, **more: int) -> State:
    effort = state[Combat].effort(archer)
    return change_effort(state, archer, **{name: getattr(effort, name) + n for name, n in more.items()})
