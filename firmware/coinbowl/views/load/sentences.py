"""Sentences for Load."""

from coinbowl.rules.load import helpers, items
from coinbowl.rules.load.packs import Item, Packs, encumbrance_changes
from coinbowl.rules.state import Fact
from coinbowl.views.telling import Scene, afterwards, tells
from coinbowl.views.words import count


def named(item: Item) -> str:
    return f"{item.name} ×{item.count}" if item.count > 1 else item.name


def _carrier(item: Item, scene: Scene) -> str:
    if item.carrier >= 0:
        return scene.name(item.carrier)
    return next(helper.name for helper in scene.before[Packs].helpers if helper.id == item.carrier)


@tells(items, helpers)
def _tell(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case items.ItemTaken(item=item) if not item.object:
            return f"{_carrier(item, scene)} takes: {named(item)}."
        case items.ItemChanged():
            return _tell_change(fact.item, scene)
        case items.PileShared():
            return _tell_move(fact.item, fact.pile.but(count=fact.count), scene)
        case items.ItemGone(used_up=True):
            return f"The {fact.item.name} is no more."
        case items.ItemGone():
            return f"{_carrier(fact.item, scene)} drops: {named(fact.item)}."
        case helpers.HelperJoined():
            return f"The party takes on a {fact.helper.kind}: {fact.helper.name}."
        case helpers.HelperChanged(helper=helper):
            was = next(old.name for old in scene.before[Packs].helpers if old.id == helper.id)
            return (
                f"What {was} can carry changes."
                if was == helper.name
                else f"{was} is now called {helper.name}."
            )
        case helpers.HelperLeft():
            return f"The party parts with {fact.helper.name}."
    return None


def _tell_change(item: Item, scene: Scene) -> str:
    old = next((old for old in scene.before[Packs].items if old.id == item.id), item)
    if item.uses and old.uses != item.uses:
        return f"The {item.name} has {count(item.uses, 'use')} left."
    if old.count != item.count:
        return f"{_carrier(item, scene)} now has: {named(item)}."
    return _tell_move(old, item, scene)


def _tell_move(old: Item, moved: Item, scene: Scene) -> str:
    if old.carrier != moved.carrier:
        return f"{_carrier(old, scene)} hands {_carrier(moved, scene)}: {named(moved)}."
    return f"{_carrier(moved, scene)} repacks: {named(moved)}."


@afterwards
def _tell_encumbrance(scene: Scene) -> list[str]:
    return [
        f"{carrier.name} is encumbered: −{now}." if now else f"{carrier.name} is no longer encumbered."
        for carrier, now in encumbrance_changes(scene.before, scene.after)
    ]
