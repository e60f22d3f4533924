"""The dish is found whatever its shape, and only what lands in it counts."""

import cv2
import numpy as np
import pytest

from coinbowl_vision.outline import Outline
from coinbowl_vision.pictures import circles, shrink
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import FLOOR
from coinbowl_vision.watcher import Watcher
from coinbowl_vision.watching.dish import Dish
from coinbowl_vision.watching.motion import Motion
from coinbowl_vision.watching.outlining import pairs
from tests.vision.stage import FELT, Stage, Table

HEADS, TAILS = demo_coin().values()
CIRCLE = circles(np.ones(1), 96)[0]
OBLONG = np.array([-0.3 - 0.4j, 0.3 - 0.4j, 0.3 + 0.4j, -0.3 + 0.4j])
STRIPE = np.array([-0.16 - 0.8j, 0.16 - 0.8j, 0.16 + 0.8j, -0.16 + 0.8j])
SIX_SIDED = 0.42 * circles(np.ones(1), 6)[0]
DISHES = {
    "round": 0.36 * CIRCLE,
    "round, slanted": (0.42 * CIRCLE.real + 0.32j * CIRCLE.imag) * 1j**0.2,
    "round, cut by the picture's edge": 0.42 * CIRCLE + 0.16j,
    "oblong": OBLONG,
    "oblong, turned": OBLONG * 1j**0.15,
    "oblong, slanted": OBLONG + 0.4 * OBLONG.real * OBLONG.imag,
    "three-sided": 0.52 * circles(np.ones(1), 3)[0] * -1j + 0.08j,
    "five-sided": 0.42 * circles(np.ones(1), 5)[0],
    "six-sided": SIX_SIDED,
    "six-sided, slanted": (SIX_SIDED.real + 0.75j * SIX_SIDED.imag) * 1j**0.2,
    "six-sided, cut by the picture's edge": 1.2 * SIX_SIDED + 0.1j,
    "eight-sided": 0.44 * circles(np.ones(1), 8)[0],
    "with round ends": 0.27 * CIRCLE + 0.18 * np.sign(CIRCLE.real),
}
LEFT_HALF = Outline(((0, 0), (0.5, 0), (0.5, 1), (0, 1)))


def overlap(outline, edge):
    """Of the part of either that is in the picture, the share that is in both."""
    masks = [
        cv2.fillPoly(np.zeros((200, 200), np.uint8), [pairs(points).round().astype(np.int32)], 1)
        for points in (outline.edge(200, 200), 200 * (edge + 0.5 + 0.5j))
    ]
    return (masks[0] & masks[1]).sum() / (masks[0] | masks[1]).sum()


@pytest.mark.parametrize("shape", DISHES)
def test_a_dish_is_found_from_above(taught, shape):
    table = Table(1, DISHES[shape])
    table.lay(HEADS, 0.1)
    outline = table.watch(taught, 0.1).at().outline
    assert outline.round == shape.startswith("round")
    assert overlap(outline, DISHES[shape]) > 0.8


@pytest.mark.parametrize("sides", [3, 4, 5, 6, 8])
def test_an_outline_has_as_many_corners_as_its_tray(taught, sides):
    edge = 0.46 * circles(np.ones(1), sides)[0] * 1j**0.1
    assert len(Table(1, edge).watch(taught, 0.1).at().outline.corners) == sides


@pytest.mark.parametrize("shape", ["round", "oblong", "six-sided"])
def test_a_tray_is_preferred_to_the_mat_that_it_lies_on(taught, shape):
    edge = 0.85 * DISHES[shape] + 0.04
    assert overlap(Table(1, edge, mat=True).watch(taught, 0.1).at().outline, edge) > 0.8


def test_a_mark_on_the_floor_of_a_tray_is_not_the_dish(taught):
    table = Table(1, 1.15 * OBLONG)
    table.lens = lambda frame, time: cv2.circle(frame.copy(), (240, 240), 130, (40, 40, 160), -1, cv2.LINE_AA)
    assert overlap(table.watch(taught, 0.1).at().outline, 1.15 * OBLONG) > 0.8


@pytest.mark.parametrize(("width", "is_tray"), [(5, False), (16, True)], ids=["a marker's line", "a wall"])
def test_a_room_that_is_drawn_on_a_battle_mat_is_no_tray(taught, width, is_tray):
    table = Table(1, [])
    table._ceiling[:] = 150, 190, 205
    table._ceiling[::60] = table._ceiling[:, ::60] = 70, 90, 100
    cv2.rectangle(table._ceiling, (90, 100), (385, 395), (30, 30, 30), width)
    assert (table.watch(taught, 0.1).at().outline is not None) == is_tray


def test_a_dish_is_found_from_below(taught):
    assert overlap(Stage(1).watch(taught, 0.1).at().outline, FLOOR * CIRCLE) > 0.9


@pytest.mark.parametrize(
    "edge",
    [np.array([]), 0.15 * CIRCLE, 0.3 * CIRCLE + 0.4, STRIPE, STRIPE * 1j**0.15],
    ids=["none", "a bowl", "aside", "a stripe", "a slanting stripe"],
)
def test_with_no_clear_dish_all_of_the_picture_counts(taught, edge):
    table = Table(2, edge)
    thrown = table.toss(HEADS, 1, -0.35 - 0.3j)
    watched = table.watch(taught, 1.4, fps=15)
    assert watched.at().outline is None
    assert watched.told == [(thrown, "heads")]


@pytest.mark.parametrize("shape", ["round", "oblong"])
def test_coins_beside_the_dish_are_left_alone(taught, shape):
    table = Table(3, DISHES[shape])
    table.lay(HEADS, -0.39 - 0.3j), table.toss(HEADS, 1, 0.39 + 0.3j)
    inside = table.toss(TAILS, 1.2, 0.2)
    watched = table.watch(taught, 1.6, fps=15)
    assert watched.told == [(inside, "tails")]
    assert watched.ids().keys() == {inside}


def test_a_given_outline_overrides_the_dish_that_would_be_found(taught):
    table = Table(4, DISHES["round"])
    table.toss(HEADS, 1, 0.2)
    outside_the_rim = table.toss(TAILS, 1, -0.38 - 0.38j)
    watched = table.watch(taught, 1.4, fps=15, outline=LEFT_HALF)
    assert watched.at().outline == LEFT_HALF
    assert watched.told == [(outside_the_rim, "tails")]


def test_a_coin_that_a_new_outline_takes_in_has_not_landed(taught):
    table, watcher = Table(5, DISHES["round"]), Watcher(taught)
    table.lay(HEADS, 0.2)
    watcher.outline = LEFT_HALF
    assert watcher.see(table.frame(0), 0).coins == ()
    watcher.outline = None
    floor = watcher.see(table.frame(1), 1)
    assert (len(floor.coins), floor.landings, floor.outline.round) == (1, (), True)


def test_a_dish_that_is_moved_is_found_again(taught):
    before, after = (Table(6, 0.33 * CIRCLE + by) for by in (-0.1, 0.15))
    watcher = Watcher(taught)
    floors = [
        watcher.see((before if time < 1 else after).frame(time), time) for time in np.arange(0, 6, 0.25)
    ]
    assert overlap(floors[-1].outline, 0.33 * CIRCLE + 0.15) > 0.8


@pytest.mark.parametrize("edge", [0.36 * CIRCLE, 0.9 * SIX_SIDED], ids=["round", "six-sided"])
def test_straight_after_a_shove_only_what_lands_where_the_dish_now_lies_counts(taught, edge):
    before, after = (Table(6, edge + by, radius=0.055) for by in (0, 0.15))
    inside, _ = after.toss(HEADS, 2.2, 0.41), after.toss(TAILS, 2.4, -0.3)
    after.lens = lambda frame, time: before.frame(time) if time < 1 else frame
    assert after.watch(taught, 3.4, fps=15).told == [(inside, "heads")]


def test_a_tray_in_the_middle_of_a_mat_of_its_own_shape_is_the_dish(taught):
    tray = np.array([0.34 + 0.3j, -0.34 + 0.3j, -0.34 - 0.3j, 0.34 - 0.3j])
    assert overlap(Watcher(taught).see(Table(1, tray, mat=True).frame(0), 0).outline, tray) > 0.8


def test_a_wall_whose_outer_edge_comes_to_light_is_no_shove():
    before, after = (Table(1, np.array([])).frame(0) for _ in range(2))
    cv2.circle(after, (240, 240), 175, (45, 55, 80), cv2.FILLED)
    for frame in before, after:
        cv2.circle(frame, (240, 240), 150, FELT, cv2.FILLED)
    cv2.ellipse(after, (240, 240), (175, 175), 0, 0, 90, FELT, cv2.FILLED)  # the inner edge is lost here
    motion = Motion(shrink(before, 0.5), 0.5, 0)
    dish = Dish(motion, None)
    motion.see(shrink(after, 0.5), 1)
    assert dish.outline
    assert not dish.has_moved(hand=False)


@pytest.mark.parametrize("seed", [109, 181, 437, 589])
def test_two_streaks_in_the_grain_of_a_bare_table_are_no_dish(seed):
    table = Table(seed, [], radius=0.066)
    for _ in range(seed % 3):
        table.lay(HEADS)
    assert Dish(Motion(shrink(table.frame(0), 0.5), 0.5, 0), None).outline is None
