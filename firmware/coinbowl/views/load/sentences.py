"""Sentences for Load."""

from coinbowl.rules.load import items
from coinbowl.rules.load.packs import Item, Packs, carriers, encumbrance
from coinbowl.rules.state import Fact
from coinbowl.views.telling import Scene, afterwards, tells
from coinbowl.views.words import count


def _carrier(item: Item, scene: Scene) -> str:
    return next(c.name for c in (*carriers(scene.after), *carriers(scene.before)) if c.id == item.carrier)


def _named(item: Item) -> str:
    return f"{item.name} ×{item.count}" if item.count > 1 else item.name


@tells(items)
def _tell(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case items.ItemTaken(item=item) if not item.object:
            return f"{_carrier(item, scene)} takes: {_named(item)}."
        case items.ItemChanged():
            return _tell_change(fact.item, scene)
        case items.ItemGone(used_up=True):
            return f"The {fact.item.name} is no more."
        case items.ItemGone():
            return f"{_carrier(fact.item, scene)} drops: {_named(fact.item)}."
        case items.HelperJoined():
            return f"The party takes on a {fact.helper.kind}: {fact.helper.name}."
        case items.HelperChanged():
            return f"What {fact.helper.name} can carry changes."
        case items.HelperLeft():
            return f"The party parts with {fact.helper.name}."
    return None


def _tell_change(item: Item, scene: Scene) -> str:
    old = next((old for old in scene.before[Packs].items if old.id == item.id), item)
    if old.carrier != item.carrier:
        return f"{_carrier(old, scene)} hands {_carrier(item, scene)}: {_named(item)}."
    if item.uses and old.uses != item.uses:
        return f"The {item.name} has {count(item.uses, 'use')} left."
    if old.count != item.count:
        return f"{_carrier(item, scene)} now has: {_named(item)}."
    return f"{_carrier(item, scene)} repacks: {_named(item)}."


@afterwards
def _tell_encumbrance(scene: Scene) -> list[str]:
    if scene.before[Packs].items is scene.after[Packs].items:
        return []
    return [
        f"{carrier.name} is encumbered: −{now}." if now else f"{carrier.name} is no longer encumbered."
        for carrier in carriers(scene.after)
        if (now := encumbrance(scene.after, carrier.id)) != encumbrance(scene.before, carrier.id)
    ]
