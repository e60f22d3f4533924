"""From below the camera sees the face that is down. Which is up depends on how that die is numbered."""

from collections.abc import Callable

from coinbowl_vision.bag import Bag
from coinbowl_vision.dice.colours import same_colours
from coinbowl_vision.dice.kinds import NUMBERS, is_pyramid, usual_opposite
from coinbowl_vision.floor import Die, DieKind

# A spindown d20 can share two pairs of opposites with a usual one, so it takes a third to tell them apart.
PAIRS = 3


def up_from_below(die: Die, bag: Bag) -> tuple[int | None, bool]:
    """The number that is up, and whether it is known. If it is not, a person must confirm it."""
    kind, face = die.kind, die.face
    if kind is None or face is None:
        return None, False
    if is_pyramid(die):
        return face, True
    if die.pips:
        return usual_opposite(kind, face), True
    told = [
        (look.face, look.up)
        for look in bag.looks
        if look.up is not None and look.kind == kind and same_colours(look.picture, die.picture)
    ]
    opposites = {one: other for pair in told for one, other in (pair, pair[::-1])}
    if any(opposites[down] != up or opposites[up] != down for down, up in told):
        # Two dice of the same colours are numbered differently, and this may be either.
        return opposites.get(face, usual_opposite(kind, face)), False
    if face in opposites:
        return opposites[face], True
    for rule in _rules(kind):
        if all(rule(down) == up for down, up in told):
            return rule(face), len(opposites) >= min(2 * PAIRS, len(NUMBERS[kind]) - 2)
    left = [number for number in NUMBERS[kind] if number != face and number not in opposites]
    usual = usual_opposite(kind, face)
    return min(left, key=lambda number: abs(number - usual), default=usual), len(left) == 1


def teach_up(die: Die, number: int, bag: Bag, *, lesson: str = "", view: str = "") -> None:
    """A person has said that this number is up. Of a die whose face was not read, that tells nothing."""
    if die.kind is not None and die.face is not None and die.picture and not is_pyramid(die):
        bag.teach(die.picture, die.kind, die.face, pips=die.pips, up=number, lesson=lesson, view=view)


def _rules(kind: DieKind) -> list[Callable[[int], int]]:
    """The commonest first. Makers differ on whether a 0 is the lowest number or the highest."""
    rules: list[Callable[[int], int]] = [lambda face: usual_opposite(kind, face)]
    if kind == "d10":
        rules.append(lambda face: (9 - face) % 10 or 10)
    if kind == "d100":
        rules.append(lambda face: (110 - face) % 100)
    return rules
