"""Each carrier's containers, drawn slot by slot."""

from collections import Counter

from coinbowl.rules.load import SYSTEM
from coinbowl.rules.load.fitting import ROW, in_slot
from coinbowl.rules.load.packs import Carrier, Item, Packs, carriers, points, small_in_use
from coinbowl.rules.state import Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role
from coinbowl.views.load.sentences import named
from coinbowl.views.sheets import Excerpt, excerpts
from coinbowl.views.showing import Shown
from coinbowl.views.words import count

SIZES = {0: "ephemera", 2: "⅓ slot", 3: "½ slot"}


class ItemView(Value):
    id: int
    name: str
    size: str
    count: int


class Slot(Value):
    items: tuple[ItemView, ...]
    first: bool  # the one of an item's slots that bears its name
    joins: tuple[str, ...]  # the sides on which the same item goes on


class Pack(Value):
    id: int
    name: str
    kind: str
    strength: int
    primaries: int
    containers: tuple[tuple[Slot, ...], ...]
    items: tuple[ItemView, ...]
    listed: frozenset[int]  # the items that have no slot to themselves, and so are picked up from a list
    encumbrance: int
    in_use: int
    free: int  # the small containers that may be in use at no cost


class PacksView(Value):
    packs: tuple[Pack, ...]
    sheets: tuple[Excerpt, ...]


def packs(snapshot: Snapshot, role: Role) -> PacksView:
    state, items = snapshot.state, snapshot.state[Packs].by_carrier()
    return PacksView(tuple(_pack(c, items[c.id]) for c in carriers(state)), excerpts(state, SYSTEM))


def _pack(carrier: Carrier, items: list[Item]) -> Pack:
    small, in_use = len(carrier.containers) - carrier.primaries, small_in_use(carrier, items)
    spots = Counter(item.spot for item in items)
    return Pack(
        id=carrier.id,
        name=carrier.name,
        kind=carrier.kind,
        strength=carrier.strength,
        primaries=carrier.primaries,
        containers=tuple(
            tuple(_slot(in_slot(items, container, slot), slot) for slot in range(room))
            for container, room in enumerate(carrier.containers)
        ),
        items=tuple(map(_item, items)),
        listed=frozenset(item.id for item in items if item.spot is None or spots[item.spot] > 1),
        encumbrance=points(in_use, carrier.strength),
        in_use=in_use,
        free=max(n for n in range(small + 1) if not points(n, carrier.strength)),
    )


def _item(item: Item) -> ItemView:
    size = (
        "not stowed" if item.sixths and not item.spot else SIZES.get(item.sixths, count(item.slots, "slot"))
    )
    return ItemView(item.id, named(item), size, item.count)


def _slot(items: list[Item], slot: int) -> Slot:
    own = items[0].spot.slots if items and items[0].spot else (slot,)
    beside = {
        "up": slot - ROW,
        "down": slot + ROW,
        "left": slot - 1 if slot % ROW else None,
        "right": slot + 1 if (slot + 1) % ROW else None,
    }
    return Slot(
        tuple(map(_item, items)), slot == own[0], tuple(side for side, n in beside.items() if n in own)
    )


SHOWN = Shown(packs)
