"""Tell a change of light from a change of things."""

from functools import cache

import cv2
import numpy as np

from coinbowl_vision.pictures import Array, Picture, grey, middle, ranked, solved

BLACK = 8.0  # grey levels added before a ratio is taken, so that the noise of dark places counts for little
WASHED_OUT = 245  # a grey level
DEEPEST = 0.15  # the logarithm of a band's usual depth. A thing that has moved counts for no more
OTHER_HUE = 0.3  # apart, which no blur makes a colour, nor the light on another face of a die
NO_BRIGHTER = 0.03  # the logarithm of a gain
BRIGHT = 180  # a grey level
BAND, BAND_HUE = (60, 165), 7  # hundredths of its light that a band leaves, and by which its colours differ
GRID = 12, 16  # the places at which the light is measured


def gain(cells: Array, before: Array) -> float:
    """How many times brighter most of the picture has become. What is washed out shows none of that."""
    step = len(cells) // 24
    now, then = cells[::step, ::step].ravel(), before[::step, ::step].ravel()
    ratios = (now + BLACK) / (then + BLACK)
    telling = ratios[np.maximum(now, then) < WASHED_OUT]
    return middle(telling if len(telling) > ratios.size / 4 else ratios)


def is_other_light(brighter: float) -> bool:
    """No wandering exposure makes a picture so many times as bright."""
    return not 0.7 < brighter < 1.4


def no_darker_where_washed_out(picture: Picture, other: Picture, *, washed: Picture) -> Picture:
    """As bright as the `other` at least, wherever `washed` may have been any brighter than it shows."""
    washed_out = cv2.threshold(washed, WASHED_OUT, 255, cv2.THRESH_BINARY)[1]
    return cv2.max(picture, cv2.bitwise_and(other, washed_out))


def hue_apart(colours: Array, others: Array) -> Array:
    """How much more one of blue, green and red has changed than another, as a logarithm."""
    return np.asarray(np.ptp(log_ratios(colours, others), axis=-1))


def has_hue_of(thing: Array, colours: Array, floor: Array) -> Array:
    """Rather than the floor's. Brass on wood is darker in every colour, and only this tells it from shade."""
    return np.asarray(hue_apart(colours, thing) < hue_apart(colours, floor))


def log_ratios(colours: Array, others: Array) -> Array:
    return np.asarray(np.log((colours + np.float32(2 * BLACK)) / (others + np.float32(2 * BLACK))))


def relit(before: Array, cells: Array) -> Array:
    """One grey picture in the light of another. A television or a window lights one side more."""
    ratios = np.log((_coarse(cells) + BLACK) / (_coarse(before) + BLACK))
    fitted = np.full_like(ratios, middle(ratios))
    shapes = _shapes()
    for leeway in (0.12, 0.05, 0.025):  # hands and things have less and less say
        weighed = shapes.T / (1 + ((ratios - fitted) / leeway) ** 2) ** 2
        fitted = shapes @ solved(weighed @ shapes, weighed @ ratios)
    gains = cv2.resize(np.exp(fitted).astype(np.float32).reshape(GRID), before.shape[::-1])
    return np.asarray((before + BLACK) * gains - BLACK)


def unlike(colours: Picture, scene: Picture) -> Picture:
    """255 where two pictures differ in colour by more than their light and their noise explain."""
    brighter = gain(colours[..., 1], scene[..., 1])
    expected = cv2.convertScaleAbs(scene, alpha=brighter, beta=BLACK * (brighter - 1))
    change = _change(colours, expected, scene if brighter < 0.97 else None)
    if (usual := middle(change[::5, ::5])) > 7:  # the light has another colour, or comes from elsewhere
        planes = zip(cv2.split(scene), cv2.split(colours), strict=True)
        expected = cv2.merge([relit(then.astype(np.float32), now) for then, now in planes])
        change = _change(colours, cv2.convertScaleAbs(expected), scene)
        usual = min(middle(change[::5, ::5]), 8)
    return cv2.threshold(change, 18 + 3 * usual, 255, cv2.THRESH_BINARY)[1]


def changes(colours: Picture, before: Picture) -> tuple[Picture, Picture]:
    """255 on what is new, and 255 on as much of that as is no shadow."""
    new, brighter = unlike(colours, before), gain(colours[..., 1], before[..., 1])
    lit, where = new.copy(), np.flatnonzero(new > 0)
    now, then = (one.reshape(-1, 3).take(where, axis=0) + BLACK for one in (colours, before))
    lit.put(where[is_shade(np.log(now / (brighter * then)))], 0)
    return new, lit


def is_shade(brighter: Array) -> Array:
    """Darker in every colour, though under two lamps of any hue. The last axis is each one's gain."""
    return np.asarray((brighter.mean(axis=-1) < 0) & (brighter.max(axis=-1) < NO_BRIGHTER))


def rebanded(scene: Picture, colours: Picture) -> Picture | None:
    """The scene under the broad bands that a flickering lamp has drawn on a picture, if there are any."""
    ratios = cv2.log((colours[::2, ::2, 1] + np.float32(BLACK)) / (scene[::2, ::2, 1] + np.float32(BLACK)))
    uneven = abs(ratios - middle(ratios)).clip(max=DEEPEST).mean()
    for along in 1, 0:  # a phone may lie either way
        bands = np.sort(ratios, axis=along).take([ratios.shape[along] // 2], axis=along)
        if abs(ratios - bands).clip(max=DEEPEST).mean() < uneven / 2:
            gains = cv2.resize(np.exp(bands), scene.shape[1::-1])[..., None]
            return cv2.convertScaleAbs((scene + np.float32(BLACK)) * gains - BLACK)
    return None


def without_ceiling_bands(new: Picture, colours: Picture, scene: Picture) -> Picture:
    """A mask, less the bands on a ceiling that is washed out, which are not as deep as beside it."""
    shades, old_shades = grey(colours), grey(scene)
    bright = cv2.threshold(cv2.max(shades, old_shades), BRIGHT, 255, cv2.THRESH_BINARY)[1]
    if cv2.countNonZero(bright & new) < new.size / 32:
        return new
    ratios = cv2.divide(colours, scene, scale=100 / gain(shades, old_shades))  # in hundredths
    blue, green, red = cv2.split(ratios)
    same_hue = cv2.max(cv2.absdiff(blue, green), cv2.absdiff(red, green)) < BAND_HUE
    shaded = (new & bright) * (same_hue & (green > BAND[0]) & (green < BAND[1]))
    rows, columns = (
        2.0 * cv2.reduce(shaded, axis, cv2.REDUCE_AVG) > cv2.reduce(bright, axis, cv2.REDUCE_AVG)
        for axis in (1, 0)
    )
    return cv2.subtract(new, shaded * (rows | columns))


def without_steps(moved: Picture, cells: Array, before: Array) -> Picture:
    """A mask, less what has only followed the exposure, though most of the picture has not.

    Compression holds a dark floor at its shade, and moves it by whole steps: all over, and all one way.
    """
    _, _, width, height = cv2.boundingRect(moved)
    if min(width, height) < 0.75 * min(moved.shape):
        return moved
    ratios = (cells + BLACK) / (before + BLACK)
    least, usual, most = ranked(ratios[moved > 0], 0.1, 0.5, 0.9).tolist()
    if least <= 1 <= most or is_other_light(usual):
        return moved
    steps = np.log(ratios) / np.log(usual)
    return np.asarray(moved * ((steps < 0) | (steps > 2)))


def without_bands(shades: Array) -> Array:
    """Without any fine change of light that runs all along a row or a column."""
    logs = cv2.log(shades + np.float32(BLACK))
    marks = logs - cv2.blur(logs, (15, 15))
    rows, columns = (np.sort(marks, axis).take([marks.shape[axis] // 2], axis) for axis in (1, 0))
    return np.asarray(cv2.exp(logs - rows - columns) - BLACK)


def _change(colours: Picture, expected: Picture, scene: Picture | None) -> Picture:
    if scene is not None:
        expected = no_darker_where_washed_out(expected, colours, washed=scene)
    blue, green, red = cv2.split(cv2.absdiff(colours, expected))
    return cv2.add(cv2.add(blue, green), red)


def _coarse(cells: Array) -> Array:
    return cv2.resize(cells, GRID[::-1]).astype(np.float32).ravel()


@cache
def _shapes() -> Array:
    """Any smooth fall of light across the grid is a sum of these."""
    y, x = (axis.ravel() for axis in np.meshgrid(*(np.linspace(-1, 1, n) for n in GRID), indexing="ij"))
    return np.stack([x * 0 + 1, x, y, x * x, x * y, y * y], axis=1)
