"""The camera's thread."""

import time
from collections.abc import Callable

from coinbowl_vision.cameras.camera import Camera
from coinbowl_vision.disc import Picture
from coinbowl_vision.floor import Floor
from coinbowl_vision.purse import Purse


class Lookout:
    def __init__(
        self,
        opener: Callable[[], Camera],
        purse: Purse,
        report: Callable[[Floor], None],
        *,
        clock: Callable[[], float] = time.monotonic,
    ) -> None: ...

    def start(self) -> None: ...

    def stop(self) -> None: ...

    def sleep(self) -> None: ...

    def wake(self) -> None: ...

    def refit(self) -> None: ...

    def picture(self) -> bytes | None:
        return None

    def frame(self) -> Picture | None:
        return None
