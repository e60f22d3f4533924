"""Wishes, and the luck that they earn."""

from collections.abc import Iterator, Sequence

from coinbowl.rules.buttons import on_hold
from coinbowl.rules.fields import Name
from coinbowl.rules.happenings import Happening, announces
from coinbowl.rules.house import HouseRules, require
from coinbowl.rules.luck import SYSTEM, LuckRules, LuckSheet
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.roster import Roster
from coinbowl.rules.state import Fact, Part, State


class Luck(Part):  # this system's share of the state
    points: int = 0


class LuckFound(Fact, tag="luck_found"):  # the tag and the fields are stored for ever
    character: int
    points: int

    def apply(self, state: State) -> State:  # decides nothing
        return state.change(Luck, points=state[Luck].points + self.points)


class Wish(GameCommand, tag="wish"):
    """Make a wish."""

    character: Name

    def run(self, play: Play) -> None:
        require(play, "luck")
        wisher = play[Roster].named(self.character)
        face = play.die("wish_roll", "The wish", play[HouseRules][LuckRules].wish_die, by=wisher.id)
        play.record(LuckFound(wisher.id, face + wisher.sheet[LuckSheet].charm))


@on_hold(SYSTEM, "recover")
def _wish_for_the_first(state: State, again: bool) -> Wish | None:
    return next((Wish(character.name) for character in state[Roster].playing), None)


@announces
def _announce(facts: Sequence[Fact], before: State, after: State) -> Iterator[Happening]:
    if any(isinstance(fact, LuckFound) for fact in facts):
        yield Happening("luck", f"Luck is {after[Luck].points}.")
