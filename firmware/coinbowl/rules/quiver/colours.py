"""Each archer's colour, on the panel's light and on the phone alike."""

from coinbowl.rules.quiver.bowl import archers
from coinbowl.rules.state import State

# No green or red: those say heads and tails.
COLOURS = {
    "blue": (0.0, 0.1, 1.0),
    "amber": (1.0, 0.35, 0.0),
    "violet": (0.6, 0.0, 1.0),
    "teal": (0.0, 0.8, 0.7),
    "pink": (1.0, 0.15, 0.35),
    "white": (0.8, 0.8, 0.8),
}


def colour_of(state: State, character: int | None) -> str:
    ids = [archer.id for archer in archers(state)]
    return list(COLOURS)[ids.index(character) % len(COLOURS)] if character in ids else "white"
