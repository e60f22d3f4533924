"""A camera app or a board that serves a stream, at an `http` or `rtsp` address."""

import threading
from urllib.parse import urlsplit

import cv2

from coinbowl_vision.cameras.video import quieten
from coinbowl_vision.errors import VisionError
from coinbowl_vision.pictures import Picture

SCHEMES = ("http://", "https://", "rtsp://", "rtsps://")
TIMEOUT = 4000  # milliseconds, to connect and for each frame
BAD_ADDRESS = (
    "Write a stream’s address as http://NAME:PASSWORD@HOST:PORT/PATH, or the same with https, rtsp or rtsps. "
    "The name, the password and the port may be left out, and a / in a password is %2F."
)


def host_of(address: str) -> str:
    """All that is ever shown of an address, which may hold a password."""
    try:
        parts = urlsplit(address)
        if parts.hostname and parts.port != 0:  # a port that is no number raises
            return parts.hostname
    except ValueError:
        pass
    raise VisionError(BAD_ADDRESS)


class StreamCamera:
    """Keeps only the newest frame. It gives up on silence, so that the lookout can say so and try again."""

    live = False  # an encoder may repeat a still scene exactly

    def __init__(self, address: str) -> None:
        self._host = host_of(address)
        quieten()
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, TIMEOUT, cv2.CAP_PROP_READ_TIMEOUT_MSEC, TIMEOUT]
        scheme, rest = address.split(":", 1)
        self._capture = cv2.VideoCapture(f"{scheme.lower()}:{rest}", cv2.CAP_FFMPEG, limits)
        if not self._capture.isOpened():
            from coinbowl_vision.cameras.refusals import trouble_at  # HTTP and TLS are slow to load

            raise VisionError(f"The stream at {self._host} {trouble_at(urlsplit(address), TIMEOUT / 1000)}.")
        self._changed = threading.Condition()
        self._newest: Picture | None = None
        self._running = True
        self._thread = threading.Thread(target=self._keep_up, name="stream", daemon=True)
        self._thread.start()

    def _keep_up(self) -> None:
        """Frames that nobody takes wait in the network, and each would be older than the last."""
        while self._running:
            ok, frame = self._capture.read()
            with self._changed:
                if ok:
                    self._newest = frame
                else:
                    self._running = False
                self._changed.notify()

    def read(self) -> Picture:
        with self._changed:
            self._changed.wait_for(lambda: self._newest is not None or not self._running, 2 * TIMEOUT / 1000)
            frame, self._newest = self._newest, None
        if frame is None:
            raise VisionError(f"The stream at {self._host} has stopped: check that it is on, and its Wi-Fi.")
        return frame

    def refit(self) -> None:
        pass

    def close(self) -> None:
        self._running = False
        self._thread.join()
        self._capture.release()
