"""The quiver: arrows as coins, the ways to recover them, and six perks."""

from typing import Annotated, Literal

from msgspec import Meta

from coinbowl.rules.fields import label
from coinbowl.rules.state import Value
from coinbowl.rules.system import Preset, System

Method = Literal["all", "reflip", "minutes", "d20", "check", "half"]
METHODS = {
    "all": "All: every kept coin",
    "reflip": "Reflip: flip the kept coins again",
    "minutes": "Minutes: one arrow a minute",
    "d20": "d20: that many, in 10 minutes",
    "check": "Check: all on a pass, a die on a fail",
    "half": "Half: half of those shot, with no flips",
}
CRITICALS = {"20": "A natural 20", "1": "A natural 1", "never": "Never"}


class QuiverRules(Value):
    """The quiver's house rules."""

    search: Annotated[Method, label("Search", "How kept coins come back.", choices=METHODS)] = "all"
    check_die: Annotated[Literal[2, 3, 4, 6, 8, 10, 12, 20], label("Die after a failed search check")] = 6
    perks: Annotated[bool, label("Perks", "Recovered arrows earn perks.")] = False
    lucky_minutes: Annotated[int, Meta(ge=0, le=360), label("Minutes for each further lucky flip")] = 10
    low_bowl: Annotated[int, Meta(ge=0, le=50), label("Warn at this many arrows")] = 3
    hands_free: Annotated[
        bool, label("Hands-free", "A coin that nobody has claimed is a shot by the current archer.")
    ] = False
    critical_on: Annotated[
        Literal["20", "1", "never"],
        label("Critical hit", "On the d20 that lands with an archer’s coin.", choices=CRITICALS),
    ] = "20"


SYSTEM = System(
    "quiver",
    "The quiver",
    hint="Arrows are coins in a bowl.",
    about="Each arrow is a coin in its archer’s bowl. To shoot, flip one into the dish: "
    "heads is kept, to be found after the fight, and tails is lost.",
    credit="the Amongst the Ruins blog",
    place=10,
    on_at_first=True,
    rules=QuiverRules,
    presets=(
        Preset("Just the coins", "Heads is kept, and tails is lost.", (("quiver", True), ("search", "all"))),
        Preset("Fifth edition", "Half your arrows come back.", (("quiver", True), ("search", "half"))),
    ),
)
