"""Taking, placing and dropping items."""

from typing import Annotated, Literal

from msgspec import Meta

from coinbowl.rules.fields import Id, Name, same_name, tidy
from coinbowl.rules.house import HouseRules, require
from coinbowl.rules.load.fitting import MOST_OF_A_KIND, best_spot, spots
from coinbowl.rules.load.packs import WHOLE, Carrier, Item, Packs, Spot, carrier_named, carriers
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Fact, State

MOST_ITEMS = 1000

Size = Literal["ephemera", "third", "half", "small", "medium", "large", "4", "5", "6", "7", "8", "9"]
SIXTHS = {"ephemera": 0, "third": 2, "half": 3, "small": 6, "medium": 12, "large": 18}
Count = Annotated[int, Meta(ge=1, le=MOST_OF_A_KIND)]
Slot = Annotated[int, Meta(ge=0, le=8)]


class ItemTaken(Fact, tag="item_taken"):
    """A new item is carried."""

    item: Item

    def apply(self, state: State) -> State:
        return state.change(Packs, items=(*state[Packs].items, self.item), next_id=self.item.id + 1)


class ItemChanged(Fact, tag="item_changed"):
    """An item has a new place, carrier, name or count."""

    item: Item

    def apply(self, state: State) -> State:
        items = tuple(self.item if item.id == self.item.id else item for item in state[Packs].items)
        return state.change(Packs, items=items)


class ItemRepacked(ItemChanged, tag="item_repacked"):
    """It only lies somewhere else among its carrier's things."""

    bookkeeping = True


class PileShared(Fact, tag="pile_shared"):
    """`count` of `item` go to make `pile`, or to swell it."""

    item: Item
    count: int
    pile: Item

    def apply(self, state: State) -> State:
        left = self.item.but(count=self.item.count - self.count)
        items = {item.id: item for item in (*state[Packs].items, left, self.pile)}
        next_id = max(state[Packs].next_id, self.pile.id + 1)
        return state.change(Packs, items=tuple(i for i in items.values() if i.count), next_id=next_id)


class ItemGone(Fact, tag="item_gone"):
    """An item has been dropped or used up."""

    item: Item
    used_up: bool = False

    def apply(self, state: State) -> State:
        return state.change(Packs, items=tuple(i for i in state[Packs].items if i.id != self.item.id))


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


def _pile_under(play: Play, item: Item) -> Item | None:
    """More of the same thing, in the place where `item` is going."""
    if item.object or item.ready or item.sixths not in (0, WHOLE):
        return None
    for pile in play[Packs].of(item.carrier):
        alike = same_name(pile.name, item.name) and not (pile.object or pile.ready)
        here = (pile.spot, pile.sixths) == (item.spot, item.sixths)
        if alike and here and pile.id != item.id and pile.count + item.count <= MOST_OF_A_KIND:
            return pile
    return None


def _check_enough(item: Item, count: int) -> None:
    if count > item.count:
        raise Refused(f"That is more than there is of {item.name}: the pile holds {item.count}.")


def _lifted(play: Play, item: Item, count: int | None) -> Item:
    """What is being moved: the item itself, or a new pile off the top of it."""
    if count is None or count == item.count:
        return item
    _check_enough(item, count)
    return item.but(id=new_item(play, item.name, item.carrier, item.sixths).id, count=count)


def _put_down(play: Play, old: Item, moved: Item, *, counted: bool) -> None:
    """What is counted out joins a pile of its kind. An item that is moved whole keeps its id."""
    if (moved.carrier, moved.spot) == (old.carrier, old.spot):
        raise Refused(f"{old.name} is already there.")
    if counted and (pile := _pile_under(play, moved)):
        play.record(PileShared(old, moved.count, pile.but(count=pile.count + moved.count)))
    elif moved.id != old.id:
        play.record(PileShared(old, moved.count, moved))
    else:
        play.record(ItemRepacked(moved) if moved.carrier == old.carrier else ItemChanged(moved))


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
        pile = _pile_under(play, item) if item.sixths else None
        play.record(ItemChanged(pile.but(count=pile.count + item.count)) if pile else ItemTaken(item))


def _check_count(item: Item) -> None:
    if item.count > 1 and (item.ready or item.object or item.sixths not in (0, WHOLE)):
        raise Refused("Only ephemera, and small things that need not be ready to hand, come several at once.")


class StowItem(GameCommand, tag="stow_item"):
    """Put an item where it adds the least encumbrance: with its own carrier, or the one named.

    With `count`, only so many of a pile are moved.
    """

    item: Id
    carrier: Name | None = None
    count: Count | None = None

    def run(self, play: Play) -> None:
        item, carrier = held(play, self.item)
        require(play, "care" if item.object and not play[HouseRules].plays("load") else "load")
        taker = carrier_called(play, self.carrier) if self.carrier else carrier
        moved = _must_stow(play, _lifted(play, item, self.count), taker)
        _put_down(play, item, moved, counted=self.count is not None)


class PlaceItem(GameCommand, tag="place_item"):
    """Lay an item over these slots, and as many beside them as it needs.

    Placed over its own slots again, it takes the next shape that covers them. With `count`, only so
    many of a pile are moved.
    """

    item: Id
    carrier: Name
    container: Annotated[int, Meta(ge=0, le=30)]
    slots: Annotated[tuple[Slot, ...], Meta(min_length=1, max_length=9)]
    count: Count | None = None

    def run(self, play: Play) -> None:
        require(play, "load")
        (old, _), carrier = held(play, self.item), carrier_called(play, self.carrier)
        item = _lifted(play, old, self.count)
        moved = item.but(carrier=carrier.id, spot=self._spot(play, item, carrier) if item.sixths else None)
        _put_down(play, old, moved, counted=self.count is not None)

    def _spot(self, play: Play, item: Item, carrier: Carrier) -> Spot:
        others = _others(play, item, carrier)
        fitting = [
            spot
            for spot in spots(item, carrier, others)
            if spot.container == self.container and set(self.slots) <= set(spot.slots)
        ]
        if item.carrier == carrier.id and item.spot in fitting:
            return fitting[(fitting.index(item.spot) + 1) % len(fitting)]
        if not (spot := best_spot(item, carrier, others, fitting)):
            needs = f"{item.slots} free slots joined by their edges" if item.slots > 1 else "a slot with room"
            raise Refused(f"{item.name} does not fit there: it needs {needs}.")
        return spot


class DropItem(GameCommand, tag="drop_item"):
    """Drop or use up an item: all of it, or `count` of several."""

    item: Id
    count: Count | None = None

    def run(self, play: Play) -> None:
        item, _ = held(play, self.item)
        _check_enough(item, count := self.count or item.count)
        play.record(ItemChanged(item.but(count=item.count - count)) if count < item.count else ItemGone(item))
