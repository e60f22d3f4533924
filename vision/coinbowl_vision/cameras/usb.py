"""A webcam, which looks after its own exposure and focus."""

import sys
from pathlib import Path

import cv2

from coinbowl_vision.errors import VisionError
from coinbowl_vision.pictures import Picture

WARM_UP = 15  # frames, in which a webcam finds its exposure
DEVICES = Path("/sys/class/video4linux")


def usb_numbers() -> list[int]:
    """The webcams that are plugged in. A Pi also lists its codecs as video devices."""
    if sys.platform != "linux":
        return [0]
    devices = [device for device in DEVICES.glob("video*") if "/usb" in str(device.resolve())]
    return sorted(int(device.name.removeprefix("video")) for device in devices)


class UsbCamera:
    live = True

    def __init__(self, number: int) -> None:
        self._name = f"USB camera {number}"
        if sys.platform == "linux" and not (DEVICES / f"video{number}").exists():
            raise VisionError(f"{self._name} is not plugged in.")
        self._capture = cv2.VideoCapture(number)
        # Uncompressed frames of this size would come only ten times a second over USB 2.
        self._capture.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 960)
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 2)
        if not all(self._capture.grab() for _ in range(WARM_UP)):
            self.close()
            raise VisionError(f"{self._name} gives no picture: another program may be using it.")

    def read(self) -> Picture:
        ok, frame = self._capture.read()
        if not ok:
            raise VisionError(f"{self._name} has stopped: check its cable.")
        return frame

    def refit(self) -> None:
        pass

    def close(self) -> None:
        self._capture.release()
