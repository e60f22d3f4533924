"""The taught coins, and whose they are."""

from coinbowl.rules.claims import claims
from coinbowl.rules.quiver.bowl import Quivers, archers, whose
from coinbowl.rules.state import Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role
from coinbowl.views.chores import ChoreView, chore_view
from coinbowl_vision import Kind


class Coins(Value):
    kinds: tuple[Kind, ...]
    chore: ChoreView | None
    camera: bool
    owners: dict[str, str]  # by coin
    quivers: tuple[tuple[str, str, str], ...]  # that a coin may be claimed for: archer, ammunition, words


def coins(snapshot: Snapshot, role: Role) -> Coins:
    state = snapshot.state
    quivers = tuple(
        (archer.name, kind.name, whose(state, archer.id, kind.id))
        for archer in archers(state)
        for kind in state[Quivers][archer.id].kinds
    )
    owners = {claim.coin: whose(state, claim.character, claim.ammunition) for claim in claims(state)}
    return Coins(snapshot.kinds, chore_view(snapshot), snapshot.camera is not None, owners, quivers)
