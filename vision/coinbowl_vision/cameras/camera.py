"""What the lookout needs of a camera."""

from typing import Protocol

from coinbowl_vision.disc import Picture


class Camera(Protocol):
    def read(self) -> Picture:
        """Wait for the next frame, in BGR. Raises VisionError when none comes."""

    def refit(self) -> None:
        """Settle exposure and focus afresh, if this camera can."""

    def close(self) -> None: ...
