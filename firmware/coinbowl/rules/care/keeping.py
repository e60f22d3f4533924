"""Finding objects, and keeping a character's Memory, injuries and HP up to date."""

from typing import Annotated

from msgspec import Meta

from coinbowl.rules.care import wellbeing as facts
from coinbowl.rules.care.objects import OBJECTS, Object
from coinbowl.rules.care.patient import Patient
from coinbowl.rules.care.wellbeing import Ability, Cares, Hurt, Injury, Memory, Threat, pins_worn
from coinbowl.rules.clock import Clock
from coinbowl.rules.fields import Id, Name, Points, tidy
from coinbowl.rules.load.items import ItemChanged, ItemTaken, carrier_called, held, new_item, stowed
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Option, Refused

MOST_INJURIES = 30


class FindObject(GameCommand, tag="find_object"):
    """Find an Object of Care: the one named, or else one on a d20."""

    character: Name
    object: Object | None = None

    def run(self, play: Play) -> None:
        who = Patient(play, self.character)
        found = self.object or list(OBJECTS)[who.die("object", "An Object of Care", 20) - 1]
        about = OBJECTS[found]
        play.record(facts.ObjectFound(who.id, found))
        if about.memory:
            _learn(who, found)
        else:
            item = new_item(play, about.name, who.id, about.sixths).but(object=found, uses=about.uses)
            play.record(ItemTaken(stowed(play, item, carrier_called(play, who.name))))


def _learn(who: Patient, found: Object) -> None:
    play, name, memories = who.play, OBJECTS[found].name, {str(m.id): m for m in who.wellbeing.memories}
    if any(memory.object == found for memory in memories.values()):
        who.note("known")
        return
    if len(memories) >= who.sheet.memory_slots:
        options = [*(Option(key, memory.name) for key, memory in memories.items()), Option("none", "Nothing")]
        prompt = f"{who.name}’s Memory is full. What makes room for the {name}?"
        if (chosen := play.choose("make_room", prompt, options, by=who.id)) == "none":
            who.note("no_room")
            return
        play.record(facts.MemoryEmptied(who.id, memories[chosen]))
    play.record(facts.MemoryFilled(who.id, Memory(play[Cares].next_id, name, found)))


class SetUses(GameCommand, tag="set_uses"):
    """Correct how many uses an object has left."""

    item: Id
    uses: Annotated[int, Meta(ge=1, le=999)]

    def run(self, play: Play) -> None:
        item, _ = held(play, self.item)
        if item.uses in (None, self.uses):
            raise Refused(f"The {item.name} {'has that many uses' if item.uses else 'is never used up'}.")
        play.record(ItemChanged(item.but(uses=self.uses)))


class FillMemory(GameCommand, tag="fill_memory"):
    """Put a spell, a skill or anything else in a free Memory slot."""

    character: Name
    name: Name

    def run(self, play: Play) -> None:
        who = Patient(play, self.character)
        if len(who.wellbeing.memories) >= who.sheet.memory_slots:
            raise Refused(f"{who.name} has no free Memory slot.")
        play.record(facts.MemoryFilled(who.id, Memory(play[Cares].next_id, tidy(self.name))))


class EmptyMemory(GameCommand, tag="empty_memory"):
    """Empty a Memory slot."""

    character: Name
    memory: Id

    def run(self, play: Play) -> None:
        who = Patient(play, self.character)
        if (memory := next((m for m in who.wellbeing.memories if m.id == self.memory), None)) is None:
            raise Refused(f"{who.name} has already forgotten that.")
        play.record(facts.MemoryEmptied(who.id, memory))


class AddInjury(GameCommand, tag="add_injury"):
    """Record an injury, taken now."""

    character: Name
    name: Name
    kind: Hurt = "other"
    severity: Annotated[int, Meta(ge=1, le=99)] = 1

    def run(self, play: Play) -> None:
        who = Patient(play, self.character)
        if len(who.wellbeing.injuries) >= MOST_INJURIES:
            raise Refused(f"{who.name} already has {MOST_INJURIES} injuries.")
        injury = Injury(play[Cares].next_id, tidy(self.name), self.kind, self.severity, play[Clock].now)
        play.record(facts.InjuryChanged(who.id, injury))


class SetSeverity(GameCommand, tag="set_severity"):
    """Change an injury's Severity. At 0 it is healed."""

    character: Name
    injury: Id
    severity: Annotated[int, Meta(ge=0, le=99)]

    def run(self, play: Play) -> None:
        who = Patient(play, self.character)
        if (injury := next((i for i in who.wellbeing.injuries if i.id == self.injury), None)) is None:
            raise Refused(f"That injury of {who.name}’s has already healed.")
        play.record(facts.InjuryChanged(who.id, injury.but(severity=self.severity)))


class TestAbility(GameCommand, tag="test_ability"):
    """Test a score on a d20, with whatever the objects add against fear, charm or a grapple."""

    character: Name
    ability: Ability
    against: Threat | None = None

    def run(self, play: Play) -> None:
        Patient(play, self.character).test(self.ability, self.against)


class TakeDamage(GameCommand, tag="take_damage"):
    """Lose HP to a blow, and one more for each Death Pin worn."""

    character: Name
    damage: Points

    def run(self, play: Play) -> None:
        who = Patient(play, self.character)
        who.hurt(self.damage + pins_worn(play.state, who.id))
