"""The doctor's hands inside a running table, which alone may touch the camera and the pins."""

from collections.abc import Collection
from typing import Protocol

from coinbowl.doctor import clip
from coinbowl.doctor.report import Reports
from coinbowl.doctor.status import Status
from coinbowl.panel.panel import Panel
from coinbowl.panel.ring import Ring
from coinbowl.panel.signals import DARK, Beat
from coinbowl.panel.wiring import Wiring
from coinbowl.rules.questions import Refused
from coinbowl.runtime.service import Service

LOAN = 3.0  # seconds for which the game goes without its buttons, so that a doctor who quits returns them
SHOWN = 2.0  # seconds
BEATS = {
    "red": Beat((1, 0, 0), None, SHOWN),
    "green": Beat((0, 1, 0), None, SHOWN),
    "blue": Beat((0, 0, 1), None, SHOWN),
    "buzzer": Beat(DARK, 2093, SHOWN / 2),
}


class Hands(Protocol):
    """A bench, whether in this process or in the service."""

    def status(self) -> Status: ...

    def presses(self) -> list[str]: ...

    def show(self, output: str) -> None: ...

    def clip(self, seconds: int) -> bytes: ...

    def report(self) -> bytes: ...


class Bench:
    """Any thread may call it."""

    def __init__(self, service: Service) -> None:
        self._service, self._writer = service, service.writer
        self.reports = Reports(service)
        self._wiring: Wiring | None = None
        self._panel: Panel | None = None
        self._ring: Ring | None = None
        self._heard: list[str] = []
        self._now = self._lent_until = 0.0
        self._dark_until: float | None = None

    def attach(self, wiring: Wiring, panel: Panel, ring: Ring | None) -> None:
        self._wiring, self._panel, self._ring = wiring, panel, ring
        self._service.device.every_tick(self._tick)

    def status(self) -> Status:
        """It wakes the ring, as a picture cannot be judged in the dark."""
        return self._writer.ask(self._status).result()

    def presses(self) -> list[str]:
        """The presses since the last call. For a moment after each call, they do not reach the game."""
        return self._writer.ask(self._borrow).result()

    def show(self, output: str) -> None:
        """Light one colour, sound the buzzer, or blink the ring."""
        self._writer.ask(lambda: self._show(output)).result()

    def clip(self, seconds: int) -> bytes:
        if not self.status().frame or not self._service.lookout:
            raise Refused("The camera gives no picture, so there is nothing to record.")
        return clip.record(self._service.lookout.timed_frame, seconds)

    def report(self, clips: Collection[int] | None = None) -> bytes:
        """A report's file, with those clips or else all that are worth saving."""
        return self.reports.file(self.status(), clips)

    def _status(self) -> Status:
        if self._ring:
            self._ring.touch()
        frame = self._service.lookout.frame() if self._service.lookout else None
        buttons = self._wiring.buttons if self._wiring else {}
        faults, floor = self._service.snapshot.faults, self._service.floor
        return Status(
            has_camera=self._service.lookout is not None,
            camera_fault=floor.fault,
            frame=None if frame is None else (frame.shape[1], frame.shape[0]),
            advice=floor.advice,
            coins=tuple(2 * float(coin.radius) for coin in floor.coins),
            library=type(buttons["shoot"].pin_factory).__name__.removesuffix("Factory") if buttons else None,
            panel_faults=tuple(faults[part] for part in ("pins", "buttons") if part in faults),
            buttons=tuple(buttons),
            down=tuple(name for name, button in buttons.items() if button.is_pressed),
            outputs=self._outputs(),
            mount=self._service.snapshot.settings.mount,
            mute=self._service.snapshot.settings.mute,
        )

    def _outputs(self) -> tuple[str, ...]:
        wired = [
            name for name in BEATS if self._panel and getattr(self._service.snapshot.settings, f"{name}_pin")
        ]
        return (*wired, "ring") if self._ring else tuple(wired)

    def _borrow(self) -> list[str]:
        if not self._panel:
            raise Refused("This table has no buttons.")
        self._panel.borrower, self._lent_until = self._heard.append, self._now + LOAN
        heard = self._heard.copy()
        self._heard.clear()
        return heard

    def _show(self, output: str) -> None:
        if output not in self._outputs() or not self._panel:
            raise Refused(f"This table has no “{output}” to show.")
        if output in BEATS:
            self._panel.lights.play([BEATS[output], Beat(DARK, None, 1)])
        elif self._ring:
            self._ring.sleep()
            self._dark_until = self._now + SHOWN

    def _tick(self, now: float) -> None:
        self._now = now
        if self._panel and self._panel.borrower and now > self._lent_until:
            self._panel.borrower = None
            self._heard.clear()
        if self._ring and self._dark_until and now > self._dark_until:
            self._dark_until = None
            self._ring.touch()
