"""A few seeded cases of the bench of bad rooms, on a drawn film of coins, dice and a hand."""

from collections import Counter

import cv2
import numpy as np
import pytest

from benchmarks.rooms import Room, watch
from coinbowl_vision.circle import Circle
from coinbowl_vision.pictures import circles, shrink
from coinbowl_vision.virtual.dice import Pips
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import Stance
from coinbowl_vision.watching.bands import Bands
from coinbowl_vision.watching.drift import Shift
from coinbowl_vision.watching.hands import Hands
from coinbowl_vision.watching.lately import LatelyBare
from coinbowl_vision.watching.light import gain
from coinbowl_vision.watching.memories import Memory, could_see
from coinbowl_vision.watching.motion import Motion
from coinbowl_vision.watching.paths import BareFloor, striker
from coinbowl_vision.watching.turns import has_turned_half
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


def test_bands_that_roll_too_slowly_to_show_between_two_frames_are_found():
    frame, bands = Table(5, 0.47 * circles(np.ones(1), 6)[0]).frame(0), Bands()
    lines = np.linspace(0, 120, 480).reshape(-1, 1, 1)
    found = [
        bands.begin_in(cv2.convertScaleAbs(frame * (1 + 0.1 * np.sin(lines + time))), time, troubled=False)
        for time in np.arange(0, 2, 0.04).tolist()
    ]
    assert sum(found) == 1


def test_a_washed_out_floor_does_not_hide_how_much_brighter_the_rest_has_become():
    before = np.full((120, 120), 92, np.float32)
    before[:70] = 240
    assert gain((1.5 * (before + 8) - 8).clip(max=255), before) == pytest.approx(1.5)


def test_a_rim_that_has_changed_does_not_join_the_things_along_it_into_a_hand():
    bare = np.full((240, 240, 3), FELT, np.uint8)
    heaped = cv2.rectangle(bare.copy(), (1, 60), (200, 170), MAT, 4)
    for x in 70, 130, 190:
        cv2.circle(heaped, (x, 170), 17, MAT, cv2.FILLED)
    before, after = (Motion(picture, 0.5, 0).latest for picture in (bare, heaped))
    assert not Hands(before).cells(after, 34).any()


def test_a_dark_die_that_is_found_late_on_a_dark_rim_did_not_lie_there_before():
    bare = np.full((240, 240, 3), 130, np.uint8)
    bare[:, :124] = 40
    thrown = cv2.rectangle(bare.copy(), (108, 108), (132, 132), (15, 15, 15), cv2.FILLED)
    lately = LatelyBare()
    lately.note(Motion(bare, 0.5, 1).latest, {}, 1)
    assert lately.has_changed(Circle(240, 240, 31), Motion(thrown, 0.5, 2).latest, since=0)


def test_bands_that_would_fit_upside_down_are_no_half_turn():
    table = Table(2, [])
    table._ceiling[:] = MAT
    table.lay(Pips(6), -0.22 + 0.15j), table.lay(Pips(2), 0.3j)
    small, bands = shrink(table.frame(0), 0.5), 0.12 * np.sin(np.linspace(-40, 40, 240))[:, None]
    before, now = (cv2.convertScaleAbs(small * (1 + way * bands)) for way in (1, -1))
    assert not has_turned_half(now, before)
    assert has_turned_half(cv2.rotate(before, cv2.ROTATE_180), before)


def test_a_half_turn_is_seen_in_a_dark_round_dish_as_the_exposure_leaps():
    stage = Stage(2)
    stage.backdrop = stage._ceiling = np.zeros_like(stage.backdrop)
    for radius, shade in (400, 110), (245, 250), (225, 45), (160, 200):
        cv2.circle(stage.backdrop, (240, 240), radius, (shade,) * 3, cv2.FILLED)
    stage.lay(Pips(6), -0.15 + 0.1j)
    bright = shrink(stage.frame(0), 0.5)
    dark = cv2.convertScaleAbs(bright, alpha=0.3)
    assert has_turned_half(cv2.rotate(bright, cv2.ROTATE_180), dark)
    assert not has_turned_half(bright, dark)


def test_a_half_turn_is_seen_as_a_light_comes_on_behind_the_coins():
    dark, lit = Stage(2), Stage(2)
    for stage, shade in (dark, 50), (lit, 215):
        stage.backdrop = stage._ceiling = np.full_like(stage.backdrop, shade)
        for place in -0.15 + 0.1j, 0.05 + 0.2j, 0.2 + 0.02j:
            stage.lay(demo_coin()["heads"], place)
    before, now = (shrink(stage.frame(0), 0.5) for stage in (dark, lit))
    assert has_turned_half(cv2.rotate(now, cv2.ROTATE_180), before)
    assert not has_turned_half(now, before)


def test_a_coin_that_the_exposure_bleaches_is_not_taken_for_a_rolling_die():
    before = cv2.circle(np.full((240, 240, 3), 90, np.uint8), (60, 120), 18, (60, 150, 200), cv2.FILLED)
    later = cv2.circle(before.copy(), (60, 120), 18, (170, 235, 255), cv2.FILLED)
    cv2.circle(later, (180, 120), 14, (30, 30, 200), cv2.FILLED)
    then, now = (Motion(picture, 0.5, 0).latest for picture in (before, later))
    assert [round(blot.x, -1) for blot in BareFloor(then, then, [], []).blots(now, 28)] == [360]


@pytest.mark.parametrize(("shade", "seen"), [(70, True), (175, False)])
def test_a_washed_out_ceiling_can_have_hidden_only_a_coin_that_is_as_bright(shade, seen):
    ceiling = cv2.circle(np.full((240, 240, 3), 60, np.uint8), (120, 120), 80, (200,) * 3, cv2.FILLED)
    with_coin = cv2.circle(ceiling.copy(), (120, 120), 20, (shade,) * 3, cv2.FILLED)
    then, now = (Motion(one, 0.5, 0).latest for one in (cv2.convertScaleAbs(ceiling, alpha=1.5), with_coin))
    assert could_see(Memory(then, (), Shift(), of_a_dish=True), now, Circle(240, 240, 40)) is seen


def test_a_dies_own_shadow_is_not_its_striker():
    bare = np.full((240, 240, 3), 130, np.uint8)
    lying = cv2.circle(cv2.circle(bare.copy(), (120, 133), 10, (85,) * 3, -1), (120, 120), 10, (20,) * 3, -1)
    coming = cv2.circle(lying.copy(), (85, 95), 10, (20,) * 3, cv2.FILLED)
    before, now, after = (Motion(picture, 0.5, 0).latest for picture in (lying, coming, bare))
    die = Circle(240, 240, 20)
    assert striker(now, die, BareFloor(before, after, [die], [])).apart(Circle(170, 190, 20)) < 10
