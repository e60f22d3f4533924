"""A camera app or a board that serves a stream, at an `http` or `rtsp` address."""

from urllib.parse import urlsplit

import cv2

from coinbowl_vision.cameras.video import quieten
from coinbowl_vision.errors import VisionError
from coinbowl_vision.pictures import Picture

SCHEMES = ("http://", "https://", "rtsp://")
TIMEOUT = 4000  # milliseconds, to connect and for each frame


def host_of(address: str) -> str:
    """All that is ever shown of an address, which may hold a password."""
    try:
        host = urlsplit(address).hostname
    except ValueError:
        host = None
    if not host:
        raise VisionError("That stream’s address names no host: write it as http://HOST:PORT/PATH.")
    return host


class StreamCamera:
    """Gives up on a stream that is silent, so that the lookout can say so and try again."""

    live = False  # an encoder may repeat a still scene exactly

    def __init__(self, address: str) -> None:
        self._host = host_of(address)
        quieten()
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, TIMEOUT, cv2.CAP_PROP_READ_TIMEOUT_MSEC, TIMEOUT]
        scheme, rest = address.split(":", 1)
        self._capture = cv2.VideoCapture(f"{scheme.lower()}:{rest}", cv2.CAP_FFMPEG, limits)
        if not self._capture.isOpened():
            raise VisionError(
                f"The stream at {self._host} does not answer: check its address, and that it is on."
            )

    def read(self) -> Picture:
        ok, frame = self._capture.read()
        if not ok:
            raise VisionError(f"The stream at {self._host} has stopped: check that it is on, and its Wi-Fi.")
        return frame

    def refit(self) -> None:
        pass

    def close(self) -> None:
        self._capture.release()
