"""A bowl seen from below, as things that move by script and can be drawn at any moment."""

import cmath
import math
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

import cv2
import numpy as np

from coinbowl_vision.pictures import Array, Picture, blur, shrink
from coinbowl_vision.virtual.dice import Pips, draw_die, rotation, showing
from coinbowl_vision.virtual.mint import SIDE, Struck
from coinbowl_vision.virtual.numbered import Numbered, draw_numbered

Rolled = Pips | Numbered

FLIGHT = 0.8  # seconds from a coin's first showing to its rest
DIE = 0.62  # half a die's side, in a coin's radii
FLOOR = 0.47  # the floor's radius. All lengths are shares of the frame's side, from its middle


@dataclass(frozen=True)
class Stance:
    """Where a drawn thing is at one moment, and how it lies."""

    place: complex
    turn: float = 0.0
    lean: complex = 0  # its size is the tilt in radians, and its angle is the axis
    height: float = 0.0  # 0 on the floor, 1 out of sight


@dataclass(eq=False)
class Thing:
    """Lies at `rest`, but for the spells in which a move says otherwise."""

    face: Struck | Rolled
    rest: Stance
    radius: float
    shown: float = -math.inf
    gone: float = math.inf
    moves: list[tuple[float, float, Callable[[float], Stance]]] = field(default_factory=list)

    def stance(self, time: float) -> Stance:
        for start, end, move in self.moves:
            if time < end:
                return move(max(0.0, (time - start) / (end - start)))
        return self.rest

    def fall(self, rest: float, source: complex, seconds: float = FLIGHT) -> None:
        """Tumble in from over another place, and ring down on the spot."""
        end = self.rest

        def move(done: float) -> Stance:
            flying, ringing = max(0.0, 1 - done / 0.45), 1 - done
            tilt = 9 * flying + 0.3 * min(1, 2 * ringing) + 0.1
            place = end.place + (source - end.place) * flying**2
            return Stance(place, end.turn + 2 * ringing**2, cmath.rect(tilt, 45 * done * seconds), flying**2)

        self.shown = rest - seconds
        self.moves.append((self.shown, rest, move))

    def roll(self, rest: float, source: complex, seconds: float = FLIGHT) -> None:
        """Come in over its edges from another place, as a die does."""
        end = self.rest

        def move(done: float) -> Stance:
            left = (1 - done) * (1.5 - done) / 1.5
            lean = cmath.rect(11 * left, cmath.phase(source - end.place) + math.pi / 2)
            return Stance(
                end.place + (source - end.place) * left, end.turn + left, lean, max(0.0, 1 - 3 * done) ** 2
            )

        self.shown = rest - seconds
        self.moves.append((self.shown, rest, move))

    def slide(self, start: float, seconds: float, by: complex, turn: float = 0.0) -> None:
        first = self.rest

        def move(done: float) -> Stance:
            eased = 1 - (1 - done) ** 2
            return Stance(first.place + by * eased, first.turn + turn * eased)

        self.moves.append((start, start + seconds, move))
        self.rest = move(1)

    def lift(self, start: float, seconds: float = 0.25) -> None:
        last = self.rest
        self.gone = start + seconds
        self.moves.append((start, self.gone, lambda done: Stance(last.place, last.turn, height=done)))


class Scene:
    """A drawn dish, with the things that are thrown into it."""

    def __init__(self, seed: int | None = None, side: int = 720, radius: float = 0.088) -> None:
        self.random = random.Random(seed)
        self.side, self.radius = side, radius
        self.things: list[Thing] = []  # the first lies lowest, and so hides the others
        self.light = self.random.uniform(0, math.tau)
        self.lamp = cmath.rect(0.22, self.random.uniform(0, math.tau))
        self.backdrop = _backdrop(side, self.lamp)

    def lay(self, face: Struck | Rolled, place: complex | None = None, *, since: float = -math.inf) -> Thing:
        """Put a coin or a die down, by default where no other lies from that time on."""
        place = self._clearing(since) if place is None else place
        radius = self.radius * (1 if isinstance(face, Struck) else DIE)
        thing = Thing(face, Stance(place, self.random.uniform(0, math.tau)), radius)
        self.things.append(thing)
        return thing

    def toss(self, face: Struck, rest: float, place: complex | None = None, seconds: float = FLIGHT) -> Thing:
        thing = self.lay(face, place, since=rest - seconds / 2)
        thing.fall(rest, thing.rest.place + cmath.rect(0.15, self.random.uniform(0, math.tau)), seconds)
        return thing

    def throw(
        self, face: Rolled, rest: float, place: complex | None = None, seconds: float = FLIGHT
    ) -> Thing:
        thing = self.lay(face, place, since=rest - seconds / 2)
        thing.roll(rest, thing.rest.place / 2 + cmath.rect(0.2, self.random.uniform(0, math.tau)), seconds)
        return thing

    def state(self, time: float) -> list[tuple[Thing, Stance]]:
        """Equal states draw equal frames."""
        return [(thing, thing.stance(time)) for thing in self.things if thing.shown <= time < thing.gone]

    def draw(self, time: float) -> Picture:
        frame = self.backdrop.copy()
        for thing, stance in reversed(self.state(time)):
            corner, colour, opacity = _sprite(thing.face, thing.radius, stance, self.side, self.light)
            paste(frame, corner, colour, opacity)
        return frame

    def _clearing(self, since: float) -> complex:
        taken = [thing.rest.place for thing in self.things if thing.gone > since]
        reach = FLOOR - 1.25 * self.radius
        places = [
            cmath.rect(reach * self.random.random() ** 0.5, self.random.uniform(0, math.tau))
            for _ in range(80)
        ]
        return max(
            places, key=lambda place: min([2.2 * self.radius, *(abs(place - other) for other in taken)])
        )


def _backdrop(side: int, lamp: complex) -> Picture:
    """A dim ceiling with a lamp, far out of focus, inside the bowl's bright rim."""
    offsets = np.linspace(-0.5, 0.5, side, dtype=np.float32)
    places = offsets + 1j * offsets[:, None]
    ceiling = 58 - 35 * abs(places - lamp) + 150 / (1 + (abs(places - lamp) / 0.07) ** 10)
    shade = np.where(abs(places) < FLOOR, ceiling, 8) + 110 * np.exp(-(((abs(places) - FLOOR) / 0.007) ** 2))
    return np.asarray(np.clip(shade[..., None] * (0.9, 0.96, 1.0), 0, 255), np.uint8)


@lru_cache(maxsize=24)
def _sprite(
    face: Struck | Rolled, radius: float, stance: Stance, side: int, light: float
) -> tuple[complex, Array, Array]:
    if not isinstance(face, Struck):
        return _die_sprite(face, radius, stance, side, light)
    # A ring light is nearest on one side, so a coin is lit differently in each place.
    image = face.lit(light + 3 * stance.place.real + 2 * stance.place.imag - stance.turn)
    size = radius * side * (1 - 0.3 * stance.height)
    image = shrink(image, min(1.0, 2.4 * size / SIDE))
    tilt, axis = cmath.polar(stance.lean)
    squash = _turning(axis) @ np.diag([1, max(0.08, abs(math.cos(tilt)))]) @ _turning(-axis)
    linear = squash @ _turning(stance.turn) * (2 * size / len(image))
    centre = (stance.place + 0.5 + 0.5j) * side
    reach = math.ceil(size) + 8
    corner = complex(round(centre.real) - reach, round(centre.imag) - reach)
    shift = ((centre - corner).real, (centre - corner).imag) - linear.sum(axis=1) * (len(image) - 1) / 2
    image = cv2.warpAffine(image, np.column_stack([linear, shift]), (2 * reach, 2 * reach))
    if tilt or stance.height:
        image = blur(image, 0.5 + 2 * min(tilt, 1) + 3 * stance.height) * (1 - stance.height)
        image[..., :3] *= 1 + min(tilt, 0.4) * math.cos(axis - light)
    return corner, image[..., :3], image[..., 3:]


def _die_sprite(
    face: Rolled, radius: float, stance: Stance, side: int, light: float
) -> tuple[complex, Array, Array]:
    turned, lamp = rotation(stance.turn, stance.lean), cmath.rect(0.6, light)
    size = 2 * radius * side * (1 - 0.3 * stance.height)
    slant = 0.6 * stance.place
    if isinstance(face, Pips):
        image = draw_die(face.cube, turned @ showing(face.number), size, slant, lamp)
    else:
        image = draw_numbered(face, turned @ face.pose, size, slant, lamp)
    if stance.height:
        image = blur(image, 0.5 + 3 * stance.height) * (1 - stance.height)
    centre, reach = (stance.place + 0.5 + 0.5j) * side, len(image) // 2
    return complex(round(centre.real) - reach, round(centre.imag) - reach), image[..., :3], image[..., 3:]


def _turning(angle: float) -> Array:
    return np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])


def paste(frame: Picture, corner: complex, colour: Array, opacity: Array) -> None:
    left, top = int(corner.real), int(corner.imag)
    behind = frame[max(top, 0) : max(top + len(colour), 0), max(left, 0) : max(left + len(colour), 0)]
    part = np.s_[
        max(-top, 0) : max(-top, 0) + behind.shape[0], max(-left, 0) : max(-left, 0) + behind.shape[1]
    ]
    behind[:] = np.minimum(colour[part] + behind * (1 - opacity[part]), 255)
