"""Each carrier's containers, drawn slot by slot."""

from collections import Counter

from coinbowl.rules.load import SYSTEM
from coinbowl.rules.load.fitting import ROW, in_slot
from coinbowl.rules.load.packs import Carrier, Item, Packs, carriers, encumbrance, points, small_in_use
from coinbowl.rules.state import State, Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role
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
    state = snapshot.state
    return PacksView(tuple(_pack(state, carrier) for carrier in carriers(state)), excerpts(state, SYSTEM))


def _pack(state: State, carrier: Carrier) -> Pack:
    items, small = state[Packs].of(carrier.id), len(carrier.containers) - carrier.primaries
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
        encumbrance=encumbrance(state, carrier.id),
        in_use=small_in_use(carrier, items),
        free=max(n for n in range(small + 1) if not points(n, carrier.strength)),
    )


def _item(item: Item) -> ItemView:
    size = (
        "not stowed" if item.sixths and not item.spot else SIZES.get(item.sixths, count(item.slots, "slot"))
    )
    return ItemView(item.id, f"{item.name} ×{item.count}" if item.count > 1 else item.name, size, item.count)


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
