"""Kids: their scores, Stamina and fate."""

from collections.abc import Mapping
from typing import Literal, get_args

from msgspec import field

from coinbowl.rules.fields import Name, same_name
from coinbowl.rules.golden_fields.things import AT_FIRST, things_rolled
from coinbowl.rules.house import require
from coinbowl.rules.load.packs import refuse_helpers_name
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.roster import Roster, enrol, name_of
from coinbowl.rules.state import Fact, Part, State, Value

Knack = Literal["wits", "tough", "nimble", "spirit"]  # in the order that they are rolled
KNACKS: tuple[Knack, ...] = get_args(Knack)
Fate = Literal["free", "captured", "cursed", "dead"]
Weapon = Literal["stick", "rock"]
Holder = Literal["backpack", "belt", "hands"]


class Gear(Value):
    """A thing that a kid carries, and where."""

    name: str
    holder: Holder
    slot: int  # from 1


class Kid(Value):
    """A character's scores and belongings in Golden Fields."""

    character: int
    wits: int
    tough: int
    nimble: int
    spirit: int
    stamina: int
    most_stamina: int
    condition: str = ""
    fate: Fate = "free"
    lacks: tuple[Weapon, ...] = ()  # broken or run out, as the price of a deal
    gear: tuple[Gear, ...] = ()

    @property
    def able(self) -> bool:
        return self.fate == "free" and self.stamina > 0

    @property
    def tuckered_out(self) -> bool:
        return self.fate == "free" and self.stamina <= 0

    @property
    def held(self) -> bool:
        return self.fate in ("captured", "cursed")


class Kids(Part):
    """Every kid, by character."""

    by_character: Mapping[int, Kid] = field(default_factory=dict)


def kids(state: State) -> list[Kid]:
    return [kid for c in state[Roster].playing if (kid := state[Kids].by_character.get(c.id))]


def kid_named(play: Play, name: str) -> Kid:
    require(play, "golden_fields")
    character = play[Roster].named(name)
    if (kid := play[Kids].by_character.get(character.id)) is None:
        raise Refused(f"{character.name} has not been rolled up as a kid.")
    return kid


def able_kid(play: Play, name: str) -> Kid:
    if not (kid := kid_named(play, name)).able:
        why = "Tuckered Out" if kid.fate == "free" else kid.fate
        raise Refused(f"{name_of(play.state, kid.character)} is {why}, and cannot act.")
    return kid


def _put(state: State, kid: Kid) -> State:
    return state.change(Kids, by_character={**state[Kids].by_character, kid.character: kid})


class KidRolled(Fact, tag="kid_rolled"):
    kid: Kid

    def apply(self, state: State) -> State:
        return _put(state, self.kid)


class KidFact(Fact):
    """Something that happened to one kid."""

    character: int

    def changed(self, kid: Kid) -> Kid:
        return kid

    def apply(self, state: State) -> State:
        return _put(state, self.changed(state[Kids].by_character[self.character]))


class StaminaChanged(KidFact, tag="stamina_changed"):
    """A kid has tired, or recovered."""

    stamina: int

    def changed(self, kid: Kid) -> Kid:
        return kid.but(stamina=self.stamina)


class ConditionSet(KidFact, tag="condition_set"):
    """A kid has a new condition, or none."""

    condition: str

    def changed(self, kid: Kid) -> Kid:
        return kid.but(condition=self.condition)


class FateMet(KidFact, tag="fate_met"):
    """What became of a kid."""

    fate: Fate

    def changed(self, kid: Kid) -> Kid:
        return kid.but(fate=self.fate)


class WeaponChanged(KidFact, tag="weapon_changed"):
    """A kid has gained or lost a weapon."""

    weapon: Weapon
    has: bool

    def changed(self, kid: Kid) -> Kid:
        rest = tuple(weapon for weapon in kid.lacks if weapon != self.weapon)
        return kid.but(lacks=rest if self.has else (*rest, self.weapon))


class KidScoreSet(KidFact, tag="kid_score_set"):
    """One of a kid's scores has a new value."""

    score: Literal[Knack, "most_stamina"]
    value: int

    def changed(self, kid: Kid) -> Kid:
        return kid.but(**{self.score: self.value})


class RollKid(GameCommand, tag="roll_kid"):
    """Roll up a kid, with four things: a new character, or one of that name who is no kid yet."""

    name: Name

    def run(self, play: Play) -> None:
        require(play, "golden_fields")
        known = next((c for c in play[Roster].playing if same_name(c.name, self.name)), None)
        if known and known.id in play[Kids].by_character:
            raise Refused(f"{known.name} has already been rolled up.")
        name = known.name if known else play[Roster].free_name(self.name)
        if not known:
            refuse_helpers_name(play.state, name)  # now, and not after all those dice
        dice = {knack: play.roll(knack, f"{name}’s {knack.capitalize()}", 6, 6) for knack in KNACKS}
        wits, tough, nimble, spirit = (sum(dice[knack]) + 4 for knack in KNACKS)
        stamina = max(dice["tough"]) + 1
        things = things_rolled(play.roll("things", f"{name}’s things", *[20] * AT_FIRST))
        gear = tuple(Gear(thing, "backpack", slot) for slot, thing in enumerate(things, 1))
        kid = Kid((known or enrol(play, name)).id, wits, tough, nimble, spirit, stamina, stamina, gear=gear)
        play.record(KidRolled(kid))


class Rearm(GameCommand, tag="rearm"):
    """Find another stick, or more rocks."""

    character: Name
    weapon: Weapon

    def run(self, play: Play) -> None:
        kid = kid_named(play, self.character)
        if self.weapon not in kid.lacks:
            raise Refused(f"{name_of(play.state, kid.character)} already has a {self.weapon}.")
        play.record(WeaponChanged(kid.character, self.weapon, True))
