"""Each character's stress, objects, effects, Memory and injuries."""

from coinbowl.rules.care import SYSTEM, CareRules, CareSheet
from coinbowl.rules.care.effects import EFFECTS
from coinbowl.rules.care.objects import OBJECTS, About, Object
from coinbowl.rules.care.uses import GULPS
from coinbowl.rules.care.wellbeing import Cares, Effect, Injury, Memory, effects_on
from coinbowl.rules.clock import Clock
from coinbowl.rules.house import HouseRules
from coinbowl.rules.load.packs import Item, Packs
from coinbowl.rules.roster import Character, Roster
from coinbowl.rules.state import State, Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role
from coinbowl.views.sheets import Excerpt, excerpts
from coinbowl.views.showing import Shown
from coinbowl.views.words import duration


class ObjectView(Value):
    object: Object
    about: About
    ways: tuple[tuple[str, str], ...]  # those that it has the uses for
    item: int | None = None  # None for one that lives in Memory
    uses: int | None = None


class EffectView(Value):
    kind: str
    name: str
    reminder: str
    time: str
    trigger: str


class Cared(Value):
    id: int
    name: str
    stress: int | None  # None in a game with no stress
    threshold: int
    hp: int
    most_hp: int
    effects: tuple[EffectView, ...]
    objects: tuple[ObjectView, ...]
    memories: tuple[Memory, ...]
    memory_slots: int
    injuries: tuple[Injury, ...]
    sheet: Excerpt


class CareView(Value):
    party: tuple[Cared, ...]
    objects: tuple[tuple[Object, str], ...]


def care(snapshot: Snapshot, role: Role) -> CareView:
    state = snapshot.state
    party = zip(state[Roster].playing, excerpts(state, SYSTEM), strict=True)
    items = state[Packs].by_carrier()
    return CareView(
        tuple(_cared(state, character, items[character.id], sheet) for character, sheet in party),
        tuple((key, about.name) for key, about in OBJECTS.items()),
    )


def _cared(state: State, character: Character, items: list[Item], excerpt: Excerpt) -> Cared:
    sheet, being, effects = (
        character.sheet[CareSheet],
        state[Cares][character.id],
        effects_on(state, character.id),
    )
    carried = (
        _object(key).but(item=item.id, uses=item.uses)
        for item in items
        for key in OBJECTS
        if key == item.object
    )
    objects = (*carried, *(_object(memory.object) for memory in being.memories if memory.object))
    return Cared(
        id=character.id,
        name=character.name,
        stress=None if state[HouseRules][CareRules].care_heals_hp else sheet.stress,
        threshold=sheet.threshold + ("warm" in effects),
        hp=sheet.hp,
        most_hp=sheet.most_hp,
        effects=tuple(_effect(effect, state[Clock].now) for effect in effects.values()),
        objects=tuple(
            o.but(ways=tuple(w for w in o.ways if GULPS.get(w[0], 1) <= (o.uses or 1))) for o in objects
        ),
        memories=being.memories,
        memory_slots=sheet.memory_slots,
        injuries=being.injuries,
        sheet=excerpt,
    )


def _object(key: Object) -> ObjectView:
    return ObjectView(key, OBJECTS[key], tuple(OBJECTS[key].ways.items()))


def _effect(effect: Effect, now: int) -> EffectView:
    about = EFFECTS[effect.kind]
    times = {"pins": f"{effect.count} worn", "voidfold": f"worn for {duration(now - effect.since)}"}
    time = f"{duration(effect.until - now)} left" if effect.until else times.get(effect.kind, "")
    return EffectView(effect.kind, about.name, about.reminder, time, about.trigger)


SHOWN = Shown(care)
