"""Taking, placing and dropping items, and the followers and carts that carry them."""

from typing import Annotated, Literal

from msgspec import Meta

from coinbowl.rules.fields import Id, Modifier, Name, tidy
from coinbowl.rules.house import HouseRules, require
from coinbowl.rules.load.fitting import MOST_OF_A_KIND, best_spot, spots
from coinbowl.rules.load.packs import WHOLE, Carrier, Item, Packs, Spot, carrier_named, carriers
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Fact, State

MOST_ITEMS = 1000
MOST_HELPERS = 20

Size = Literal["ephemera", "third", "half", "small", "medium", "large", "4", "5", "6", "7", "8", "9"]
SIXTHS = {"ephemera": 0, "third": 2, "half": 3, "small": 6, "medium": 12, "large": 18}
Count = Annotated[int, Meta(ge=1, le=MOST_OF_A_KIND)]
Slot = Annotated[int, Meta(ge=0, le=8)]


class ItemTaken(Fact, tag="item_taken"):
    item: Item

    def apply(self, state: State) -> State:
        return state.change(Packs, items=(*state[Packs].items, self.item), next_id=self.item.id + 1)


class ItemChanged(Fact, tag="item_changed"):
    bookkeeping = True

    item: Item

    def apply(self, state: State) -> State:
        items = tuple(self.item if item.id == self.item.id else item for item in state[Packs].items)
        return state.change(Packs, items=items)


class ItemGone(Fact, tag="item_gone"):
    item: Item
    used_up: bool = False

    def apply(self, state: State) -> State:
        return state.change(Packs, items=tuple(i for i in state[Packs].items if i.id != self.item.id))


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


def carrier_called(play: Play, name: str) -> Carrier:
    if (carrier := carrier_named(play.state, name)) is None:
        raise Refused(f"There is no character, follower or cart called “{name}”.")
    return carrier


def held(play: Play, item_id: int) -> tuple[Item, Carrier]:
    for item in play[Packs].items:
        if item.id == item_id and (
            carrier := next((c for c in carriers(play.state) if c.id == item.carrier), None)
        ):
            return item, carrier
    raise Refused("That item is no longer carried.")


def _others(play: Play, item: Item, carrier: Carrier) -> list[Item]:
    return [other for other in play[Packs].of(carrier.id) if other.id != item.id]


def stowed(play: Play, item: Item, carrier: Carrier) -> Item:
    """The item in its best spot with that carrier, or in none if there is no room."""
    others = _others(play, item, carrier)
    spot = best_spot(item, carrier, others, spots(item, carrier, others)) if item.sixths else None
    return item.but(carrier=carrier.id, spot=spot)


def _must_stow(play: Play, item: Item, carrier: Carrier) -> Item:
    item = stowed(play, item, carrier)
    if item.sixths and not item.spot:
        raise Refused(f"{carrier.name} has no room for {item.name}: move or drop something first.")
    return item


def new_item(play: Play, name: str, carrier: int, sixths: int) -> Item:
    if len(play[Packs].items) >= MOST_ITEMS:
        raise Refused(f"The party carries {MOST_ITEMS} items: drop one first.")
    return Item(play[Packs].next_id, name, carrier, sixths)


def _change(play: Play, old: Item, new: Item) -> None:
    if new == old:
        raise Refused(f"{old.name} is already there.")
    play.record(ItemChanged(new))


class TakeItem(GameCommand, tag="take_item"):
    """Take an item and stow it. A `size` of 4 to 9 is that many slots."""

    carrier: Name
    name: Name
    size: Size = "small"
    count: Count = 1
    ready: bool = False

    def run(self, play: Play) -> None:
        require(play, "load")
        carrier = carrier_called(play, self.carrier)
        sixths = SIXTHS[self.size] if self.size in SIXTHS else int(self.size) * WHOLE
        item = new_item(play, tidy(self.name), carrier.id, sixths).but(count=self.count, ready=self.ready)
        _check_count(item)
        item = _must_stow(play, item, carrier)
        for pile in play[Packs].of(carrier.id) if item.sixths == WHOLE else ():
            if pile.spot == item.spot and not pile.object:  # it shares a slot, so it is more of the same
                play.record(ItemChanged(pile.but(count=pile.count + item.count)))
                return
        play.record(ItemTaken(item))


def _check_count(item: Item) -> None:
    if item.count > 1 and (item.ready or item.object or item.sixths not in (0, WHOLE)):
        raise Refused("Only ephemera, and small things that need not be ready to hand, come several at once.")


class StowItem(GameCommand, tag="stow_item"):
    """Put an item where it adds the least encumbrance: with its own carrier, or the one named."""

    item: Id
    carrier: Name | None = None

    def run(self, play: Play) -> None:
        item, carrier = held(play, self.item)
        require(play, "care" if item.object and not play[HouseRules].plays("load") else "load")
        _change(
            play,
            item,
            _must_stow(play, item, carrier_called(play, self.carrier) if self.carrier else carrier),
        )


class PlaceItem(GameCommand, tag="place_item"):
    """Lay an item over these slots, and as many beside them as it needs.

    Placed over its own slots again, it takes the next shape that covers them.
    """

    item: Id
    carrier: Name
    container: Annotated[int, Meta(ge=0, le=30)]
    slots: Annotated[tuple[Slot, ...], Meta(min_length=1, max_length=9)]

    def run(self, play: Play) -> None:
        require(play, "load")
        (item, _), carrier = held(play, self.item), carrier_called(play, self.carrier)
        if not item.sixths:
            _change(play, item, item.but(carrier=carrier.id))
            return
        others = _others(play, item, carrier)
        fitting = [
            spot
            for spot in spots(item, carrier, others)
            if spot.container == self.container and set(self.slots) <= set(spot.slots)
        ]
        spot: Spot | None
        if item.carrier == carrier.id and item.spot in fitting:
            spot = fitting[(fitting.index(item.spot) + 1) % len(fitting)]
        elif not (spot := best_spot(item, carrier, others, fitting)):
            needs = f"{item.slots} free slots joined by their edges" if item.slots > 1 else "a slot with room"
            raise Refused(f"{item.name} does not fit there: it needs {needs}.")
        _change(play, item, item.but(carrier=carrier.id, spot=spot))


class DropItem(GameCommand, tag="drop_item"):
    """Drop or use up an item: all of it, or `count` of several."""

    item: Id
    count: Count | None = None

    def run(self, play: Play) -> None:
        item, _ = held(play, self.item)
        left = item.count - (self.count or item.count)
        play.record(ItemChanged(item.but(count=left)) if left > 0 else ItemGone(item))


class SetHelper(GameCommand, tag="set_helper"):
    """Add a follower or a cart, or change one's Strength modifier or number of containers."""

    name: Name
    kind: Literal["follower", "cart"]
    strength: Modifier = 0
    containers: Annotated[int, Meta(ge=1, le=20)] = 1

    def run(self, play: Play) -> None:
        require(play, "load")
        helpers, old = play[Packs].helpers, carrier_named(play.state, self.name)
        number = old.id if old else min([0, *(helper.id for helper in helpers)]) - 1
        primaries = self.containers if self.kind == "cart" else 1
        helper = Carrier(number, tidy(self.name), self.kind, self.strength, primaries)
        if old is None:
            if len(helpers) >= MOST_HELPERS:
                raise Refused(f"A party has room for {MOST_HELPERS} followers and carts.")
            play.record(HelperJoined(helper))
        elif old.kind != self.kind:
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
