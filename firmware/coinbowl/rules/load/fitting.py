"""Where an item fits."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations

from coinbowl.rules.fields import same_name
from coinbowl.rules.load.packs import WHOLE, Carrier, Item, Spot, small_in_use

ROW = 3
MOST_OF_A_KIND = 50  # in one slot


def _touch(one: int, other: int) -> bool:
    return abs(one // ROW - other // ROW) + abs(one % ROW - other % ROW) == 1


def _pieces(slots: Iterable[int]) -> list[set[int]]:
    """The groups of slots that are joined by edges."""
    pieces: list[set[int]] = []
    for slot in slots:
        joined = [piece for piece in pieces if any(_touch(slot, other) for other in piece)]
        pieces = [piece for piece in pieces if piece not in joined] + [{slot}.union(*joined)]
    return pieces


@cache
def _shapes(room: int, size: int) -> list[tuple[int, ...]]:
    return [slots for slots in combinations(range(room), size) if len(_pieces(slots)) == 1]


def can_share(items: list[Item]) -> bool:
    """Whether these items may lie in one slot."""
    if any(item.ready for item in items):
        return len(items) == 1
    if all(item.sixths < WHOLE for item in items):
        return sum(item.sixths for item in items) <= WHOLE
    of_a_kind = all(item.sixths == WHOLE and same_name(item.name, items[0].name) for item in items)
    return len(items) == 1 or (of_a_kind and sum(item.count for item in items) <= MOST_OF_A_KIND)


def in_slot(items: list[Item], container: int, slot: int) -> list[Item]:
    return [
        item for item in items if item.spot and item.spot.container == container and slot in item.spot.slots
    ]


def spots(item: Item, carrier: Carrier, others: list[Item]) -> Iterator[Spot]:
    """Every place where `item` would fit among a carrier's other items."""
    for container, room in enumerate(carrier.containers):
        fits = {slot for slot in range(room) if can_share([item, *in_slot(others, container, slot)])}
        yield from (Spot(container, shape) for shape in _shapes(room, item.slots) if fits.issuperset(shape))


def best_spot(item: Item, carrier: Carrier, others: list[Item], among: Iterable[Spot]) -> Spot | None:
    """The spot that adds the least encumbrance, then wastes the least room. Nothing else is moved."""

    def cost(spot: Spot) -> tuple[int, ...]:
        empty = [
            s for s in range(carrier.containers[spot.container]) if not in_slot(others, spot.container, s)
        ]
        left = _pieces(slot for slot in empty if slot not in spot.slots)
        filled = len(set(spot.slots).intersection(empty))
        return small_in_use(carrier, [*others, item.but(spot=spot)]), filled, spot.container, len(left)

    return min(among, key=cost, default=None)
