"""Where frames come from."""

from collections.abc import Callable
from pathlib import Path

from coinbowl_vision.cameras.camera import Camera


def camera_opener(spec: str, *, memory: Path) -> Callable[[], Camera]:
    raise NotImplementedError
