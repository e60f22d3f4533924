"""A few seeded cases of the bench of bad rooms, on a drawn film of coins, dice and a hand."""

from collections import Counter

import cv2
import numpy as np
import pytest

from benchmarks.rooms import Room, watch
from coinbowl_vision import Recorder
from coinbowl_vision.dice import finder
from coinbowl_vision.evidence import playback
from coinbowl_vision.pictures import blur, circles, shrink
from coinbowl_vision.virtual.dice import Pips
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.numbered import Numbered
from coinbowl_vision.virtual.scene import Stance
from coinbowl_vision.watcher import Watcher
from coinbowl_vision.watching.hands import Hands
from coinbowl_vision.watching.motion import Motion
from tests.vision.stage import FELT, MAT, Stage, Table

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


@pytest.mark.parametrize(
    "names", ["bands", "bare+bands", "mains+turns", "bands+turns", "television+exposure", "bare+slow"]
)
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


def out_of_focus(until, sigma):
    """A d20 and a d12 land on plain felt meanwhile."""
    table = Table(2, [], radius=0.06)
    table._ceiling[:] = FELT
    table.throw(Numbered("d20", 4), 1.4, -0.1), table.throw(Numbered("d12", 11), 1.45, 0.2j)
    table.lens = lambda frame, time: blur(frame, sigma) if 1 < time < until else frame
    return table


def test_dice_that_are_blurred_as_they_land_were_not_laid_down_by_a_hand(taught):
    watched = out_of_focus(1.7, 7).watch(taught, 2.8, fps=15, dice=True)
    assert ([len(faces) for faces, _ in watched.throws], watched.passed) == ([2], [])


def test_dice_that_are_found_only_when_the_focus_is_back_are_asked_about(taught, monkeypatch):
    read = finder.read_dice

    def read_if_sharp(frame, *rest, **named):
        return read(frame, *rest, **named) if cv2.Laplacian(frame, cv2.CV_32F).max() > 80 else []

    monkeypatch.setattr(finder, "read_dice", read_if_sharp)
    watched = out_of_focus(1.85, 2).watch(taught, 2.8, fps=15, dice=True)
    assert (watched.throws, watched.passed) == ([([4, 11], "gap")], [])


def test_a_coin_that_rocks_on_as_the_exposure_bleaches_it_lands_once(taught):
    stage = Stage(3)
    coin = stage.toss(demo_coin()["heads"], 1, 0.1)
    turn = coin.rest.turn
    coin.rest = Stance(0.1, turn + 0.3)
    coin.moves.append(
        (1.3, 1.8, lambda done: Stance(0.1, turn + 0.3 * done, 0.3 * np.exp(20j * done) * (done > 0)))
    )
    stage.exposure = lambda time: np.interp(time, (1.1, 1.7), (0.8, 3))
    assert stage.watch(taught, 2.6, fps=15).told == [(coin, "heads")]


def test_a_washed_out_floor_that_the_exposure_dims_is_no_hand(taught):
    stage = Stage(4)
    stage._ceiling = cv2.circle(np.full((480, 480, 3), 70, np.uint8), (240, 240), 160, (235,) * 3, cv2.FILLED)
    stage.exposure = lambda time: np.interp(time, (0.7, 1.1), (1.35, 0.8))
    stage.toss(demo_coin()["heads"], 1.4, 0.1)
    watched = stage.watch(taught, 2, fps=15)
    assert not any(floor.hand for floor in watched.floors.values())
    assert [landing.by_hand for landing in watched.landings] == [False]


def long_blurred():
    table = Table(2, [], radius=0.07)
    table._ceiling[:] = FELT
    table.toss(demo_coin()["heads"], 2.4, -0.1)
    table.lens = lambda frame, time: blur(frame, 6) if 2 < time < 5 else frame
    return table


def test_a_coin_that_is_read_once_the_focus_is_back_is_the_thing_that_could_not_be_made_out(taught):
    floors = long_blurred().watch(taught, 6, fps=15).floors.values()
    (unnamed,) = (one for floor in floors for one in floor.passed)
    assert [floor.made_out for floor in floors if floor.landings] == [(unnamed,)]


def test_its_clip_lasts_until_then_so_that_a_replay_sees_it_land(taught):
    table, recorder, watcher = long_blurred(), Recorder(taught), Watcher(taught)
    for time in np.arange(0, 6, 1 / 15).tolist():
        recorder.watch(watcher, table.frame(time), time, time)
    [(clip, floors)] = playback.replay(recorder.evidence().values())
    assert [one.doubt for one in clip.seen if one.thing == "passed"] == ["unnamed"]
    assert [one.coin.face for _, floor in floors for one in floor.landings] == ["heads"]


def test_a_half_turn_that_comes_with_a_change_of_light_is_no_throw(taught):
    table = Table(3, 0.47 * circles(np.ones(1), 6)[0], radius=0.07)
    table._ceiling[table._ceiling[..., 2] > 100] = MAT
    table.lay(Pips(6), -0.22 + 0.15j), table.lay(Pips(2), 0.1j)
    table.lens = lambda frame, time: frame if time < 1 else cv2.rotate(frame, cv2.ROTATE_180)
    table.exposure = lambda time: 0.85 if time < 1 else 1.1
    watched = table.watch(taught, 2.5, fps=15, dice=True)
    assert (watched.throws, watched.passed, len(watched.at().dice)) == ([], [], 2)


@pytest.mark.parametrize("shape", [(-1, 1, 1), (1, -1, 1)], ids=["across", "down"])
def test_broad_bands_that_have_rolled_on_are_no_hand(shape):
    small = shrink(Table(5, 0.47 * circles(np.ones(1), 6)[0]).frame(0), 0.5)
    lines = np.linspace(0, 18, 240).reshape(shape)
    before, after = (
        Motion(cv2.convertScaleAbs(small * (1 + 0.15 * np.sin(lines + on))), 0.5, on) for on in (0, 2)
    )
    assert not Hands(before.latest).over(after.latest, after.watched)


def test_a_coin_that_slides_off_while_the_picture_is_blurred_is_no_sure_landing_when_it_clears(taught):
    table = Table(2, [], radius=0.07)
    table._ceiling[:] = FELT
    table.lay(demo_coin()["heads"], -0.1).slide(1.3, 0.3, 0.25 + 0.1j, 1)
    table.lens = lambda frame, time: blur(frame, 5) if 1.2 < time < 1.95 else frame
    assert all(landing.doubt for landing in table.watch(taught, 3, fps=15).landings)
