"""A webcam, which looks after its own exposure and focus."""

import re
import sys
from pathlib import Path
from typing import NamedTuple

import cv2

from coinbowl_vision.errors import VisionError
from coinbowl_vision.pictures import Picture

WARM_UP = 15  # frames, in which a webcam finds its exposure
MJPG = int.from_bytes(b"MJPG", "little")  # uncompressed, USB 2 would carry only ten frames a second
DEVICES = Path("/sys/class/video4linux")


# What makers call the camera above a laptop's screen, where the machine does not say that it is fixed.
_FACE_CAMERA = re.compile(r"integrated|built-?in|internal|facetime|user.facing|truevision|easycamera", re.I)


class Webcam(NamedTuple):
    """One that is plugged in."""

    number: int
    name: str
    built_in: bool  # or it may be: it would be watching the players


def _backend() -> int:
    """Each numbers the webcams in its own way, so the one that lists them must open them."""
    return {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_ANY)


def webcams() -> list[Webcam]:
    if sys.platform != "linux":
        try:
            from cv2_enumerate_cameras import enumerate_cameras
        except ImportError:  # it lacks its compiled part on Windows for ARM
            return []
        # Only a name tells a laptop's own camera here, and not always, so none is taken unasked.
        return [Webcam(found.index, found.name, True) for found in enumerate_cameras(_backend())]
    # A Pi also lists its codecs, and each webcam has a second node that gives no picture.
    nodes = (
        n for n in DEVICES.glob("video*") if "/usb" in str(n.resolve()) and _said(n / "index") in ("0", "")
    )
    return sorted(map(_webcam, nodes))


def _webcam(node: Path) -> Webcam:
    number, name = int(node.name.removeprefix("video")), _said(node / "name").partition(":")[0]
    fixed = _said(node / "device" / ".." / "removable") == "fixed"
    return Webcam(number, name or f"USB camera {number}", fixed or bool(_FACE_CAMERA.search(name)))


def _said(file: Path) -> str:
    try:
        return file.read_text(errors="replace").strip()
    except OSError:
        return ""


def _trouble(number: int) -> str:
    if sys.platform == "linux":
        return "gives no picture: another program may be using it"
    if all(webcam.number != number for webcam in webcams()):
        return "is not plugged in"
    if sys.platform == "darwin":  # where programs share a camera, and so it is never busy
        return "is not allowed: turn Camera on for your terminal in System Settings, under Privacy & Security"
    return "gives no picture: another program may be using it, or the camera’s privacy settings forbid it"


class UsbCamera:
    """The webcam that the system numbers so."""

    live = True

    def __init__(self, number: int) -> None:
        self._name = f"USB camera {number}"
        if sys.platform == "linux" and not (DEVICES / f"video{number}").exists():
            raise VisionError(f"{self._name} is not plugged in.")
        self._capture = cv2.VideoCapture(number, _backend())
        self._capture.set(cv2.CAP_PROP_FOURCC, MJPG)  # first, as Linux offers other sizes in each format
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 960)
        self._capture.set(cv2.CAP_PROP_FOURCC, MJPG)  # and again, as Windows forgets it at a new size
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 2)
        if not all(self._capture.grab() for _ in range(WARM_UP)):
            self.close()
            raise VisionError(f"{self._name} {_trouble(number)}.")

    def read(self) -> Picture:
        ok, frame = self._capture.read()
        if not ok:
            raise VisionError(f"{self._name} has stopped: check its cable.")
        return frame

    def refit(self) -> None:
        pass

    def close(self) -> None:
        self._capture.release()
