"""What is worth telling a friend who is away. It is worded from the players' views, which hold no secret."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from coinbowl.dish.free_rolls import FreeRoll
from coinbowl.rules.golden_fields.enemies import Encounter
from coinbowl.rules.happenings import happenings
from coinbowl.rules.hunt.hunting import HuntRolled, OmenClosed, PreyAttacked
from coinbowl.rules.quiver.bowl import Quivers
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.quiver.shots import ShotCorrected
from coinbowl.rules.roster import name_of
from coinbowl.rules.stalk.chase import StalkBegun, StalkEnded
from coinbowl.rules.state import Fact, Value
from coinbowl.storage.history import Past
from coinbowl.views.questions import Roll, rolls_of
from coinbowl.views.quiver import fights
from coinbowl.views.sentences import sentences
from coinbowl.views.words import count, listed

# Kinds of happening.
FLIPS = {"heads", "tails", "kept", "lost", "spent", "empty"}
MENDINGS = {"withdrawn", "reassigned"}


class News(Value):
    icon: str
    text: str
    minor: bool = False  # a roll or a flip, which is posted only if every one is wanted


def of_step(past: Past) -> Iterator[News]:
    yield from _coins(past)
    rolled = [_roll(roll) for roll in rolls_of(past, gm=False)]
    if any(map(_is_of_a_hunt, past.step.record.facts)):
        if rolled:
            yield News("🎲", " ".join(rolled), minor=True)
        yield News("🐾", " ".join(sentences(past, gm=False)))
    elif rolled:
        yield News("🎲", " ".join([*rolled, *sentences(past, gm=False)]), minor=True)
    if past.before[Combat].open and not past.after[Combat].open:
        yield from _fight(past)
    if past.before[Encounter].open and not past.after[Encounter].open:
        yield _encounter(past)


def of_free_roll(roll: FreeRoll) -> News:
    dice = _dice((die.kind or "a die", die.result) for die in roll.dice)
    total = f" Total {roll.total}." if len(roll.dice) > 1 and roll.total is not None else ""
    natural = f" A natural {roll.natural}!" if roll.natural else ""
    return News("🎲", f"{dice}.{total}{natural}", minor=True)


def _is_of_a_hunt(fact: Fact) -> bool:
    followed = isinstance(fact, OmenClosed) and fact.followed
    return followed or isinstance(fact, HuntRolled | PreyAttacked | StalkBegun | StalkEnded)


def _coins(past: Past) -> Iterator[News]:
    """A voice may leave out the face, the name and that it puts a flip right: the room can see those."""
    facts = past.step.record.facts
    corrected = {fact.flip for fact in facts if isinstance(fact, ShotCorrected) and fact.place != fact.source}
    for happening in happenings(facts, past.before, past.after):
        if happening.kind not in FLIPS | MENDINGS:
            continue
        name, face = happening.character, happening.data.get("result")
        said = f"{name}: {happening.say}" if name and name not in happening.say else happening.say
        said = f"{face.capitalize()}. {said}" if face else said
        if happening.kind in MENDINGS or happening.data.get("flip") in corrected:
            yield News("↩️", f"Put right: {said}", minor=True)
        else:
            yield News("🪙", said, minor=True)


def _dice(dice: Iterable[tuple[str, int | None]]) -> str:
    """Such as “d20 → 17; d6 → 2, 5”, from each die's kind and its result, if that is known."""
    told = []
    for kind, alike in groupby(dice, lambda die: die[0]):
        results = ["unread" if result is None else str(result) for _, result in alike]
        told.append(f"{kind} → {', '.join(results)}")
    return "; ".join(told)


def _roll(roll: Roll) -> str:
    return f"{roll.label}: {_dice((f'd{sides}', face) for sides, face in roll.dice)}."


def _fight(past: Past) -> Iterator[News]:
    if not (shots := fights.shots_in(past, since=Combat())):
        return
    left = []
    for archer in dict.fromkeys(shot.character for shot in shots):
        ordinary, *others = past.after[Quivers][archer].kinds
        kinds = [count(ordinary.left, "arrow"), *(f"{kind.left} {kind.name}" for kind in others)]
        left.append(f"{name_of(past.after, archer)} has {listed(kinds)}.")
    yield News("🏹", " ".join(["The fight is over.", fights.paragraph(past, since=Combat()), *left]))


def _encounter(past: Past) -> News:
    fought = past.after[Encounter] if past.after[Encounter].enemies else past.before[Encounter]
    told = [f"The encounter is over, in round {fought.round}."]
    if beaten := [enemy.name for enemy in fought.enemies if not enemy.hp]:
        told.append(f"Beaten: {listed(beaten)}.")
    if fought.standing:
        told.append(f"Still standing: {listed([enemy.name for enemy in fought.standing])}.")
    return News("⚔️", " ".join(told))
