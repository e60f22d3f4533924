"""The camera in use: choosing it, outlining its dish, and taking in a browser's frames."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from coinbowl.engine.feed import Feed
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Value
from coinbowl.storage.folder import DataFolder
from coinbowl.storage.remembered import Remembered
from coinbowl_vision import Camera, Floor, Lookout, Purse, camera_opener
from coinbowl_vision.cameras.posted import PostedCamera
from coinbowl_vision.cameras.stream import SCHEMES, host_of
from coinbowl_vision.cameras.usb import webcams
from coinbowl_vision.floor import Complaint
from coinbowl_vision.outline import Outline

Sort = Literal["auto", "pi", "usb", "browser", "stream", "video", "virtual"]
PI_MODEL = Path("/proc/device-tree/model")


class CameraHealth(Value):
    """How the camera is doing, and how far its set-up has got."""

    sort: Sort
    name: str  # as a phone may choose it; empty for a stream or a video, whose address is not for phones
    fault: str | None = None
    advice: str | None = None
    complaint: Complaint | None = None
    crowded: bool = False
    coins: int = 0
    dice: int = 0
    size: tuple[int, int] | None = None
    outline: Outline | None = None
    drawn: bool = False  # the outline is a person's
    set_up: bool = True


def on_a_pi() -> bool:
    return PI_MODEL.exists() and b"Raspberry Pi" in PI_MODEL.read_bytes()


def choices() -> list[tuple[str, str]]:
    """The cameras that are plugged in: each one's setting, and its name."""
    return [("pi", "The Pi’s camera")] * on_a_pi() + [(f"usb:{w.number}", w.name) for w in webcams()]


class Cameras:
    """Only the writer's thread changes it. `post_frame` is for any."""

    def __init__(
        self,
        data: DataFolder,
        purse: Purse,
        remembered: Remembered,
        report: Callable[[Floor], None],
        clock: Callable[[], float],
    ) -> None:
        self._data, self._purse, self._remembered = data, purse, remembered
        self._posted = PostedCamera(clock)
        self._size: tuple[int, int] | None = None
        self.lookout = Lookout(None, purse, report, clock=clock)
        self.lookout.dice = True  # whatever lands gets a verdict
        self.name = "auto"  # its setting, without a stream's path or password
        self.sort: Sort = "auto"
        self.in_use = False
        self.demo: Callable[[str], None] | None = None  # throws one of these

    def throw(self, what: Literal["coin", "stranger", "dice"]) -> None:
        if self.sort != "virtual" or self.demo is None:
            raise Refused("Only the demo’s virtual dish can throw for you.")
        self.demo(what)

    def start(self) -> None:
        self.lookout.start()

    def stop(self) -> None:
        self.lookout.switch(None)
        self._posted.hang_up()
        self.lookout.stop()

    def opener(self, spec: str) -> Callable[[], Camera] | None:
        if spec == "none":
            return None
        return (lambda: self._posted) if spec == "browser" else camera_opener(spec, memory=self._data.camera)

    def use(self, spec: str, opener: Callable[[], Camera] | None) -> None:
        if self.in_use:
            self._purse.camera_moved()
        named: dict[str, Sort] = {sort: sort for sort in ("auto", "pi", "usb", "browser", "virtual")}
        is_stream = spec.lower().startswith(SCHEMES)
        self.sort = "stream" if is_stream else named.get(spec.partition(":")[0], "video")
        self.name, self.in_use, self._size = host_of(spec) if is_stream else spec, opener is not None, None
        self.lookout.outline = None
        self.lookout.switch(opener)
        self._posted.hang_up()

    def post_frame(self, jpeg: bytes, taken: float, sender: str, *, take_over: bool) -> bool:
        """Says whether the sender has taken over from another."""
        if self.sort != "browser":
            raise Refused("The table has another camera: choose this one on its Camera page.")
        ousted = self._posted.offer(jpeg, taken, sender, take_over=take_over)
        self.lookout.retry()
        return ousted

    def see(self, floor: Floor, feed: Feed) -> None:
        """A drawn dish holds only for the picture that it was drawn on."""
        if floor.size in (None, self._size):
            return
        before, self._size = self._size, floor.size
        notes = self._remembered.notes
        self.lookout.outline = notes.outline if notes.outlined == self._picture else None
        if before:
            self._purse.camera_moved()
            change = (
                "has been turned" if floor.size == before[::-1] else "now gives a picture of another size"
            )
            feed.say(f"The camera {change}. Nothing was counted meanwhile: check that it sees the dish.")

    def draw(self, outline: Outline | None) -> None:
        if self._size is None:
            raise Refused("The camera gives no picture yet.")
        if outline and outline.flaw:
            raise Refused(outline.flaw)
        self.lookout.outline = outline
        self._remembered.note(outline=outline, outlined=self._picture)

    def end_set_up(self) -> None:
        self._remembered.note(set_up=self.name)

    @property
    def is_fitted(self) -> bool:
        """It was built in or chosen by name, so if it gives no picture, that is a fault to be mended."""
        return self.sort in ("pi", "usb", "stream") or on_a_pi()

    @property
    def is_real(self) -> bool:
        """A film or the demo has nobody beside it to ask about its mount."""
        return self.sort not in ("video", "virtual")

    def health(self, floor: Floor) -> CameraHealth:
        return CameraHealth(
            self.sort,
            "" if self.sort in ("stream", "video") else self.name,
            floor.fault,
            floor.advice,
            floor.complaint,
            floor.crowded,
            len(floor.coins),
            len(floor.dice),
            floor.size,
            self.lookout.outline or floor.outline,
            drawn=self.lookout.outline is not None,
            set_up=not self.is_real or self._remembered.notes.set_up == self.name,
        )

    @property
    def _picture(self) -> str:
        return f"{self.name} {self._size}"
