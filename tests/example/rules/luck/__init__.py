"""Luck: a character wishes, and may be lucky."""

from typing import Annotated, Literal

from coinbowl.rules.fields import Modifier, label
from coinbowl.rules.state import Value
from coinbowl.rules.system import System, Tab


class LuckRules(Value):
    wish_die: Annotated[Literal[4, 6, 8], label("Die for a wish")] = 6


class LuckSheet(Value):
    charm: Annotated[Modifier, label("Charm")] = 0


SYSTEM = System(
    "luck",
    "Luck",
    hint="Wishes earn luck.",
    about="Make a wish and roll a die. The roll and your Charm are added to the party’s luck.",
    credit="coinbowl’s manual",
    rules=LuckRules,
    sheet=LuckSheet,
    tab=Tab("luck", "Luck", "M12 3v18M3 12h18M6 6l12 12M18 6 6 18"),
)
