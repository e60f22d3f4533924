"""A campaign's maps, and the GM's work on them."""

from typing import Annotated

from msgspec import Meta

from coinbowl.rules.fields import Name, same_name, tidy
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.stalk.hexes import Hex
from coinbowl.rules.stalk.terrain import MARKS, SHIPPED, Map, Terrain, generate, with_new_trails
from coinbowl.rules.state import Fact, Part, State

MOST_MAPS = 50
LARGEST = 30
Place = Annotated[int, Meta(ge=0, lt=LARGEST)]


class Maps(Part):
    all: tuple[Map, ...] = SHIPPED
    last: str = ""  # the one last stalked on or worked on

    def find(self, name: str) -> Map | None:
        return next((land for land in self.all if same_name(land.name, name)), None)

    def named(self, name: str | None) -> Map:
        if name is None:
            return self.find(self.last) or self.all[0]
        if (land := self.find(name)) is None:
            raise Refused(f"There is no map called “{name}”.")
        return land


class MapDrawn(Fact, tag="map_drawn"):
    bookkeeping = True

    map: Map

    def apply(self, state: State) -> State:
        maps = {land.name: land for land in (*state[Maps].all, self.map)}
        return state.change(Maps, all=tuple(maps.values()), last=self.map.name)


class MapChosen(Fact, tag="map_chosen"):
    bookkeeping = True

    name: str

    def apply(self, state: State) -> State:
        return state.change(Maps, last=self.name)


class MapRemoved(Fact, tag="map_removed"):
    name: str

    def apply(self, state: State) -> State:
        return state.change(Maps, all=tuple(land for land in state[Maps].all if land.name != self.name))


class ChooseMap(GameCommand, tag="choose_map"):
    """Choose the map for the next stalk, and for painting."""

    map: Name

    def run(self, play: Play) -> None:
        play.record(MapChosen(play[Maps].named(self.map).name))


class GenerateMap(GameCommand, tag="generate_map"):
    """Make a map, `size` hexes each way. One seed always gives one map; with none, the name is the seed."""

    gm_only = True

    name: Name
    seed: Name = ""
    size: Annotated[int, Meta(ge=9, le=LARGEST)] = 15

    def run(self, play: Play) -> None:
        name = tidy(self.name)
        if play[Maps].find(name):
            raise Refused(f"There is already a map called “{name}”.")
        if len(play[Maps].all) >= MOST_MAPS:
            raise Refused(f"A campaign has room for {MOST_MAPS} maps.")
        play.record(MapDrawn(generate(name, self.seed.strip() or name, self.size)))


class PaintHex(GameCommand, tag="paint_hex"):
    """Change one hex. A stalk under way keeps the map as it was."""

    gm_only = True

    column: Place
    row: Place
    terrain: Terrain
    map: Name | None = None

    def run(self, play: Play) -> None:
        old, spot = play[Maps].named(self.map), Hex(self.column, self.row)
        if spot not in old.hexes(*MARKS):
            raise Refused(f"That hex is off the edge of {old.name}.")
        new = old.painted(old.hexes("start"), "open") if self.terrain == "start" else old
        new = new.painted([spot], self.terrain)
        if new == old:
            raise Refused("That hex is already like that.")
        if not new.hexes("start") or not new.hexes("hot_spot"):
            raise Refused("A map needs the hunter’s start and one hot spot: paint another first.")
        play.record(MapDrawn(new))


class RollTrails(GameCommand, tag="roll_trails"):
    """Wipe a map's game trails, and roll them anew."""

    map: Name | None = None

    def run(self, play: Play) -> None:
        land = play[Maps].named(self.map)
        play.record(MapDrawn(with_new_trails(land, str(play.hidden_die("trails", "New trails", 10_000)))))


class RemoveMap(GameCommand, tag="remove_map"):
    """Remove a map."""

    gm_only = True

    map: Name

    def run(self, play: Play) -> None:
        land = play[Maps].named(self.map)
        if len(play[Maps].all) == 1:
            raise Refused("That is the last map: make another first.")
        play.record(MapRemoved(land.name))
