"""The face is named whatever the turn and the light, and a stranger is never guessed at."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from coinbowl_vision import Disc, Photo, Purse
from coinbowl_vision.coins.disc import FACES
from coinbowl_vision.coins.matching import BAR
from coinbowl_vision.pictures import blur
from coinbowl_vision.virtual.dish import photograph
from coinbowl_vision.virtual.mint import demo_coin
from tests.vision.mint import coin, design, disc_of, teach

UNSEEN = range(100, 106)  # seeds of photos that nothing was taught from


def answers(purse, face):
    return {(reading.kind, reading.face) for reading in (purse.read(disc_of(face, seed)) for seed in UNSEEN)}


@pytest.mark.parametrize("sort", ["round", "seven-sided", "holed", "two metals"])
def test_one_look_of_each_face_is_enough(purse, sort):
    teach(purse, sort, coin(1, sort), looks=1)
    for face in FACES:
        assert answers(purse, coin(1, sort)[face]) == {(sort, face)}


@pytest.mark.parametrize("sort", ["round", "seven-sided", "holed", "two metals"])
def test_a_stranger_of_the_same_shape_is_unsure(purse, sort):
    teach(purse, sort, coin(1, sort))
    assert {purse.read(disc_of(design(seed, sort), seed)).face for seed in range(10, 20)} == {None}


def test_a_mixed_purse_names_the_kind_and_the_face(purse):
    for seed in range(6):
        teach(purse, f"kind {seed}", coin(seed), looks=2)
    for seed in range(6):
        reading = purse.read(disc_of(coin(seed)["tails"], 100))
        assert (reading.kind, reading.face) == (f"kind {seed}", "tails")
        assert reading.confidence > 0.9


def test_one_face_may_have_several_designs(purse):
    for seed in (10, 11, 12):
        teach(purse, "euro", {"heads": design(seed), "tails": design(0)}, looks=1)
    for seed in (10, 11, 12):
        assert answers(purse, design(seed)) == {("euro", "heads")}
    assert answers(purse, design(13)) == {(None, None)}


def test_a_painted_coin_is_its_own_kind(purse):
    teach(purse, "plain", coin(1)), teach(purse, "lucky", coin(1, "painted"))
    assert answers(purse, coin(1)["heads"]) == {("plain", "heads")}
    assert answers(purse, coin(1, "painted")["heads"]) == {("lucky", "heads")}


def test_a_coin_with_two_heads_is_never_answered(purse):
    purse.teach_all([(disc_of(design(0), seed), FACES[seed % 2]) for seed in range(6)], kind="trick")
    assert answers(purse, design(0)) == {("trick", None)}
    assert purse.kinds()[0].alike


def test_with_only_one_face_taught_it_still_asks(purse):
    purse.teach(disc_of(design(0), 0), "heads")
    assert purse.read(disc_of(design(0), 1)).face is None


SPOILS = {
    "dim and noisy": lambda photo: np.random.default_rng(0).normal(photo / 5 + 20, 3).astype(np.uint8),
    "soft": lambda photo: blur(photo, 2),
    "small": lambda photo: cv2.resize(photo, (110, 110), interpolation=cv2.INTER_AREA),
    "seen at a slant": lambda photo: cv2.resize(photo, (320, 295)),
    "another colour": lambda photo: photo[..., ::-1].copy(),
    "dark on bright": lambda photo: 255 - photo,
}


@pytest.mark.parametrize("spoil", SPOILS)
def test_a_poor_photo_is_still_read(taught, spoil):
    for seed, face in enumerate(FACES):
        photo = Photo(SPOILS[spoil](photograph(demo_coin()[face], 50 + seed)))
        assert [seen.face for seen in photo.coins(taught)] == [face]


def washed_out(pixels):
    grain = blur(np.random.default_rng(0).normal(0, 3, pixels.shape[:2]), 1)[..., None]
    return (blur(pixels.astype(float), 1.3) / 9 + 185 + grain).astype(np.uint8)


FLAWS = {
    "blurred": lambda pixels: blur(pixels, 2.5),
    "faint or washed out": washed_out,
    "too dark": lambda pixels: pixels // 12,
    "washed out by glare": lambda pixels: cv2.convertScaleAbs(pixels, alpha=4),
}


@pytest.mark.parametrize("flaw", FLAWS)
def test_a_poor_look_is_named_and_still_teaches(purse, flaw):
    poor = [(Disc(FLAWS[flaw](disc_of(coin(1)[face], 0).pixels)), face) for face in FACES]
    assert all(flaw in lesson.warning for lesson in purse.teach_all(poor, kind="penny"))
    assert answers(purse, coin(1)["heads"]) == {("penny", "heads")}
    assert {purse.read(disc_of(design(seed), seed)).face for seed in range(10, 20)} == {None}
    assert purse.teach(disc_of(coin(1)["heads"], 1), "heads", kind="penny").warning is None


def test_blanks_and_noise_are_unsure(taught):
    noise = np.random.default_rng(0).integers(0, 255, (8, 160, 160, 3), np.uint8)
    pictures = [noise[0] * 0, noise[0] * 0 + 255, *(blur(one, 1 + n) for n, one in enumerate(noise))]
    assert {taught.read(Disc(picture)).face for picture in pictures} == {None}


def test_a_weak_likeness_to_a_cameras_only_look_is_asked_about(tmp_path):
    faces, purses = coin(0), [Purse(tmp_path / name) for name in ("photo", "camera")]
    for purse, radius in zip(purses, (0, 50), strict=True):
        looks = [(replace(disc_of(faces[face], 0), radius=radius), face) for face in FACES]
        purse.teach_all(looks, kind="penny")
    clear = disc_of(faces["heads"], 1)
    grain = blur(np.random.default_rng(0).normal(0, 1, clear.pixels.shape[:2]), 1.5)
    grainy = (np.clip(clear.pixels + level * grain[..., None], 0, 255) for level in range(0, 900, 15))
    discs = (Disc(pixels.astype(np.uint8), 50) for pixels in grainy)
    weak = next(disc for disc in discs if purses[0].reader.matches(disc)[0][1].score < 1.5 * BAR)
    assert [purse.read(weak).face for purse in purses] == ["heads", None]
    assert purses[1].read(clear).face == "heads"
