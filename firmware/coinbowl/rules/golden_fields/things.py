"""What a new kid may have in their backpack, in the order of the d20."""

from collections.abc import Iterable

AT_FIRST = 4

# Each thing, and a trick that it is good for.
THINGS = {
    "Bag of marbles": "Scatter them underfoot.",
    "Skipping rope": "Stretch it across a doorway.",
    "Tin whistle": "Call something the wrong way.",
    "Jar of honey": "Stick a latch, or a paw.",
    "Pocket mirror": "Flash the sun in its eyes.",
    "Stub of chalk": "Draw an arrow that lies.",
    "Ball of string": "Rattle a bush from far away.",
    "Twist of pepper": "Make it sneeze.",
    "Clockwork mouse": "Give it something else to chase.",
    "Bar of soap": "Make a step slippery.",
    "Paper mask": "Pass for one of them.",
    "Bag of flour": "Raise a cloud, or show its tracks.",
    "Live frog": "Slip it down a collar.",
    "Old bedsheet": "Be a ghost.",
    "Hand bell": "Hang it where it will be brushed.",
    "Lump of toffee": "Glue its jaws together.",
    "Jar of fireflies": "Send a light off into the dark.",
    "Rotten egg": "Spoil its nose for the trail.",
    "Paper kite": "Make a shadow swoop.",
    "Fishing line": "Lift a key from its hook.",
}


def things_rolled(faces: Iterable[int]) -> list[str]:
    """A thing that has come up already gives way to the next on the table."""
    names, found = list(THINGS), list[str]()
    for face in faces:
        found.append(next(name for name in names[face - 1 :] + names if name not in found))
    return found
