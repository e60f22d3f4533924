"""A short video of what the camera sees, which `coinbowl watch` can replay."""

import struct
import tempfile
import time
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

import cv2

from coinbowl.storage.trouble import Trouble
from coinbowl_vision.pictures import Picture

# In seconds.
LONGEST = 20
GLANCE = 0.005

TIMES = (b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stts")  # the boxes that lead to an MP4's frame times


def record(
    latest: Callable[[], tuple[float, Picture] | None],
    seconds: int,
    clock: Callable[[], float] = time.monotonic,
    sleep: Callable[[float], object] = time.sleep,
) -> bytes:
    """An MP4 of each frame that the table saw, once and at its own time: a repeat would look like rest.

    Frames wait as JPEGs, because a small Pi can neither hold them whole nor encode video this fast.
    """
    jpegs: list[Picture] = []
    times: list[float] = []
    start, last = clock(), None
    while clock() - start < min(seconds, LONGEST) and (timed := latest()) is not None:
        taken, frame = timed
        if last is not None and (frame.shape != last.shape or not 0 <= taken - times[-1] < LONGEST):
            break  # the camera was turned or changed, and what follows is another film
        if last is None or taken > times[-1]:
            jpegs.append(cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 92])[1])
            times.append(taken)
            last = frame
        sleep(GLANCE)
    if last is None:
        raise Trouble("The camera stopped before anything was recorded.")
    lengths = [after - before for before, after in pairwise(times)]
    lengths.append(lengths[-1] if lengths else seconds)
    fps = round(len(lengths) / sum(lengths), 2)
    return _timed(_encode(jpegs, fps, (last.shape[1], last.shape[0])), lengths)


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


def _timed(boxes: bytes, lengths: Sequence[float], path: Sequence[bytes] = TIMES) -> bytes:
    """OpenCV writes one frame rate only, so share the video's length out among its frames afresh.

    The table of times comes after the pictures, so it can grow without moving them.
    """
    at = 0
    while boxes[at + 4 : at + 8] != path[0]:
        if not (size := int.from_bytes(boxes[at : at + 4])):
            raise Trouble("This OpenCV writes an MP4 file whose frames cannot be timed.")
        at += size
    end = at + int.from_bytes(boxes[at : at + 4])
    body = boxes[at + 8 : end]
    if path[1:]:
        body = _timed(body, lengths, path[1:])
    else:
        ticks = sum(frames * each for frames, each in struct.iter_unpack(">II", body[8:])) / sum(lengths)
        rows = (struct.pack(">II", 1, max(1, round(length * ticks))) for length in lengths)
        body = struct.pack(">II", 0, len(lengths)) + b"".join(rows)
    return boxes[:at] + (len(body) + 8).to_bytes(4) + path[0] + body + boxes[end:]
