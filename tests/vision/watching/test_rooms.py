"""A few seeded cases of the bench of bad rooms, on a drawn film of coins, dice and a hand."""

from collections import Counter

import numpy as np
import pytest

from benchmarks.rooms import Room, watch
from coinbowl_vision.pictures import blur, circles
from coinbowl_vision.virtual.dice import Pips
from coinbowl_vision.virtual.mint import demo_coin
from tests.vision.stage import Stage, Table

FPS, SECONDS = 15, 9


@pytest.fixture(scope="module")
def film():
    """Its frames, and its truth."""
    table = Table(1, 0.47 * circles(np.ones(1), 6)[0], radius=0.07)
    table.lay(Pips(6), -0.22 + 0.15j)
    coins = [("heads", 1.6, 0.2), ("tails", 7.6, -0.05 - 0.25j)]
    tossed = [table.toss(demo_coin()[face], rest, place) for face, rest, place in coins]
    table.throw(Pips(2), 3.4, -0.22 - 0.1j), table.throw(Pips(5), 3.5, 0.05 + 0.25j)
    table.pick_up(tossed[0], 5.2)
    landings = [
        {"rest": rest, "x": 240 + 480 * place.real, "y": 240 + 480 * place.imag, "radius": 34, "result": face}
        for face, rest, place in coins
    ]
    frames = [(number / FPS, table.frame(number / FPS)) for number in range(FPS * SECONDS)]
    return frames, {"landings": landings, "throws": [{"from": 2.5, "faces": [2, 5]}]}


def verdicts(film, purse, names, seed=0):
    room = Room(names.split("+"), str(seed), purse, "above")
    watch(film[0], [room])
    return Counter(verdict for verdict, _ in room.judge(film[1]))


@pytest.mark.parametrize("names", ["bands", "bare+bands", "mains+turns", "television+exposure", "bare+slow"])
def test_all_is_read_in_a_bad_room(film, taught, names):
    assert verdicts(film, taught, names) == {"right": 4}


@pytest.mark.parametrize("names", ["focus+jpeg", "bands+stalls", "turns+stalls"])
def test_in_a_worse_one_all_is_read_or_asked_about(film, taught, names):
    found = verdicts(film, taught, names)
    assert found["right"] + found["asked"] == found.total() == 4


@pytest.mark.parametrize(
    ("truth", "verdict"),
    [
        ({"throws": [{"from": 2.5, "faces": faces}]}, verdict)
        for faces, verdict in [([2, 4], "wrong"), ([2], "phantom"), ([2, 5, 5], "missed")]
    ],
)
def test_the_bench_notices_a_fault(film, taught, truth, verdict):
    assert verdicts((film[0][: 5 * FPS], truth), taught, "slow")[verdict] >= 1


def test_dice_that_land_while_the_focus_hunts_are_not_taken_to_have_lain_there(taught):
    table = Table(2, [], radius=0.07)
    table.throw(Pips(2), 1.2, -0.1), table.throw(Pips(5), 1.25, 0.2j)
    table.lens = lambda frame, time: blur(frame, 7) if 0.3 < time < 1.55 else frame
    assert [faces for faces, _ in table.watch(taught, 2.6, fps=15, dice=True).throws] == [[2, 5]]


def test_a_coin_that_rocks_as_the_exposure_jumps_lands_once(taught):
    stage = Stage(3)
    stage.toss(demo_coin()["heads"], 1, 0.1).slide(1.3, 0.2, 0.005, 0.3)
    stage.exposure = lambda time: np.interp(time, (1.1, 1.6), (0.7, 2))
    assert len(stage.watch(taught, 2.6, fps=15).landings) == 1
