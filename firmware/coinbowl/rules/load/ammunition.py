"""Each kind of ammunition that an archer adds takes a slot of their pack."""

from coinbowl.rules.house import HouseRules, HouseRulesChanged
from coinbowl.rules.load.items import ItemChanged, ItemGone, ItemTaken, new_item, stowed
from coinbowl.rules.load.packs import WHOLE, Packs, carriers
from coinbowl.rules.play import Play, follows_up
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.ammunition import AmmunitionRemoved
from coinbowl.rules.quiver.bowl import AmmunitionWritten, Quivers
from coinbowl.rules.roster import Roster


@follows_up
def _keep_packed(play: Play) -> None:
    for fact in play.facts:
        if isinstance(fact, ItemGone | ItemChanged) and fact.item.ammunition is not None:
            _check_still_carried(play)
    changed = any(
        isinstance(f, AmmunitionWritten | AmmunitionRemoved | HouseRulesChanged) for f in play.facts
    )
    if not (changed and play[HouseRules].plays("load")):
        return
    for carrier in carriers(play.state):
        packed = {item.ammunition: item for item in play[Packs].of(carrier.id) if item.ammunition is not None}
        for kind in play[Quivers][carrier.id].others:
            if (item := packed.pop(kind.id, None)) is None:
                item = new_item(play, kind.name, carrier.id, WHOLE).but(ready=True, ammunition=kind.id)
                play.record(ItemTaken(stowed(play, item, carrier)))
            elif item.name != kind.name:
                play.record(ItemChanged(item.but(name=kind.name)))
        play.record(*map(ItemGone, packed.values()))


def _check_still_carried(play: Play) -> None:
    for archer in play[Roster].playing if play[HouseRules].plays("load") else ():
        packed = {item.ammunition for item in play[Packs].of(archer.id)}
        for kind in play[Quivers][archer.id].others:
            if kind.id not in packed:
                raise Refused(f"To give {kind.name} away or drop them, use {archer.name}’s sheet.")
