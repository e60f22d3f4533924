"""Everything in a drawn scene that is not a die: the ground, what lies on it, the light and the camera."""

import cmath
import colorsys
import math
import string
from functools import cache
from random import Random

import cv2
import numpy as np

from coinbowl_vision.pictures import Array, Picture, blur, circles, gradients
from coinbowl_vision.virtual import mint
from coinbowl_vision.virtual.dice import Colour

SIDE = 320  # pixels of a scene
METALS = ((0.8, 0.8, 0.8), (0.36, 0.72, 0.92), (0.3, 0.5, 0.85), (0.25, 0.3, 0.4), (0.55, 0.6, 0.62))


def any_colour(luck: Random) -> Colour:
    saturation = luck.choice([luck.uniform(0, 0.25), luck.uniform(0.2, 1)])
    return colorsys.hsv_to_rgb(luck.random(), saturation, luck.uniform(0.05, 1))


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


def tray(luck: Random, picture: Picture) -> tuple[complex, float]:
    """Round or square. From afar, with dice in it, it looks like one die. Gives its place and size."""
    middle, reach = anywhere(luck) / 4 + 3 / 8 * SIDE * (1 + 1j), luck.uniform(90, 170)
    corners = circles(np.array([1.0]), luck.choice([4, 60, 60]))[0] * cmath.rect(
        reach, luck.uniform(0, math.tau)
    )
    for size in (1.1, 1):
        ink = [255 * part for part in any_colour(luck)]
        cv2.fillPoly(
            picture, [np.array([_xy(middle + size * corner) for corner in corners])], ink, cv2.LINE_AA
        )
    return middle, 2 * reach


def _lamp(at: complex, size: float) -> Picture:
    return cv2.blur(
        cv2.circle(np.zeros((SIDE, SIDE), np.uint8), _xy(at), round(size), (150,), cv2.FILLED), (9, 9)
    )


def fingers(luck: Random, size: float) -> Array:
    """BGR and opacity."""
    side = round(4 * size)
    image, way = np.zeros((side, side, 4), np.uint8), cmath.rect(size, luck.uniform(0, math.tau))
    skin = np.array([0.55, 0.66, 0.9]) * luck.uniform(70, 270)
    for row in range(luck.randint(1, 3)):
        tip, root = (
            side / 2 * (1 + 1j) + way * complex(end, 0.8 * row - 0.8) for end in (luck.random(), -1.2)
        )
        for width, shade in ((0.85, 0.6), (0.7, 0.85), (0.45, 1)):
            cv2.line(image, _xy(tip), _xy(root), (*skin * shade, 255), round(width * size))
        cv2.circle(image, _xy(tip), round(0.22 * size), (*skin * luck.uniform(0.7, 1.25), 255), cv2.FILLED)
    return blur(image.astype(np.float32), luck.uniform(0.7, 2.5)) * np.array([1, 1, 1, 1 / 255], np.float32)


def coin(luck: Random, radius: float) -> Array:
    """BGR and opacity."""
    side = round(2 * radius)
    image: Array = cv2.resize(_coin(luck.randrange(400)), (side, side), interpolation=cv2.INTER_AREA)
    image = cv2.warpAffine(
        image, cv2.getRotationMatrix2D((side / 2, side / 2), luck.uniform(0, 360), 1), (side, side)
    )
    wear: Array = 1 + 0.25 * luck.random() * mottle(luck, luck.uniform(1.5, side / 3), side=side)
    metal: Array = np.array(luck.choice(METALS), np.float32) * luck.uniform(0.5, 1.6)
    image[..., :3] *= wear[..., None] * metal
    if luck.random() < 0.3:  # a spot of dirt, or a glint
        spot = [round(side * luck.uniform(0.3, 0.7)) for _ in range(2)]
        cv2.circle(
            image,
            spot,
            round(side * luck.uniform(0.02, 0.07)),
            (*[luck.choice([30, 255])] * 3, 1),
            cv2.FILLED,
        )
    return image


@cache
def _coin(seed: int) -> Array:
    luck, blank = Random(seed), mint.Die()
    for _ in range(luck.randint(0, 8)):
        middle = cmath.rect(0.5 * luck.random(), luck.uniform(0, math.tau))
        places = [middle + complex(luck.gauss(0, 0.2), luck.gauss(0, 0.2)) for _ in range(6)]
        blank.shape(*places, height=luck.randint(80, 255)) if luck.random() < 0.6 else blank.line(*places)
    if luck.random() < 0.6:
        text, corner = (
            str(luck.choice([1, 2, 5, 10, 20, 50, 100])),
            (luck.randint(60, 140), luck.randint(220, 280)),
        )
        cv2.putText(
            blank.depths, text, corner, luck.randrange(8), luck.uniform(3, 7), (255,), luck.randint(8, 25)
        )
    for place in circles(np.array([luck.uniform(0.6, 0.85)]), luck.randint(5, 40))[0]:
        blank.dot(place, luck.uniform(0.02, 0.07))
    for _ in range(luck.randint(0, 4)):
        corner = luck.randint(40, 200), luck.randint(80, 340)
        cv2.putText(blank.depths, _words(luck)[:6], corner, luck.randrange(8), luck.uniform(1, 2), (255,), 4)
    outline = circles(np.array([0.99]), luck.choice([7, 12, 180, 180, 180]))[0]
    image = blank.strike((1, 1, 1), outline).lit(luck.uniform(0, math.tau))
    middle_pixel, shade = (mint.SIDE // 2, mint.SIDE // 2), np.ones(image.shape, np.float32)
    if luck.random() < 0.25:  # of two metals
        cv2.circle(shade, middle_pixel, luck.randint(55, 75), (*luck.choice(METALS), 1), cv2.FILLED)
    elif luck.random() < 0.25:  # with a hole
        cv2.circle(shade, middle_pixel, luck.randint(12, 30), (0, 0, 0, 0), cv2.FILLED)
    return cv2.pyrDown(image * shade)


def photograph(luck: Random, scene: Array) -> Picture:
    """Uneven light and shadows, and then what a cheap camera does to a picture."""
    light: Array = 1 + mottle(luck, luck.uniform(80, 300)) * luck.uniform(0, 0.2)
    if luck.random() < 0.3:
        shadow = np.clip(mottle(luck, luck.uniform(50, 150)) * luck.uniform(3, 40) - 3, 0, 1)
        light *= 1 - luck.uniform(0.2, 0.65) * shadow
    light *= luck.choice([luck.uniform(0.35, 1), luck.uniform(0.8, 1.2), luck.uniform(0.9, 1.6)])
    picture = cv2.multiply(scene, cv2.merge([light * luck.uniform(0.82, 1.18) for _ in range(3)]))
    picture = blur(picture, 0.35 + 1.4 * luck.random() ** 2.5)
    if luck.random() < 0.3:
        picture = cv2.addWeighted(picture, 1.8, blur(picture, luck.uniform(1, 2)), -0.8, 0)
    noise = mottle(luck, luck.uniform(1, 2)) * (0.5 + 9 * luck.random() ** 3)
    picture = np.clip(picture + noise[..., None], 0, 255).astype(np.uint8)
    veil = luck.choice([0, 0, luck.uniform(0, 0.4)])
    curve = 255 * (veil + (1 - 1.3 * veil) * np.linspace(0, 1, 256) ** luck.uniform(0.65, 1.4))
    picture = cv2.LUT(picture, curve.astype(np.uint8))
    if luck.random() < 0.08:
        picture = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, luck.randint(55, 98)])[1]
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))


def anywhere(luck: Random) -> complex:
    return complex(luck.uniform(0, SIDE), luck.uniform(0, SIDE))


def _words(luck: Random) -> str:
    return "".join(luck.choices(string.ascii_letters + string.digits + " .:", k=luck.randint(1, 20)))


def _xy(place: complex) -> tuple[int, int]:
    return round(place.real), round(place.imag)
