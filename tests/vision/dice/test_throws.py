"""Which dice make a throw, as the watcher sees them frame by frame."""

import cmath
import random
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from coinbowl_vision.dice.reading import DiceReader
from coinbowl_vision.pictures import circles
from coinbowl_vision.virtual.dice import Cube, Pips
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.numbered import Numbered
from coinbowl_vision.virtual.scene import Stance
from coinbowl_vision.watcher import Watcher
from tests.vision.dice.test_reading import MAKES
from tests.vision.stage import SKIN, Stage, Table

ROUND = Cube(
    body=(0.15, 0.1, 0.75), ink=(0.95, 0.95, 0.95), ball=1.38, edge=0.3, spread=0.45, six=0.42 + 0.48j
)


def watch(stage, purse, seconds, *, wanted=0.0, fps=15, times=None):
    """The floor at each time. Dice are wanted from that time on."""
    watcher, floors = Watcher(purse), []
    for time in times or [number / fps for number in range(round(seconds * fps))]:
        watcher.dice = time >= wanted
        floors.append(watcher.see(stage.frame(time), time))
    return floors


def throws(floors):
    return [sorted(die.face or 0 for die in throw.dice) for floor in floors for throw in floor.throws]


def on_the_floor(move):
    return lambda done: replace(move(done), height=0)


def landings(floors):
    return [landing.coin.face for floor in floors for landing in floor.landings]


@pytest.mark.parametrize("fps", [8, 30])
def test_a_throw_is_reported_once_and_soon_after_its_last_die_stops(taught, fps):
    stage = Stage(1)
    for number, rest in ((2, 1.0), (5, 1.1), (6, 1.5)):
        stage.throw(Pips(number), rest)
    floors = watch(stage, taught, 2.6, fps=fps)
    assert throws(floors) == [[2, 5, 6]]
    assert landings(floors) == []
    (time,) = (throw.time for floor in floors for throw in floor.throws)
    assert 1.5 < time < 1.8 + 1 / fps


def test_frames_may_come_as_unevenly_as_a_phone_sends_them(taught):
    stage = Stage(2)
    stage.throw(Pips(1), 1.7)
    stage.throw(Pips(4), 1.8)
    times = [0, 0.5, 1.0, 1.5, 1.57, 1.7, 1.78, 1.9, 2.4, 2.9]
    assert throws(watch(stage, taught, 3, times=times)) == [[1, 4]]


@pytest.mark.parametrize(("wanted", "told"), [(0.2, [[3]]), (1.2, [[3]]), (1.55, [[3]]), (2.0, [])])
def test_only_what_stops_once_dice_are_wanted_is_a_throw(taught, wanted, told):
    stage = Stage(3)
    stage.lay(Pips(6), 0.25j)
    stage.throw(Pips(3), 1.6, -0.2j)
    assert throws(watch(stage, taught, 2.6, wanted=wanted)) == told


def test_dice_that_were_thrown_before_they_were_wanted_do_not_join_the_next_throw(taught):
    stage = Stage(4)
    stage.throw(Pips(6), 1.0, 0.25j)
    stage.throw(Pips(2), 2.4, -0.2j)
    assert throws(watch(stage, taught, 3, wanted=1.9)) == [[2]]


def test_dice_are_not_searched_for_while_they_are_not_wanted(taught, monkeypatch):
    monkeypatch.setattr(DiceReader, "read", lambda *_: pytest.fail("dice were searched for"))
    stage = Stage(5)
    stage.throw(Pips(5), 1.0)
    stage.toss(demo_coin()["heads"], 1.3)
    floors = watch(stage, taught, 2, wanted=9)
    assert (throws(floors), landings(floors)) == ([], ["heads"])


@pytest.mark.parametrize("wanted", [0, 9])
def test_round_dice_are_not_coins_and_a_coin_among_them_is_no_die(taught, wanted):
    stage = Stage(6, radius=0.1)
    for number in (1, 3, 5, 6):
        stage.throw(Pips(number, ROUND), 1.0 + number / 30)
    stage.toss(demo_coin()["tails"], 1.2)
    floors = watch(stage, taught, 2, wanted=wanted)
    assert landings(floors) == ["tails"]
    assert throws(floors) == ([] if wanted else [[1, 3, 5, 6]])


@pytest.mark.parametrize("how", ["nudged", "flicked", "jolted", "passed over"])
def test_an_old_die_that_is_disturbed_is_no_throw(taught, how):
    stage = Stage(7)
    die = stage.lay(Pips(4), 0.1)
    stage.lay(Pips(1), -0.25j)
    match how:
        case "nudged":
            stage.nudge(die, 0.8, 0.12j, seconds=0.6)
        case "flicked":
            die.slide(0.8, 0.3, -0.3, turn=2)
        case "jolted":
            stage.jolt(0.8, 0.04)
        case "passed over":
            stage.hand(0.7, 1.3, -0.05)
    assert throws(watch(stage, taught, 2.4)) == []


def test_a_die_that_is_lowered_onto_the_floor_is_no_throw(taught):
    stage = Stage(8)
    die = stage.lay(Pips(6), 0.1)
    die.shown = 0.6
    die.moves.append(
        (0.6, 1.3, lambda done: Stance(0.1 + 0.1 * (1 - done) ** 2, die.rest.turn, height=(1 - done) ** 2))
    )
    stage.hand(0.6, 1.6, 0.02)
    assert throws(watch(stage, taught, 2.5)) == []


def test_a_die_that_a_hand_leaves_behind_is_no_throw_from_above(taught):
    stage = Stage(9)
    stage.lay(Pips(6), 0.1).shown = 1.0

    def hand(frame, time):
        tip = round(200 + 900 * max(0.8 - time, time - 1.3, 0))
        return cv2.line(frame.copy(), (tip + 90, 240), (tip + 900, 240), SKIN, 190)

    stage.lens = hand
    assert throws(watch(stage, taught, 2.3)) == []


def test_a_throw_counts_with_the_hand_still_behind_it(taught):
    stage = Stage(10)
    stage.hand(0.6, 2.2, 0.01)
    stage.throw(Pips(2), 1.5, 0.25)
    stage.throw(Pips(3), 1.6, 0.1 + 0.12j)
    assert throws(watch(stage, taught, 3)) == [[2, 3]]


def test_a_die_that_is_picked_up_and_thrown_again_counts_though_it_falls_as_it_lay(taught):
    stage = Stage(11)
    stage.pick_up(stage.lay(Pips(5), 0.1), 0.6)
    stage.throw(Pips(5), 1.9, 0.13 + 0.05j)
    assert throws(watch(stage, taught, 2.5)) == [[5]]


def test_an_old_die_that_a_throw_strikes_is_no_part_of_it(taught):
    stage = Stage(12)
    stage.lay(Pips(6), 0.05).slide(1.0, 0.25, 0.17, turn=0.8)
    stage.throw(Pips(2), 1.3, -0.03)
    assert throws(watch(stage, taught, 2)) == [[2]]


@pytest.mark.parametrize(
    ("thrown", "told"),
    [(Pips(2), [[0]]), (Pips(3), [[0]]), (Pips(2, ROUND), [[2]])],
    ids=["like", "showing what the old one did", "unlike"],
)
def test_an_old_die_that_is_sent_far_off_and_over_is_never_the_sure_throw(taught, thrown, told):
    stage = Stage(16, radius=0.06)
    stage.lay(Pips(3), -0.1).gone = 1.0
    stage.lay(Pips(6), 0.32).roll(1.5, -0.1, seconds=0.5)
    stage.things[-1].moves[0] = (1.0, 1.5, on_the_floor(stage.things[-1].moves[0][2]))
    stage.lay(thrown, -0.12 + 0.08j).roll(1.3, -0.4 - 0.1j, seconds=0.7)
    assert throws(watch(stage, taught, 2.2, fps=30)) == told


def blow(seed):
    """A die flies in and strikes its twin, and both tumble. Gives the stage and the number thrown."""
    luck = random.Random(seed)
    stage = Table(seed, circles(np.array([0.47]), 96)[0], radius=0.07)
    way = cmath.rect(1, luck.uniform(0, 6.3))
    lay = -way * luck.uniform(0, 0.1) + cmath.rect(0.04, luck.uniform(0, 6.3))
    before, after, number = (luck.randint(1, 6) for _ in range(3))
    stage.lay(Pips(before), lay).gone = 1.0

    def tumble(face, source, place, seconds):
        die = stage.lay(Pips(face), place)
        die.roll(1 + seconds, source, seconds)
        die.moves[0] = (1.0, 1 + seconds, on_the_floor(die.moves[0][2]))
        return die

    seconds = luck.uniform(0.25, 0.7)
    tumble(after, lay, lay + way * cmath.rect(luck.uniform(0.14, 0.33), luck.uniform(-0.4, 0.4)), seconds)
    touch = lay - 0.09 * way
    rebound = way * cmath.rect(luck.uniform(0.03, 0.2), luck.choice([-1, 1]) * luck.uniform(0.9, 2.2))
    thrown = tumble(number, touch, touch + rebound, luck.uniform(0.2, 0.7))
    thrown.shown, lean = 1 - luck.uniform(0.12, 0.3), thrown.stance(1).lean

    def flight(done):
        left = 1 - done
        return Stance(touch - 0.4 * way * left, 3 * done, lean + 5j * way * left, 0.6 * left**2)

    thrown.moves.insert(0, (thrown.shown, 1.0, flight))
    return stage, number


@pytest.mark.parametrize("seed", range(42, 46))
def test_a_struck_twin_is_never_told_as_the_throw(taught, seed):
    stage, number = blow(seed)
    assert throws(watch(stage, taught, 2.2, fps=30)) in ([[number]], [[0]])


def test_a_coin_that_a_die_sends_spinning_has_not_landed(taught):
    stage = Stage(15)
    stage.lay(demo_coin()["heads"], 0.1).gone = 1.0
    stage.spin(demo_coin()["tails"], 1.0, 2.6, 0.2j)
    stage.throw(Pips(4), 1.3, -0.2j)
    floors = watch(stage, taught, 3.2)
    assert (throws(floors), landings(floors)) == ([[4]], [])


def test_a_die_outside_the_dish_does_not_count(taught):
    stage = Stage(13, radius=0.07)
    stage.throw(Pips(4), 1.2, 0.1)
    stage.throw(Pips(2), 1.2, 0.42 + 0.42j)
    assert throws(watch(stage, taught, 2)) == [[4]]


def test_dice_that_the_light_reveals_are_no_throw(taught):
    stage = Stage(14)
    stage.lay(Pips(3), 0.1)
    stage.exposure = lambda time: 0.04 if time < 0.7 else 1.0
    assert throws(watch(stage, taught, 1.6)) == []


@pytest.mark.parametrize(("radii", "way"), [(1.1, 4.4), (1.25, 0.3), (1.4, 2.1)])
def test_a_die_that_lands_half_hidden_by_its_fellow_is_not_lost_in_silence(taught, radii, way):
    stage = Stage(12)
    nearer = stage.throw(Pips(2), 1.1, 0.1)
    stage.throw(Pips(5, ROUND), 1, 0.1 + cmath.rect(radii * nearer.radius, way))
    floors = watch(stage, taught, 2)
    unnamed = [one for floor in floors for one in floor.passed if one.why == "unnamed"]
    assert unnamed or 0 in throws(floors)[0]
    assert set(throws(floors)[0]) <= {0, 2}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("hidden", [Pips(1, MAKES["black"]), Numbered("d6", 3)], ids=["dark", "alike"])
def test_a_die_that_rolls_in_and_passes_for_a_shadow_or_a_side_is_missed_aloud(taught, hidden, seed):
    table = Table(seed, [])
    nearer = table.lay(Numbered("d6", 4), 0.1)
    nearer.roll(1.1, 0.1 + 0.2j)
    table.lay(hidden, 0.1 + cmath.rect(0.85 * nearer.radius, seed)).roll(1, 0.1 - 0.2j)
    watched = table.watch(taught, 2, fps=15, dice=True)
    ((faces, _),) = watched.throws
    assert 0 in faces or watched.passed == [("unknown", "unnamed")]


@pytest.mark.parametrize("held", [1, 2.2])
def test_a_die_that_the_fingers_stay_on_as_they_lay_it_down_is_no_throw(taught, held):
    table = Table(5, [], radius=0.068)
    table.lay(Pips(6), 0.1j).shown = 0.9

    def hand(frame, time):
        tip = round(290 + 900 * max(0.8 - time, time - 0.9 - held, 0))
        return cv2.line(frame.copy(), (240, tip), (240, tip + 900), SKIN, 130)

    table.lens = hand
    floors = watch(table, taught, held + 2.2)
    assert (throws(floors), [one.why for floor in floors for one in floor.passed]) == ([], ["laid"])


def test_a_die_that_lands_just_as_an_earlier_one_lay_is_a_throw(taught):
    stage = Stage(6)
    first, second = stage.throw(Pips(4), 1, 0.1), stage.throw(Pips(4), 5, 0.1)
    second.rest, first.gone = first.rest, 3
    stage.toss(demo_coin()["heads"], 2.2, -0.2)
    assert stage.watch(taught, 5.8, fps=15, dice=True).throws == [([4], None)] * 2


def test_dice_that_still_roll_in_the_first_frame_are_a_throw(taught):
    stage = Stage(7)
    stage.throw(Pips(3), 0.22, 0.1), stage.throw(Pips(5), 0.25, -0.2j)
    assert throws(watch(stage, taught, 1.2)) == [[3, 5]]


@pytest.mark.parametrize("way", [0.3, 2.1, 4.4])
def test_a_corner_of_another_colour_that_peeps_from_under_a_die_is_spoken_of(taught, way):
    table = Table(4, [])
    nearer = table.throw(Pips(2), 1.1, 0.1)
    table.throw(Pips(5, replace(ROUND, body=(0.8, 0.3, 0.1))), 1, 0.1 + cmath.rect(0.9 * nearer.radius, way))
    floors = watch(table, taught, 2)
    assert 0 in throws(floors)[0] or "unnamed" in [one.why for floor in floors for one in floor.passed]


@pytest.mark.parametrize("seed", [111, 285, 333, 337])
def test_a_half_hidden_die_gives_no_number_that_was_not_thrown_and_its_fellow_is_told_once(taught, seed):
    luck, stage = random.Random(seed), Stage(seed)
    numbers = luck.randint(1, 6), luck.randint(1, 6)

    def die(number):
        make = luck.choice(list(MAKES.values())) if luck.random() < 0.7 else None
        return Pips(number, make) if make else Numbered("d6", number)

    nearer = stage.throw(die(numbers[0]), 1.1, 0.1)
    stage.throw(
        die(numbers[1]), 1, 0.1 + cmath.rect(2 * nearer.radius * luck.uniform(0.4, 0.9), luck.uniform(0, 6.3))
    )
    (faces,) = throws(watch(stage, taught, 2))
    assert Counter(filter(None, faces)) <= Counter(numbers)
