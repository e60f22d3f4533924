"""How the camera and the panel are doing, and what the doctor makes of it."""

from collections.abc import Iterator
from statistics import median

from coinbowl.dish.check_up import tells_of_mistakes
from coinbowl.doctor.cures import BUTTON_WIRES, cure_for
from coinbowl.doctor.findings import Finding
from coinbowl.rules.state import Value
from coinbowl.storage.settings import Mount

# Pixels across. Each build gives more for a 19 mm coin, so less means that the camera is too far away.
SMALLEST_COIN: dict[Mount, int] = {"below": 120, "above": 75}
NEARER: dict[Mount, str] = {
    "below": "Bring the camera nearer, until the floor just fills the picture: each module has its tower.",
    "above": "Bring the camera nearer, or use larger coins. A Module 3 Wide sees too much for the arm.",
}
MOUNTS: dict[Mount, str] = {
    "below": "The camera is taken to be below the dish, as in the stand. For the arm, set `mount = above`.",
    "above": "The camera is taken to be above the dish, as on the arm. For the stand, set `mount = below`.",
}
NO_MOUNT = Finding(
    "mount",
    "fault",
    "Nobody has said where the camera looks from, so nothing is counted.",
    "Say so on the Camera page, or set `mount = above` or `mount = below`.",
)


class Status(Value):
    """What the doctor is told of the camera and the panel."""

    has_camera: bool = False
    camera_fault: str | None = None
    frame: tuple[int, int] | None = None  # width and height
    advice: str | None = None
    coins: tuple[float, ...] = ()  # the width of each, in pixels
    library: str | None = None  # that drives the pins
    panel_faults: tuple[str, ...] = ()
    buttons: tuple[str, ...] = ()
    down: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    mute: bool = False
    mount: Mount | None = None

    @property
    def camera_starting(self) -> bool:
        return self.has_camera and not self.frame and not self.camera_fault


def camera(status: Status, mount: Mount | None) -> Iterator[Finding]:
    if status.camera_fault:
        yield Finding("camera", "fault", status.camera_fault, cure_for(status.camera_fault))
    elif not status.has_camera:
        yield Finding("camera", "note", "The table is set to use no camera.")
    elif not status.frame:
        text = "The camera has sent no picture."
        yield Finding("camera", "fault", text, cure_for(text))
    else:
        yield Finding("camera", "good", "Frames of {} × {} are arriving.".format(*status.frame))
        yield Finding("mount", "good", MOUNTS[mount]) if mount else NO_MOUNT
        yield _picture(status, mount or "above")


def check_up(score: str) -> Finding:
    if tells_of_mistakes(score):
        return Finding("check-up", "fault", f"The last one gave: {score}", "Then run the check-up again.")
    if score:
        return Finding("check-up", "note", f"The last one gave: {score}")
    return Finding("check-up", "note", "None has been run.", "Begin one on Recent throws, or hold HEADS.")


def _picture(status: Status, mount: Mount) -> Finding:
    if status.advice:
        return Finding("picture", "fault", status.advice)
    if not status.coins:
        cure = "Lay one on the floor and run this again, to check its size, light and focus."
        return Finding("picture", "note", "No coin is in view.", cure)
    width = median(status.coins)
    if width < SMALLEST_COIN[mount]:
        return Finding("picture", "fault", f"A coin is only {width:.0f} pixels across.", NEARER[mount])
    return Finding("picture", "good", f"A coin is {width:.0f} pixels across, lit and in focus.")


def pins(status: Status) -> Iterator[Finding]:
    for fault in status.panel_faults:
        yield Finding("pins", "fault", fault, cure_for(fault))
    if status.panel_faults:
        return
    if not status.library:
        yield Finding("pins", "note", "There are no buttons here, so play from the phone page.")
    elif status.down:
        names = " and ".join(button.upper() for button in status.down)
        yield Finding("pins", "note", f"{names} is down.", f"If nobody is holding it: {BUTTON_WIRES}")
    else:
        yield Finding("pins", "good", f"They are open through {status.library}, and every button is up.")
