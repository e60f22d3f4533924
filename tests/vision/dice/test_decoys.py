"""Things with pips that are no dice."""

import cv2
import numpy as np
import pytest

from coinbowl_vision import Photo
from coinbowl_vision.dice.reading import read_dice
from coinbowl_vision.virtual.dice import PIPS
from coinbowl_vision.virtual.numbered import Numbered, draw_numbered
from coinbowl_vision.virtual.scene import paste

WHITE, BLACK, GREEN = (235, 235, 235), (25, 25, 25), (70, 130, 20)


def table():
    return np.full((480, 480, 3), (70, 100, 140), np.uint8)


def pips(picture, middle, places, spread, radius, ink):
    for place in places:
        at = middle + spread * place
        cv2.circle(picture, (round(at.real), round(at.imag)), radius, ink, cv2.FILLED, cv2.LINE_AA)


def faces(picture):
    return [die.face for die in read_dice(picture) if die.face is not None]


@pytest.mark.parametrize(("body", "ink"), [(WHITE, BLACK), (BLACK, WHITE), (GREEN, WHITE)])
def test_dominoes_get_no_number(body, ink):
    picture = table()
    for left, halves in ((70, (3, 5)), (210, (6, 1)), (350, (4, 2))):
        cv2.rectangle(picture, (left, 180), (left + 60, 300), body, cv2.FILLED)
        cv2.line(picture, (left + 6, 240), (left + 54, 240), ink, 2)
        for number, y in zip(halves, (210, 270), strict=True):
            pips(picture, complex(left + 30, y), PIPS[number], 16, 5, ink)
    assert faces(picture) == []


def test_a_face_of_nine_pips_gets_no_number():
    picture = cv2.rectangle(table(), (180, 180), (300, 300), WHITE, cv2.FILLED)
    pips(picture, 240 + 240j, (0, 1j, -1j, *PIPS[6]), 34, 12, BLACK)
    assert faces(picture) == []


def test_dice_that_are_printed_on_a_chip_get_no_number():
    picture = cv2.circle(table(), (240, 240), 200, (50, 40, 170), cv2.FILLED)
    for number in range(1, 7):
        at = 240 + 240j + 140 * np.exp(1.047j * number)
        x, y = round(at.real), round(at.imag)
        cv2.rectangle(picture, (x - 22, y - 22), (x + 22, y + 22), (30, 25, 110), 2)
        pips(picture, at, PIPS[number], 11, 4, WHITE)
    assert faces(picture) == []


@pytest.mark.parametrize("corners", [4, 6, 60])
def test_a_tray_with_one_die_in_it_is_neither_a_die_nor_a_coin(corners):
    rim = 240 + 240j + 210 * np.exp(2j * np.pi * (np.arange(corners) + 0.5) / corners)
    picture = cv2.fillPoly(table(), [np.column_stack([rim.real, rim.imag]).astype(np.int32)], BLACK)
    die = Numbered("d8", 5, (0.3, 0.9, 0.9), (0.1, 0.1, 0.1))
    image = draw_numbered(die, die.pose, 50)
    paste(picture, 200 + 200j, image[..., :3], image[..., 3:])
    coins, dice = Photo(picture).coins_and_dice()
    assert (coins, [(one.kind, one.face) for one in dice]) == ([], [("d8", 5)])
