"""A flickering lamp's bands are taken out of the picture, and nothing else is."""

import cv2
import numpy as np
import pytest

from coinbowl_vision.watching.bands import Bands
from coinbowl_vision.watching.light import unlike, without_ceiling_bands

ROWS = np.arange(480)[:, None, None]


def dish(floor, surround):
    return cv2.circle(np.full((480, 480, 3), surround, np.uint8), (240, 240), 238, (floor,) * 3, cv2.FILLED)


def evened(pictures):
    bands = Bands()
    for number, picture in enumerate(pictures):
        frame = cv2.convertScaleAbs(picture * (1 + 0.2 * np.sin(ROWS / 5 + 2.1 * number)))
        bands.begin_in(frame, number / 15, troubled=True)
        yield bands.taken_from(frame)[..., 1].astype(int)


@pytest.mark.parametrize("surround", [0, 2])
def test_rows_that_are_mostly_black_hold_still(surround):
    *_, before, last = evened([dish(120, surround)] * 30)
    assert abs(last - before)[12:50, 240].max() <= 4


def test_a_pale_coin_is_neither_striped_nor_washed_out():
    picture = cv2.circle(dish(120, 120), (240, 240), 50, (230,) * 3, cv2.FILLED)
    *_, last = evened([picture] * 30)
    assert abs(last[200:280, 240] - 230).max() <= 10


def test_a_light_that_goes_out_behind_a_coin_leaves_it_about_as_bright():
    lit, dark = (cv2.circle(dish(floor, 3), (240, 240), 50, (150,) * 3, cv2.FILLED) for floor in (200, 25))
    *_, last = evened([lit] * 20 + [dark] * 40)
    assert last[200:280, 240].mean() == pytest.approx(150, rel=0.25)


def test_a_bright_floor_holds_still_under_a_broad_band():
    picture, bands, frames = dish(240, 90), Bands(), []
    for number in range(60):
        frame = cv2.convertScaleAbs(picture * (1 + 0.18 * np.sin(ROWS / 52 + 2.094 * number)))
        bands.begin_in(frame, number / 15, troubled=True)
        frames.append(bands.taken_from(frame)[140:340, 240, 1].astype(float))
    assert max(np.ptp(frames[-1] / other) for other in frames[-3:]) < 0.03


@pytest.mark.parametrize(
    ("colour", "left"), [((205, 205, 205), 0), ((150, 180, 235), 1)], ids=["band", "arm"]
)
def test_a_band_across_a_bright_ceiling_is_nothing_new_and_an_arm_is(colour, left):
    scene = cv2.circle(np.full((120, 120, 3), 40, np.uint8), (60, 60), 40, (255,) * 3, cv2.FILLED)
    colours = scene.copy()
    colours[50:70][scene[50:70, :, 0] == 255] = colour
    new = unlike(colours, scene)
    assert without_ceiling_bands(new, colours, scene).sum() / new.sum() == left
