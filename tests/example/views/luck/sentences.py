"""Sentences for Luck."""

from coinbowl.rules.luck import wishing
from coinbowl.rules.state import Fact
from coinbowl.views.telling import Scene, tells


@tells(wishing)
def _tell(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case wishing.LuckFound():
            return f"{scene.name(fact.character)} wishes, and finds {fact.points} luck."
    return None
