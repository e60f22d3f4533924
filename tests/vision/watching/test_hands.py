"""A coin leaves the dish only by hand, and a coin that a hand lays down was not thrown."""

from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from coinbowl_vision.coins.absence import Absence
from coinbowl_vision.coins.touches import notice_hands
from coinbowl_vision.pictures import circles
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import Stance
from tests.vision.mint import SILVER, gaming_die
from tests.vision.stage import SKIN, Stage, Table

HEADS, TAILS = demo_coin().values()
SILVER_HEADS = replace(HEADS, colour=HEADS.colour * 0 + SILVER)
RIM = 0.47 * circles(np.ones(1), 96)[0]


def wobble(thing, start, seconds, by):
    """As after a blow: off to another place, and rocking there."""
    first = thing.rest
    thing.rest = Stance(first.place + by, first.turn + 2)

    def move(done):
        place = first.place + by * min(1, 5 * done)
        return Stance(place, first.turn + 2 * done, 0.45 * np.exp(40j * done * seconds) * (done > 0))

    thing.moves.append((start, start + seconds, move))


@pytest.mark.parametrize("face", [HEADS, TAILS, SILVER_HEADS], ids=["twin", "other face", "other colour"])
def test_a_struck_coin_that_wobbles_for_long_is_not_new(taught, face):
    stage = Stage(1)
    struck = stage.lay(HEADS, 0.05)
    wobble(struck, 0.7, 2.6, 0.2 + 0.1j)
    thrown = stage.toss(face, 1.2, -0.1)
    watched = stage.watch(taught, 3.8, fps=15)
    assert [one.doubt or one.coin.face for one in watched.landings] == ["tails" if face is TAILS else "heads"]
    assert watched.ids().keys() == {struck, thrown}
    assert face is HEADS or watched.landings[0].time < 1.6


def test_a_coin_that_starts_to_wobble_again_is_told_once(taught):
    stage = Stage(2)
    thrown = stage.toss(HEADS, 0.9, 0.1)
    wobble(thrown, 1.1, 1.5, 0.02)
    assert [one.coin.face for one in stage.watch(taught, 3, fps=15).landings] == ["heads"]


@pytest.mark.parametrize("places", [[-0.15], [-0.15, 0.04]], ids=["one die", "another takes its place"])
def test_a_coin_that_a_die_knocks_aside_is_not_asked_about(taught, places):
    stage = Stage(3)
    wobble(stage.lay(HEADS, 0.05), 0.7, 0.5, 0.22)
    for place in places:
        stage.toss(gaming_die(), 1.2, place)
    assert stage.watch(taught, 1.8, fps=15).told == []


@pytest.mark.parametrize("stage", [lambda: Stage(4), lambda: Table(4, RIM)], ids=["below", "above"])
def test_a_coin_that_is_laid_down_is_told_from_one_that_is_thrown(taught, stage):
    stage = stage()
    stage.hand(0.5, 0.9, 0.1j)
    laid = stage.lay(HEADS, 0.1j)
    laid.shown = 0.7
    thrown = stage.toss(TAILS, 2.4, -0.2)
    watched = stage.watch(taught, 2.8, fps=15)
    assert watched.told == [(laid, "heads"), (thrown, "tails")]
    assert [landing.by_hand for landing in watched.landings] == [True, False]


def test_a_coin_that_lands_under_a_hovering_hand_was_thrown(taught):
    stage = Stage(5)
    stage.hand(0.4, 1.6, 0.05j)
    stage.toss(HEADS, 1.3, 0.12j)
    assert [landing.by_hand for landing in stage.watch(taught, 2.2, fps=15).landings] == [False]


def test_a_hand_in_the_first_frame_does_not_make_the_next_throw_a_laid_coin(taught):
    table = Table(8, RIM)
    table.hand(-1, 0.1, 0.05j)
    thrown = table.lay(HEADS, 0.2j)
    thrown.fall(1.5, 0.1j, seconds=0.2)  # on felt, which soon stops it
    assert [landing.by_hand for landing in table.watch(taught, 2, fps=15).landings] == [False]


def test_a_coin_that_was_being_lifted_in_the_first_frame_does_not_hide_the_next_throw_there(taught):
    stage = Stage(2)
    stage.lay(HEADS, -0.05 + 0.11j).lift(0.1)
    stage.hand(-1, 0.3, -0.05 + 0.11j)
    thrown = stage.toss(HEADS, 2.93, -0.047 + 0.112j)
    assert stage.watch(taught, 3.6, fps=15).told == [(thrown, "heads")]


def test_twenty_coins_tipped_in_at_once_are_all_counted(taught):
    table = Table(6, RIM, radius=0.052)
    places = [
        0.105 * (column - 2 + row % 2 / 2) + 0.092j * (row - 1.5) for row in range(4) for column in range(5)
    ]
    tipped = {
        table.toss(
            demo_coin()[table.random.choice(["heads", "tails"])], table.random.uniform(0.9, 1.2), place
        )
        for place in places
    }
    watched = table.watch(taught, 1.8, fps=10)
    assert watched.ids().keys() == tipped
    assert [landing.by_hand for landing in watched.landings] == [False] * 20


def test_a_coin_that_leans_on_the_wall_is_not_missed(taught):
    stage = Stage(7)
    stage.lay(HEADS, -0.2)
    leaning = stage.lay(TAILS)
    leaning.rest = Stance(0.3, 1, 0.8j)
    leaning.fall(1, 0.15)
    assert [thing for thing, _ in stage.watch(taught, 1.6, fps=15).told] == [leaning]


@pytest.mark.parametrize("hand", [False, True], ids=["unseen fingers", "a hand behind it"])
@pytest.mark.parametrize(("seconds", "tilt"), [(0.5, 0), (0.8, 0.5)])
def test_a_coin_that_is_lowered_onto_the_glass_is_no_sure_throw(taught, seconds, tilt, hand):
    stage = Stage(9)
    coin = stage.lay(HEADS, 0.2j)
    coin.shown = 0.6

    def lowered(done):
        left = 1 - done
        return Stance(0.2j + 0.1j * left**2, coin.rest.turn + 0.3 * left, tilt * left, 0.8 * left**1.5)

    coin.moves.append((0.6, 0.6 + seconds, lowered))
    if hand:
        stage.hand(0.6, 0.9 + seconds, 0.25j)
    (landing,) = stage.watch(taught, 2.2).landings
    assert landing.by_hand or landing.doubt == "laid"


@pytest.mark.parametrize("seconds", [0.3, 0.5, 0.8])
def test_a_coin_that_is_lowered_in_front_of_the_lamps_edge_is_no_sure_throw(taught, seconds):
    stage = Stage(2)
    coin = stage.lay(HEADS, stage.lamp * 0.6)
    coin.shown, rest = 0.6, coin.rest
    coin.moves.append((0.6, 0.6 + seconds, lambda done: replace(rest, height=0.8 * (1 - done) ** 1.5)))
    assert stage.watch(taught, 2).told == [(coin, "laid")]


def test_a_struck_coin_that_was_never_taught_has_not_landed_though_it_turns_over(purse):
    stage = Stage(10)
    stage.lay(HEADS, 0.05).gone = 0.9
    stage.spin(TAILS, 0.9, 2.0, 0.28j)
    thrown = stage.toss(SILVER_HEADS, 1.3, -0.12)
    watched = stage.watch(purse, 2.6, fps=15)
    assert (watched.told, watched.passed) == ([(thrown, None)], [("coin", "struck")])


def test_a_coin_that_settles_just_after_the_finger_has_left_it_is_no_sure_throw(taught):
    table = Table(4, RIM)
    coin = table.lay(HEADS, 0.1j)
    coin.shown = 0.7
    coin.slide(1.32, 0.06, 0.015, 0.2)

    def finger(frame, time):
        tip = round(380 - 70 * time)
        return cv2.line(frame.copy(), (240, tip), (240, 900), SKIN, 110) if 0.5 < time < 1.25 else frame

    table.lens = finger
    assert table.watch(taught, 2.2, fps=10).told == [(coin, "laid")]


def test_a_hand_that_comes_long_after_a_blow_does_not_make_the_struck_coin_new(taught):
    stage = Stage(3)
    stage.lay(HEADS, 0.05).gone = 0.8
    stage.toss(HEADS, 1.7, 0.25 + 0.15j)  # that coin again
    thrown = stage.toss(TAILS, 1.2, -0.2)
    stage.hand(2.8, 3.4, 0.01)

    def candle(frame, time):
        """So that the dish never rests."""
        return cv2.circle(frame.copy(), (240 + round(40 * np.sin(9 * time)), 90), 12, (255,) * 3, cv2.FILLED)

    stage.lens = candle
    assert stage.watch(taught, 4.6, fps=15).told == [(thrown, "tails")]


def test_a_coin_that_rocks_for_very_long_is_not_read_until_it_stops(taught):
    stage = Stage(4)
    coin = stage.toss(HEADS, 1, 0.1)
    coin.moves.append((1, 10, lambda done: Stance(0.1, 90 * done, 0.45 * np.exp(200j * done))))
    (landing,) = stage.watch(taught, 12.6, fps=15).landings
    assert (landing.time > 10, landing.coin.face) == (True, "heads")


def test_something_that_is_no_die_does_not_make_a_new_coin_a_struck_one(taught):
    table = Table(3, [], radius=0.07)
    table.lay(HEADS, -0.2).gone = 1
    thrown = table.toss(HEADS, 1.7, 0.2)

    def crumbs(frame, time):
        luck, frame = np.random.default_rng(0), frame.copy()
        for x, y in luck.integers(-25, 25, (40 * (time > 1), 2)).tolist():
            cv2.circle(frame, (240 + x, 100 + y), 3, (230, 240, 240), cv2.FILLED)
        return frame

    table.lens = crumbs
    watched = table.watch(taught, 3, fps=15)
    assert [thing for thing, _ in watched.told] == [thrown]


@pytest.mark.parametrize("came", [0.8, 2.2], ids=["long before", "just before"])
@pytest.mark.parametrize("seed", [1, 2])
def test_a_coin_that_rings_down_beside_a_swaying_hand_is_not_surely_laid(taught, seed, came):
    stage = Stage(seed, radius=0.07)
    for step in range(45):
        start = came + step / 15
        stage._hands.append((start, start + 0.05, 0.17 + 0.03 * np.exp(4.4j * start)))
    stage.toss(HEADS, 3, 0.1)
    [landing] = stage.watch(taught, 4, fps=15).landings
    assert not landing.by_hand


def test_a_coin_that_lands_under_fingers_that_come_and_soon_go_is_not_surely_laid(taught):
    stage = Stage(3, radius=0.07)
    for start in 2 + np.arange(15) / 15:
        stage.hand(start, start + 0.05, 0.1 + 0.03 * np.exp(4.4j * start))
    stage.toss(HEADS, 3, 0.1)
    [landing] = stage.watch(taught, 4.4, fps=15).landings
    assert not landing.by_hand


@pytest.mark.parametrize("rocks", [0.1, 0.2])
def test_a_coin_that_a_quick_hand_leaves_behind_is_not_surely_thrown(taught, rocks):
    table = Table(1, RIM, radius=0.068)
    coin = table.lay(HEADS, 0.1)
    coin.shown = 1.25
    coin.moves.append((1.35, 1.35 + rocks, lambda done: replace(coin.rest, lean=0.3 * (1 - done) * 1j**done)))

    def palm(frame, time):
        tip = round(288 + 1500 * max(0, 1.19 - time, time - 1.34))
        return cv2.line(frame.copy(), (tip, 240), (tip + 500, 240), SKIN, 110)

    table.lens = palm
    assert [one.doubt for one in table.watch(taught, 2.4, fps=15).landings] == ["laid"]


@pytest.mark.parametrize(("later", "handled"), [(0.2, True), (0.6, False)])
def test_two_brief_sights_of_something_large_are_one_hand_only_if_they_are_close_in_time(later, handled):
    past = [SimpleNamespace(time=number / 20) for number in range(round(20 * later) + 2)]
    sights = past[1], past[-1]
    hands = SimpleNamespace(touch=lambda glimpse, place: glimpse in sights)
    absence = Absence(SimpleNamespace(rim=None), since=0)
    for number in range(2, len(past) + 1):
        notice_hands(SimpleNamespace(motion=SimpleNamespace(past=past[:number]), hands=hands), [absence])
    assert absence.handled == handled
