"""A thing that stops so squarely on a coin that the two look like one."""

import cmath
import math

import cv2
import pytest

from coinbowl_vision.circle import Circle
from coinbowl_vision.coins import absence
from coinbowl_vision.coins.sighting import Sighting
from coinbowl_vision.virtual.dice import Cube, Pips
from coinbowl_vision.virtual.mint import demo_coin, strange_coin
from coinbowl_vision.virtual.scene import Stance
from tests.vision.mint import teach
from tests.vision.stage import Stage, Table
from tests.vision.watching.test_clutter import on_top, tray

HEADS, TAILS = demo_coin().values()
UNNAMED = ("unknown", "unnamed")
FLOORS = {"felt": tray, "wood": lambda seed: Table(seed, [], radius=0.068), "below": Stage}
BRASSY = Pips(4, Cube(body=(0.25, 0.6, 0.75)))


def spoken_of(watched):
    return len(watched.landings) + len(watched.throws) + watched.passed.count(UNNAMED)


@pytest.mark.parametrize("later", [0.4, 0.7, 1])
@pytest.mark.parametrize("floor", ["felt", "wood"])
def test_both_coins_of_a_throw_are_spoken_of_when_one_stops_on_the_other(taught, floor, later):
    table = FLOORS[floor](1)
    table.toss(HEADS, 1.2, 0.1)
    upper = table.lay(HEADS, 0.1 + 0.1 * table.radius)
    upper.fall(1.2 + later, 0.1 + 0.3j)
    on_top(table, upper)
    assert spoken_of(table.watch(taught, 2.2 + later, fps=15)) == 2


def skip_in(table, face, rest, place, way):
    """Low over the floor, and in plain view all the way."""
    coin = table.lay(face, place)

    def move(done):
        left = max(0, 1 - done / 0.55)
        lean = cmath.rect(7 * left + 0.3 * min(1, 2 - 2 * done) + 0.1, 36 * done)
        return Stance(place + cmath.rect(0.33, way) * left**1.4, 2 * (1 - done) ** 2, lean, 0.15 * left)

    coin.shown, coin.rest = rest - 0.8, Stance(place)
    coin.moves.append((coin.shown, rest, move))
    return coin


@pytest.mark.parametrize("later", [0, 0.1])
@pytest.mark.parametrize("floor", FLOORS)
def test_two_coins_that_run_together_and_stop_as_one_are_both_spoken_of(taught, floor, later):
    table = FLOORS[floor](7)
    skip_in(table, HEADS, 1.6, 0.05, way=0.5)
    skip_in(table, TAILS, 1.6 + later, 0.05 + 0.05 * table.radius, way=2.2)
    assert spoken_of(table.watch(taught, 2.6, fps=15)) == 2


@pytest.mark.parametrize("floor", FLOORS)
def test_a_coin_that_another_runs_over_on_its_way_out_of_the_dish_is_alone(taught, floor):
    table = FLOORS[floor](8)
    coin = skip_in(table, HEADS, 1.6, 0.05, way=0.5)
    other = table.lay(TAILS, -0.6j + 0.05)
    other.slide(0.8, 1.2, 1.6j)
    other.shown, other.gone = 0.8, 2
    watched = table.watch(taught, 3, fps=15)
    assert (watched.told, watched.passed) == ([(coin, "heads")], [])


def test_a_coin_and_its_reflection_in_a_glazed_dish_are_one(taught):
    table = tray(9)
    coin = skip_in(table, HEADS, 1.6, 0.05, way=0.5)
    reflection = tray(9)
    skip_in(reflection, HEADS, 1.6, 0.05, way=2.2)
    table.lens = lambda frame, time: cv2.addWeighted(frame, 0.85, reflection.draw(time), 0.15, 0)
    watched = table.watch(taught, 2.6, fps=15)
    assert (watched.told, watched.passed) == ([(coin, "heads")], [])


@pytest.mark.parametrize("way", [0.5, 2.6, 4.4])
def test_from_below_a_coin_that_lands_behind_an_old_one_is_spoken_of(taught, way):
    dish = Stage(2)
    dish.lay(HEADS, 0.1)
    dish.lay(TAILS, 0.1 + cmath.rect(0.15 * dish.radius, way)).fall(2, 0.1 + cmath.rect(0.3, way + 1))
    watched = dish.watch(taught, 3, fps=15)
    assert (watched.landings, watched.passed) == ([], [UNNAMED])


@pytest.mark.parametrize("later", [0.2, 0.5, 1.2])
def test_a_small_die_of_a_coins_own_colour_does_not_pass_for_a_part_of_it(taught, later):
    table = tray(3)
    table.toss(HEADS, 1.2, 0.1)
    die = table.lay(BRASSY, 0.1 + 0.2 * table.radius)
    die.radius *= 0.7
    die.roll(1.2 + later, -0.2 + 0.1j)
    on_top(table, die)
    assert spoken_of(table.watch(taught, 2.4 + later, fps=15, dice=True)) >= 2


@pytest.mark.parametrize("later", [0, 0.4, 0.8])
def test_a_coin_that_flies_over_another_and_lands_beyond_it_hides_nothing(taught, later):
    table = tray(4)
    table.toss(HEADS, 1.2, 0)
    second = table.lay(TAILS, 0.17)
    second.fall(1.2 + later, -0.25)
    on_top(table, second)
    watched = table.watch(taught, 2.2 + later, fps=15)
    assert (len(watched.landings), watched.passed) == (2, [])


@pytest.mark.parametrize("loop", [0.03, 0.05])
def test_a_spinning_coin_that_wanders_off_and_comes_back_is_one_coin(taught, loop):
    table = tray(5)
    coin = table.lay(HEADS, 0.1)

    def wander(done):
        away = loop * (1 - cmath.rect(1, math.tau * min(1, max(0, 3 * done - 1))))
        return Stance(0.1 + away, 3 * done, cmath.rect(1.2 * (1 - done) ** 0.5 + 0.05, 75 * done))

    coin.shown = 0.8
    coin.moves.append((0.8, 2.6, wander))
    watched = table.watch(taught, 3.6, fps=15)
    assert (watched.told, watched.passed) == ([(coin, "heads")], [])


def test_a_jolted_coin_has_not_landed_on_itself_though_a_sliver_looks_unchanged(taught, monkeypatch):
    monkeypatch.setattr(Sighting, "lies_under", lambda old, new: True)
    table = Table(6, [], radius=0.062)
    table.lay(TAILS, 0.1).slide(1, 0.15, 0.03, 0.1)
    assert table.watch(taught, 1.6, fps=15).landings == []


@pytest.mark.parametrize("upper_face", [HEADS, TAILS], ids=["twins", "unlike"])
@pytest.mark.parametrize("seed", [1, 3, 7])
def test_a_stack_that_is_slid_apart_gives_no_sure_shot_but_the_next_throw_does(taught, seed, upper_face):
    table = FLOORS["wood"](seed)
    skip_in(table, HEADS, 1.3, 0.05, way=0.5 + seed)
    on_top(table, upper := skip_in(table, upper_face, 1.4, 0.05 + 0.1 * table.radius, way=2.2 + seed))
    table.nudge(upper, 3, cmath.rect(0.17, seed), 0.4)
    table.toss(TAILS, 5.5, 0.05 - cmath.rect(0.25, seed))
    watched = table.watch(taught, 6, fps=15)
    assert next(one.stacked for floor in watched.floors.values() for one in floor.passed)
    assert [bool(one.doubt) for one in watched.landings] == [False, True, False]


@pytest.mark.parametrize(("later", "off", "size"), [(0.3, 0.7, 0.7), (0.8, 0.2, 1), (1.2, 0.1, 1)])
def test_a_counted_coin_is_not_spoken_of_again_when_a_die_is_read_on_it(taught, later, off, size):
    table = tray(3)
    table.toss(HEADS, 1.2, 0.1)
    die = table.lay(Pips(4), 0.1 + off * table.radius)
    die.radius *= size
    die.roll(1.2 + later, -0.1 + 0.1j)
    on_top(table, die)
    watched = table.watch(taught, 2.6 + later, fps=15, dice=True)
    assert (len(watched.landings), len(watched.throws), watched.passed) == (1, 1, [])


def test_a_coin_whose_place_was_seen_bare_in_a_blur_does_not_lie_under_the_next(taught, monkeypatch):
    monkeypatch.setattr(Sighting, "lies_under", lambda old, new: True)
    table = tray(6)
    table.pick_up(table.lay(TAILS, 0.1), 1)
    table.lens = lambda frame, time: cv2.GaussianBlur(frame, (0, 0), 3) if 1.2 < time < 3 else frame
    coin = table.toss(HEADS, 3.5, 0.1 + 0.7 * table.radius)
    watched = table.watch(taught, 3.7, fps=15)
    assert watched.told == [(coin, "heads")]
    assert max(len(floor.coins) for floor in watched.floors.values()) == 1


def test_a_coin_is_not_the_one_that_it_landed_on_though_its_trail_leaps_there(purse, monkeypatch):
    other = {"heads": strange_coin(1), "tails": strange_coin(2)}
    teach(purse, "stag", demo_coin()), teach(purse, "other", other)
    table = tray(6)
    table.lay(TAILS, 0.1)
    on_top(table, new := table.toss(other["tails"], 1.5, 0.1 + 0.5 * table.radius))
    monkeypatch.setattr(Sighting, "lies_under", lambda old, new: False)
    monkeypatch.setattr(Sighting, "off_colour", lambda new, old: 0)
    monkeypatch.setattr(absence, "trail", lambda past, rim: [(0, Circle(288, 240, rim.radius))])
    assert [thing for thing, _ in table.watch(purse, 2.2, fps=15).told] == [new]
