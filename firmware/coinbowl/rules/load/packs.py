"""Who carries what, and what it costs them."""

from collections import defaultdict
from typing import Literal

from coinbowl.rules.fields import folded, same_name
from coinbowl.rules.house import HouseRules
from coinbowl.rules.load import LoadSheet
from coinbowl.rules.questions import Refused
from coinbowl.rules.roster import Character, Roster
from coinbowl.rules.state import Part, State, Value

WHOLE = 6  # a slot, in sixths, so that halves and thirds are whole numbers
PRIMARY_SLOTS, SMALL_SLOTS, SMALL_CONTAINERS = 9, 3, 5
SIZE_MODIFIER = 1


class Spot(Value):
    """Where an item lies: a container, and its slots."""

    container: int  # the primary containers come first
    slots: tuple[int, ...]  # counted along rows of three


class Item(Value):
    """A thing that is carried, or a pile of them."""

    id: int
    name: str
    carrier: int
    sixths: int  # 0 for ephemera
    count: int = 1
    ready: bool = False  # it must be to hand, so it shares no slot
    spot: Spot | None = None  # None for ephemera, and for what found no room
    object: str | None = None  # which Object of Care it is
    uses: int | None = None
    ammunition: int | None = None  # which of its carrier's kinds it holds

    @property
    def slots(self) -> int:
        return -(-self.sixths // WHOLE)


class Carrier(Value):
    """A character has their own id here. Followers and carts count down from -1."""

    id: int
    name: str
    kind: Literal["character", "follower", "cart"]
    strength: int = 0
    primaries: int = 1

    @property
    def containers(self) -> list[int]:
        """How many slots each has."""
        return [PRIMARY_SLOTS] * self.primaries + [SMALL_SLOTS] * SMALL_CONTAINERS * (self.kind != "cart")


class Packs(Part):
    """Every item, and the followers and carts that help to carry."""

    items: tuple[Item, ...] = ()
    helpers: tuple[Carrier, ...] = ()
    next_id: int = 1

    def of(self, carrier: int) -> list[Item]:
        return [item for item in self.items if item.carrier == carrier]

    def by_carrier(self) -> defaultdict[int, list[Item]]:
        """Everyone's items, in one pass."""
        found = defaultdict(list)
        for item in self.items:
            found[item.carrier].append(item)
        return found


def _as_carrier(character: Character) -> Carrier:
    return Carrier(character.id, character.name, "character", character.sheet[LoadSheet].strength)


def carriers(state: State) -> list[Carrier]:
    people = [_as_carrier(character) for character in state[Roster].playing]
    taken = {folded(person.name) for person in people}
    # A character may take a helper's name while Load is off, and commands must still reach the helper.
    helpers = (
        h.but(name=f"{h.name[:28]} ({h.kind})") if folded(h.name) in taken else h
        for h in state[Packs].helpers
    )
    return [*people, *helpers]


def carrier_named(state: State, name: str) -> Carrier | None:
    return next((carrier for carrier in carriers(state) if same_name(carrier.name, name)), None)


def refuse_helpers_name(state: State, name: str) -> None:
    for helper in state[Packs].helpers if state[HouseRules].plays("load") else ():
        if same_name(helper.name, name):
            raise Refused(f"There is already a {helper.kind} called “{helper.name}”.")


def small_in_use(carrier: Carrier, items: list[Item]) -> int:
    return len({item.spot.container for item in items if item.spot} - set(range(carrier.primaries)))


def points(in_use: int, strength: int) -> int:
    return max(0, in_use - SIZE_MODIFIER - strength) if in_use else 0


def encumbrance(state: State, carrier: int) -> int:
    """What comes off every action roll. Nothing does while Load is off."""
    if not state[HouseRules].plays("load"):
        return 0
    if carrier < 0:
        found = next(helper for helper in state[Packs].helpers if helper.id == carrier)
    else:
        found = _as_carrier(state[Roster][carrier])
    return points(small_in_use(found, state[Packs].of(carrier)), found.strength)


def _encumbrances(state: State) -> dict[int, int]:
    items = state[Packs].by_carrier()
    return {c.id: points(small_in_use(c, items[c.id]), c.strength) for c in carriers(state)}


def encumbrance_changes(before: State, after: State) -> list[tuple[Carrier, int]]:
    """Each carrier whose encumbrance a step has changed, with what it is now."""
    same = before[Packs] == after[Packs] and before[Roster] == after[Roster]
    if same or not after[HouseRules].plays("load"):
        return []
    was, now = _encumbrances(before), _encumbrances(after)
    return [(c, now[c.id]) for c in carriers(after) if now[c.id] != was.get(c.id, 0)]
