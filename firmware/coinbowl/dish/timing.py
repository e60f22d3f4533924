"""Which press goes with which coin, when the coin came first. Every such rule of timing is here."""

from typing import Literal, NamedTuple

from coinbowl_vision import Landing

# All in seconds.
PRESS_AFTER_FLIP = 2.0  # a SHOOT this soon after a landing is that coin's shot
FLIP_AFTER_PRESS = 4.0  # a claimed coin this soon after a SHOOT that names nobody is that press's shot
SECOND_COIN = 10.0  # for this long after a shot, another coin may be its real one
CAMERA_LAG = 1.0  # a quick player can name a face before the camera reports its coin


class Made(NamedTuple):
    """A shot that has had only a coin or only a press, and so may yet be given the other."""

    flip: int
    at: float
    by: Literal["coin", "press"]
    guessed: bool  # nothing said whose it was, so it went to the current archer


class Moment(NamedTuple):
    about: int
    at: float


class Timing:
    """The last few seconds' coins and presses that may yet turn out to belong together."""

    def __init__(self) -> None:
        self._strays: list[Landing] = []  # coins that had no shot
        self._made: list[Made] = []
        self._paired: Moment | None = None  # the flip that was given a stray
        self._named: Moment | None = None  # the character who named a face that the camera had not seen
        self._overruled: Moment | None = None  # the archer whose SHOOT was taken for another's coin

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
        return _if_recent(paired, landing)

    def made(self, shot: Made) -> None:
        self._made = [*(m for m in self._made if shot.at - m.at <= SECOND_COIN and m.flip != shot.flip), shot]

    def unpressed(self, now: float) -> list[Made]:
        return [m for m in self._made if m.by == "coin" and now - m.at <= PRESS_AFTER_FLIP]

    def unthrown(self, now: float) -> list[Made]:
        return [m for m in self._made if m.by == "press" and now - m.at <= SECOND_COIN]

    def thrown(self, flip: int) -> None:
        self._made = [made for made in self._made if (made.flip, made.by) != (flip, "press")]

    def matched(self, flip: int) -> None:
        """That shot now has both its press and its coin."""
        self._made = [made for made in self._made if made.flip != flip]

    def overruled(self, archer: int, now: float) -> None:
        self._overruled = Moment(archer, now)

    def take_overruled(self, landing: Landing) -> int | None:
        """The archer who may have meant that SHOOT after all, and have thrown this coin."""
        overruled, self._overruled = self._overruled, None
        return _if_recent(overruled, landing)

    def named(self, character: int, now: float) -> None:
        self._named = Moment(character, now)

    def may_be_named(self, landing: Landing, owner: int | None = None) -> bool:
        """Whether this may be the coin whose face a player has just given."""
        named = self._named
        return named is not None and owner in (None, named.about) and landing.time - named.at < CAMERA_LAG

    def forget_named(self) -> None:
        self._named = None


def _if_recent(moment: Moment | None, landing: Landing) -> int | None:
    return moment.about if moment and landing.time - moment.at <= SECOND_COIN else None
