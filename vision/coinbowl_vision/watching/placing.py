"""Things are found in a picture that is held steady, and are reported where the camera shows them."""

from dataclasses import replace
from typing import TypeVar

from coinbowl_vision.floor import Coin, Die, Floor, Passed
from coinbowl_vision.outline import Outline
from coinbowl_vision.watching.drift import Shift
from coinbowl_vision.watching.motion import SHORT_SIDE

NOTICED = 0.006  # of the picture's shorter side: a drift worth moving what is reported for

Thing = TypeVar("Thing", Coin, Die, Passed)


class Placing:
    """For frames of one shape, of which a glimpse is `scale` times the size."""

    def __init__(self, shape: tuple[int, ...], scale: float) -> None:
        self._shape, self._scale, self._shift = shape, scale, Shift()

    def placed(self, floor: Floor, shift: Shift) -> Floor:
        if shift.apart(self._shift) > NOTICED:
            self._shift = shift
        if self._shift == Shift():
            return floor
        return replace(
            floor,
            outline=floor.outline and self._moved(floor.outline),
            coins=tuple(map(self._shown, floor.coins)),
            dice=tuple(map(self._shown, floor.dice)),
            passed=tuple(map(self._shown, floor.passed)),
            made_out=tuple(map(self._shown, floor.made_out)),
            landings=tuple(replace(one, coin=self._shown(one.coin)) for one in floor.landings),
            throws=tuple(replace(one, dice=tuple(map(self._shown, one.dice))) for one in floor.throws),
        )

    def _shown(self, thing: Thing) -> Thing:
        place = self._where(thing.place.centre)
        return replace(thing, x=place.real, y=place.imag)

    def _moved(self, outline: Outline) -> Outline:
        height, width = self._shape[:2]
        places = (self._where(complex(x * width, y * height)) for x, y in outline.corners)
        return Outline.through(places, width, height, is_round=outline.round)

    def _where(self, place: complex) -> complex:
        half, scale = 0.5 + 0.5j, self._scale  # a pixel's place is its middle
        return (self._shift.place((place + half) * scale - half, SHORT_SIDE) + half) / scale - half
