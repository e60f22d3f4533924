"""A short video of what the camera sees, which `coinbowl watch` can replay."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import cv2

from coinbowl.storage.trouble import Trouble
from coinbowl_vision.pictures import Picture

# In seconds.
LONGEST = 20
GLANCE = 0.005


def record(
    latest: Callable[[], Picture | None],
    seconds: int,
    clock: Callable[[], float] = time.monotonic,
    sleep: Callable[[float], object] = time.sleep,
) -> bytes:
    """An MP4 of each frame that the table saw, once: a repeat would look like a coin at rest.

    Frames wait as JPEGs, because a small Pi can neither hold them whole nor encode video this fast.
    """
    jpegs: list[Picture] = []
    start, last = clock(), None
    while (elapsed := clock() - start) < min(seconds, LONGEST) and (frame := latest()) is not None:
        if frame is not last:
            jpegs.append(cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 92])[1])
            last = frame
        sleep(GLANCE)
    if last is None:
        raise Trouble("The camera stopped before anything was recorded.")
    return _encode(jpegs, max(1.0, round(len(jpegs) / elapsed, 1)), (last.shape[1], last.shape[0]))


def _encode(jpegs: list[Picture], fps: float, size: tuple[int, int]) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "clip.mp4")
        video = cv2.VideoWriter(str(path), int.from_bytes(b"mp4v", "little"), fps, size)
        if not video.isOpened():
            raise Trouble("This OpenCV cannot write an MP4 file.")
        for jpeg in jpegs:
            if (frame := cv2.imdecode(jpeg, cv2.IMREAD_COLOR)) is not None:
                video.write(frame)
        video.release()
        return path.read_bytes()
