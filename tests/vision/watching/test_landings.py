"""Every thrown coin is told once, soon, and with the face that the camera sees."""

from dataclasses import replace

import pytest

from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import Stance
from tests.vision.mint import coin, design, teach
from tests.vision.stage import Stage

HEADS, TAILS = demo_coin().values()
pytestmark = pytest.mark.parametrize("seed", range(2))


def test_each_flip_is_told_once_as_it_comes_to_rest(taught, seed):
    stage = Stage(seed)
    first, second = stage.toss(HEADS, 1), stage.toss(TAILS, 2)
    watched = stage.watch(taught, 2.6)
    assert watched.told == [(first, "heads"), (second, "tails")]
    assert [landing.coin.kind for landing in watched.landings] == ["stag", "stag"]
    assert [landing.time for landing in watched.landings] == pytest.approx([1.07, 2.07], abs=0.08)


def test_coins_in_the_first_frame_are_counted_but_have_not_landed(taught, seed):
    stage = Stage(seed)
    lying = {stage.lay(HEADS), stage.lay(TAILS), stage.lay(design(seed))}
    watched = stage.watch(taught, 0.5)
    assert watched.told == []
    assert watched.ids().keys() == lying


def test_a_handful_is_told_coin_by_coin(taught, seed):
    stage = Stage(seed)
    faces = ["heads", "tails", "tails", "heads", "heads", "heads"]
    thrown = {(stage.toss(demo_coin()[face], 1 + 0.04 * n), face) for n, face in enumerate(faces)}
    told = stage.watch(taught, 1.8).told
    assert len(told) == 6
    assert set(told) == thrown


def test_coins_that_touch_are_told_apart(taught, seed):
    stage = Stage(seed)
    stage.lay(HEADS, 0)
    right, below = stage.toss(HEADS, 1, 0.176), stage.toss(TAILS, 1.2, 0.088 + 0.153j)
    assert stage.watch(taught, 1.8).told == [(right, "heads"), (below, "tails")]


def test_a_spinning_coin_holds_up_no_other(taught, seed):
    stage = Stage(seed)
    spinning, quick = stage.spin(TAILS, 0.3, 2.5, -0.1), stage.toss(HEADS, 1, 0.12)
    watched = stage.watch(taught, 3)
    assert watched.told == [(quick, "heads"), (spinning, "tails")]
    assert watched.landings[0].time < 1.2


def test_a_coin_that_lands_on_another_is_asked_about_once(taught, seed):
    stage = Stage(seed)
    under = stage.lay(HEADS, 0.1j)
    over = stage.toss(TAILS, 1, 0.1j + 0.1)
    stage.pick_up(under, 2)
    watched = stage.watch(taught, 3.2)
    assert watched.told == [(over, "hidden")]
    assert [coin.face for coin in watched.at().coins] == ["tails"]


def test_a_dark_coin_that_lands_on_a_bright_one_is_not_missed(purse, seed):
    stage = Stage(seed, radius=0.07)
    stage.lay(replace(HEADS, colour=HEADS.colour * 0 + 1.5), 0)
    dark = stage.toss(replace(TAILS, colour=TAILS.colour * 0 + (0.1, 0.15, 0.5)), 1.2, 0.085)
    assert stage.watch(purse, 1.8).told == [(dark, "hidden")]


def test_a_coin_picked_up_and_thrown_again_is_new(taught, seed):
    stage = Stage(seed)
    old = stage.lay(HEADS, 0.2)
    stage.pick_up(old, 0.7)
    again = stage.toss(HEADS, 2.4, 0.2)
    watched = stage.watch(taught, 3)
    assert watched.told == [(again, "heads")]
    assert watched.ids()[again] != watched.ids(0.3)[old]


def test_a_coin_that_strikes_its_twin_is_one_landing(taught, seed):
    stage = Stage(seed)
    struck = stage.lay(HEADS, 0.05)
    struck.slide(0.75, 0.2, 0.2 + 0.1j, turn=1.5)
    thrown = stage.toss(HEADS, 1.3, -0.04)
    watched = stage.watch(taught, 2)
    assert watched.told == [(thrown, "heads")]
    assert watched.ids()[struck] == watched.ids(0.4)[struck]


def test_a_coin_is_told_while_a_hand_moves_behind_it(taught, seed):
    stage = Stage(seed)
    thrown = stage.toss(TAILS, 1, 0.2)
    stage.hand(1, 1.05, 0.05)
    assert stage.watch(taught, 1.6).told == [(thrown, "tails")]


def test_with_nothing_taught_a_landing_is_unsure(purse, seed):
    stage = Stage(seed)
    thrown = stage.toss(HEADS, 1)
    watched = stage.watch(purse, 1.6)
    assert watched.told == [(thrown, None)]
    assert watched.landings[0].time < 1.5


def test_what_is_learnt_from_one_landing_reads_the_next(purse, seed):
    stage = Stage(seed)
    stage.toss(HEADS, 1), stage.toss(TAILS, 1.4)
    for landing, face in zip(stage.watch(purse, 2).landings, ["heads", "tails"], strict=True):
        purse.teach(landing.coin.disc, face)
    stage = Stage(seed + 10)
    first, second = stage.toss(TAILS, 1), stage.toss(HEADS, 1.4)
    assert stage.watch(purse, 2).told == [(first, "tails"), (second, "heads")]


def test_a_landing_says_which_kind_it_was(purse, seed):
    kinds = {sort: coin(n, sort) for n, sort in enumerate(["seven-sided", "holed", "two metals", "round"])}
    kinds["painted"] = coin(3, "painted")
    stage = Stage(seed)
    for number, (kind, faces) in enumerate(kinds.items()):
        teach(purse, kind, faces, looks=2)
        stage.toss(faces["tails"], 1 + 0.3 * number)
    landings = stage.watch(purse, 2.8).landings
    assert [(one.coin.kind, one.coin.face) for one in landings] == [(kind, "tails") for kind in kinds]


def test_ten_frames_a_second_are_enough(taught, seed):
    stage = Stage(seed)
    stage.nudge(stage.lay(HEADS, 0.2), 0.6, -0.1j)
    thrown = stage.toss(HEADS, 2.2)
    assert stage.watch(taught, 3, fps=10).told == [(thrown, "heads")]


def test_a_coin_in_front_of_the_lamp_is_read(taught, seed):
    stage = Stage(seed)
    stage.ambient = lambda time: 1.3
    thrown = stage.toss(TAILS, 1, stage.lamp + 0.04)
    assert stage.watch(taught, 1.5).told == [(thrown, "tails")]


def test_a_smaller_coin_than_any_before_is_found(taught, seed):
    stage = Stage(seed, radius=0.12)
    stage.lay(HEADS)
    stage.radius = 0.065
    small = stage.toss(TAILS, 1.2)
    assert stage.watch(taught, 1.7).told == [(small, "tails")]


def test_a_coin_thrown_again_that_falls_as_it_lay_is_not_lost(taught, seed):
    stage = Stage(seed)
    old = stage.lay(HEADS, 0.2)
    stage.pick_up(old, 0.6)
    stage.hand(1, 1.3, -0.3)
    again = stage.lay(HEADS)
    again.rest = Stance(0.23, old.rest.turn + 0.2)
    again.fall(2.4, 0.1)
    assert stage.watch(taught, 3).told == [(again, "heads")]


def test_a_handful_thrown_straight_after_clearing_is_not_the_old_coins(taught, seed):
    stage = Stage(seed)
    for _ in range(3):
        stage.pick_up(stage.lay(HEADS), 0.6)
    stage.hand(1.1, 1.2, -0.3)
    thrown = {(stage.toss(HEADS, 2.2 + 0.1 * n, 0.185 * (n - 1)), "heads") for n in range(3)}
    assert set(stage.watch(taught, 3).told) == thrown


def test_a_throw_may_stop_where_a_hidden_coin_was_just_picked_up(taught, seed):
    stage = Stage(seed)
    heap = [stage.lay(HEADS, 0.1j), stage.lay(HEADS, 0.1j + 0.1)]
    for one in heap:
        stage.pick_up(one, 1)
    thrown = stage.toss(HEADS, 3.4, heap[1].rest.place, seconds=2)
    assert stage.watch(taught, 4).told == [(thrown, "heads")]
