"""A character's Memory, injuries and effects, and every fact that changes them."""

from collections.abc import Mapping
from typing import Literal

from msgspec import field

from coinbowl.rules.care.objects import Object
from coinbowl.rules.clock import Clock
from coinbowl.rules.house import HouseRules
from coinbowl.rules.roster import Roster, change_sheet
from coinbowl.rules.state import Fact, Part, State, Value

Kind = Literal[
    "warm", "fed", "treacle", "true_sight", "sleepless", "flacon", "nighmilk", "steadfast", "pins",
    "advantage", "hagslime", "peepers", "sweet_tune", "sour_tune", "voidfold", "groomed",
]  # fmt: skip
Ability = Literal["presence", "vitality", "knowledge", "intuition"]
Threat = Literal["fear", "charm", "grapple"]
Hurt = Literal["burn", "sight", "other"]
# What comes of a use and changes no number.
Moment = Literal[
    "no_room", "known", "fumbled", "held_on", "moon", "flash", "order", "stunned", "blinked", "woken",
    "shaken_off", "tears", "too_soon", "won", "lost", "drew", "no_good", "half_food", "no_dreams",
]  # fmt: skip


class Effect(Value):
    """What an object has left on a character, and until when."""

    kind: Kind
    since: int
    until: int | None  # by the campaign clock. With None, something else ends it
    count: int = 1


class Memory(Value):
    """What a character remembers of an object."""

    id: int
    name: str
    object: Object | None = None


class Injury(Value):
    """A character's hurt, and since when."""

    id: int
    name: str
    kind: Hurt
    severity: int
    since: int


class Wellbeing(Value):
    """One character's memories, injuries and effects."""

    memories: tuple[Memory, ...] = ()
    injuries: tuple[Injury, ...] = ()
    effects: tuple[Effect, ...] = ()  # some may have run out: read them through `effects_on`


class Cares(Part):
    """Everyone's wellbeing."""

    by_character: Mapping[int, Wellbeing] = field(default_factory=dict)
    next_id: int = 1
    soothed: Mapping[int | str, int] = field(default_factory=dict)  # a character or a creature, until when

    def __getitem__(self, character: int) -> Wellbeing:
        return self.by_character.get(character) or Wellbeing()


def effects_on(state: State, character: int) -> dict[Kind, Effect]:
    """Those in force. The clock is read here, so nothing has to end an effect on time."""
    effects, now = (
        state[Cares][character].effects if state[HouseRules].plays("care") else (),
        state[Clock].now,
    )
    return {effect.kind: effect for effect in effects if effect.until is None or now < effect.until}


def pins_worn(state: State, character: int) -> int:
    pins = effects_on(state, character).get("pins")
    return pins.count if pins else 0


class CareFact(Fact):
    character: int

    def changed(self, old: Wellbeing) -> Wellbeing:
        return old

    def apply(self, state: State) -> State:
        cares = state[Cares]
        new = self.changed(cares[self.character])
        next_id = max([cares.next_id - 1, *(m.id for m in new.memories), *(i.id for i in new.injuries)]) + 1
        return state.change(Cares, by_character={**cares.by_character, self.character: new}, next_id=next_id)


class ObjectFound(CareFact, tag="object_found"):
    """A character has come by an Object of Care."""

    object: Object


class ObjectUsed(CareFact, tag="object_used"):
    object: Object
    way: str
    others: tuple[int, ...] = ()


class Happened(CareFact, tag="care_happened"):
    what: Moment


class AbilityTested(CareFact, tag="ability_tested"):
    """A roll under an ability, with what went into it."""

    ability: Ability
    die: int
    score: int
    modifiers: tuple[tuple[str, int], ...] = ()  # already in the score


class EffectBegun(CareFact, tag="effect_begun"):
    effect: Effect

    def changed(self, old: Wellbeing) -> Wellbeing:
        return old.but(effects=(*(e for e in old.effects if e.kind != self.effect.kind), self.effect))


class EffectEnded(CareFact, tag="effect_ended"):
    kind: Kind

    def changed(self, old: Wellbeing) -> Wellbeing:
        return old.but(effects=tuple(effect for effect in old.effects if effect.kind != self.kind))


class MemoryFilled(CareFact, tag="memory_filled"):
    memory: Memory

    def changed(self, old: Wellbeing) -> Wellbeing:
        return old.but(memories=(*old.memories, self.memory))


class MemoryEmptied(CareFact, tag="memory_emptied"):
    memory: Memory

    def changed(self, old: Wellbeing) -> Wellbeing:
        return old.but(memories=tuple(memory for memory in old.memories if memory.id != self.memory.id))


class InjuryChanged(CareFact, tag="injury_changed"):
    """A new injury, a new Severity, or with none left, a healed one."""

    injury: Injury

    def changed(self, old: Wellbeing) -> Wellbeing:
        injuries = {injury.id: injury for injury in (*old.injuries, self.injury)}
        return old.but(injuries=tuple(injury for injury in injuries.values() if injury.severity))


class NumberChanged(Fact, tag="number_changed"):
    character: int
    number: Literal["stress", "hp", "memory_slots"]
    by: int

    def apply(self, state: State) -> State:
        old = getattr(state[Roster][self.character].sheet, self.number)
        return change_sheet(state, self.character, **{self.number: old + self.by})


class Soothed(Fact, tag="soothed"):
    who: int | str
    until: int
    calmed: bool | None = None

    def apply(self, state: State) -> State:
        today = {who: until for who, until in state[Cares].soothed.items() if until > state[Clock].now}
        return state.change(Cares, soothed={**today, self.who: self.until})


class RestCalled(Fact, tag="rest_called"):
    """The party rests."""
