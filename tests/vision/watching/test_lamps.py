"""A lamp can change the colour of a coin's metal, and from below it is as round as a coin."""

import cmath
from dataclasses import replace

import cv2
import numpy as np
import pytest

from coinbowl_vision.pictures import circles
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.watcher import Watcher
from tests.vision.stage import FELT, Stage, Table

COPPER = np.float32((0.8, 0.75, 1))
KINDS = {
    "brass": demo_coin(),
    "copper": {face: replace(one, colour=one.colour * COPPER) for face, one in demo_coin().items()},
}
SPOT, RELIT = 0.2, 1.5


def table_with_both(seed=2):
    return with_both(Table(seed, circles([0.46], 48)[0], radius=0.068))


def with_both(table):
    """They lie there until the first second, and are taught from the first frame."""
    for kind, y in zip(KINDS, (-0.1j, 0.1j), strict=True):
        for face, x in zip(("heads", "tails"), (-0.3, -0.12), strict=True):
            table.pick_up(table.lay(KINDS[kind][face], x + y), 0.8)
    return table


def kinds_told(table, purse, seconds, answer=None):
    watcher = Watcher(purse)
    for coin in watcher.see(table.frame(0), 0).coins:
        purse.teach(
            coin.disc, "heads" if coin.x < 140 else "tails", kind="brass" if coin.y < 240 else "copper"
        )
    purse.set_claimed(KINDS)
    floors = (watcher.see(table.frame(n / 15), n / 15) for n in range(1, round(15 * seconds)))
    told = []
    for coin in (one.coin for floor in floors for one in floor.landings):
        told.append({coin.kind, *coin.rivals})
        if coin.rivals and answer:
            purse.teach(coin.disc, coin.face, kind=answer)
    return told


@pytest.mark.parametrize(("place", "told"), [(SPOT, {"brass", "copper"}), (-0.3, {"brass"})])
def test_brass_in_the_pool_of_a_warm_lamp_is_not_taken_for_copper(purse, place, told):
    table = table_with_both()
    y, x = np.mgrid[:480, :480] / 480 - 0.5
    warm = 1 + np.exp(-((abs(x + 1j * y - SPOT) / 0.22) ** 2))[..., None] * (COPPER - 1)
    table.lens = lambda frame, time: cv2.convertScaleAbs(frame * warm) if time > RELIT else frame
    table.toss(KINDS["brass"]["heads"], 4.5, place)
    assert kinds_told(table, purse, 5) == [told]


@pytest.mark.parametrize("seed", [2, 3])
def test_nor_is_it_if_that_lamp_has_been_on_from_the_start(purse, seed):
    table = table_with_both(seed)
    y, x = np.mgrid[:480, :480] / 480 - 0.5
    warm = 1 + np.exp(-((abs(x + 1j * y - SPOT) / 0.22) ** 2))[..., None] * (COPPER - 1)
    table.lens = lambda frame, time: cv2.convertScaleAbs(frame * warm)
    table.toss(KINDS["brass"]["heads"], 2.5, SPOT)
    assert kinds_told(table, purse, 3) == [{"brass", "copper"}]


@pytest.mark.parametrize(("tint", "told"), [(COPPER, {"brass", "copper"}), (1, {"brass"})])
def test_from_below_in_a_dark_room_the_rim_shows_that_the_lamp_has_changed(purse, tint, told):
    dish = with_both(Stage(2, radius=0.068))
    cv2.circle(dish._ceiling, (240, 240), 215, (0, 0, 0), cv2.FILLED)
    dish.lens = lambda frame, time: cv2.convertScaleAbs(frame * tint) if time > RELIT else frame
    dish.toss(KINDS["brass"]["heads"], 4.5, SPOT)
    assert kinds_told(dish, purse, 5) == [told]


def test_on_a_mat_of_two_colours_one_answer_is_enough_for_the_other_half(purse):
    table = with_both(Table(2, [], radius=0.068))
    table._ceiling[:, 240:] = FELT
    for rest, kind, place in (2.5, "brass", 0.25 - 0.2j), (3.5, "copper", 0.25), (4.5, "brass", 0.25 + 0.2j):
        table.toss(KINDS[kind]["heads"], rest, place)
    assert kinds_told(table, purse, 5, answer="brass") == [{"brass", "copper"}, {"copper"}, {"brass"}]


def test_coins_that_gather_in_the_dish_do_not_pass_for_another_lamp(purse):
    table, thrown = table_with_both(), list(KINDS) * 4
    for number, kind in enumerate(thrown):
        table.toss(KINDS[kind]["tails"], 2.5 + 0.9 * number, cmath.rect(0.25, 0.78 * number))
    assert kinds_told(table, purse, 9.5) == [{kind} for kind in thrown]


def test_a_lamp_above_the_floor_that_flickers_as_it_is_turned_up_is_no_coin(taught):
    stage = Stage(0)
    stage.lay(demo_coin()["heads"], 0)
    stage._ceiling = cv2.circle(np.full((480, 480, 3), 110, np.uint8), (200, 200), 46, (215,) * 3, cv2.FILLED)

    def lens(frame, time):
        shade = 170 if time < 3 else 215 + 30 * np.sin(40 * time) * (time < 3.6)
        return np.where((frame == 215).all(axis=2, keepdims=True), np.uint8(shade), frame)

    stage.lens = lens
    watched = stage.watch(taught, 4.5, fps=15)
    assert (watched.landings, watched.passed, len(watched.at().coins)) == ([], [], 1)
