"""Draw what was found on a picture."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import cv2
import numpy as np

from coinbowl_vision.floor import Coin, Die, Floor, Passed, Why
from coinbowl_vision.pictures import Picture, jpeg, shrink

Colour = tuple[int, int, int]  # blue, green, red

LONGEST_SIDE = 1200
FONT = cv2.FONT_HERSHEY_SIMPLEX
UNSURE, DIE, PLAIN, DISH = (0, 200, 255), (255, 130, 240), (225, 225, 225), (255, 230, 90)
COLOURS = {"heads": (90, 220, 90), "tails": (255, 180, 70), "unsure": UNSURE}
PASSED: dict[Why, str] = {
    "slid": "slid here",
    "struck": "was struck",
    "laid": "laid down",
    "outside": "outside",
    "revealed": "lay there",
    "unnamed": "not made out",
}


class Ring(NamedTuple):
    """A thing's place in the picture, and what it was taken for."""

    x: float
    y: float
    radius: float
    words: str
    colour: Colour


def face_seen(thing: Coin | Die) -> str:
    if isinstance(thing, Die) and thing.kind:
        return f"{thing.kind}: {'unsure' if thing.face is None else thing.face}"
    return str(thing.face or "unsure")


def annotate(picture: Picture, coins: Iterable[Coin], scale: float = 1.0, dice: Iterable[Die] = ()) -> bytes:
    """A JPEG with each thing ringed and its face seen named. `scale` is their pixels to the picture's."""
    canvas = _canvas(picture)
    for ring in [*(_ring(coin, face_seen(coin)) for coin in coins), *(_ring(d, face_seen(d)) for d in dice)]:
        _draw(canvas, ring, canvas.shape[1] / picture.shape[1] / scale)
    return jpeg(canvas, quality=80)


def annotate_floor(
    frame: Picture, floor: Floor, passed: Iterable[Passed], label: Callable[[Coin | Die], str] = face_seen
) -> bytes:
    """A JPEG that says what the watcher is doing. `passed` is what it has lately passed over."""
    canvas = _canvas(frame)
    height, width = canvas.shape[:2]
    if floor.outline:
        edge = floor.outline.edge(width, height)
        points = np.column_stack([edge.real, edge.imag]).round().astype(np.int32)
        cv2.polylines(canvas, [points], True, DISH, max(1, width // 400), cv2.LINE_AA)
    things: list[Coin | Die] = [*floor.coins, *floor.dice]
    rings = [_ring(thing, label(thing)) for thing in things]
    for one in passed:  # the reason takes the place of the face, which counted for nothing
        rings = [ring for ring in rings if abs(complex(ring.x - one.x, ring.y - one.y)) > one.radius / 2]
        words = "two things?" if one.stacked else PASSED[one.why]
        rings.append(Ring(one.x, one.y, one.radius, words, UNSURE if one.why == "unnamed" else PLAIN))
    for ring in rings:
        _draw(canvas, ring, width / frame.shape[1])
    if caption := doing(floor):
        _write(canvas, caption, width // 2, height // 14, UNSURE if floor.hand else PLAIN)
    return jpeg(canvas, quality=80)


def doing(floor: Floor) -> str | None:
    """What the watcher is waiting for, if anything."""
    if floor.hand:
        return "a hand is over the dish"
    if floor.moving:
        return "something is moving"
    return "reading" if floor.settling else None


def _canvas(picture: Picture) -> Picture:
    return shrink(picture, min(1.0, LONGEST_SIDE / max(picture.shape[:2])))


def _ring(thing: Coin | Die, words: str) -> Ring:
    if isinstance(thing, Coin):
        return Ring(thing.x, thing.y, thing.radius, words, COLOURS.get(words, PLAIN))
    return Ring(thing.x, thing.y, 0.75 * thing.size, words, UNSURE if thing.face is None else DIE)


def _draw(canvas: Picture, ring: Ring, scale: float) -> None:
    x, y, radius = (round(length * scale) for length in ring[:3])
    cv2.circle(canvas, (x, y), radius, ring.colour, max(2, radius // 30), cv2.LINE_AA)
    _write(canvas, ring.words, x, y + radius, ring.colour)


def _write(canvas: Picture, words: str, x: int, y: int, colour: Colour) -> None:
    """Large enough to be read when the picture is as wide as a phone."""
    size = max(0.4, canvas.shape[1] / 1100)
    stroke = max(1, round(1.8 * size))
    (width, height), below = cv2.getTextSize(words, FONT, size, stroke)
    left = max(4, min(x - width // 2, canvas.shape[1] - width - 4))
    base = min(y + height, canvas.shape[0] - below - 1)
    cv2.rectangle(canvas, (left - 4, base - height - 4), (left + width + 4, base + below), colour, cv2.FILLED)
    cv2.putText(canvas, words, (left, base), FONT, size, (0, 0, 0), stroke, cv2.LINE_AA)
