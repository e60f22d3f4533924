"""Pictures of dice of every make among clutter, each with the truth about it."""

import cmath
import colorsys
import math
import string
from dataclasses import dataclass, field, replace
from random import Random

import cv2
import numpy as np

from coinbowl_vision.dice.networks import UNREADABLE
from coinbowl_vision.pictures import Array, Picture, blur, cut
from coinbowl_vision.virtual.dice import NUMBERS, PIPS, Colour, Cube, draw_die, rotation, showing
from training import clutter
from training.clutter import SIDE, any_colour, anywhere, mottle

_FACE = np.mgrid[-0.7:0.7:5j, -0.7:0.7:5j].reshape(2, -1)  # points at which a face must be in view


@dataclass(frozen=True)
class Drawn:
    """The truth about one die."""

    place: complex
    size: float
    kind: int  # the number on the face that looks largest, or UNREADABLE
    sides: float  # the area of the face that looks next largest, as a share of that one's
    oval: complex  # how that face is foreshortened
    side: complex  # the middle of the face that looks next largest
    hidden: float  # the share of it that is out of sight


@dataclass
class Scene:
    picture: Picture
    dice: list[Drawn]
    decoys: list[tuple[complex, float]] = field(default_factory=list)  # the place and size of what is no die


@dataclass(frozen=True)
class _Laid:
    cube: Cube
    place: complex
    size: float
    turn: float
    lean: complex = 0
    on_top: bool = False

    def overlaps(self, other: "_Laid") -> bool:
        if abs(self.place - other.place) > 0.71 * (self.size + other.size):
            return False
        one, two = (
            ((d.place.real, d.place.imag), (d.size, d.size), math.degrees(d.turn)) for d in (self, other)
        )
        return bool(cv2.rotatedRectangleIntersection(one, two)[0])


def any_cube(luck: Random) -> Cube:
    white, black = (_tinted(luck, luck.uniform(*shades)) for shades in ((0.7, 1), (0.02, 0.18)))
    vivid = colorsys.hsv_to_rgb(luck.random(), luck.uniform(0.6, 1), luck.uniform(0.3, 0.95))
    pairs = [(white, black), (vivid, white), (black, white), (white, vivid), (vivid, black), (black, vivid)]
    body, ink = luck.choices([*pairs, (any_colour(luck), any_colour(luck))], (30, 28, 15, 7, 7, 3, 10))[0]
    if abs(np.mean(body) - np.mean(ink)) < 0.13:
        ink = black if np.mean(body) > 0.4 else white
    spread = luck.uniform(0.34, 0.64)
    pip = min(luck.uniform(0.12, 0.29), 0.55 * spread)
    chinese = luck.random() < 0.15 and np.mean(body) > 0.6
    signs = luck.choice(
        ["123456", "123456", " " * 6, "".join(luck.choices(string.ascii_uppercase + "789+#&", k=6))]
    )
    ball = luck.choice([1.75, luck.uniform(1.33, 1.5), luck.uniform(1.4, 1.7)])
    return Cube(
        body,
        ink,
        pip,
        one=luck.uniform(0.25, 0.48) if chinese or luck.random() < 0.15 else pip,
        spread=spread,
        six=complex(
            max(1.15 * pip, spread * luck.uniform(0.5, 1.05)),
            min(0.68, max(2.05 * pip, spread * luck.uniform(1, 1.25))),
        ),
        upright_two=luck.random() < (0.6 if chinese else 0.05),
        red=luck.choice([(1,), (1, 4)]) if chinese else (),
        ringed=luck.random() < 0.03,
        numerals=signs if luck.random() < 0.1 else "",
        font=luck.randrange(8),
        edge=luck.uniform(0.03, 0.32),
        ball=max(ball, math.hypot(1, 1.41 * spread + pip - 0.12)),  # or the corner pips would be ground away
        gloss=luck.choice([luck.uniform(0, 0.25), luck.uniform(0, 0.9)]),
        hollow=luck.uniform(0, 1.2),
        clear=luck.uniform(0.2, 0.8) if body is vivid and luck.random() < 0.45 else 0,
    )


def _tinted(luck: Random, shade: float) -> Colour:
    return colorsys.hsv_to_rgb(luck.random(), 0.3 * luck.random() ** 2, shade)


def _lay_out(luck: Random) -> list[_Laid]:
    """Dice in small heaps, so that many touch, and some lie in rows."""
    laid: list[_Laid] = []
    smallest, heaps = (65, 3) if luck.random() < 0.12 else (27, luck.randint(5, 12))
    for _ in range(heaps):
        last = _Laid(
            any_cube(luck),
            anywhere(luck) * 0.9 + 16 + 16j,
            smallest * 1.8 ** luck.random(),
            luck.uniform(0, 7),
        )
        for _ in range(luck.choice([1, 1, 1, 2, 3, 5])):
            if last.on_top or not any(map(last.overlaps, laid)):
                laid.append(last)
            last = _beside(luck, last)
    return laid


def _beside(luck: Random, old: _Laid) -> _Laid:
    cube, size = (
        (old.cube, old.size) if luck.random() < 0.7 else (any_cube(luck), old.size * luck.uniform(0.8, 1.25))
    )
    flush, on_top = luck.random() < 0.45, luck.random() < 0.07
    turn = old.turn + luck.gauss(0, 0.05) if flush else luck.uniform(0, 7)
    way = cmath.rect(size, old.turn + luck.randrange(4) * math.pi / 2 + luck.gauss(0, 0.2 if flush else 1))
    lean = cmath.rect(luck.uniform(0.2, 0.8), luck.uniform(0, 7)) if luck.random() < 0.1 else 0
    if on_top:
        return _Laid(cube, old.place + way * luck.uniform(0.35, 0.7), size, turn, lean, on_top)
    tries = (_Laid(cube, old.place + way * apart, size, turn, lean) for apart in np.arange(0.9, 2, 0.04))
    return next(die for die in tries if not die.overlaps(old))


def draw_scene(seed: int) -> Scene:
    luck = Random(seed)
    laid = _lay_out(luck)
    colour = any_colour(luck)
    if luck.random() < 0.2:  # on a ground of their own colour, little shows of dice but the pips
        colour, ink = laid[0].cube.body, laid[0].cube.ink
        laid = [replace(die, cube=replace(die.cube, body=colour, ink=ink)) for die in laid]
    picture = clutter.ground(luck, colour)
    trays = [clutter.tray(luck, picture)] if luck.random() < 0.25 else []
    for _ in range(luck.choice([0, 2, 5, 12])):
        clutter.litter(luck, picture)
    canvas, decoys = picture.astype(np.float32), trays * 4
    if luck.random() < 0.17:
        clutter.emboss(luck, canvas)
    for _ in range(luck.choice([0, 1, 3, 6])):
        decoys.append((anywhere(luck), 28 * 5 ** luck.random()))
        _paste(canvas, clutter.coin(luck, decoys[-1][1] / 2), decoys[-1][0])
    if trays and luck.random() < 0.5:  # a dish of coins, laid out like pips or as they fell
        (middle, size), laid = trays[0], laid[:1]
        way, astray = cmath.rect(size / 5, luck.uniform(0, 7)), size * luck.uniform(0, 0.1)
        for pip in PIPS[luck.randint(1, 6)]:
            place = middle + way * pip + complex(luck.gauss(0, astray), luck.gauss(0, astray))
            _paste(canvas, clutter.coin(luck, size * luck.uniform(0.07, 0.1)), place)
    dice = _draw_dice(luck, canvas, laid)
    photo = clutter.photograph(luck, canvas)
    return Scene(photo, [die if _is_visible(die, photo) else replace(die, hidden=1) for die in dice], decoys)


def _is_visible(die: Drawn, photo: Picture) -> bool:
    """A network that is taught dice too faint to see finds them in every fleck."""
    middle = cut(photo, die.place.real, die.place.imag, 0.55 * die.size, 16)
    return bool(cv2.meanStdDev(middle)[1].max() > 9)


def _draw_dice(luck: Random, canvas: Array, laid: list[_Laid]) -> list[Drawn]:
    tilt = luck.choices([abs(luck.gauss(0, 8)), luck.uniform(10, 35), luck.uniform(35, 55)], (55, 28, 17))[0]
    view = rotation(lean=cmath.rect(math.radians(tilt), luck.uniform(0, 7)))
    off_axis = cmath.rect(0.55 * luck.random() ** 1.5 * (1 - tilt / 60), luck.uniform(0, 7))
    light, frosted = cmath.rect(luck.uniform(0.1, 1.3), luck.uniform(0, 7)), luck.random() < 0.12
    away = view.T @ (off_axis.real, off_axis.imag, 1)
    laid = sorted(laid, key=lambda die: (die.on_top, -(die.place * complex(away[0], -away[1])).real))
    sprites, poses = [], []
    for die in laid:
        from_middle = die.place - SIDE / 2 * (1 + 1j)
        x, y, _ = (view @ (from_middle.real, from_middle.imag, 0) + SIDE / 2).round()
        pose = view @ rotation(die.turn, die.lean) @ showing(luck.randint(1, 6))
        slant = off_axis + from_middle / 1500
        sprite = draw_die(
            die.cube, pose, die.size, slant, light + complex(luck.gauss(0, 0.15), luck.gauss(0, 0.15))
        )
        sprites.append(
            (_frost(luck, _soil(luck, sprite), die.size) if frosted else _soil(luck, sprite), complex(x, y))
        )
        poses.append((complex(x, y), pose, slant))
    if luck.random() < 0.15:
        sprites.append((clutter.fingers(luck, luck.uniform(25, 55)), anywhere(luck)))
    owners = np.full((SIDE, SIDE), -1)
    for number, (sprite, place) in enumerate(sprites):
        there, part = _overlap(sprite, place)
        owners[there][sprite[part][..., 3] > 0.5] = number
    _cast_shadows(luck, canvas, owners >= 0, light)
    for sprite, place in sprites:
        _paste(canvas, sprite, place)
    return [_truth(die, *poses[number], owners == number) for number, die in enumerate(laid)]


def _truth(die: _Laid, place: complex, pose: Array, slant: complex, shows: Array) -> Drawn:
    ray = pose.T @ (slant.real, slant.imag, 1)
    third, second, first = np.argsort(abs(ray))
    flat = pose[:2] - np.outer((slant.real, slant.imag), pose[2])
    face = flat[:, [second, third]]
    points = (face @ _FACE - np.sign(ray[first]) * flat[:, [first]]) * die.size / 2 + [
        [place.real],
        [place.imag],
    ]
    x, y = points.round().astype(int)
    hidden = 1 - float(np.mean(shows[y % SIDE, x % SIDE] & (x // SIDE == 0) & (y // SIDE == 0)))
    (across, both), (_, down) = face @ face.T
    kind = (
        UNREADABLE
        if die.cube.numerals or die.on_top or hidden > 0.14
        else NUMBERS[first][int(ray[first] < 0)]
    )
    oval = complex(across - down, 2 * both) / (across + down) / 2
    side = place - complex(*flat[:, second]) * np.sign(ray[second]) * die.size / 2
    return Drawn(place, die.size, kind, abs(ray[second] / ray[first]), oval, side, hidden)


def _soil(luck: Random, sprite: Array) -> Array:
    """Marbling, glare, and specks that are no pips."""
    side = len(sprite)
    shade = 1 + mottle(luck, luck.uniform(2, 25), side=side) * 0.2 * luck.random() ** 3
    for _ in range(luck.choice([0, 0, 0, 1, 3])):
        speck = luck.randrange(side), luck.randrange(side)
        cv2.circle(shade, speck, luck.randint(0, side // 40), (luck.uniform(0.4, 1.8),), cv2.FILLED)
    sprite[..., :3] *= shade[..., None]
    if luck.random() < 0.15:
        glare = np.maximum(mottle(luck, luck.uniform(12, 50), side=side), 0) * luck.uniform(15, 70)
        sprite[..., :3] += (glare * sprite[..., 3])[..., None]
    return sprite


def _frost(luck: Random, sprite: Array, size: float) -> Array:
    """Through a frosted floor only what touches it is sharp, and the outline melts."""
    sprite = cv2.copyMakeBorder(sprite, 8, 8, 8, 8, cv2.BORDER_CONSTANT)
    soft = blur(sprite, size * luck.uniform(0.04, 0.12))
    sharp = np.clip(5 * soft[..., 3:] - 3, 0, 1)
    return np.asarray((sprite * sharp + soft * (1 - sharp)) * luck.uniform(0.6, 1), np.float32)


def _cast_shadows(luck: Random, canvas: Array, solid: Array, light: complex) -> None:
    shadow: Picture = solid.astype(np.uint8)
    step = -light * luck.uniform(0, 3.2)
    for stride in (1, 2, 4, 8):
        shift = np.array([[1, 0, stride * step.real], [0, 1, stride * step.imag]])
        shadow |= cv2.warpAffine(shadow, shift, (SIDE, SIDE), flags=cv2.INTER_NEAREST)
    softness = luck.choice([3, 5, 9, 17])
    canvas *= (1 - luck.uniform(0, 0.85) * cv2.blur(shadow.astype(np.float32), (softness, softness)))[
        ..., None
    ]


def _overlap(sprite: Array, place: complex) -> tuple[tuple[slice, ...], tuple[slice, ...]]:
    """The part of the scene that a sprite covers, and the part of the sprite that is in the scene."""
    corner = [round(at) - len(sprite) // 2 for at in (place.imag, place.real)]
    there = tuple(slice(*np.clip([at, at + len(sprite)], 0, SIDE)) for at in corner)
    return there, tuple(
        slice(span.start - at, span.stop - at) for span, at in zip(there, corner, strict=True)
    )


def _paste(canvas: Array, sprite: Array, place: complex) -> None:
    there, part = _overlap(sprite, place)
    canvas[there] = sprite[part][..., :3] + canvas[there] * (1 - sprite[part][..., 3:])
