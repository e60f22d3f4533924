"""Load: packs, slots and encumbrance."""

from typing import Annotated

from coinbowl.rules.fields import Modifier, label
from coinbowl.rules.state import Value
from coinbowl.rules.system import Preset, System, Tab


class LoadSheet(Value):
    """What Load needs to know of a character."""

    strength: Annotated[Modifier, label("Strength modifier")] = 0


SYSTEM = System(
    "load",
    "Load",
    hint="Packs, slots and encumbrance.",
    about="Gear fills the slots of a pack, and then of five small containers. "
    "Use more small ones than your Strength allows, and each is −1 to every roll.",
    credit="Sorrow in Haven",
    place=40,
    sheet=LoadSheet,
    tab=Tab("packs", "Packs", "M4 4h16v16H4zM9.3 4v16M14.7 4v16M4 9.3h16M4 14.7h16"),
    presets=(Preset("Packs and gear", "Who carries what, slot by slot.", (("load", True),)),),
)
