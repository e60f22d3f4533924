"""A coin keeps its identity, and a new one its landing, in a picture that is tinted, noisy or sparse."""

import cv2
import numpy as np
import pytest

from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import blur, circles, shrink
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.numbered import Numbered
from coinbowl_vision.virtual.scene import Stance
from coinbowl_vision.watcher import Watcher
from coinbowl_vision.watching.hands import Hands
from coinbowl_vision.watching.motion import Motion
from tests.vision.stage import FELT, Stage, Table, compressed

HEADS, TAILS = demo_coin().values()
PINK, GREEN = (1.15, 0.85, 1.15), (0.85, 1.1, 0.9)


@pytest.mark.parametrize("seed", range(2))
def test_a_coin_that_is_struck_under_a_light_of_another_colour_is_still_the_old_one(taught, seed):
    stage = Stage(seed)
    stage.lay(HEADS, 0).slide(2, 0.2, 0.25 + 0.15j, 1)
    thrown = stage.toss(TAILS, 2.9, -0.02, seconds=1)
    stage.lens = lambda frame, time: cv2.convertScaleAbs(frame * (PINK if time < 1 else GREEN))
    assert stage.watch(taught, 3.6, fps=15).told == [(thrown, "tails")]


def test_a_coin_whose_design_is_lost_in_noise_has_not_moved_to_where_its_twin_lands(taught):
    table = Table(2, [], radius=0.08)
    table._ceiling[:] = FELT
    old, thrown = table.lay(HEADS, -0.2), table.toss(HEADS, 1.6, 0.2)
    thrown.rest = Stance(0.2, old.rest.turn)
    face = cv2.circle(np.zeros((480, 480), np.uint8), (144, 240), 33, 255, cv2.FILLED)

    def lens(frame, time):
        noise = blur(np.random.default_rng(round(100 * time)).normal(0, 110, (480, 480)), 1.5)[..., None]
        return (
            cv2.copyTo(cv2.convertScaleAbs(blur(frame, 3) + noise), face, frame.copy()) if time > 1 else frame
        )

    table.lens = lens
    assert table.watch(taught, 2.4, fps=15).told == [(thrown, "heads")]


def test_blocks_that_never_keep_still_are_learnt_as_noise():
    chance, floor = np.random.default_rng(0), np.full((240, 240, 3), 100, np.uint8)
    motion = Motion(floor, 0.5, 0)
    for time in np.arange(0.1, 5, 0.07).tolist():
        blocks = np.zeros((60, 60))
        blocks[10:50, 10:50] = chance.choice([-7, 0, 7], (40, 40), p=[0.08, 0.84, 0.08])
        motion.see(cv2.convertScaleAbs(floor + blocks.repeat(4, 0).repeat(4, 1)[..., None]), time)
    assert motion.is_still(Circle(240, 240, 100), 0.5)
    assert motion.calm > 0.5


def test_a_coin_that_a_hand_takes_between_two_sparse_frames_is_not_waited_for(taught):
    table = Table(3, [], radius=0.07)
    table.lay(HEADS, 0.1j).gone = 1.3
    thrown = table.toss(HEADS, 2.2, -0.25, seconds=0.9)
    hand = cv2.line(np.zeros((480, 480), np.uint8), (240, 385), (240, 900), 255, 130)
    skin = np.full((480, 480, 3), (150, 170, 220), np.uint8)
    table.lens = lambda frame, time: cv2.copyTo(skin, hand, frame.copy()) if 0.9 < time < 1.3 else frame
    assert table.watch(taught, 3, fps=6).told == [(thrown, "heads")]


@pytest.mark.parametrize(("count", "pace"), [(10, 3), (25, 0.3), (4, 1)])
def test_deep_bands_that_begin_in_play_lose_no_throw_and_make_none(taught, count, pace):
    table = Table(1, circles([0.46], 48)[0], radius=0.068)
    table.lay(HEADS, 0.3j), table.lay(Numbered("d8", 3), -0.3j)
    thrown, _ = table.toss(TAILS, 3, 0.18), table.throw(Numbered("d20", 20), 3, -0.18)

    def lens(frame, time):
        waves = np.sin(2 * np.pi * (np.linspace(0, count, 480) + pace * time)).reshape(-1, 1, 1)
        return (frame * (0.65 + 0.35 * np.tanh(2 * waves))).astype(np.uint8) if time > 1 else frame

    table.lens = lens
    watched = table.watch(taught, 3.7, fps=15, dice=True)
    assert (watched.told, watched.throws) == ([(thrown, "tails")], [([20], None)])


def test_a_coin_that_is_struck_as_watching_begins_afresh_is_no_sure_landing(taught):
    table, watcher = Table(4, circles([0.46], 48)[0], radius=0.068), Watcher(taught)
    old = table.lay(HEADS, -0.2)

    def whirl(done):
        return Stance(-0.2 + 0.4 * done, 3 * done, 1.2 * min(1, 6 * done, 3 - 3 * done) * np.exp(20j * done))

    old.moves.append((1, 2, whirl))
    old.rest = Stance(0.2, 3)
    floors = [watcher.see(table.frame(n / 15), n / 15, unbroken=n != 21) for n in range(45)]
    assert all(one.doubt for floor in floors for one in floor.landings)
    assert len(floors[-1].coins) == 1


def test_numerals_in_a_mirror_image_are_blamed_on_it_and_then_given_no_number(taught):
    table = Table(5, circles([0.46], 48)[0], radius=0.075)
    for place, die in zip(
        (-0.25, 0.25, 0.25j, -0.25j), [("d12", 4), ("d8", 7), ("d6", 4), ("d10", 7)], strict=True
    ):
        table.throw(Numbered(*die), 1, place)
    table.throw(Numbered("d8", 8), 3, 0)
    table.lens = lambda frame, time: cv2.flip(frame, 1)
    watched = table.watch(taught, 5, fps=15, dice=True)
    assert (watched.throws[-1], watched.at().complaint) == (([0], None), "mirrored")


def test_a_place_too_restless_to_show_movement_may_always_have_stirred():
    floor = np.full((240, 240, 3), 100, np.uint8)
    motion = Motion(floor, 0.5, 0)
    for number in range(1, 120):
        motion.see(
            cv2.circle(floor.copy(), (60, 60), 15, (50 + 150 * (number % 2),) * 3, cv2.FILLED), number / 10
        )
    candle, elsewhere = Circle(120, 120, 30), Circle(360, 360, 30)
    assert not motion.latest.stir(candle)
    assert (motion.may_have_stirred(candle), motion.may_have_stirred(elsewhere)) == (True, False)


@pytest.mark.parametrize(("width", "plain"), [(20, False), (70, True)])
def test_only_something_broader_than_a_coin_is_plainly_a_hand(width, plain):
    floor = np.full((240, 240, 3), FELT, np.uint8)
    reached = cv2.line(floor.copy(), (120, 120), (120, 240), (150, 170, 220), width)
    before, now = (Motion(picture, 0.5, 0).latest for picture in (floor, reached))
    hands, coin = Hands(before), Circle(240, 240, 32)
    assert (hands.touch(now, coin), hands.was_plain([now], coin)) == (True, plain)


def test_a_die_that_came_in_a_stall_and_is_taken_before_the_dish_rests_is_asked_about(taught):
    table = Table(6, circles([0.46], 48)[0], radius=0.068)
    table.throw(Numbered("d20", 17), 1.6, -0.2).lift(3.8)

    def lens(frame, time):
        """Something beside it keeps the dish from resting."""
        return (
            cv2.circle(frame.copy(), (380, 240), 8, (40 + round(1500 * time) % 200,) * 3, cv2.FILLED)
            if time > 2
            else frame
        )

    table.lens = lens
    times = [n / 15 for n in range(68) if not 0.8 < n / 15 < 2.2]
    assert table.watch_at(taught, times, dice=True).throws == [([17], "gap")]


@pytest.mark.parametrize("levels", [5, 8])
def test_a_dim_pictures_grain_is_no_moving_camera(taught, levels):
    table, luck = Table(8, circles([0.46], 48)[0], radius=0.068), np.random.default_rng(0)
    coin = table.toss(TAILS, 2, -0.2)
    table.lens = lambda frame, time: cv2.convertScaleAbs(
        frame + cv2.resize(luck.normal(0, levels, (100, 100)), (480, 480))[..., None]
    )
    watched = table.watch(taught, 3, fps=15)
    assert watched.told == [(coin, "tails")]
    assert "moving" not in {floor.complaint for floor in watched.floors.values()}


@pytest.mark.parametrize(("darkest", "complaint"), [(0.6, None), (0.08, "flicker")])
def test_bands_that_go_nearly_black_are_blamed(taught, darkest, complaint):
    table, rows = Table(8, circles([0.46], 48)[0]), np.arange(480)[:, None, None]
    table.lens = lambda frame, time: cv2.convertScaleAbs(
        frame * np.where(np.sin(rows / 9 + 700 * time) > 0, 1, darkest)
    )
    assert table.watch(taught, 1.5, fps=15).at().complaint == complaint


def test_a_floor_that_has_changed_all_over_is_not_plainly_a_hand():
    floor = np.full((240, 240, 3), FELT, np.uint8)
    patches = np.random.default_rng(0).integers(0, 256, (8, 8, 3), np.uint8)
    relit = cv2.resize(patches, (240, 240), interpolation=cv2.INTER_NEAREST)
    before, now = (Motion(picture, 0.5, 0).latest for picture in (floor, relit))
    hands, coin = Hands(before), Circle(240, 240, 32)
    assert (hands.touch(now, coin), hands.was_plain([now], coin)) == (True, False)


def test_a_restless_light_is_still_blamed_when_there_seems_to_be_a_hand(taught):
    stage, luck = Stage(8), np.random.default_rng(1)
    stage.lens = lambda frame, time: cv2.convertScaleAbs(
        frame * cv2.resize(luck.uniform(0.85, 1.15, (6, 6)), (480, 480))[..., None]
    )
    stage.hand(9, 12, 0.1)
    watched = stage.watch(taught, 11.5, fps=8)
    assert watched.at(8.5).complaint == "flicker"
    assert (watched.at().hand, watched.at().complaint) == (True, "flicker")


@pytest.mark.parametrize("lasts", [1, 9], ids=["passing", "lasting"])
@pytest.mark.parametrize(("levels", "quality"), [(16, 30), (22, 80)])
def test_grain_on_plain_felt_is_no_landmark(taught, levels, quality, lasts):
    table, luck = Table(8, [], radius=0.068), np.random.default_rng(0)
    table._ceiling[:] = FELT
    coin = table.toss(TAILS, 2.2, -0.2)

    def lens(frame, time):
        noise = luck.normal(0, levels * (time < lasts), (480, 480, 1)).repeat(3, axis=2)
        return compressed(cv2.add(frame, noise, dtype=cv2.CV_8U), quality)

    table.lens = lens
    watched = table.watch(taught, 3, fps=15)
    assert watched.told == [(coin, "tails")]
    assert {floor.complaint for floor in watched.floors.values()} == {None}


def test_a_wandering_exposure_moves_nothing_though_compression_holds_the_dark_floor_still():
    dish = Stage(3)
    dish.lay(HEADS, 0.1)

    def small(time):
        exposed = cv2.convertScaleAbs(dish.frame(0), alpha=0.6 + 0.2 * np.sin(3 * time))
        return shrink(compressed(exposed, 15), 0.5)

    motion = Motion(small(0), 0.5, 0)
    for number in range(1, 30):
        motion.see(small(number / 15), number / 15)
    assert sum(cv2.countNonZero(one.moved) > 100 for one in motion.past) < 3
