"""Luck's tab."""

from coinbowl.rules.luck import SYSTEM
from coinbowl.rules.luck.wishing import Luck
from coinbowl.rules.state import Value
from coinbowl.views import Role, Snapshot
from coinbowl.views.sheets import Excerpt, excerpts
from coinbowl.views.showing import Shown


class LuckView(Value):
    points: int
    sheets: tuple[Excerpt, ...]


def luck(snapshot: Snapshot, role: Role) -> LuckView:
    return LuckView(snapshot.state[Luck].points, excerpts(snapshot.state, SYSTEM))


SHOWN = Shown(luck)
