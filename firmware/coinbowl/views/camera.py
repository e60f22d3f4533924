"""The camera: its health, its set-up, and advice that fits it."""

from coinbowl.rules.house import HouseRules
from coinbowl.rules.quiver import QuiverRules
from coinbowl.rules.state import State, Value
from coinbowl.runtime.cameras import CameraHealth
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.keys import Role
from coinbowl.storage.settings import Mount
from coinbowl.views.chores import ChoreView, chore_view

# By the complaint, and then by the sort of camera or its mount.
_ADVICE = {
    "dark": {
        "below": "The picture is too dark: check the light under the dish.",
        "above": "The picture is too dark: stand a lamp beside the dish.",
        "browser": "The picture is too dark: stand a lamp beside the dish, then tap Refocus on the camera.",
    },
    "glare": {
        "below": "Glare is washing out the picture: move the stand from under the ceiling lamp.",
        "above": "Glare is washing out the picture: move the lamp lower and to one side, or shade it.",
    },
    "blurred": {
        "below": "The picture is out of focus: wipe the floor, then set the focus again on the Camera page.",
        "above": "The picture is out of focus: raise the camera a little, or turn its lens.",
        "pi": "The picture is out of focus: wipe the lens, then set the focus again on the Camera page.",
        "browser": "The picture is out of focus: raise the phone to 20 cm or more, then tap Refocus on it.",
    },
    "moving": {
        "above": "The camera is moving, so nothing is counted: steady its arm.",
        "browser": "The camera is moving, so nothing is counted: prop it on something firm.",
    },
}


class CameraView(Value):
    """What the camera's pages show."""

    camera: CameraHealth | None
    advice: str | None
    mount: Mount | None  # until someone has said
    mute: bool
    proving: ChoreView | None  # the set-up's last flip, once it has landed: later ones wait on it


def coins_are_flipped(state: State) -> bool:
    return state[HouseRules].plays("quiver") and state[HouseRules][QuiverRules].search != "half"


def is_wanted(state: State) -> bool:
    """The campaign throws something that a camera could read."""
    return coins_are_flipped(state) or state[HouseRules].real_dice or state[HouseRules].free_rolls


def advice(snapshot: Snapshot) -> str | None:
    if (camera := snapshot.camera) is None or not camera.advice:
        return None
    fitted = _ADVICE.get(camera.complaint or "", {})
    return fitted.get(camera.sort) or fitted.get(snapshot.settings.mount or "above") or camera.advice


def camera(snapshot: Snapshot, role: Role) -> CameraView:
    chore, settings = chore_view(snapshot), snapshot.settings
    proving = chore if chore and chore.landed and chore.stage in ("prove", "disputed") else None
    return CameraView(snapshot.camera, advice(snapshot), settings.mount, settings.mute, proving)
