"""Kinds of ammunition, beside ordinary arrows."""

from typing import Literal

from coinbowl.rules.claims import Claims, CoinReleased
from coinbowl.rules.fields import Name, same_name, tidy
from coinbowl.rules.house import require
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import (
    ORDINARY,
    Ammunition,
    AmmunitionWritten,
    Arrows,
    ArrowsGained,
    OwnSearch,
    Quivers,
    ammunition_named,
    put_quiver,
    stock,
)
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.roster import Character, Roster
from coinbowl.rules.state import Fact, State


class AmmunitionRemoved(Fact, tag="ammunition_removed"):
    """Its coins leave the totals with it, lost ones too."""

    character: int
    ammunition: int

    def apply(self, state: State) -> State:
        quiver = state[Quivers][self.character]
        kind = quiver[self.ammunition]
        quiver = quiver.add(kind.id, {"bowl": -kind.bowl, "kept": -kind.kept, "lost": -kind.lost})
        others = tuple(other for other in quiver.others if other.id != kind.id)
        return put_quiver(state, self.character, quiver.but(others=others))


def _free_name(play: Play, archer: Character, name: str, but_for: int | None = None) -> str:
    name = tidy(name)
    for kind in play[Quivers][archer.id].kinds:
        if same_name(kind.name, name) and kind.id != but_for and (kind.id or kind.left or kind.lost):
            raise Refused(f"{archer.name} already has {kind.name}: add more of them instead.")
    return name


def _added(play: Play, archer: Character, name: str) -> Ammunition:
    if (kind := ammunition_named(play.state, archer.id, name)).id == ORDINARY:
        raise Refused("Ordinary arrows keep their name, and follow the house rules.")
    return kind


class AddAmmunition(GameCommand, tag="add_ammunition"):
    """Give an archer another quiver. With `search` it has one of its own, and `none` never comes back."""

    character: Name
    name: Name
    count: Arrows
    search: OwnSearch | None = None

    def run(self, play: Play) -> None:
        require(play, "quiver")
        archer = play[Roster].named(self.character)
        kind = stock(play, archer.id, _free_name(play, archer, self.name), self.search)
        play.record(ArrowsGained(archer.id, self.count, "start", kind))


class EditAmmunition(GameCommand, tag="edit_ammunition"):
    """Rename a kind of ammunition, or change its search: `house` is the campaign's."""

    character: Name
    ammunition: Name
    name: Name | None = None
    search: Literal[OwnSearch, "house"] | None = None

    def run(self, play: Play) -> None:
        archer = play[Roster].named(self.character)
        kind = _added(play, archer, self.ammunition)
        name = kind.name if self.name is None else _free_name(play, archer, self.name, kind.id)
        if same_name(name, play[Quivers][archer.id][ORDINARY].name):
            raise Refused("That is the name of the ordinary arrows: choose another.")
        search = None if self.search == "house" else self.search or kind.search
        if (name, search) == (kind.name, kind.search):
            raise Refused(f"{archer.name}’s {kind.name} are already like that.")
        play.record(AmmunitionWritten(archer.id, kind.id, name, search))


class RemoveAmmunition(GameCommand, tag="remove_ammunition"):
    """Take a kind of ammunition out of play, with all of its coins."""

    character: Name
    ammunition: Name

    def run(self, play: Play) -> None:
        archer = play[Roster].named(self.character)
        kind = _added(play, archer, self.ammunition)
        if play[Combat].open:
            raise Refused("Finish the combat and its search first.")
        own = (c for c in play[Claims].all if (c.character, c.ammunition) == (archer.id, kind.id))
        play.record(AmmunitionRemoved(archer.id, kind.id), *map(CoinReleased, own))
