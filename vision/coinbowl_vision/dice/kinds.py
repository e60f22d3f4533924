"""The kinds of die, and the numbers that each can show."""

from coinbowl_vision.floor import Die, DieKind

NUMBERS: dict[DieKind, range] = {
    "d4": range(1, 5),
    "d6": range(1, 7),
    "d8": range(1, 9),
    "d10": range(1, 11),  # its 0 is 10
    "d100": range(0, 100, 10),
    "d12": range(1, 13),
    "d20": range(1, 21),
}


def usual_opposite(kind: DieKind, face: int) -> int:
    """On most dice, opposite faces add up to the lowest number and the highest."""
    return NUMBERS[kind][0] + NUMBERS[kind][-1] - face


def usually_up(die: Die) -> int | None:
    """The number that is up, if the die was seen from below and is numbered as most are."""
    if die.kind is None or die.face is None:
        return None
    return die.face if is_pyramid(die) else usual_opposite(die.kind, die.face)


def is_pyramid(die: Die) -> bool:
    """Such a d4 gives its result from any side."""
    return die.kind == "d4" and not die.long
