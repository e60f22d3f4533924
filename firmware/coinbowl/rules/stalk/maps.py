"""A campaign's maps, and the GM's work on them."""

from typing import Annotated, Literal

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
    """Every map. The players' choice and the GM's are apart, so that neither moves the other."""

    all: tuple[Map, ...] = SHIPPED
    last: str = ""  # the one last chosen, made or stalked on
    on_painter: str = ""
    stalked_on: str = ""  # the last stalk's, until it is removed: a new map of that name is another map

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
        old = state[Maps].find(self.map.name)
        return _put(state, _redrawn(old, self.map) if old else self.map).change(Maps, last=self.map.name)


def _redrawn(old: Map, new: Map) -> Map:
    """Format 1 drew a map again at each change, and a change of a single hex was the GM's brush."""
    trails = set(new.hexes("trail"))
    changed = trails.symmetric_difference(old.hexes("trail"))
    own = {*old.own_trails, *(changed if len(changed) == 1 else ())}
    return new.but(own_trails=tuple(sorted(own & trails)))


def _put(state: State, land: Map) -> State:
    return state.change(Maps, all=tuple({one.name: one for one in (*state[Maps].all, land)}.values()))


class MapChanged(Fact, tag="map_changed"):
    """A map has been made or painted."""

    bookkeeping = True

    map: Map
    by: Literal["brush", "roll", "stalk"]

    def apply(self, state: State) -> State:
        return _put(state, self.map)


class MapOpened(Fact, tag="map_opened"):
    bookkeeping = True
    only_looks = True

    name: str

    def apply(self, state: State) -> State:
        return state.change(Maps, on_painter=self.name)


class MapChosen(Fact, tag="map_chosen"):
    bookkeeping = True

    name: str

    def apply(self, state: State) -> State:
        return state.change(Maps, last=self.name)


class MapRemoved(Fact, tag="map_removed"):
    name: str

    def apply(self, state: State) -> State:
        maps = state[Maps]
        left = tuple(land for land in maps.all if land.name != self.name)
        return state.change(
            Maps, all=left, stalked_on="" if maps.stalked_on == self.name else maps.stalked_on
        )


class ChooseMap(GameCommand, tag="choose_map"):
    """Choose the map for the next stalk, and for the commands that name none."""

    map: Name

    def run(self, play: Play) -> None:
        play.record(MapChosen(play[Maps].named(self.map).name))


class OpenMap(GameCommand, tag="open_map"):
    """Put a map on the GM's painter."""

    gm_only = True

    map: Name

    def run(self, play: Play) -> None:
        play.record(MapOpened(play[Maps].named(self.map).name))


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
        play.record(MapDrawn(generate(name, self.seed.strip() or name, self.size)), MapOpened(name))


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
        own = {*old.own_trails, spot} if self.terrain == "trail" else set(old.own_trails) - {spot}
        new = new.painted([spot], self.terrain).but(own_trails=tuple(sorted(own)))
        if new == old:
            raise Refused("That hex is already like that.")
        if not new.hexes("start") or not new.hexes("hot_spot"):
            raise Refused("A map needs the hunter’s start and one hot spot: paint another first.")
        play.record(MapChanged(new, "brush"))


class RollTrails(GameCommand, tag="roll_trails"):
    """Roll a map's game trails anew. Those that the GM painted stay."""

    map: Name | None = None

    def run(self, play: Play) -> None:
        land = play[Maps].named(self.map)
        seed = str(play.hidden_die("trails", "New trails", 10_000))
        play.record(MapChanged(with_new_trails(land, seed), "roll"))


class RemoveMap(GameCommand, tag="remove_map"):
    """Remove a map."""

    gm_only = True

    map: Name

    def run(self, play: Play) -> None:
        land = play[Maps].named(self.map)
        if len(play[Maps].all) == 1:
            raise Refused("That is the last map: make another first.")
        play.record(MapRemoved(land.name))
