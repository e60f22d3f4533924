"""The quiver's buttons. SHOOT, HEADS and TAILS are the dish's, as they must be matched with coins."""

from coinbowl.rules.buttons import on_hold, on_press
from coinbowl.rules.quiver import SYSTEM
from coinbowl.rules.quiver.bowl import NextArcher
from coinbowl.rules.quiver.search import Flee, Search

on_press(SYSTEM, "recover")(lambda state, again: Search())
on_hold(SYSTEM, "recover")(lambda state, again: Flee())
on_press(SYSTEM, "next")(lambda state, again: NextArcher())
