"""Dice in one picture."""

import cmath
import math

import cv2
import numpy as np
import pytest

from coinbowl_vision import Photo
from coinbowl_vision.dice.reading import DiceReader, read_dice
from coinbowl_vision.virtual.dice import Cube, Pips
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import Scene, Stance
from tests.vision.mint import design

WHITE, RED = (0.95, 0.95, 0.95), (0.1, 0.08, 0.7)
MAKES = {
    "white": Cube(),
    "black": Cube(body=(0.06, 0.06, 0.06), ink=WHITE),
    "translucent": Cube(body=RED, ink=WHITE, clear=0.2, edge=0.05, ball=1.75),
    "rounded": Cube(body=(0.2, 0.8, 0.9), ball=1.38, spread=0.45, six=0.42 + 0.48j),
    "chinese": Cube(ink=(0.6, 0.2, 0.1), one=0.42, red=(1, 4), upright_two=True),
}


def ring(count):
    return [cmath.rect(0.26, math.tau * number / count) for number in range(count)]


def faces(scene):
    """What is read at the place of each thing, with "none" where no die is."""
    dice = read_dice(scene.draw(0))

    def at(thing):
        place = (thing.rest.place + 0.5 + 0.5j) * scene.side
        near = [die for die in dice if abs(complex(die.x, die.y) - place) < 0.3 * die.size]
        return near[0].face if near else "none"

    read = [at(thing) for thing in scene.things]
    assert len(dice) == len(read) - read.count("none"), "a die was read where nothing lies"
    return read


@pytest.mark.parametrize("make", MAKES)
def test_every_face_of_every_make_is_read_beside_a_coin(make):
    scene = Scene(1, side=480)
    for number, place in enumerate(ring(6), 1):
        scene.lay(Pips(number, MAKES[make]), place)
    scene.lay(demo_coin()["heads"], 0)
    pairs = zip(faces(scene), [1, 2, 3, 4, 5, 6, "none"], strict=True)
    # A black die on this dark ground has no outline in places.
    assert [said for said, true in pairs if said != true] in ([[], [None]] if make == "black" else [[]])


def test_dice_that_lie_flush_are_read_one_by_one():
    scene = Scene(2, side=480)
    for number, (row, column) in enumerate(np.ndindex(2, 3), 1):
        die = scene.lay(Pips(number), 0)
        die.rest = Stance(2 * die.radius * complex(column - 1, row - 0.5))
    assert faces(scene) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("degrees", [35, 45])
def test_a_die_that_leans_is_unsure_and_its_fellows_are_not(degrees):
    scene = Scene(4, side=480)
    for number, place in enumerate(ring(3), 2):
        scene.lay(Pips(number), place)
    scene.lay(Pips(5), 0).rest = Stance(0, 0.4, cmath.rect(math.radians(degrees), 0.4))
    assert faces(scene) == [2, 3, 4, None]


def test_a_die_that_leans_is_unsure_whichever_way_it_leans():
    for number in range(12):
        scene, way = Scene(number, side=480), 0.53 * number
        for face, place in enumerate(ring(3), 2):
            scene.lay(Pips(face), place)
        scene.lay(Pips(number % 6 + 1), 0).rest = Stance(0, way, cmath.rect(math.radians(34), way))
        assert faces(scene) == [2, 3, 4, None]


def test_a_die_that_lies_on_another_is_unsure():
    scene = Scene(5, side=480)
    scene.lay(Pips(3, MAKES["black"]), 0.07)
    scene.lay(Pips(6), 0)
    assert {die.face for die in read_dice(scene.draw(0))} == {None}


def test_from_too_low_no_die_is_named():
    scene = Scene(6, side=480)
    for number, place in enumerate(ring(6), 1):
        scene.lay(Pips(number), place).rest = Stance(place, 0.5 * number, math.radians(52))
    assert {die.face for die in read_dice(scene.draw(0))} == {None}


@pytest.mark.parametrize("shown", [0.45, 0.55, 0.7])
def test_a_six_that_the_edge_of_the_picture_cuts_is_no_other_number(shown):
    scene = Scene(7, side=480)
    die = scene.lay(Pips(6), 0)
    die.rest = Stance(0, math.pi / 2)
    picture = scene.draw(0)[:, : round(240 + 480 * die.radius * (2 * shown - 1))]
    assert {die.face for die in read_dice(picture)} <= {None, 6}


def test_coins_are_not_dice():
    scene = Scene(8, side=480)
    for seed, place in enumerate(ring(6)):
        scene.lay(design(seed), place)
    assert read_dice(scene.draw(0)) == []


@pytest.mark.parametrize("shape", [(1, 1), (5, 900), (17, 17), (40, 19), (300, 300)])
def test_a_picture_of_any_shape_with_only_noise_has_no_dice(shape):
    assert read_dice(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)) == []


def test_a_photo_gives_places_in_the_original_and_a_picture_of_each_die():
    scene = Scene(9, side=480)
    thing = scene.lay(Pips(4, MAKES["rounded"]), 0.2)
    scene.lay(demo_coin()["tails"], -0.2)
    (coin,), (die,) = Photo(scene.draw(0), scale=2).coins_and_dice()
    assert (coin.x, die.x, die.y) == pytest.approx((288, 672, 480), abs=10)
    assert die.size == pytest.approx(2 * thing.radius * 960, rel=0.1)
    portrait = cv2.imdecode(np.frombuffer(die.picture, np.uint8), cv2.IMREAD_COLOR)
    assert [alone.face for alone in read_dice(portrait)] == [4]


@pytest.mark.parametrize("seed", range(8))
def test_a_pip_that_peeps_out_from_under_another_die_is_no_die_that_shows_one(seed):
    scene = Scene(seed, side=480)
    scene.lay(Pips(4), cmath.rect(0.06 + 0.003 * seed, seed))
    scene.lay(Pips(5), 0)
    assert {die.face for die in read_dice(scene.draw(0))} <= {None, 4}


def leaning(degrees, place, number, seed=4):
    scene = Scene(seed, side=480)
    scene.lay(Pips(number), place).rest = Stance(place, 0.4, cmath.rect(math.radians(degrees), 0.4))
    return scene.draw(0)


def test_a_steep_face_is_unsure_until_another_die_shows_that_it_is_the_camera_that_tilts():
    reader = DiceReader()
    pictures = leaning(25, 0, 5), leaning(25, 0, 5), leaning(25, 0.06j, 3)
    assert [[die.face for die in reader.read(one)] for one in pictures] == [
        [None],
        [None],
        [3],
    ]
