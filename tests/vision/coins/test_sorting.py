"""A handful is sorted by design, with no lesson."""

import numpy as np

from coinbowl_vision import Disc
from coinbowl_vision.coins.disc import SIDE
from coinbowl_vision.coins.sorting import sort_by_face
from coinbowl_vision.pictures import blur
from tests.vision.mint import design, disc_of


def test_each_design_is_one_group_and_the_largest_comes_first():
    shown = [2, 3, 3, 4, 3, 2, 3]
    discs = [disc_of(design(face), 100 + seed % 6) for seed, face in enumerate(shown)]
    assert sort_by_face(discs) == [[1, 2, 4, 6], [0, 5], [3]]


def test_two_designs_with_one_border_are_not_mixed():
    offsets = np.linspace(-1, 1, SIDE)
    middle = np.hypot(offsets, offsets[:, None])[..., None] < 0.5
    one = [disc_of(design(2), seed) for seed in range(3)]
    other = [Disc(np.where(middle, disc_of(design(3), n).pixels, one[n].pixels)) for n in range(3)]
    assert sort_by_face([*one, *other]) == [[0, 1, 2], [3, 4, 5]]


def test_what_shows_no_design_stands_alone():
    noise = np.random.default_rng(0).integers(0, 255, (2, SIDE, SIDE, 3), np.uint8)
    assert sort_by_face([Disc(blur(one, 2)) for one in noise]) == [[0], [1]]
    assert sort_by_face([]) == []
