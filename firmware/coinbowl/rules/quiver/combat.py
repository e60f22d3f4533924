"""The open combat: its shots, and how far its search has got."""

from collections.abc import Mapping

from msgspec import field

from coinbowl.rules.owed import Result
from coinbowl.rules.quiver.bowl import Place
from coinbowl.rules.state import Part, State, Value


class Shot(Value):
    flip: int  # the id of its latest flip
    character: int
    place: Place = "in_flight"
    result: Result | None = None
    lucky: bool = False
    critical: bool = False
    minimum_damage: bool = False
    second_flip: bool = False
    last_coin: bool = False  # it emptied a bowl that still held the lucky coin
    at_animal: bool = False

    @property
    def withdrawable(self) -> bool:
        """Whether nothing has come of it yet."""
        return self.place == "in_flight" and not self.second_flip and not self.at_animal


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

    def effort(self, archer: int) -> Effort:
        return self.efforts.get(archer) or Effort()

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
