"""Where frames come from."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from coinbowl_vision.cameras.camera import Camera
from coinbowl_vision.cameras.pi import NoPiCamera, PiCamera
from coinbowl_vision.cameras.usb import UsbCamera, usb_numbers
from coinbowl_vision.cameras.video import VideoCamera, frames
from coinbowl_vision.errors import VisionError


def camera_opener(spec: str, *, memory: Path) -> Callable[[], Camera]:
    """A way to open `auto`, `pi`, `usb:N` or a video. A Pi camera keeps its settings in `memory`."""
    if spec == "auto":
        return partial(_first_camera, memory)
    if spec == "pi":
        return partial(PiCamera, memory)
    if usb := re.fullmatch(r"usb:([0-9]{1,3})", spec):
        return partial(UsbCamera, int(usb[1]))
    try:
        found = Path(spec).is_file()
    except OSError:
        found = False
    if not found:
        raise VisionError(
            f"“{spec}” is not a camera: give auto, pi, usb:0, none or a video file that exists."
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
    for number in usb_numbers():
        try:
            return UsbCamera(number)
        except VisionError as error:
            errors.append(error)
    raise errors[0] if errors else VisionError("No camera was found: check its cable.")
