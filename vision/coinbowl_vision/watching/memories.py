"""The floor as it was last seen, and how that lies in the picture now."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from coinbowl_vision.circle import Circle
from coinbowl_vision.floor import Coin, Die
from coinbowl_vision.pictures import Array, Picture, middle
from coinbowl_vision.watching.drift import Shift
from coinbowl_vision.watching.light import WASHED_OUT, gain, without_bands
from coinbowl_vision.watching.likeness import ROUGHLY
from coinbowl_vision.watching.motion import (
    FACE,
    SHORT_SIDE,
    Glimpse,
    at,
    cells_of,
    paint,
    share,
    texture_of,
)
from coinbowl_vision.watching.turns import turns_between

SAME_SCENE, SURELY_THE_SAME = 0.5, 0.88  # how well its marks agree if the camera has not moved
TOO_DARK = 2.5  # how many times brighter a picture must become to bring things to light
PLAINLY = 60  # grey levels by which a thing stands out

Thing = Coin | Die


@dataclass(frozen=True, eq=False)
class Memory:
    """The floor at the end of a spell of seeing it. Places are in the steady picture."""

    glimpse: Glimpse
    things: tuple[Thing, ...]
    shift: Shift  # from there to that of the present view
    of_a_dish: bool  # or the camera may not yet have been set up
    unmoved: bool = True  # the camera is known to be where it was. A plain floor cannot show that
    field: Picture | None = None  # once it is aligned: 255 on what was then in the picture


def brighter(now: Glimpse, then: Glimpse) -> float:
    """How many times, though the two may differ in shape."""
    return middle(now.shades[::5, ::5]) / (middle(then.shades[::5, ::5]) + 1)


def aligned(memory: Memory, now: Glimpse, things: Sequence[Thing]) -> Memory | None:
    """As it would lie now, if the camera has stayed where it was, but for a turn of its picture."""
    then = memory.glimpse
    fits = []
    for turn in turns_between(then.shades.shape, now.shades.shape):
        shift = turn.after(memory.shift)
        shades = shift.back().undo(then.shades, shape=now.shades.shape)
        olds = tuple(_shifted(old, shift, then.scale, now.scale) for old in memory.things)
        in_place = sum(
            any(old.place.apart(one.place) < 0.4 * one.place.radius for one in things) for old in olds
        )
        agreement = _agreement(shades, now, [one.place for one in (*olds, *things)])
        field = np.zeros_like(then.shades)
        field[2:-2, 2:-2] = 255
        field = shift.back().undo(field, shape=now.shades.shape)
        glimpse = replace(then, shades=shades, cells=cells_of(shades), scale=now.scale)
        moved = replace(memory, glimpse=glimpse, things=olds, field=field)
        # A round rim agrees with itself however it is turned, so things that have all gone cast doubt.
        # And at one turn or another, a few will lie where others did by chance.
        witnesses = in_place if turn == Shift() or in_place > len(olds) / 2 else 0
        enough = SAME_SCENE if witnesses or not olds else SURELY_THE_SAME
        if agreement > enough or witnesses > len(olds) / 2 or (memory.unmoved and turn == Shift()):
            fits.append((witnesses, round(agreement, 1), moved))
    return max(fits, key=lambda fit: fit[:2])[2] if fits else None


def _shifted(thing: Thing, shift: Shift, scale: float, new_scale: float) -> Thing:
    place = shift.place(thing.place.centre * scale, SHORT_SIDE) / new_scale
    return replace(thing, x=place.real, y=place.imag)


def _agreement(shades: Picture, now: Glimpse, things: Sequence[Circle]) -> float:
    """Of the marks on the floor and round it: 1 if they are the same, or if there are none."""
    before, after = _marks(shades) * gain(now.shades, shades), _marks(now.shades)
    for place in things:
        for marks in (before, after):
            paint(marks, now.scale, replace(place, radius=1.5 * place.radius), 0, margin=3)
    slack = 0.02 * before.size
    return float(
        (2 * np.vdot(before, after) + slack) / (np.vdot(before, before) + np.vdot(after, after) + slack)
    )


def _marks(shades: Picture) -> Array:
    texture = texture_of(cv2.blur(without_bands(cells_of(shades)), (3, 3)))
    return np.asarray(texture - texture.clip(-1, 1))


def could_see(memory: Memory, now: Glimpse, place: Circle) -> bool:
    then = memory.glimpse
    if memory.field is not None and share(memory.field, then.scale, place, FACE * 1.25) < 0.98:
        return False
    return not _was_washed_out(then, now, place) and gain(now.shades, then.shades) < TOO_DARK


def _was_washed_out(then: Glimpse, now: Glimpse, place: Circle) -> bool:
    """So would the thing have been that lies there now. Against a bright ceiling, a coin shows well."""
    before, after = (at(one.shades, one.scale, place, FACE) for one in (then, now))
    if np.mean(at(then.shades, then.scale, place, ROUGHLY) > WASHED_OUT) <= 0.5:
        return False
    if np.mean(then.cells > WASHED_OUT) > 0.75:  # too little is left to tell how bright the light was
        return True
    expected = np.minimum(after * gain(then.shades, now.shades), 255)
    return bool(np.mean(abs(expected - before) > PLAINLY) < 0.25)
