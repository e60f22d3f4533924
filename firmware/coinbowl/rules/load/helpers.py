"""Followers and carts."""

from typing import Annotated, Literal

from msgspec import Meta

from coinbowl.rules.fields import Modifier, Name, tidy
from coinbowl.rules.house import require
from coinbowl.rules.load.items import carrier_called
from coinbowl.rules.load.packs import Carrier, Packs, carrier_named, refuse_helpers_name
from coinbowl.rules.play import GameCommand, Play, follows_up
from coinbowl.rules.questions import Refused
from coinbowl.rules.roster import CharacterAdded, CharacterRenamed
from coinbowl.rules.state import Fact, State

MOST_HELPERS = 20


class HelperJoined(Fact, tag="helper_joined"):
    helper: Carrier

    def apply(self, state: State) -> State:
        return state.change(Packs, helpers=(*state[Packs].helpers, self.helper))


class HelperChanged(Fact, tag="helper_changed"):
    helper: Carrier

    def apply(self, state: State) -> State:
        helpers = tuple(self.helper if h.id == self.helper.id else h for h in state[Packs].helpers)
        return state.change(Packs, helpers=helpers)


class HelperLeft(Fact, tag="helper_left"):
    helper: Carrier

    def apply(self, state: State) -> State:
        return state.change(Packs, helpers=tuple(h for h in state[Packs].helpers if h.id != self.helper.id))


class SetHelper(GameCommand, tag="set_helper"):
    """Add a follower or a cart, or change one's Strength modifier or number of containers.

    With `new`, a name that is taken is refused. `rename` gives one a new name.
    """

    name: Name
    kind: Literal["follower", "cart"]
    strength: Modifier = 0
    containers: Annotated[int, Meta(ge=1, le=20)] = 1
    new: bool = False
    rename: Name | None = None

    def run(self, play: Play) -> None:
        require(play, "load")
        helpers, old = play[Packs].helpers, carrier_named(play.state, self.name)
        number = old.id if old else min([0, *(helper.id for helper in helpers)]) - 1
        primaries = self.containers if self.kind == "cart" else 1
        helper = Carrier(number, tidy(self.rename or self.name), self.kind, self.strength, primaries)
        if (namesake := carrier_named(play.state, helper.name)) and namesake != old:
            raise Refused(f"There is already a {namesake.kind} called “{namesake.name}”.")
        if old is None:
            if len(helpers) >= MOST_HELPERS:
                raise Refused(f"A party has room for {MOST_HELPERS} followers and carts.")
            play.record(HelperJoined(helper))
        elif self.new or old.kind != self.kind:
            raise Refused(f"There is already a {old.kind} called “{old.name}”.")
        elif any(i.spot and i.spot.container >= len(helper.containers) for i in play[Packs].of(old.id)):
            raise Refused(f"Empty {old.name}’s last containers first.")
        else:
            play.record(HelperChanged(helper))


class DismissHelper(GameCommand, tag="dismiss_helper"):
    """Part with a follower or a cart that carries nothing."""

    name: Name

    def run(self, play: Play) -> None:
        helper = carrier_called(play, self.name)
        if helper.kind == "character":
            raise Refused(f"{helper.name} is a character: retire them instead.")
        if play[Packs].of(helper.id):
            raise Refused(f"{helper.name} still carries something: move it or drop it first.")
        play.record(HelperLeft(helper))


@follows_up
def _keep_names_apart(play: Play) -> None:
    for fact in play.facts:
        if isinstance(fact, CharacterAdded | CharacterRenamed):
            refuse_helpers_name(play.state, fact.name)
