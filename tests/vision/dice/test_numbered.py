"""Dice with numerals. The virtual dish draws these, and the networks never learnt from it."""

import cmath
import math

import cv2
import pytest
from click.testing import CliRunner

from coinbowl.cli import main
from coinbowl_vision import Photo
from coinbowl_vision.circle import Circle
from coinbowl_vision.dice.kinds import NUMBERS
from coinbowl_vision.dice.reading import DiceReader, read_dice
from coinbowl_vision.dice.things import thing_at
from coinbowl_vision.virtual.dice import Pips
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.numbered import Numbered
from coinbowl_vision.virtual.scene import Scene, Stance


def ring(count, radius=0.28):
    return [cmath.rect(radius, math.tau * number / count) for number in range(count)]


def said(dice):
    return {(die.kind, die.face) for die in dice}


def alone(die, seed=0):
    scene = Scene(seed, side=320, radius=0.2)
    scene.lay(die, 0)
    return scene.draw(0)


@pytest.mark.parametrize("kind", NUMBERS)
def test_no_face_of_any_kind_is_misread_and_most_are_read(kind):
    read = set()
    for first in range(0, len(NUMBERS[kind]), 7):
        scene, numbers = Scene(first), NUMBERS[kind][first : first + 7]
        for number, place in zip(numbers, ring(7), strict=False):
            scene.lay(Numbered(kind, number, tip_away=True), place)
        dice = DiceReader().read(scene.draw(0))
        assert [die.kind for die in dice] == [kind] * len(numbers)
        assert {die.face for die in dice} <= {None, *numbers}
        read |= {die.face for die in dice} - {None}
    assert len(read) >= 0.9 * len(NUMBERS[kind])


@pytest.mark.parametrize("number", NUMBERS["d4"])
def test_a_d4_from_above_gives_its_result(number):
    assert said(read_dice(alone(Numbered("d4", number), number))) == {("d4", number)}


def test_a_d4_from_below_at_the_edge_of_the_dish_is_not_read_as_if_from_above():
    scene = Scene(5)
    for number, place in enumerate(ring(4, 0.37), 1):
        scene.lay(Numbered("d4", number, tip_away=True), place)
    top, left, right, bottom = (die.face for die in DiceReader().read(scene.draw(0)))
    assert (top, left, bottom) == (4, 3, 2) and right in (1, None)


def test_numerals_pips_and_a_coin_are_each_told_once():
    scene = Scene(1)
    for thing, place in zip([Numbered("d20", 9), Numbered("d12", 6), Pips(5)], ring(3), strict=True):
        scene.lay(thing, place)
    scene.lay(demo_coin()["heads"], 0)
    coins, dice = Photo(scene.draw(0)).coins_and_dice()
    assert len(coins) == 1
    assert {(die.kind, die.face, die.pips) for die in dice} == {
        ("d20", 9, False),
        ("d12", 6, False),
        ("d6", 5, True),
    }


@pytest.mark.parametrize("kind", NUMBERS)
def test_a_die_is_no_coin_even_when_dice_are_not_asked_for(kind):
    picture = alone(Numbered(kind, NUMBERS[kind][2]))
    assert thing_at(picture, Circle(160, 160, 58)) == "die"
    assert Photo(picture).coins() == []


def test_a_coin_is_no_die():
    assert thing_at(alone(demo_coin()["tails"]), Circle(160, 160, 64)) == "coin"


def test_a_die_is_never_taught_as_a_coin(tmp_path):
    cv2.imwrite(photo := str(tmp_path / "d12.png"), alone(Numbered("d12", 7)))
    line = ["teach", "Penny", "--heads", photo, "--tails", photo, "--data", str(tmp_path / "data")]
    result = CliRunner().invoke(main, line)
    assert result.exit_code == 1 and "No coin was found" in result.output


def test_a_d20_that_leans_among_level_fellows_is_unsure():
    scene = Scene(2)
    for number, place in enumerate(ring(3), 1):
        scene.lay(Numbered("d8", number), place)
    scene.lay(Numbered("d20", 12), 0).rest = Stance(0, 0.4, cmath.rect(math.radians(19), 1))
    assert said(read_dice(scene.draw(0))) == {("d8", 1), ("d8", 2), ("d8", 3), ("d20", None)}


def test_once_the_cameras_tilt_is_known_a_d20_is_read_by_its_level_face_and_not_its_middle_one():
    def tilted(*dice):
        scene = Scene(3)
        for die, place in zip(dice, ring(4, 0.15), strict=False):
            scene.lay(die, place).rest = Stance(place, 0, math.radians(-24))
        return scene.draw(0)

    reader = DiceReader()
    reader.read(tilted(*map(Pips, (2, 3, 4, 5))))
    for number in (3, 14):
        assert said(reader.read(tilted(Numbered("d20", number)))) == {("d20", number)}


def test_only_the_parts_that_are_named_are_searched():
    scene = Scene(4)
    scene.lay(Numbered("d10", 10), -0.25)
    scene.lay(Numbered("d100", 0), 0.25)
    assert said(DiceReader().read(scene.draw(0), near=[Circle(540, 360, 50)])) == {("d100", 0)}
    assert DiceReader().read(scene.draw(0), near=[]) == []


@pytest.mark.parametrize(
    ("kind", "number"), [("d6", 2), ("d6", 5), ("d8", 2), ("d8", 5), ("d12", 5), ("d20", 17)]
)
def test_the_very_first_die_in_a_mirror_image_gets_no_other_number(kind, number):
    picture = cv2.flip(alone(Numbered(kind, number)), 1)
    for read in read_dice, DiceReader().read:
        assert [die.face for die in read(picture)] in ([None], [number])


@pytest.mark.parametrize("number", [1, 2, 4])
def test_a_d6_that_shows_no_sides_right_under_the_camera_is_read(number):
    for seed in range(4):
        scene = Scene(seed, side=480, radius=0.068)
        scene.backdrop[:] = 50, 90, 30
        scene.lay(Numbered("d6", number, (0.85, 0.88, 0.9), (0.05, 0.05, 0.05)), 0)
        assert said(DiceReader().read(scene.draw(0))) == {("d6", number)}
