"""One look is enough for its own design, vouches for no other, and gives way to better ones."""

import cv2
import numpy as np
import pytest

from coinbowl_vision import Disc, Photo, Purse
from coinbowl_vision.coins.disc import FACES
from coinbowl_vision.pictures import circles
from coinbowl_vision.virtual.dish import photograph
from coinbowl_vision.virtual.mint import Die
from tests.vision.mint import coin, design, disc_of, teach

HEADS = coin(1)["heads"]


def answers(purse, face):
    return {purse.read(disc_of(face, seed)).face for seed in range(100, 104)}


def in_a_frame(seed):
    """As on a d20: edges that repeat three times round, and other marks on each face."""
    chance, die = np.random.default_rng(seed), Die()
    corners = circles(np.array([0.6]), 3)[0].tolist()
    for corner, last in zip(corners, corners[1:] + corners[:1], strict=True):
        die.line(last, corner, 1.5 * corner, width=0.04)
    for middle in (0, *(-1.05 * corner for corner in corners)):
        die.line(*(middle + chance.uniform(-0.19, 0.19, (5, 2)) @ (1, 1j)).tolist(), width=0.04)
    return die.strike()


def teach_once(purse, heads, radius):
    """A photo's coin has no radius."""
    shown = zip((heads, design(0)), FACES, strict=True)
    purse.teach_all([(Disc(disc_of(one, 0).pixels, radius), face) for one, face in shown], kind="token")


@pytest.mark.parametrize("radius", [0, 50])
def test_one_look_at_a_design_does_not_vouch_for_others_with_its_layout(purse, radius):
    teach_once(purse, own := in_a_frame(0), radius)
    assert answers(purse, own) == {"heads"}
    assert {purse.read(disc_of(in_a_frame(seed), seed)).face for seed in range(1, 7)} == {None}


@pytest.mark.parametrize("radius", [0, 50])
def test_a_design_that_repeats_itself_is_still_read_from_one_look(purse, radius):
    die = Die()
    for petal in circles(np.ones(1), 6)[0].tolist():
        die.line(0.15 * petal, (0.5 + 0.15j) * petal, 0.8 * petal, (0.5 - 0.1j) * petal, width=0.04)
    teach_once(purse, rosette := die.strike(), radius)
    assert answers(purse, rosette) == {"heads"}


def off_centre(disc):
    """As when a slanted coin's edge is taken for part of its face."""
    return Disc(cv2.warpAffine(disc.pixels, np.array([[0.95, 0.03, 14], [0.03, 0.88, 19]]), (160, 160)))


def test_a_slanted_look_is_enough_and_stops_mattering_once_better_ones_are_seen(tmp_path):
    poor, good = (Purse(tmp_path / name) for name in ("poor", "good"))
    poor.teach_all([(off_centre(disc_of(coin(1)[face], 9)), face) for face in FACES], kind="penny")
    assert answers(poor, HEADS) == {"heads"}
    for purse in (poor, good):
        teach(purse, "penny", coin(1))
    first, second = (purse.reader.matches(disc_of(HEADS, 100))[0][1] for purse in (poor, good))
    assert first.score > 0.95 * second.score
    assert abs(first.pose.shift) < 0.03


def test_a_tilted_photo_is_named(purse):
    [seen] = Photo(cv2.resize(photograph(HEADS, 0), (320, 275))).coins()
    assert "tilted" in purse.teach(seen.disc, "heads", kind="penny").warning


def test_a_mirror_image_is_known_for_one(purse):
    teach(purse, "penny", coin(1))
    plain, stranger = disc_of(HEADS, 100), disc_of(design(9), 0)
    mirrored = Disc(plain.pixels[:, ::-1].copy())
    assert [purse.reader.is_mirrored(disc) for disc in (mirrored, plain, stranger)] == [True, False, False]
    assert "mirror image" in purse.teach(mirrored, "heads").warning
