"""What things lie on: cloth, wood, paper and trays, with all that is flat and lies about on them."""

import cmath
import math
import string
from itertools import product
from random import Random

import cv2
import numpy as np

from coinbowl_vision.pictures import Array, Picture, blur, circles, gradients
from coinbowl_vision.virtual.dice import PIPS, Colour
from training.materials import any_colour
from training.records import SIDE


def any_ground(luck: Random, with_tray: bool) -> Picture:
    picture = ground(luck, any_colour(luck))
    if luck.random() < 0.16:
        pattern(luck, picture)
    for _ in range(luck.choice([0, 0, 2, 5, 12, 30])):
        litter(luck, picture)
    if luck.random() < 0.06:
        printed_dice(luck, picture)
    if with_tray:
        tray(luck, picture)
    elif luck.random() < 0.12:
        shades = picture.astype(np.float32)
        emboss(luck, shades)
        picture = np.clip(shades, 0, 255).astype(np.uint8)
    return blur(picture, luck.choice([0.4, 0.4, 0.7, 1, 3]))


def mottle(luck: Random, across: float, down: float | None = None, side: int = SIDE) -> Array:
    """Noise with a spread of about 1, in blotches so many pixels wide and high."""
    shape = math.ceil(side / (down or across)) + 1, math.ceil(side / across) + 1
    noise = np.random.default_rng(luck.getrandbits(32)).standard_normal(shape, np.float32)
    return cv2.resize(noise, (side, side), interpolation=cv2.INTER_CUBIC)


def ground(luck: Random, colour: Colour) -> Picture:
    """Cloth, wood, carpet or plastic."""
    grain: Array = 1 + mottle(luck, luck.uniform(40, 200)) * luck.uniform(0, 0.15)
    for _ in range(luck.randrange(4)):
        across = 1.2 * 12 ** luck.random()
        grain += mottle(luck, across, across * luck.choice([1, 1, 1, 15])) * 0.35 * luck.random() ** 2
    if luck.random() < 0.4:  # flecks and lint
        flecks = np.maximum(mottle(luck, luck.uniform(2, 8), luck.uniform(2, 8)) - luck.uniform(1.4, 2.5), 0)
        grain += np.minimum(flecks, 0.6) * luck.uniform(-1, 1.5)
    turning = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), luck.uniform(0, 180), 1)
    grain = cv2.warpAffine(grain, turning, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)
    return cv2.merge([cv2.convertScaleAbs(grain, alpha=255 * part) for part in colour])


def litter(luck: Random, picture: Picture) -> None:
    """Draw one flat thing: a rim, a pen, a tile, writing, crumbs, spots, a washer, a lamp, ribs or beads."""
    ink, other = ([255 * part for part in any_colour(luck)] for _ in range(2))
    at, way = anywhere(luck), cmath.rect(1, luck.uniform(0, math.tau))
    size = 6 * 9 ** luck.random()
    match luck.choice([*range(11), 3]):
        case 0:
            radius = luck.uniform(40, 300)
            for _ in range(luck.randint(1, 3)):
                width = round(30 ** luck.random())
                cv2.circle(picture, _xy(at + way * radius), round(radius), ink, width, cv2.LINE_AA)
                radius, ink, other = radius + width, other, ink
        case 1:
            cv2.line(
                picture,
                _xy(at),
                _xy(at + way * luck.uniform(10, 300)),
                ink,
                round(30 ** luck.random()),
                cv2.LINE_AA,
            )
        case 2:
            long = luck.choice([1, luck.uniform(1, 6)])
            corners = [_xy(at + way * size * corner) for corner in (0, long, long + 1j, 1j)]
            cv2.fillPoly(picture, [np.array(corners)], ink, cv2.LINE_AA)
        case 3:
            font, stroke = luck.randrange(8), luck.randint(1, 1 + round(size / 12))
            for line in range(luck.randint(1, 6)):
                cv2.putText(
                    picture,
                    _words(luck),
                    _xy(at + 1.1j * size * line),
                    font,
                    size / 25,
                    ink,
                    stroke,
                    cv2.LINE_AA,
                )
        case 4:
            for _ in range(luck.randint(1, 12)):
                place = at + complex(luck.gauss(0, 40), luck.gauss(0, 40))
                cv2.circle(
                    picture, _xy(place), round(size / luck.uniform(3, 6)), ink, cv2.FILLED, cv2.LINE_AA
                )
        case 5:
            for row, column in np.ndindex(luck.randint(4, 8), luck.randint(4, 8)):
                place = at + way * size * complex(row, column)
                cv2.circle(picture, _xy(place), round(size / 4), ink, cv2.FILLED, cv2.LINE_AA)
        case 6:
            cv2.circle(picture, _xy(at), round(size), ink, cv2.FILLED, cv2.LINE_AA)
            cv2.circle(picture, _xy(at), round(size * luck.uniform(0.1, 0.8)), other, cv2.FILLED, cv2.LINE_AA)
        case 7:
            corners = [_xy(at + size * complex(luck.gauss(0, 1), luck.gauss(0, 1))) for _ in range(6)]
            cv2.fillPoly(picture, [np.array(corners)], ink, cv2.LINE_AA)
        case 8:
            for rib in range(luck.randint(5, 30)):
                start = at + way * rib * (3 + size / 8)
                cv2.line(
                    picture, _xy(start), _xy(start + 1j * way * size), ink, 1 + round(size / 20), cv2.LINE_AA
                )
        case 9:
            for bead in circles(np.array([4 * size]), luck.randint(12, 70))[0]:
                cv2.circle(picture, _xy(at + bead), 1 + round(size / 10), ink, cv2.FILLED, cv2.LINE_AA)
        case 10:
            picture[:] = cv2.add(picture, cv2.merge([_lamp(at, size)] * 3))


def emboss(luck: Random, picture: Array) -> None:
    """Strike the whole ground, as a coin looks from close by: writing in relief, with glints."""
    marks = np.zeros((SIDE, SIDE, 3), np.uint8)
    for _ in range(luck.randint(8, 25)):
        litter(luck, marks)
    wear = mottle(luck, luck.uniform(3, 12)) * luck.uniform(0, 25)
    across, down = gradients(blur(marks[..., 1] + wear, luck.uniform(0.7, 2)) / 30)
    facing = across * luck.uniform(-1, 1) + down * luck.uniform(-1, 1)
    shade: Array = np.clip(1 + 0.6 * facing + luck.uniform(-0.4, 0.4) * np.hypot(across, down), 0.2, 2)
    picture *= shade[..., None]
    picture += np.clip(facing - 0.4, 0, 0.4)[..., None] * luck.uniform(0, 400)


def tray(luck: Random, picture: Picture) -> None:
    """Round or with corners. From afar, with dice in it, it looks like one die."""
    middle, reach = anywhere(luck) / 8 + 7 / 16 * SIDE * (1 + 1j), SIDE * luck.uniform(0.25, 0.55)
    turn = cmath.rect(reach, luck.uniform(0, math.tau))
    corners = circles(np.array([1.0]), luck.choice([4, 4, 4, 6, 6, 8, 60, 60]))[0] * turn
    colour = any_colour(luck)
    for size in (luck.uniform(1.1, 1.3), luck.uniform(1, 1.1), 1):
        inside = np.zeros((SIDE, SIDE), np.uint8)
        cv2.fillPoly(
            inside, [np.array([_xy(middle + size * corner) for corner in corners])], (255,), cv2.LINE_AA
        )
        colour = colour if luck.random() < 0.5 else any_colour(luck)
        share = inside[..., None] / 255
        picture[:] = picture * (1 - share) + ground(luck, colour) * share * luck.uniform(0.5, 1)


def pattern(luck: Random, picture: Picture) -> None:
    """All over: a grille, checks, spots, a game's squares or six-sided cells, or a printed cloth."""
    ink, width = [255 * part for part in any_colour(luck)], luck.choice([1, 1, 2, 3, 5, 8])
    way = cmath.rect(10 * 7 ** luck.random(), luck.uniform(0, math.tau))
    sort, count = luck.randrange(5), math.ceil(0.85 * SIDE / abs(way))
    if sort == 0:
        blots = np.clip(4 * np.sin(mottle(luck, abs(way)) * luck.uniform(1, 4)) - 1, 0, 1)[..., None]
        picture[:] = picture * (1 - blots) + blots * ink
        return
    for row, column in product(range(-count, count), repeat=2):
        at = SIDE * (0.5 + 0.5j) + way * complex(column, row)
        square = np.array([_xy(at + way * corner) for corner in (0, 1, 1 + 1j, 1j)])
        if sort == 1:
            cv2.polylines(picture, [square], True, ink, width, cv2.LINE_AA)
        elif sort == 2 and (row + column) % 2:
            cv2.fillPoly(picture, [square], ink, cv2.LINE_AA)
        elif sort == 3:
            cv2.circle(picture, _xy(at), round(abs(way) * (0.12 + width / 30)), ink, cv2.FILLED, cv2.LINE_AA)
        elif sort == 4:
            at = SIDE * (0.5 + 0.5j) + way * complex(column + row % 2 / 2, 0.866 * row)
            cell = [_xy(at + 0.577j * way * corner) for corner in circles(np.ones(1), 6)[0]]
            cv2.polylines(picture, [np.array(cell)], True, ink, width, cv2.LINE_AA)


def printed_dice(luck: Random, picture: Picture) -> None:
    """Outlines of dice, or keys with figures, as on a chip, a box or a keyboard."""
    ink, way = [255 * part for part in any_colour(luck)], cmath.rect(luck.uniform(20, 60), luck.uniform(0, 7))
    first, keys, width = anywhere(luck), luck.random() < 0.4, luck.randint(1, 3)
    for row, column in np.ndindex(luck.randint(2, 4), luck.randint(3, 5)):
        at = first + way * complex(column, row) * (1.15 if keys else 2.2)
        square = np.array([_xy(at + way * corner / 2) for corner in (1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j)])
        cv2.polylines(picture, [square], True, ink, width, cv2.LINE_AA)
        if keys:
            corner = _xy(at + abs(way) * (-0.2 + 0.15j))
            cv2.putText(picture, _words(luck)[0], corner, 0, abs(way) / 60, ink, width, cv2.LINE_AA)
        for pip in () if keys else PIPS[luck.randint(1, 6)]:
            cv2.circle(picture, _xy(at + way * pip / 4), round(abs(way) / 11), ink, cv2.FILLED, cv2.LINE_AA)


def _lamp(at: complex, size: float) -> Picture:
    return cv2.blur(
        cv2.circle(np.zeros((SIDE, SIDE), np.uint8), _xy(at), round(size), (150,), cv2.FILLED), (9, 9)
    )


def anywhere(luck: Random) -> complex:
    return complex(luck.uniform(0, SIDE), luck.uniform(0, SIDE))


def _words(luck: Random) -> str:
    return "".join(luck.choices(string.ascii_letters + string.digits + " .:", k=luck.randint(1, 20)))


def _xy(place: complex) -> tuple[int, int]:
    return round(place.real), round(place.imag)
