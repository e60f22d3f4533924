"""A short video of what the camera sees, which `coinbowl watch` can replay."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import cv2

from coinbowl.trouble import Trouble
from coinbowl_vision.pictures import Picture

FPS = 30
LONGEST = 20  # seconds


def record(
    latest: Callable[[], Picture | None],
    seconds: int,
    clock: Callable[[], float] = time.monotonic,
    sleep: Callable[[float], object] = time.sleep,
) -> bytes:
    """An MP4 that keeps real time: a frame that came late, or was missed, is repeated.

    Frames wait as JPEGs, because a small Pi can neither hold them whole nor encode video this fast.
    """
    jpegs: list[Picture] = []
    start, wanted = clock(), min(seconds, LONGEST) * FPS
    while len(jpegs) < wanted and (frame := latest()) is not None:
        jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 92])[1]
        size = frame.shape[1], frame.shape[0]
        jpegs += [jpeg] * max(1, int((clock() - start) * FPS) + 1 - len(jpegs))
        sleep(max(0.0, start + len(jpegs) / FPS - clock()))
    if not jpegs:
        raise Trouble("The camera stopped before anything was recorded.")
    return _encode(jpegs[:wanted], size)


def _encode(jpegs: list[Picture], size: tuple[int, int]) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "clip.mp4")
        video = cv2.VideoWriter(str(path), int.from_bytes(b"mp4v", "little"), FPS, size)
        if not video.isOpened():
            raise Trouble("This OpenCV cannot write an MP4 file.")
        for jpeg in jpegs:
            if (frame := cv2.imdecode(jpeg, cv2.IMREAD_COLOR)) is not None:
                video.write(frame)
        video.release()
        return path.read_bytes()
