"""A propped phone drifts, trembles and is knocked, and sends its frames when it likes."""

import cmath
import math

import cv2
import numpy as np
import pytest

from coinbowl_vision.coins.reader import Reader
from coinbowl_vision.outline import Outline
from coinbowl_vision.pictures import circles, shrink
from coinbowl_vision.virtual.dice import Pips
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.watching.turns import has_turned_half
from tests.vision.stage import Stage, Table, compressed, shifted

HEADS, TAILS = demo_coin().values()
DRAWN = Outline(((0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)), round=True)


@pytest.fixture
def table():
    table = Table(1, 0.44 * circles(np.ones(1), 96)[0])
    table.lay(HEADS, -0.2), table.lay(TAILS, 0.2j)
    return table


def faces(watched):
    return [landing.doubt or landing.coin.face for landing in watched.landings]


def complaints(watched):
    return {floor.complaint for floor in watched.floors.values()} - {None}


def tremble(frame, time):
    return shifted(frame, cmath.rect(2.5, 47 * time), 0.2 * math.sin(31 * time))


def test_a_throw_counts_while_the_camera_trembles(taught, table):
    table.lens = tremble
    table.toss(TAILS, 1.3, 0.2)
    watched = table.watch(taught, 2, fps=15)
    assert faces(watched) == ["tails"]
    assert (watched.at().moving, complaints(watched)) == (False, set())


def test_untaught_coins_are_not_read_again_and_again_as_the_camera_trembles(purse, table, monkeypatch):
    read, reads = Reader.read, []
    monkeypatch.setattr(Reader, "read", lambda *given: reads.append(1) or read(*given))
    table.lens = tremble
    assert len(table.watch(purse, 2, fps=15).at().coins) == len(reads) == 2


@pytest.mark.parametrize("speed", [4, 12], ids=["a little", "far"])
def test_a_coin_that_a_drift_brings_into_view_has_not_landed(taught, speed):
    table = Table(2, np.array([]))
    table.lay(HEADS, 0.33), table.lay(TAILS, -0.1)
    table.lens = lambda frame, time: shifted(frame, complex(-speed * time))[:, :410]
    watched = table.watch(taught, 7, fps=5)
    assert (watched.landings, complaints(watched)) == ([], set())


def test_the_coins_and_a_given_outline_follow_a_drift(taught, table):
    table.lens = lambda frame, time: shifted(frame, min(time, 4) * (9 - 3j))
    watched = table.watch(taught, 5, fps=5, outline=DRAWN)
    assert watched.landings == []
    assert watched.at().outline.corners[0] == pytest.approx((0.1 + 36 / 480, 0.1 - 12 / 480), abs=0.01)
    assert min(coin.x for coin in watched.at().coins) == pytest.approx(0.3 * 480 + 36, abs=4)


@pytest.mark.parametrize(("by", "degrees"), [(25 - 14j, 0), (10, 35)], ids=["slid", "turned"])
def test_a_knock_is_spoken_of_and_the_next_throw_counts(taught, table, by, degrees):
    table.lens = lambda frame, time: shifted(frame, by, degrees) if time > 0.5 else frame
    table.toss(TAILS, 3.4, 0.15 - 0.1j)
    watched = table.watch(taught, 4, fps=10)
    assert (watched.at(1.5).complaint, "has moved" in watched.at(1.5).advice) == ("moving", True)
    assert faces(watched) == ["tails"]
    assert (watched.at().complaint, len(watched.at().coins)) == (None, 3)


def test_nothing_counts_while_the_camera_is_waved_about(taught, table):
    table.lens = lambda frame, time: shifted(frame, cmath.rect(70, 9 * time), 20 * math.sin(5 * time))
    watched = table.watch(taught, 2.5, fps=10)
    assert (watched.landings, watched.at().complaint) == ([], "moving")


def test_a_phone_turned_on_its_side_is_spoken_of_and_its_dish_is_found_afresh(taught, table):
    table.lens = lambda frame, time: frame[20:-20] if time < 0.5 else np.rot90(frame[20:-20]).copy()
    watched = table.watch(taught, 1, fps=10, outline=DRAWN)
    assert watched.at(0.4).outline == DRAWN != watched.at().outline
    assert (watched.landings, watched.at().complaint, len(watched.at().coins)) == ([], "moving", 2)


@pytest.mark.parametrize("seed", range(2))
def test_uneven_frames_from_a_phone_count_right(taught, table, seed):
    def compress(frame, time):
        return compressed(frame, 70)

    table.lens, table.exposure = compress, lambda time: 1 + 0.25 * math.sin(2 * time + seed)
    table.toss(TAILS, 1.6, 0.2), table.pick_up(table.things[0], 3), table.toss(HEADS, 5, -0.2j)
    times, random = [0], np.random.default_rng(seed)
    while (now := times[-1]) < 5.6:
        busy = 0.8 < now < 1.7 or 2.6 < now < 3.6 or 4.2 < now < 5.1
        times.append(now + (random.uniform(1 / 15, 1 / 8) if busy else 0.5))
    assert faces(table.watch_at(taught, times)) == ["tails", "heads"]


@pytest.mark.parametrize("start", [2.5, 5, 12])
def test_coins_that_come_to_view_as_the_exposure_settles_have_not_landed(taught, start):
    stage = Stage(3)
    stage.lay(HEADS), stage.lay(TAILS), stage.lay(HEADS)
    stage.exposure = lambda time: start ** max(0, 1 - time / 1.2)
    watched = stage.watch(taught, 2.8, fps=15)
    assert (watched.landings, len(watched.at().coins)) == ([], 3)


def test_on_plain_felt_neither_dice_nor_a_resting_hand_pass_for_the_room(taught):
    table = Table(3, 2 * circles(np.ones(1), 4)[0], radius=0.1)
    first = [table.throw(Pips(number), 1, place) for number, place in ((5, 0.2), (6, -0.1 + 0.2j))]
    table.hand(2, 2.8, 0.05j)
    for die in first:
        die.lift(2.3)
    table.throw(Pips(3), 4.4, -0.2)
    watched = table.watch(taught, 5, fps=15, dice=True)
    assert (watched.throws, complaints(watched)) == ([([5, 6], None), ([3], None)], set())


@pytest.mark.parametrize("when", [0.5, 1.3], ids=["before a throw", "during it"])
def test_a_picture_that_turns_half_round_is_followed(taught, table, when):
    table.lay(Pips(4), -0.2j), table.toss(TAILS, 1.6, 0.2)
    table.lens = lambda frame, time: np.rot90(frame, 2 * (time > when)).copy()
    watched = table.watch(taught, 2.2, fps=15, dice=True)
    assert (faces(watched), watched.throws, watched.passed, complaints(watched)) == (["tails"], [], [], set())
    assert watched.landings[0].coin.x == pytest.approx(0.3 * 480, abs=3)


def test_a_half_turn_is_noticed_though_the_room_round_the_dish_never_keeps_still(table):
    luck, room = (
        np.random.default_rng(0),
        cv2.circle(np.ones((240, 240), np.uint8), (120, 120), 108, 0, -1) > 0,
    )

    def small():
        busy = cv2.resize(luck.integers(0, 255, (40, 40), np.uint8), (240, 240))
        return np.where(room[..., None], busy[..., None], shrink(table.frame(0), 0.5))

    assert has_turned_half(np.rot90(small(), 2).copy(), small())
    assert not has_turned_half(small(), small())


def test_a_candle_that_never_keeps_still_holds_up_no_throw(taught, table):
    def candle(frame, time):
        return cv2.circle(frame.copy(), (330, 130), table.random.randrange(4, 14), (255, 255, 255), -1)

    table.lens = candle
    table.throw(Pips(2), 1, 0.2)
    watched = table.watch(taught, 8.5, fps=8, dice=True)
    assert (watched.throws, watched.at().moving) == ([([2], None)], False)


@pytest.mark.parametrize("by", [-47 - 25j, 19 + 54j, 32 - 53j, 37 + 45j])
def test_coins_that_go_with_a_dish_that_is_shoved_are_not_asked_about(taught, by):
    table = Table(3, circles([0.46], 48)[0], radius=0.068)
    table.lay(TAILS, -0.11 - 0.06j), table.lay(TAILS, 0.07 - 0.08j), table.lay(Pips(3), -0.18 + 0.1j)
    wood = Table(3, [])._ceiling

    def shove(frame, time):
        done = min(1, max(0, (time - 1.3) / 0.25))
        y, x = np.mgrid[:480, :480] - 240
        dish = abs(x + 1j * y - done * by) < 221
        return np.where(dish[..., None], shifted(frame, done * by, 18 * done), wood)

    table.lens = shove
    watched = table.watch(taught, 3, fps=15)
    assert (watched.landings, len(watched.at().coins)) == ([], 2)


def test_a_drift_is_still_followed_by_the_rim_after_the_lamp_has_changed(taught):
    stage = Stage(1)
    stage.lay(HEADS, -0.2)
    dish = (abs(np.add.outer(*[np.linspace(-0.5, 0.5, 480) * way for way in (1, 1j)])) < 0.49)[..., None]

    def lens(frame, time):
        lit = np.where(dish, np.maximum(frame, 90), frame) if time > 1 else frame
        return shifted(lit, complex(6 * np.clip(time - 3, 0, 4)))

    stage.lens = lens
    watched = stage.watch(taught, 8, fps=5, outline=DRAWN)
    assert watched.landings == []
    assert watched.at().outline.corners[0] == pytest.approx((0.1 + 24 / 480, 0.1), abs=0.018)


def test_a_coin_that_spins_for_as_long_as_a_candle_flickers_is_read_when_it_stops(taught):
    dish = Stage(1)
    coin = dish.spin(HEADS, 0.5, 8.4, 0.1)
    assert dish.watch(taught, 9.1, fps=10).told == [(coin, "heads")]
