"""A Raspberry Pi camera module, through picamera2."""

import logging
import os
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from coinbowl_vision.cameras.fitting import Fit, fit_to, recall, round_things, shows_coin, store
from coinbowl_vision.coins.rims import Rim
from coinbowl_vision.errors import VisionError
from coinbowl_vision.pictures import Picture

log = logging.getLogger(__name__)

FRAME_SIDE = 960  # pixels, the short way: a 24 mm coin in the stand is about 170 across
WIDEST = 3 / 2  # the shape of the stand's floor, and of most dice trays
TIMEOUT = 2.0  # seconds. With a loose cable a capture would wait for ever
BUFFERS = 3
SETTLING = 30  # frames for the camera's own exposure and white balance
LONGEST_WAIT = 40  # frames. A setting takes about 7 to show, and the lens up to 10 to cross its range
LENS_SETTLING = 3  # frames. The metadata tells where the lens was last sent, and not where it has got to
# A sensor has only some values, so the metadata may be off by this share and this amount.
TOLERANCES = {
    "ExposureTime": (0.02, 40.0),
    "AnalogueGain": (0.05, 0.0),
    "ColourGains": (0.02, 0.0),
    "LensPosition": (0.0, 0.05),
}
GLANCE_EVERY = 30  # frames between looks for a first coin to fit to
USUAL_DIOPTRES = 5.5  # 18 cm, near enough to find a coin's rim in any build
MANUAL_FOCUS = 0


def frame_size(sensor: tuple[int, int]) -> tuple[int, int]:
    """Width and height. It keeps the sensor's whole height, and no more of its width than a dish needs."""
    return 32 * round(FRAME_SIDE * min(sensor[0] / sensor[1], WIDEST) / 32), FRAME_SIDE


class NoPiCamera(VisionError):
    """There is none, as opposed to one that does not work."""


class PiCamera:
    """Uses stored settings if it has them. Otherwise it fits itself to the first coin that it sees."""

    live = True

    def __init__(self, memory: Path) -> None:
        self._memory = memory
        self._camera = _open()
        self._frames = 0
        self._dioptres: float | None = None
        self._seen: list[Rim] = []
        self._tried: deque[Rim] = deque(maxlen=20)
        try:
            self._start()
        except BaseException:
            self.close()
            raise

    def _start(self) -> None:
        camera = self._camera
        width, height = camera.sensor_resolution
        configuration = camera.create_video_configuration(
            main={"size": frame_size((width, height)), "format": "RGB888"},  # B, G, R in memory
            # Left to itself, picamera2 picks a sensor mode that crops the floor.
            sensor={"output_size": (width // 2, height // 2), "bit_depth": 10},
            buffer_count=BUFFERS,
            queue=False,
        )
        camera.start(configuration)
        fit = recall(self._memory, camera.camera_properties["Model"])
        self._fitted = fit is not None
        self._view(fit or self._meter())

    def read(self) -> Picture:
        frame, _ = self._capture()
        self._frames += 1
        if not self._fitted and self._frames % GLANCE_EVERY == 0:
            before, self._seen = self._seen, round_things(frame)
            for thing in self._seen:
                if _among(thing, before) and not _among(thing, self._tried):
                    return self._fit_to(thing)
        return frame

    def refit(self) -> None:
        self._fitted = False
        self._tried.clear()
        for thing in round_things(self._view(self._meter()))[:3]:
            if not self._fitted:
                self._fit_to(thing)

    def close(self) -> None:
        self._camera.cancel_all_and_flush()  # a capture that timed out would make stopping hang
        self._camera.close()

    def _fit_to(self, thing: Rim) -> Picture:
        rough = self._fit
        frame = self._view(fit_to(thing, rough, self._view))
        self._fitted = shows_coin(frame, thing)
        if not self._fitted:  # it was a lamp, or it was picked up half-way
            self._tried.append(thing)
            return self._view(rough)
        store(self._memory, self._fit)
        return frame

    def _meter(self) -> Fit:
        """What the camera's own automation settles on."""
        self._camera.set_controls({"ExposureTime": 0, "AnalogueGain": 0, "AeEnable": True, "AwbEnable": True})
        for _ in range(SETTLING):
            _, said = self._capture()
        dioptres = USUAL_DIOPTRES if "LensPosition" in self._camera.camera_controls else None
        model = self._camera.camera_properties["Model"]
        metered = Fit(model, said["ExposureTime"], said["AnalogueGain"], said["ColourGains"], dioptres)
        return metered.brighter(1)  # the same light, within the limits on exposure

    def _view(self, fit: Fit) -> Picture:
        """Lock these settings, and return the first frame that was taken with them."""
        self._fit = fit
        wanted: dict[str, Any] = {
            "ExposureTime": round(self._within_limits("ExposureTime", fit.exposure)),
            "AnalogueGain": self._within_limits("AnalogueGain", fit.gain),
            "ColourGains": fit.colour_gains,
        }
        modes: dict[str, Any] = {"AwbEnable": False}
        if fit.dioptres is not None:
            wanted["LensPosition"] = self._within_limits("LensPosition", fit.dioptres)
            modes["AfMode"] = MANUAL_FOCUS
        self._camera.set_controls(modes | wanted)
        frame = self._await(wanted)
        if fit.dioptres != self._dioptres:
            self._dioptres = fit.dioptres
            for _ in range(LENS_SETTLING):
                frame = self._capture()[0]
        return frame

    def _within_limits(self, control: str, value: float) -> float:
        least, most, _ = self._camera.camera_controls[control]
        return float(min(max(value, least), most))

    def _await(self, wanted: dict[str, Any]) -> Picture:
        """The first frame whose metadata shows every one of these values."""
        for _ in range(BUFFERS + 1):  # these were ordered before, and could agree only by chance
            self._capture()
        for _ in range(LONGEST_WAIT):
            frame, said = self._capture()
            late = [
                name
                for name, value in wanted.items()
                if not np.allclose(said.get(name, np.nan), value, *TOLERANCES[name])
            ]
            if not late:
                return frame
        log.warning("The camera did not take its new %s.", " or ".join(late))
        return frame

    def _capture(self) -> tuple[Picture, dict[str, Any]]:
        try:
            (frame,), metadata = self._camera.capture_arrays(wait=TIMEOUT)
        except TimeoutError:
            raise VisionError("The Pi camera has stopped: check its ribbon cable at both ends.") from None
        return frame, metadata


def _among(thing: Rim, others: Iterable[Rim]) -> bool:
    return any(thing.apart(other) < thing.radius / 10 for other in others)


def _open() -> Any:
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        raise NoPiCamera(f"The Pi camera needs the system's python3-picamera2 package ({error}).") from error
    except ValueError as error:
        raise VisionError("picamera2 clashes with this numpy: use the system's numpy, not pip's.") from error
    # libcamera lists webcams too, which have none of these controls.
    modules = [n for n, camera in enumerate(Picamera2.global_camera_info()) if "usb" not in camera["Id"]]
    if not modules:
        raise NoPiCamera("No Pi camera was found: switch off, and check its ribbon cable at both ends.")
    camera = Picamera2.__new__(Picamera2)
    try:
        camera.__init__(modules[0])
    except RuntimeError as error:
        # picamera2 leaves its pipe open here, and an evening of retries would use up the process's files.
        camera.notifymeread.close()
        os.close(camera.notifyme_w)
        raise VisionError("The Pi camera is busy: another program is using it.") from error
    return camera
