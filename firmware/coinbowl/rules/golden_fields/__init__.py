"""Golden Fields: children outwit monsters."""

from typing import Annotated, Literal

from coinbowl.rules.fields import label
from coinbowl.rules.state import Value
from coinbowl.rules.system import Preset, System, Tab

Deal = Literal["reroll", "lower_of_two", "minus_four"]
DEALS = {
    "reroll": "Roll a failed check again",
    "lower_of_two": "Roll 2d20, keep the lower",
    "minus_four": "Take 4 off the roll",
}


class KidsRules(Value):
    """The house rules of Golden Fields."""

    deal: Annotated[Deal, label("Sam Slick’s deal", choices=DEALS)] = "reroll"
    harmless_stuns: Annotated[bool, label("Stuns deal no damage")] = False


SYSTEM = System(
    "golden_fields",
    "Golden Fields",
    hint="Kids outwit monsters.",
    about="Kids outwit monsters. Each kid makes a move, rolling a d20 at or under a score. "
    "Then the enemies act, and the kids roll to defend.",
    credit="O’er Windswept Golden Fields",
    place=60,
    rules=KidsRules,
    presets=(Preset("Golden Fields", "Kids outwit monsters.", (("golden_fields", True),)),),
    tab=Tab("kids", "Kids", "M12 21v-8M12 13C8 12 6.5 8 6.5 4M12 13c4-1 5.5-5 5.5-9M6.7 6c3 2 7.6 2 10.6 0"),
)
