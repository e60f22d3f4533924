"""A seeded player who tries every game command, mostly with values that mean something at this table."""

from msgspec import inspect

from coinbowl.rules.care.wellbeing import Cares, effects_on
from coinbowl.rules.catalogue import kinds_of
from coinbowl.rules.golden_fields.enemies import Encounter
from coinbowl.rules.hunt.hunting import Hunting
from coinbowl.rules.hunt.regions import Regions
from coinbowl.rules.load.packs import Packs, carriers
from coinbowl.rules.owed import Owed
from coinbowl.rules.play import GameCommand
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.roster import Roster
from coinbowl.rules.stalk.chase import Stalking
from coinbowl.rules.stalk.maps import Maps
from coinbowl.views.tally import tally

KINDS = dict(sorted((kind.__struct_config__.tag, kind) for kind in kinds_of(GameCommand)))  # not by import
# Without a thumb on the scale, a combat or a stalk would seldom get far.
WEIGHTS = {
    "shoot": 12,
    "search": 3,
    "stalk_on": 8,
    "use_object": 8,
    "find_object": 3,
    "strike": 3,
    "correct": 4,
}
WEIGHTS |= {"retire": 0.1, "abandon_stalk": 0.2, "generate_map": 0.2, "set_house_rules": 2, "hunt": 2}
WORDS = ["Wren", "Bram", "Moss", "Rope", "<b>Zoë</b> =1+1"]
SYSTEMS = ["quiver", "hunt", "stalk", "load", "care", "golden_fields"]


class Player:
    def __init__(self, random):
        self.random = random

    def command(self, snapshot):
        """The next command, as a dictionary."""
        random, questions = self.random, tally(snapshot).questions
        if questions and random.random() < 0.7:
            return self.reply(random.choice(questions))
        [tag] = random.choices(list(KINDS), [WEIGHTS.get(tag, 1) for tag in KINDS])
        return {"type": tag, **self._struct(inspect.type_info(KINDS[tag]), self._known(snapshot.state))}

    def reply(self, asked):
        random = self.random
        if asked.kind == "flip":
            face, lucky = random.choice(["heads", "tails"]), random.random() < 0.2
            return {"type": "flip", "result": face, "flip": asked.id, "lucky": lucky}
        values = {
            "roll": lambda: [random.randint(1, sides) for sides in asked.dice],
            "choice": lambda: random.choice(asked.options).value,
            "amount": lambda: random.randint(asked.low, asked.high),
        }
        return {"type": "answer", "question": asked.id, "value": values[asked.kind]()}

    def _known(self, state):
        names = [character.name for character in state[Roster].playing]
        who = self.random.choice(state[Roster].playing) if names else None
        being, chase = state[Cares][who.id if who else 0], state[Stalking].open
        owned = [thing.object for thing in (*state[Packs].of(who.id if who else 0), *being.memories)]
        near = self.random.choice(chase.at.neighbours()) if chase else (3, 3)
        return {
            **dict.fromkeys(["leader", "others", "to", "ally", "for_mark"], names),
            **{system: [True] * 9 + [False] for system in SYSTEMS},
            "character": [who.name] if who else [],
            "carrier": [carrier.name for carrier in carriers(state)],
            "region": [region.name for region in state[Regions].all],
            "map": [land.name for land in state[Maps].all],
            "item": [item.id for item in state[Packs].items],
            "flip": [shot.flip for shot in state[Combat].shots],
            "flips": [flip.id for flip in state[Owed].queue],
            "omen": [omen.id for omen in state[Hunting].omens],
            "enemy": [enemy.id for enemy in state[Encounter].enemies],
            "memory": [memory.id for memory in being.memories],
            "injury": [injury.id for injury in being.injuries],
            "effect": list(effects_on(state, who.id)) if who else [],
            "object": [*filter(None, owned)] * (self.random.random() < 0.6),
            "way": [None] * 8 + ["two", "three", "sun", "calm", "charm"],
            "hunt_as": ["nature", "nature", "tendency"],
            "minutes": [10, 60, 200, 400],
            "column": [max(0, near[0])],
            "row": [max(0, near[1])],
        }

    def _struct(self, kind, known):
        fields = [f for f in kind.fields if f.name != "id" and (f.required or self.random.random() < 0.5)]
        return {field.name: self._value(field.type, field.name, known) for field in fields}

    def _value(self, kind, name, known):
        random = self.random
        match kind:
            case inspect.Metadata():
                return self._value(kind.type, name, known)
            case inspect.UnionType():
                return self._value(
                    next(t for t in kind.types if not isinstance(t, inspect.NoneType)), name, known
                )
            case inspect.StructType():
                return self._struct(kind, known)
            case inspect.VarTupleType():
                return [self._value(kind.item_type, name, known) for _ in range(random.choice([1, 1, 2]))]
            case inspect.LiteralType():
                return random.choice([v for v in known.get(name, ()) if v in kind.values] or kind.values)
            case inspect.IntType():
                usable = [value for value in known.get(name, ()) if type(value) is int]
                low = kind.ge if kind.ge is not None else 0
                return random.choice(usable) if usable else random.randint(low, min(kind.le or 12, low + 12))
            case inspect.BoolType():
                return random.choice([v for v in known.get(name, ()) if type(v) is bool] or [True, False])
        return random.choice(known.get(name) or WORDS)
