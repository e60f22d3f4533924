"""The stalk: one hunter tracks and shoots an animal on a hex map."""

from typing import Annotated, Literal

from msgspec import Meta

from coinbowl.rules.fields import Modifier, Score, label
from coinbowl.rules.state import Value
from coinbowl.rules.system import Preset, System, Tab

Point = Literal["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]


class StalkRules(Value):
    """The stalk's house rules."""

    wheel_start: Annotated[Point, label("A d8 of 1 points")] = "north"
    wheel_clockwise: Annotated[bool, label("The d8 runs clockwise")] = True
    creep_reported: Annotated[bool, label("Report creeping", "Use your own game’s check, not a d20.")] = False
    aims: Annotated[int, Meta(ge=0, le=99), label("Times a hunter may aim in a stalk")] = 1


class StalkSheet(Value):
    """What the stalk needs to know of a character."""

    bow_bonus: Annotated[Modifier, label("Bow bonus")] = 0
    dexterity: Annotated[Score, label("Dexterity")] = 10


SYSTEM = System(
    "stalk",
    "The stalk",
    hint="One hunter tracks an animal over a hex map.",
    about="One hunter tracks a hidden animal over a map. Each turn, move and roll for signs of it. "
    "Once it is in sight, creep within 40 yards and shoot.",
    credit="a solo-play blog’s archery and tracking rules",
    place=30,
    rules=StalkRules,
    sheet=StalkSheet,
    presets=(
        Preset(
            "A solo hunt",
            "One archer stalks over a map.",
            (("quiver", True), ("stalk", True), ("solo", True)),
        ),
    ),
    tab=Tab("stalk", "Stalk", "m12 2.5 8.2 4.7v9.6L12 21.5l-8.2-4.7V7.2zM12 9.5a2.5 2.5 0 1 0 .01 0"),
)
