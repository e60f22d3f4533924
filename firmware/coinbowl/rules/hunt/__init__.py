"""The party’s hunt, on a pool of d6."""

from typing import Annotated, Literal

from coinbowl.rules.fields import Score, label
from coinbowl.rules.state import Value
from coinbowl.rules.system import Preset, System, Tab


class HuntRules(Value):
    """The hunt's house rules."""

    marks_lapse: Annotated[bool, label("Marks lapse", "A Hunter’s Mark ends after a day unpursued.")] = False


class HuntSheet(Value):
    """What the hunt needs to know of a character."""

    intuition: Annotated[Score, label("Intuition")] = 10
    knowledge: Annotated[Score, label("Knowledge")] = 10
    hunt: Annotated[Score, label("Hunt")] = 3
    hunt_as: Annotated[
        Literal["neither", "nature", "tendency"],
        label("Hunt as", "A Nature leads or joins a hunt. A Tendency only joins."),
    ] = "neither"
    hunters_mark: Annotated[bool, label("Hunter’s Mark")] = False
    scout: Annotated[bool, label("Experienced Scout")] = False


SYSTEM = System(
    "hunt",
    "The hunt",
    hint="The party hunts on a pool of d6.",
    about="The party looks for game. Roll the dice and keep three: "
    "a low total finds a trail, and dice that match make it better, or worse.",
    credit="the Amongst the Ruins blog",
    place=20,
    on_at_first=True,
    rules=HuntRules,
    sheet=HuntSheet,
    presets=(
        Preset(
            "Amongst the Ruins",
            "Coins, perks, the hunt and Objects of Care.",
            (("quiver", True), ("search", "all"), ("perks", True), ("hunt", True), ("care", True)),
        ),
    ),
    tab=Tab("hunt", "Hunt", "M10 20c-4 1-6-2-5-7 .7-3.5 2.5-7 5-9zM14 20c4 1 6-2 5-7-.7-3.5-2.5-7-5-9z"),
)
