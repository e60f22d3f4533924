"""Where frames come from."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from coinbowl_vision.cameras.camera import Camera
from coinbowl_vision.cameras.pi import NoPiCamera, PiCamera
from coinbowl_vision.cameras.stream import BAD_ADDRESS, SCHEMES, StreamCamera, host_of
from coinbowl_vision.cameras.usb import UsbCamera, webcams
from coinbowl_vision.cameras.video import VideoCamera, frames
from coinbowl_vision.errors import VisionError


def camera_opener(spec: str, *, memory: Path) -> Callable[[], Camera]:
    """A way to open `auto`, `pi`, `usb:N`, a stream or a video. `memory` is for a Pi camera's settings."""
    if spec == "auto":
        return partial(_first_camera, memory)
    if spec == "pi":
        return partial(PiCamera, memory)
    if usb := re.fullmatch(r"usb:([0-9]{1,3})", spec):
        return partial(UsbCamera, int(usb[1]))
    if spec.lower().startswith(SCHEMES):
        host_of(spec)
        return partial(StreamCamera, spec)
    try:
        found = Path(spec).is_file()
    except OSError:
        found = False
    if not found and re.search(r"://|@|\?", spec):  # it may hold a password, and so is not shown
        raise VisionError(BAD_ADDRESS)
    if not found:
        raise VisionError(
            f"“{spec}” is not a camera: give auto, pi, usb:0, browser, none, a stream or a video that exists."
        )
    next(frames(Path(spec)))
    video = VideoCamera(Path(spec))
    return lambda: video  # opening it again must not play its landings again


def _first_camera(memory: Path) -> Camera:
    try:
        return PiCamera(memory)
    except NoPiCamera:
        pass
    errors = []
    for webcam in (webcam for webcam in webcams() if not webcam.built_in):
        try:
            return UsbCamera(webcam.number)
        except VisionError as error:
            errors.append(error)
    raise (
        errors[0]
        if errors
        else VisionError("No camera was found: check its cable, or choose one on the Camera page.")
    )
