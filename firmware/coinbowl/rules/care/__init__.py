"""Objects of Care: twenty comforts, stress and time."""

from typing import Annotated

from msgspec import Meta

from coinbowl.rules.fields import Points, Score, label
from coinbowl.rules.state import Value
from coinbowl.rules.system import System, Tab


class CareRules(Value):
    """The house rules of Objects of Care."""

    care_heals_hp: Annotated[
        bool, label("No stress or Severity", "Each point removed heals 1d6 HP instead.")
    ] = False


class CareSheet(Value):
    """What Objects of Care need to know of a character."""

    intuition: Annotated[Score, label("Intuition")] = 10
    knowledge: Annotated[Score, label("Knowledge")] = 10
    presence: Annotated[Score, label("Presence")] = 10
    vitality: Annotated[Score, label("Vitality")] = 10
    hp: Annotated[Points, label("HP")] = 10
    most_hp: Annotated[Points, label("Full HP")] = 10
    stress: Annotated[Points, label("Stress")] = 0
    threshold: Annotated[Points, label("Threshold")] = 5
    memory_slots: Annotated[int, Meta(ge=0, le=20), label("Memory slots")] = 4


SYSTEM = System(
    "care",
    "Objects of Care",
    hint="Twenty comforts, stress and time.",
    about="Twenty small comforts ease stress and injury. Find one on a d20 and use it: "
    "the table makes its rolls, counts its uses and ends its effect by the clock.",
    credit="the Amongst the Ruins blog",
    place=50,
    rules=CareRules,
    sheet=CareSheet,
    tab=Tab(
        "care",
        "Care",
        "M4 10h13v4a6 6 0 0 1-6 6h-1a6 6 0 0 1-6-6zM17 11h1.5a2.5 2.5 0 0 1 0 5H16.5M8 4v3M13 4v3",
    ),
)
