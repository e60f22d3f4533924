"""A coin that is the colour of its ground is ringed at its own rim, and not at a shadow or an inner ring."""

import cmath

import numpy as np
import pytest

from coinbowl_vision import Photo
from coinbowl_vision.pictures import blur
from coinbowl_vision.virtual.mint import SIDE
from tests.vision.mint import design

MARGIN = 60
MIDDLE, RADIUS = (SIDE - 1) / 2 + MARGIN, 0.99 * SIDE / 2


def on_its_own_colour(sort, seed):
    face, light = design(2, sort), 1.1 * seed
    lit = np.pad(face.lit(light), ((MARGIN, MARGIN), (MARGIN, MARGIN), (0, 0)))
    colour, solid = lit[..., :3], lit[..., 3:]
    ground = np.median(lit[round(MIDDLE), MARGIN + 12 : MARGIN + 25, :3], axis=0)
    # A low relief, whose rim is no more than a hair line.
    colour = colour + 0.75 * (blur(colour + ground * (1 - solid), 3) * solid - colour)
    away = cmath.rect(-14, light)
    shadow = blur(np.roll(solid, (round(away.imag), round(away.real)), (0, 1)), 6)[..., None]
    grain = np.random.default_rng(seed).normal(0, 1, solid.shape)
    return np.clip(colour + ground * (1 - 0.45 * shadow) * (1 - solid) + grain, 0, 255).astype(np.uint8)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("sort", ["round", "seven-sided", "two metals"])
def test_the_rim_is_the_coins_own(sort, seed):
    [coin] = Photo(on_its_own_colour(sort, seed)).coins()
    assert (coin.x, coin.y, coin.radius) == pytest.approx((MIDDLE, MIDDLE, RADIUS), abs=5)
