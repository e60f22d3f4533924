"""Sentences for Objects of Care."""

from collections.abc import Iterator, Sequence

from coinbowl.rules.care import music_box, wellbeing
from coinbowl.rules.care.effects import EFFECTS
from coinbowl.rules.care.objects import OBJECTS
from coinbowl.rules.care.wellbeing import Cares, effects_on
from coinbowl.rules.clock import Clock
from coinbowl.rules.state import Fact, State
from coinbowl.views.telling import Scene, afterwards, recaps, tells
from coinbowl.views.words import count, duration, listed, signed

_MOMENTS: dict[wellbeing.Moment, str] = {
    "no_room": "{name} has no room for it in Memory.",
    "known": "{name} knows it already.",
    "fumbled": "It slips from {name}’s fingers.",
    "held_on": "{name} keeps a grip.",
    "moon": "It shows {name} the moon, and nothing else.",
    "flash": "The sun strikes it, and the flash is blinding.",
    "order": "{name}’s suggestion works as an order.",
    "stunned": "{name} is stunned for a round.",
    "blinked": "{name} only blinks.",
    "woken": "{name} is wide awake at once.",
    "shaken_off": "{name} shakes it off.",
    "tears": "{name} is in tears.",
    "too_soon": "{name} did not wear it for a whole watch.",
    "won": "{name} wins.",
    "lost": "{name} loses.",
    "drew": "{name} draws.",
    "no_good": "The rest does {name} no good.",
    "half_food": "Food does {name} only half its good.",
    "no_dreams": "{name} has no dreams.",
}
_USES = {
    "ballad": "sings the",
    "game": "plays",
    "words": "speaks the",
    "infusion": "drinks the",
    "music_box": "winds the",
}
# The music box's tunes are left out: its flip tells them.
_STATES: dict[wellbeing.Kind, str] = {
    "warm": "well slept",
    "fed": "fed",
    "treacle": "full of treacle",
    "true_sight": "clear-eyed",
    "sleepless": "wide awake",
    "flacon": "scented",
    "nighmilk": "night-eyed",
    "steadfast": "steadfast",
    "pins": "pinned",
    "advantage": "sharp",
    "hagslime": "slippery",
    "peepers": "under the Joy Peepers",
    "voidfold": "in the Voidfold",
    "groomed": "well groomed",
}


@tells(wellbeing)
def _tell(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case wellbeing.CareFact():
            return _tell_of(scene.name(fact.character), fact)
        case wellbeing.NumberChanged(number="memory_slots"):
            return f"One of {scene.name(fact.character)}’s Memory slots is gone for good."
        case wellbeing.NumberChanged():
            number = "HP" if fact.number == "hp" else "stress"
            name = scene.name(fact.character)
            return f"{name}: {signed(fact.by)} {number}." if fact.by else f"{name}’s {number} stays as it is."
        case wellbeing.Soothed() if fact.calmed is not None:
            return "The creature calms down." if fact.calmed else "The creature will not be calmed."
        case wellbeing.RestCalled():
            return "The party rests."
    return None


def _tell_of(name: str, fact: wellbeing.CareFact) -> str | None:
    match fact:
        case wellbeing.ObjectFound():
            return f"{name} finds the {OBJECTS[fact.object].name}."
        case wellbeing.ObjectUsed():
            return f"{name} {_USES.get(fact.object, 'uses the')} {OBJECTS[fact.object].name}."
        case wellbeing.Happened():
            return _MOMENTS[fact.what].format(name=name)
        case wellbeing.AbilityTested():
            why = listed([f"{signed(by)} for {reason}" for reason, by in fact.modifiers])
            verb = "passes" if fact.die <= fact.score else "fails"
            roll = f"{fact.die} against {fact.score}{why and f', with {why}'}"
            return f"{name} {verb} {fact.ability.capitalize()}: {roll}."
        case wellbeing.EffectBegun(effect=effect) if effect.kind == "pins":
            return f"{name} wears {count(effect.count, 'Death Pin')}."
        case wellbeing.EffectBegun(effect=effect) if effect.kind in _STATES:
            lasts = f" for {duration(effect.until - effect.since)}" if effect.until else ""
            return f"{name} is {_STATES[effect.kind]}{lasts}. {EFFECTS[effect.kind].reminder}"
        case wellbeing.EffectEnded() if fact.kind in _STATES:
            return f"{name} is no longer {_STATES[fact.kind]}."
        case wellbeing.EffectEnded():
            return f"The tune is over for {name}."
        case wellbeing.MemoryFilled() if not fact.memory.object:
            return f"{name} commits to Memory: {fact.memory.name}."
        case wellbeing.MemoryEmptied():
            return f"{name} forgets: {fact.memory.name}."
        case wellbeing.InjuryChanged(injury=injury):
            return (
                f"{name}’s {injury.name}: {f'Severity {injury.severity}' if injury.severity else 'healed'}."
            )
    return None


@tells(music_box)
def _tell_music(fact: Fact, scene: Scene) -> str | None:
    if isinstance(fact, music_box.MusicFlipped):
        return "Heads: the tune is sweet." if fact.result == "heads" else "Tails: the tune goes sour."
    return None


@afterwards
def _tell_what_wore_off(scene: Scene) -> list[str]:
    now = scene.after[Clock].now
    return [
        f"{scene.name(character)} is no longer {_STATES[kind]}."
        for character, being in scene.after[Cares].by_character.items()
        for kind, effect in effects_on(scene.before, character).items()
        if effect.until is not None and effect.until <= now and effect in being.effects
    ]


@recaps
def _recap(facts: Sequence[Fact], state: State) -> Iterator[str]:
    if found := [
        f"the {OBJECTS[fact.object].name}" for fact in facts if isinstance(fact, wellbeing.ObjectFound)
    ]:
        yield f"Found: {listed(found)}."
