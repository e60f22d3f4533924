"""A video file: played at its own pace as a camera, or watched as fast as it decodes."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import cv2

from coinbowl_vision.cameras.camera import Pace
from coinbowl_vision.coins.purse import Purse
from coinbowl_vision.errors import VisionError
from coinbowl_vision.floor import Floor
from coinbowl_vision.pictures import Picture
from coinbowl_vision.watcher import Watcher

MOST_PIXELS = 4096 * 2304  # in a frame
SHORTEST_SIDE = 120
ERRORS_ONLY = 2
MOST_DAMAGED = 1000  # frames in a row
SHORTFALL = 1.5  # seconds by which a sound file may end before its header says
DAMAGED = "The video is damaged here, so a landing may have been missed."


def quieten() -> None:
    """Or FFmpeg and OpenCV add their own words to ours. OpenCV 5 moved the function."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    getattr(cv2.utils, "logging", cv2).setLogLevel(ERRORS_ONLY)


def frames(
    path: Path,
    wanted: Callable[[float], bool] = lambda time: True,
    damaged: Callable[[float], None] = lambda time: None,
) -> Iterator[tuple[float, Picture]]:
    """Each frame that is wanted, with its time in seconds. `damaged` is told where frames were lost."""
    try:
        path.open("rb").close()
    except OSError as error:
        raise VisionError(f"Cannot read {path}: {error.strerror}.") from error
    quieten()
    capture = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG)
    try:
        width, height = capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if width * height > MOST_PIXELS or 0 < min(width, height) < SHORTEST_SIDE:
            raise VisionError(f"{path} is {width:.0f} × {height:.0f}: a video must be from 120 pixels to 4K.")
        period = 1 / max(1.0, capture.get(cv2.CAP_PROP_FPS))
        time = -period
        while (failures := _grab(capture)) is not None:
            if failures:
                damaged(time + period)
            # Phones vary their frame rate, so stamps come first. The last few frames may have none.
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            time = stamp if stamp > time else time + period
            if wanted(time) and (frame := capture.retrieve()[1]) is not None:
                yield time, frame
        if time < 0:
            raise VisionError(f"{path} is not a video that can be played, or is cut short: try a whole MP4.")
        if time + SHORTFALL < capture.get(cv2.CAP_PROP_FRAME_COUNT) * period:
            damaged(time + period)
    finally:
        capture.release()


def _grab(capture: cv2.VideoCapture) -> int | None:
    """How many damaged frames came before the next good one. Each fails just as the end of the file does."""
    all_in = capture.get(cv2.CAP_PROP_POS_FRAMES) == capture.get(cv2.CAP_PROP_FRAME_COUNT) > 0
    return next((tries for tries in range(1 if all_in else MOST_DAMAGED) if capture.grab()), None)


def watch_video(path: Path, purse: Purse, *, dice: bool = False) -> Iterator[tuple[float, Floor]]:
    """The floor at each moment that is looked at, in seconds into the video. Damage is told as a fault."""
    watcher, floor = Watcher(purse), Floor()
    watcher.dice = dice
    damage: list[float] = []

    def faults() -> Iterator[tuple[float, Floor]]:
        while damage:
            yield damage.pop(0), replace(floor.without_news(), fault=DAMAGED)

    for time, frame in frames(path, watcher.wants, damage.append):
        yield from faults()
        yield time, (floor := watcher.see(frame, time))
    yield from faults()


class VideoCamera:
    """Plays once, and then rests on its last frame. On a busy machine it runs late and skips nothing."""

    live = False

    def __init__(self, path: Path, pace: Pace | None = None) -> None:
        self._frames = frames(path)
        self._pace = pace or Pace()
        self._last: Picture
        self.taken, self.unbroken = 0.0, True

    def read(self) -> Picture:
        time, self._last = next(self._frames, None) or (self._pace.elapsed() + 0.1, self._last)
        self._pace.wait_until(time)
        self.taken = time
        return self._last

    def refit(self) -> None:
        pass

    def close(self) -> None:
        pass
