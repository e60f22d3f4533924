"""Which press goes with which coin, when the coin came first. Every such rule of timing is here."""

from typing import NamedTuple

from coinbowl_vision import Landing

# All in seconds.
PRESS_AFTER_FLIP = 2.0  # a SHOOT this soon after a landing is that coin's shot
SECOND_COIN = 10.0  # for this long after such a shot, another coin may be its real one
CAMERA_LAG = 1.0  # a quick player can name a face before the camera reports its coin


class Moment(NamedTuple):
    flip: int
    at: float


class Timing:
    """The last few seconds' coins and presses that may yet turn out to belong together."""

    def __init__(self) -> None:
        self._strays: list[Landing] = []  # coins that had no shot
        self._unpressed: list[Moment] = []  # shots that a coin made by itself
        self._paired: Moment | None = None  # a shot that was given a stray
        self._named_at = -CAMERA_LAG  # when a player last named a face that the camera had not seen

    def strayed(self, landing: Landing) -> None:
        self._strays = [*self.strays(landing.time), landing]

    def strays(self, now: float) -> list[Landing]:
        return [stray for stray in self._strays if now - stray.time <= PRESS_AFTER_FLIP]

    def pair(self, stray: Landing, flip: int, now: float) -> None:
        self._strays.remove(stray)
        self._paired = Moment(flip, now)

    def take_paired(self, landing: Landing) -> int | None:
        """The flip that was given a stray, if this coin may be its real one."""
        paired, self._paired = self._paired, None
        return paired.flip if paired and landing.time - paired.at <= SECOND_COIN else None

    def shot_unpressed(self, flip: int, at: float) -> None:
        self._unpressed = [*(m for m in self._unpressed if at - m.at <= PRESS_AFTER_FLIP), Moment(flip, at)]

    def unpressed(self, now: float) -> list[int]:
        return [moment.flip for moment in self._unpressed if now - moment.at <= PRESS_AFTER_FLIP]

    def pressed(self, flip: int) -> None:
        self._unpressed = [moment for moment in self._unpressed if moment.flip != flip]

    def named(self, now: float) -> None:
        self._named_at = now

    def may_be_named(self, landing: Landing) -> bool:
        """Whether this may be the coin whose face a player has just given."""
        return landing.time - self._named_at < CAMERA_LAG

    def forget_named(self) -> None:
        self._named_at = -CAMERA_LAG
