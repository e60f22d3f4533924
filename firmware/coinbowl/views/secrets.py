"""Who sees secrets."""

from coinbowl.rules.house import HouseRules
from coinbowl.rules.state import State


def sees_secrets(state: State, gm: bool) -> bool:
    """With no GM at the table, a player holds the GM's key, and must not see what is hidden from players."""
    return gm and not state[HouseRules].solo
