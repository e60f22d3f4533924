"""What is worth telling a friend who is away. It is worded from the players' views, which hold no secret."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from coinbowl.rules.golden_fields.enemies import Encounter
from coinbowl.rules.happenings import Happening, happenings
from coinbowl.rules.hunt.hunting import HuntRolled, OmenClosed, PreyAttacked
from coinbowl.rules.quiver.bowl import Quivers
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.roster import name_of
from coinbowl.rules.stalk.chase import StalkBegun, StalkEnded
from coinbowl.rules.state import Fact, Value
from coinbowl.storage.history import Past
from coinbowl.views.questions import rolls_of
from coinbowl.views.quiver import fights
from coinbowl.views.sentences import sentences
from coinbowl.views.words import count, listed

OF_COINS = {"heads", "tails", "kept", "lost", "spent", "empty", "withdrawn", "reassigned"}


class News(Value):
    icon: str
    text: str
    minor: bool = False  # a roll or a flip, which is posted only if every one is wanted


def of_step(past: Past) -> Iterator[News]:
    facts = past.step.record.facts
    for happening in happenings(facts, past.before, past.after):
        if happening.kind in OF_COINS:
            yield News("🪙", _coin(happening), minor=True)
    rolled = [f"{roll.label}: {_dice(roll.dice)}." for roll in rolls_of(past, gm=False)]
    if any(map(_is_of_a_hunt, facts)):
        if rolled:
            yield News("🎲", " ".join(rolled), minor=True)
        yield News("🐾", " ".join(sentences(past, gm=False)))
    elif rolled:
        yield News("🎲", " ".join([*rolled, *sentences(past, gm=False)]), minor=True)
    if past.before[Combat].open and not past.after[Combat].open:
        yield from _fight(past)
    if past.before[Encounter].open and not past.after[Encounter].open:
        yield _encounter(past)


def of_free_roll(roll: Happening) -> News:
    dice = _dice((die["die"], die["result"]) for die in roll.data["dice"])
    total = (
        f" Total {roll.data['total']}." if roll.data["dice"][1:] and roll.data["total"] is not None else ""
    )
    return News("🎲", f"{'Put right: ' if roll.mark == 'mended' else ''}{dice}.{total}", minor=True)


def _is_of_a_hunt(fact: Fact) -> bool:
    followed = isinstance(fact, OmenClosed) and fact.followed
    return followed or isinstance(fact, HuntRolled | PreyAttacked | StalkBegun | StalkEnded)


def _coin(happening: Happening) -> str:
    """A voice may leave out the face and the name, which those at the table can see."""
    name, face = happening.character, happening.data.get("result")
    said = f"{name}: {happening.say}" if name and name not in happening.say else happening.say
    return f"{face.capitalize()}. {said}" if face else said


def _dice(dice: Iterable[tuple[int | str, int | str]]) -> str:
    """Such as “d20 → 17; d6 → 2, 5”."""
    told = []
    for kind, alike in groupby(dice, lambda die: die[0]):
        faces = ["?" if face == "unsure" else str(face) for _, face in alike]
        name = f"d{kind}" if isinstance(kind, int) else "die" if kind == "unsure" else kind
        told.append(f"{name} → {', '.join(faces)}")
    return "; ".join(told)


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
