"""The taught coins, the camera's health, and the chore that has the floor."""

from typing import Literal

from coinbowl.dish.chores import Counting, Teaching, Testing
from coinbowl.dish.mount import Face, Mount
from coinbowl.rules.quiver.bowl import Quivers
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Value
from coinbowl.runtime.snapshot import CameraHealth, Snapshot
from coinbowl.storage.keys import Role
from coinbowl_vision import Kind


class ChoreView(Value):
    stage: Literal["test", "heads", "tails", "learnt", "count"]
    camera: bool
    on_floor: int
    name: str = ""  # of the coin that is taught, or the archer whose bowl is counted
    landed: bool = False
    result: Face | None = None
    picture: int | None = None
    kind: Kind | None = None
    warning: str | None = None
    counted: int = 0
    bowl: int = 0


class Coins(Value):
    kinds: tuple[Kind, ...]
    chore: ChoreView | None
    camera: CameraHealth | None
    mount: Mount
    mute: bool


def coins(snapshot: Snapshot, role: Role) -> Coins:
    settings = snapshot.settings
    return Coins(snapshot.kinds, chore_view(snapshot), snapshot.camera, settings.mount, settings.mute)


def chore_view(snapshot: Snapshot) -> ChoreView | None:
    camera, state = snapshot.camera, snapshot.state
    view = ChoreView("test", camera is not None and not camera.fault, camera.coins if camera else 0)
    match snapshot.chore:
        case Testing(landing=landing, result=result):
            return view.but(
                landed=bool(landing or result), result=result, picture=landing and landing.coin.id
            )
        case Teaching(name=name, heads=heads, lesson=""):
            return view.but(stage="tails" if heads else "heads", name=name)
        case Teaching(name=name, warning=warning):
            kind = next((kind for kind in snapshot.kinds if kind.name == name), None)
            return view.but(stage="learnt", name=name, kind=kind, warning=warning)
        case Counting(character=archer, counted=counted):
            bowl = state[Quivers][archer].bowl
            return view.but(stage="count", name=name_of(state, archer), counted=len(counted), bowl=bowl)
    return None


def last_coin_picture(snapshot: Snapshot) -> bytes | None:
    if isinstance(snapshot.chore, Testing) and snapshot.chore.landing:
        return snapshot.chore.landing.coin.disc.jpeg()
    return snapshot.last_landing.disc.jpeg() if snapshot.last_landing else None
