"""Open photos as people have them, and find the coins in one."""

import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from coinbowl_vision.coins.purse import Purse
from coinbowl_vision.coins.reader import Reading
from coinbowl_vision.coins.spotting import spot_coins
from coinbowl_vision.errors import VisionError
from coinbowl_vision.floor import Coin
from coinbowl_vision.pictures import Picture

MOST_PIXELS = 80_000_000
WORKING_SIDE = 2000  # a photo is read at no more than this many pixels along its longer side
FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP")
HEIC = (".heic", ".heif")
# With some that cannot be read, so that those are reported and not passed over as strays.
SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".tif", ".tiff", ".bmp", ".avif", ".gif", *HEIC)


@dataclass(frozen=True, eq=False)
class Photo:
    """Upright. `scale` is the original's pixels to each of these."""

    pixels: Picture
    scale: float = 1.0

    def coins(self, purse: Purse | None = None) -> list[Coin]:
        """Largest first, placed in the original's pixels. With no purse, all are unsure."""
        coins = []
        for number, (rim, disc) in enumerate(spot_coins(self.pixels).items()):
            place, said = rim.scaled(self.scale), purse.read(disc) if purse else Reading()
            coins.append(
                Coin(
                    number,
                    place.x,
                    place.y,
                    place.radius,
                    said.kind,
                    said.face,
                    said.confidence,
                    disc,
                    said.rivals,
                )
            )
        return coins


def open_photo(path: Path) -> Photo:
    too_large = VisionError(f"{path} has more than {MOST_PIXELS // 10**6} megapixels: save a smaller copy.")
    try:
        # Pillow warns of huge pictures, which are refused here, and of odd metadata, which does no harm.
        # Given a path, it maps an uncompressed TIFF into memory, and scrambles one that is rotated.
        with (
            warnings.catch_warnings(action="ignore"),
            path.open("rb") as file,
            Image.open(file, formats=FORMATS) as image,
        ):
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            return _decode(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        if _is_heic(path):
            raise VisionError(
                f"{path} is a HEIC photo: export it as JPEG, or set the phone's camera to Most Compatible."
            ) from None
        raise VisionError(f"{path} is not a JPEG, PNG, WebP, TIFF or BMP picture.") from None
    except IsADirectoryError:
        raise VisionError(f"{path} holds no photo. Folders inside it are not searched.") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise VisionError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error


def _is_heic(path: Path) -> bool:
    """By its first bytes, as one is often renamed to .jpg in the hope that this converts it."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(12)[4:] in (b"ftypheic", b"ftypheix", b"ftypmif1") or path.suffix.lower() in HEIC
    return False


def _decode(image: Image.Image) -> Photo:
    longest = max(image.size)
    if longest > WORKING_SIDE:  # a JPEG can be unpacked small, in a fraction of the time and memory
        image.draft(
            None, (image.width * WORKING_SIDE // longest + 1, image.height * WORKING_SIDE // longest + 1)
        )
    image.load()
    if image.format != "TIFF":  # which loads upright, and which Bookworm's Pillow would turn a second time
        image = ImageOps.exif_transpose(image) or image
    if image.mode[0] in "IF":  # deep grey, which `convert` would clip and not scale
        shades = np.asarray(image, np.float32)
        image = Image.fromarray(cv2.convertScaleAbs(shades, alpha=255 / max(float(shades.max()), 1e-6)))
    if image.mode in ("P", "1"):  # these cannot be resized smoothly
        image = image.convert("RGBA")
    image.thumbnail((WORKING_SIDE, WORKING_SIDE))
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "black"), image.convert("RGBA"))
    return Photo(np.asarray(flat)[..., 2::-1].copy(), longest / max(flat.size))


def photos_in(path: Path) -> list[Path]:
    """The path itself, or a folder's photos, without the stray files that collect there."""
    try:
        if not path.is_dir():
            return [path]
        files = [file for file in path.iterdir() if file.suffix.lower() in SUFFIXES and file.is_file()]
    except OSError as error:
        raise VisionError(f"Cannot read {path}: {error.strerror}.") from error
    return sorted(file for file in files if not file.name.startswith("."))
