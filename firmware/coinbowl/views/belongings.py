"""What a character takes along when they retire."""

from coinbowl.rules.golden_fields.kids import Kids
from coinbowl.rules.load.packs import Packs
from coinbowl.rules.state import State
from coinbowl.views.load.sentences import named
from coinbowl.views.words import count, listed

MOST_NAMED = 8


def belongings(state: State, character: int) -> str:
    """Their items, Objects of Care and a kid's gear, in words. Empty if they carry nothing."""
    kid = state[Kids].by_character.get(character)
    things = [*map(named, state[Packs].of(character)), *(gear.name for gear in (kid.gear if kid else ()))]
    if more := things[MOST_NAMED:]:
        things[MOST_NAMED:] = [count(len(more), "more thing")]
    return listed(things)
