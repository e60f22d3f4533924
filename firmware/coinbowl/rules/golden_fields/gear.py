"""A kid's backpack and belt, and what is out in their hands."""

from typing import Annotated

from msgspec import Meta

from coinbowl.rules.fields import Name, tidy
from coinbowl.rules.golden_fields.enemies import Encounter, has_escaped
from coinbowl.rules.golden_fields.kids import Gear, Holder, Kid, KidFact, kid_named
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused

ROOM: dict[Holder, int] = {"backpack": 10, "belt": 2, "hands": 6}
Slot = Annotated[int, Meta(ge=1, le=10)]


class GearMoved(KidFact, tag="gear_moved"):
    """Gear that is new has no `was`, and gear that is gone has no `now`."""

    was: Gear | None
    now: Gear | None

    def changed(self, kid: Kid) -> Kid:
        return kid.but(gear=tuple(filter(None, [*(gear for gear in kid.gear if gear != self.was), self.now])))


def gear_at(kid: Kid, holder: Holder, slot: int) -> Gear | None:
    return next((gear for gear in kid.gear if (gear.holder, gear.slot) == (holder, slot)), None)


def gear_in(kid: Kid, holder: Holder, slot: int) -> Gear:
    if (gear := gear_at(kid, holder, slot)) is None:
        raise Refused(f"There is nothing in slot {slot} of the {holder}.")
    return gear


def placed(kid: Kid, name: str, holder: Holder, slot: int | None = None) -> Gear:
    """Gear in that slot, or else in the first that is free."""
    free = [n for n in range(1, ROOM[holder] + 1) if not gear_at(kid, holder, n) and slot in (None, n)]
    if not free:
        where = f"slot {slot} of the {holder}" if slot else f"the {holder}"
        raise Refused(f"There is no room in {where}: move or drop something first.")
    return Gear(name, holder, free[0])


class TakeGear(GameCommand, tag="take_gear"):
    """Give a kid something new: in that slot, or else the first that is free."""

    character: Name
    name: Name
    holder: Holder = "backpack"
    slot: Slot | None = None

    def run(self, play: Play) -> None:
        kid = kid_named(play, self.character)
        play.record(GearMoved(kid.character, None, placed(kid, tidy(self.name), self.holder, self.slot)))


class MoveGear(GameCommand, tag="move_gear"):
    """Move a kid's gear or, with no `to`, drop it. In an encounter the backpack opens only to Root Around."""

    character: Name
    holder: Holder
    slot: Slot
    to: Holder | None = None

    def run(self, play: Play) -> None:
        kid = kid_named(play, self.character)
        gear = gear_in(kid, self.holder, self.slot)
        hurried = play[Encounter].open and not has_escaped(play.state, kid)
        if self.holder == "backpack" and self.to in ("belt", "hands") and hurried:
            raise Refused("There is no time to unpack in an encounter: Root Around for it.")
        play.record(GearMoved(kid.character, gear, self.to and placed(kid, gear.name, self.to)))
