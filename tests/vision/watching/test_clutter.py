"""Things that are thrown into a dish where others lie, or that are poked at."""

import cmath

import cv2
import numpy as np
import pytest

from coinbowl_vision.pictures import blur, circles
from coinbowl_vision.virtual.dice import Pips
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.numbered import Numbered
from coinbowl_vision.virtual.scene import Stance
from tests.vision.stage import FELT, SKIN, Table

HEADS, TAILS = demo_coin().values()
PENCIL = (30, 190, 230)


def tray(seed):
    return Table(seed, circles([0.46], 48)[0], radius=0.068)


def on_top(table, thing):
    table.things.remove(thing)
    table.things.insert(0, thing)


@pytest.mark.parametrize("by", [0.1, 0.12, 0.25])
@pytest.mark.parametrize("way", [0.5, 2.4, 4.1])
def test_a_coin_that_a_d20_shoves_has_not_landed_wherever_the_die_stops(taught, way, by):
    table, onward = tray(3), cmath.rect(1, way)
    table.lay(TAILS, -0.2 * onward).slide(1.5, 0.35, by * onward, 1)
    on_top(table, table.throw(Numbered("d20", 18), 1.8, -0.15 * onward))
    watched = table.watch(taught, 2.8, fps=15, dice=True)
    assert watched.landings == []
    assert watched.throws in ([([18], None)], [([0], None)])  # it may lean on the coin


def pencil(way):
    """It is slid across the middle of the picture, lies there from 2 to 3.5 seconds, and is slid away."""
    along = cmath.rect(130, way)

    def lens(frame, time):
        middle = 240 + 240j + 6j * along * max(0, 2 - time, time - 3.5)
        ends = [(round(end.real), round(end.imag)) for end in (middle - along, middle + along)]
        return cv2.line(frame.copy(), *ends, PENCIL, 22)

    return lens


@pytest.mark.parametrize("way", [0.4, 2.0, 3.7, 5.2])
def test_a_die_that_a_pencil_lies_across_for_a_while_is_thrown_once(taught, way):
    table = tray(4)
    table.throw(Numbered("d20", 7), 1.2, 0)
    table.lens = pencil(way)
    throws = table.watch(taught, 5, fps=15, dice=True).throws
    assert [face for faces, _ in throws for face in faces if face] == [7]


@pytest.mark.parametrize("way", [0.4, 2.0, 3.7])
def test_nothing_has_landed_where_a_pencil_is_taken_from_a_coin_and_a_die(taught, way):
    table = tray(4)
    table.lay(HEADS, 0.02), table.lay(Numbered("d20", 7), cmath.rect(0.16, way))
    table.lens = pencil(way)
    floors = table.watch(taught, 5.5, fps=15, dice=True).floors
    assert not any(floor.passed or floor.told() for time, floor in floors.items() if time > 3.5)


@pytest.mark.parametrize("turn", [1.5, 3, 4.5])
def test_a_coin_that_lands_on_one_with_its_face_is_asked_about(taught, turn):
    table = tray(5)
    under, upper = table.lay(HEADS, 0.1), table.lay(HEADS, 0.11)
    upper.rest = Stance(0.11, under.rest.turn + turn)
    upper.fall(4, 0.3j)
    on_top(table, upper)
    assert [one.doubt for one in table.watch(taught, 5, fps=15).landings] in (["nudge"], ["hidden"])


def test_a_coin_that_is_thrown_again_and_rings_through_its_old_turn_has_landed(taught):
    table = tray(6)
    old = table.lay(HEADS, 0.1)
    table.pick_up(old, 1.1)
    table.hand(1.3, 1.6, 0.1)
    new = table.lay(HEADS, 0.1)
    new.rest = Stance(0.1, old.rest.turn + 2)
    new.fall(2.1, 0.25, 0.55)
    new.moves.append((2.1, 2.15, lambda done: old.rest))
    new.moves.append(
        (2.15, 2.5, lambda done: Stance(0.1, old.rest.turn + 2 * done, cmath.rect(0.3, 20 * done)))
    )
    assert [one.coin.face for one in table.watch(taught, 3.2, fps=15).landings] == ["heads"]


def test_a_die_that_is_thrown_again_at_once_and_stops_near_its_place_is_not_passed_over(taught):
    table = tray(7)
    table.pick_up(table.lay(Numbered("d20", 7), 0.1), 1.1)
    table.throw(Numbered("d20", 18), 2, 0.13, 0.6)
    assert [faces for faces, _ in table.watch(taught, 3, fps=15, dice=True).throws] == [[18]]


@pytest.mark.parametrize("turn", [0.8, 2.5, 4.5])
def test_nor_is_one_that_stops_on_its_old_place_with_its_old_number(taught, turn):
    table = tray(2)
    old, new = (table.lay(Numbered("d20", 7), 0.1) for _ in range(2))
    table.pick_up(old, 1.1)
    new.rest = Stance(0.1, old.rest.turn + turn)
    new.roll(2.2, 0.2j, 0.5)
    assert [faces for faces, _ in table.watch(taught, 3.7, fps=6, dice=True).throws] == [[7]]


def test_a_hand_that_comes_well_after_a_coin_has_gone_does_not_vouch_for_its_like(taught):
    table = tray(8)
    table.lay(HEADS, 0.2).gone = 1
    table.spin(HEADS, 1, 3.4, -0.2)
    table.hand(2, 2.4, 0.2)
    assert [one.doubt for one in table.watch(taught, 4.2, fps=15).landings] == ["nudge"]


def finger(tip, way, start, seconds=0.0):
    """From above, reaching in from that way. It has crept to its place after so many seconds."""

    def lens(frame, time):
        end = 240 + 240j + 480 * (tip + way * 0.2 * max(0, start + seconds - time))
        ends = [(round(point.real), round(point.imag)) for point in (end, end + 400 * way)]
        cover = blur(cv2.line(np.zeros((480, 480), np.float32), *ends, 1, 50), 3.5)
        return cv2.blendLinear(np.full_like(frame, SKIN), frame, cover, 1 - cover) if time > start else frame

    return lens


@pytest.mark.parametrize("way", [1, 1j, -1])
def test_a_finger_on_a_coin_does_not_make_it_another(taught, way):
    table = tray(6)
    table._ceiling[(table._ceiling == FELT).all(axis=2)] = 210
    table.lay(TAILS, 0.1 * way)
    table.lens = finger(0.1 * way, way, 1)
    table.hand(1, 2, 0.2 * way)
    assert table.watch(taught, 2, fps=15).landings == []


@pytest.mark.parametrize("way", [1, 1j, -1j])
def test_a_coin_that_the_pictures_edge_cuts_is_spoken_of_and_a_finger_there_is_not(taught, way):
    table = Table(7, [], radius=0.068)
    table.toss(HEADS, 1.2, 0.485 * way)
    watched = table.watch(taught, 2.2, fps=15)
    assert len(watched.landings) + watched.passed.count(("unknown", "unnamed")) == 1
    table = Table(7, [], radius=0.068)
    table.lens = finger(0.46 * way, way, 0.8, 0.4)
    assert table.watch(taught, 2.2, fps=15).passed == []


@pytest.mark.parametrize("way", [0.5, 2.4, 4.1])
def test_a_die_is_not_said_to_hide_one_that_has_bounced_out_of_the_picture(taught, way):
    table = tray(8)
    table.throw(Numbered("d20", 3), 1.5, cmath.rect(0.15, way + 1.6))
    table.lay(Numbered("d20", 9), cmath.rect(0.85, way)).roll(1.9, cmath.rect(0.08, way), 1.2)
    watched = table.watch(taught, 2.8, fps=15, dice=True)
    assert (watched.throws, watched.passed) == ([([3], None)], [])


def test_a_coin_that_is_in_the_air_as_watching_begins_did_not_lie_there(purse):
    table = tray(9)
    table.lay(HEADS, -0.2).gone = 0.03
    table.toss(HEADS, 0.9, 0.2), table.toss(TAILS, 0.85, 0.2j)
    watched = table.watch(purse, 1.6, fps=15)
    assert ([one.doubt for one in watched.landings], watched.passed) == ([None, None], [])


def test_a_struck_coin_is_not_thought_to_lie_under_one_that_hardly_reaches_its_place(taught):
    table = tray(10)
    table.lay(HEADS, 0).gone = 0.85
    table.toss(TAILS, 1.3, -0.095)
    table.lay(HEADS, 0.25 + 0.1j).fall(1.6, 0, seconds=0.75)
    crumbs = [(242 + 9 * x, 225 + 9 * y) for x in range(3) for y in range(4)]

    def lens(frame, time):
        frame = frame.copy()
        for crumb in crumbs if time > 0.9 else ():
            cv2.circle(frame, crumb, 3, PENCIL, cv2.FILLED)
        return frame

    table.lens = lens
    assert [said for _, said in table.watch(taught, 2.4, fps=15).told] == ["tails"]


def test_a_blur_that_passed_as_a_coin_went_is_not_the_hand_that_comes_later(taught):
    table = tray(8)
    table.lay(HEADS, 0.2).gone = 1
    table.spin(HEADS, 1, 3.4, -0.2)
    table.hand(2, 2.4, 0.2)

    def near_the_lens(frame, time):
        return cv2.circle(frame.copy(), (440, 240), 120, SKIN, cv2.FILLED) if time == 1 else frame

    table.lens = near_the_lens
    assert [one.doubt for one in table.watch(taught, 4.2, fps=15).landings] == ["nudge"]


@pytest.mark.parametrize("later", [1.6, 2.3])
@pytest.mark.parametrize("radii", [0.1, 0.3])
def test_a_coin_that_lands_on_its_twin_soon_after_it_is_asked_about(taught, later, radii):
    table = tray(1)
    table.toss(TAILS, 1.2, 0.1)
    on_top(table, table.toss(TAILS, 1.2 + later, 0.1 + radii * table.radius))
    assert [one.doubt for one in table.watch(taught, 2.2 + later, fps=15).landings] == [None, "nudge"]


@pytest.mark.parametrize("seed", [0, 4, 7])
def test_a_coin_that_is_far_larger_than_those_in_the_dish_is_read_whole(taught, seed):
    table = tray(seed)
    table.radius = 0.048
    for place in -0.25, -0.2j, 0.25j:
        table.lay(HEADS, place)
    large = table.toss(TAILS, 1.4, 0.05)
    large.radius *= 1.8
    watched = table.watch(taught, 2.4, fps=15)
    assert (watched.told, watched.passed) == ([(large, "tails")], [])


def test_a_coin_of_the_floors_colour_is_spoken_of_though_others_lie_across_its_rim(taught):
    table = Table(32, [], radius=0.048)
    for place in -0.015 - 0.013j, 0.11 - 0.023j, 0.134 - 0.147j:
        table.lay(HEADS, place)
    table.toss(HEADS, 1.4, 0.041 - 0.101j).radius = 0.09
    watched = table.watch(taught, 2.4, fps=15)
    assert len(watched.landings) + len(watched.passed) == 1


@pytest.mark.parametrize("beside", [0.07, 0.09])
def test_a_coin_that_is_struck_from_under_the_new_one_is_no_sure_landing(taught, beside):
    table = Table(1, [], radius=0.075)
    table.lay(HEADS, -0.1j).slide(0.75, 0.2, 0.3j, 3)
    new = table.toss(TAILS, 1.5, beside - 0.1j)
    watched = table.watch(taught, 2.4, fps=15)
    assert [told for told in watched.told if told[1] != "nudge"] == [(new, "tails")]


def test_a_die_that_lay_unfound_in_the_dark_and_was_pushed_is_no_sure_throw(taught):
    table = tray(38)
    table._ceiling[(table._ceiling == FELT).all(axis=2)] = (205, 215, 220)
    table.lay(Pips(2), 0.102 + 0.022j).slide(0.85, 0.25, -0.033 + 0.053j, 0.25)
    table.toss(TAILS, 1.6, 0.05 - 0.106j)
    table.exposure = lambda time: 0.4 if time < 1.45 else 1.1
    watched = table.watch(taught, 2.6, fps=15, dice=True)
    assert all(doubt for _, doubt in watched.throws)
    assert len(watched.landings) == 1


@pytest.mark.parametrize("comes", [1.8, 1.9, 2.1])
def test_a_dull_thing_is_spoken_of_though_it_stops_where_a_coin_was_lifted_a_moment_ago(taught, comes):
    def lens(frame, time):
        dull = cv2.rectangle(frame.copy(), (270, 220), (306, 264), (60, 110, 60), cv2.FILLED)
        return dull if time > comes else frame

    table = tray(1)
    table.pick_up(table.lay(HEADS, 0.1), 1)
    table.lens = lens
    assert table.watch(taught, 3.2, fps=15).passed == [("unknown", "unnamed")]
