"""Photos as people have them."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image

from coinbowl_vision import Photo, VisionError, open_photo, photos_in
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.virtual.scene import Scene
from tests.vision.mint import design, gaming_die

HEADS, TAILS = demo_coin().values()
HEIC = Path(__file__).parents[1] / "stored" / "sideways.heic"  # `image`, on its side


@pytest.fixture(scope="module")
def image():
    """400 by 300, with heads at 260, 120."""
    scene = Scene(1, side=400, radius=0.2)
    scene.backdrop[:] = 60
    scene.lay(HEADS, 0.15 - 0.2j)
    return Image.fromarray(scene.draw(0)[:300, :, ::-1].copy())


def assert_read(path, purse, scale=1):
    [coin] = open_photo(path).coins(purse)
    assert coin.face == "heads"
    assert (coin.x / scale, coin.y / scale, coin.radius / scale) == pytest.approx((260, 120, 79), abs=2.5)


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("IMG_1.JPG", "RGB"),
        ("pièce d'or 1.jpeg", "L"),
        ("print.jpg", "CMYK"),
        ("a.png", "RGBA"),
        ("a.PNG", "LA"),
        ("a.png", "P"),
        ("a.webp", "RGB"),
        ("scan.tif", "RGB"),
        ("scan.tif", "F"),
        ("a.bmp", "RGB"),
    ],
)
def test_each_format_gives_the_same_coin(image, taught, tmp_path, name, mode):
    image.convert(mode).save(tmp_path / name)
    assert_read(tmp_path / name, taught)


@pytest.mark.parametrize("white", [65535, 4095])
def test_sixteen_bits_are_scaled(image, taught, tmp_path, white):
    Image.fromarray((np.asarray(image.convert("L")) / 255 * white).astype(np.uint16)).save(tmp_path / "a.png")
    assert_read(tmp_path / "a.png", taught)


def test_a_cut_out_is_found_by_its_transparency(image, taught, tmp_path):
    down, across = np.ogrid[:300, :400]
    solid = np.hypot(across - 260, down - 120) < 79
    noise = np.random.default_rng(0).integers(0, 255, (300, 400, 3))
    pixels = np.dstack([np.where(solid[..., None], image, noise), solid * 255])
    Image.fromarray(pixels.astype(np.uint8)).save(tmp_path / "a.png")
    assert_read(tmp_path / "a.png", taught)


@pytest.mark.parametrize(
    ("orientation", "stored"),
    [(2, "FLIP_LEFT_RIGHT"), (3, "ROTATE_180"), (6, "ROTATE_90"), (8, "ROTATE_270")],
)
@pytest.mark.parametrize("name", ["a.jpg", "a.tif"])
def test_places_are_those_of_the_upright_photo(image, taught, tmp_path, orientation, stored, name):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    image.convert("L").transpose(Image.Transpose[stored]).save(tmp_path / name, exif=exif)
    assert_read(tmp_path / name, taught)


@pytest.mark.parametrize("name", ["IMG_1.HEIC", "renamed.jpg"])
def test_a_heic_is_read_upright(taught, tmp_path, name):
    (tmp_path / name).write_bytes(HEIC.read_bytes())
    assert_read(tmp_path / name, taught)


def exif_block(*tags):
    """Each tag is a number, a type, a count and four bytes."""
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0\x08\0\0\0" + struct.pack("<H", len(tags)) + entries + bytes(4)


SIDEWAYS = 0x112, 3, 1, b"\x06"


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
@pytest.mark.parametrize(
    "odd",
    [(0x8825, 2, 4, b"abc"), (0x8769, 4, 1, b"\xff\xff"), (0x11A, 2, 3, b"72"), (0x131, 11, 1, b"abcd")],
    ids=["GPS as text", "a pointer past the end", "a number as text", "text as a number"],
)
def test_an_odd_tag_costs_neither_the_photo_nor_its_turn(image, tmp_path, name, odd):
    image.transpose(Image.Transpose.ROTATE_90).save(tmp_path / name, exif=exif_block(SIDEWAYS, odd))
    assert abs(open_photo(tmp_path / name).pixels[..., ::-1] - np.asarray(image, int)).mean() < 3


@pytest.mark.parametrize(
    "exif", [b"Exif\0\0rubbish!", b"Exif\0\0II*\0\xff\xff\0\0", exif_block((0x112, 2, 2, b"6"))]
)
@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
def test_tags_that_make_no_sense_are_passed_over(image, tmp_path, name, exif):
    image.save(tmp_path / name, exif=exif)
    assert open_photo(tmp_path / name).pixels.shape == (300, 400, 3)


def test_fifty_megapixels_are_read_and_placed_in_full_size(image, taught, tmp_path):
    image.convert("L").resize((8400, 6300), Image.Resampling.BILINEAR).save(tmp_path / "a.jpg")
    assert_read(tmp_path / "a.jpg", taught, scale=21)


def png_header(side):
    def chunk(content):
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(bytes(999)))


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("huge.png", png_header(10_000), "more than 80 megapixels"),
        ("vast.png", png_header(60_000), "more than 80 megapixels"),
        ("cut short.png", png_header(500), "Cannot read"),
        ("IMG_2.HEIC", b"\0\0\0\x18ftypheic", "Cannot read"),
        ("cut short.heic", HEIC.read_bytes()[:2000], "Cannot read"),
        ("large.png", png_header(8900), "more than 50 megapixels take too much memory"),
        ("empty.jpg", b"", "is not a JPEG"),
        ("missing.jpg", None, "No such file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_name(tmp_path, name, content, words):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(VisionError, match=words) as refusal:
        open_photo(tmp_path / name)
    assert name in str(refusal.value)


@pytest.mark.parametrize("size", [(1, 1), (5000, 1), (40, 3000), (300, 300)])
def test_a_picture_of_nothing_has_no_coins(tmp_path, size):
    Image.new("RGB", size, "grey").save(tmp_path / "a.png")
    assert open_photo(tmp_path / "a.png").coins() == []


def test_stray_files_in_a_folder_are_passed_over(tmp_path):
    for name in ("b.JPG", "a.png", "._b.JPG", ".DS_Store", "Thumbs.db", "notes.txt"):
        (tmp_path / name).touch()
    (tmp_path / "old.jpg").mkdir()
    assert [path.name for path in photos_in(tmp_path)] == ["a.png", "b.JPG"]


@pytest.mark.parametrize("seed", range(3))
def test_each_coin_in_a_dish_is_found_once_and_the_dish_is_not(taught, seed):
    scene = Scene(seed)
    for face in (
        HEADS,
        TAILS,
        gaming_die(),
        *(design(1, sort) for sort in ("holed", "two metals", "seven-sided")),
    ):
        scene.lay(face)
    coins = Photo(scene.draw(0)).coins(taught)
    assert sorted(coin.face or "unsure" for coin in coins) == ["heads", "tails", "unsure", "unsure", "unsure"]
    assert [coin.radius for coin in coins] == pytest.approx([62] * 5, abs=3)


@pytest.mark.parametrize("height", [0.85, 0.75, 0.65])
def test_a_coin_photographed_at_a_slant_is_read(image, taught, height):
    pixels = np.asarray(image.resize((400, round(300 * height))))[..., ::-1].copy()
    [coin] = Photo(pixels).coins(taught)
    assert (coin.face, coin.x) == ("heads", pytest.approx(260, abs=2))
