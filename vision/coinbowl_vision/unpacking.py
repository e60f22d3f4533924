"""Unpack a photo's file into a small, upright picture, within the memory of a small Pi."""

import warnings
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from coinbowl_vision.errors import VisionError
from coinbowl_vision.pictures import Picture

MOST_PIXELS = 80_000_000
TOO_LARGE = f"it has more than {MOST_PIXELS // 10**6} megapixels, so save a smaller copy"
LONGEST_SIDE = 65_535  # as in a JPEG
WORKING_SIDE = 2000  # a photo is read at no more than this many pixels along its longer side
MOST_MEMORY = 200_000_000  # bytes for a photo at its full size
MOST_HEIC_PIXELS = 50_000_000
# How many copies of the whole picture each decoder holds at once. A JPEG is unpacked small.
COPIES = {"JPEG": 0, "PNG": 1, "BMP": 1, "TIFF": 2, "WEBP": 4}
HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftypmif1")
BAND = 500_000  # pixels that are converted at a time

_T = Image.Transpose
_UPRIGHT: dict[object, Any] = {
    2: _T.FLIP_LEFT_RIGHT,
    3: _T.ROTATE_180,
    4: _T.FLIP_TOP_BOTTOM,
    5: _T.TRANSPOSE,
    6: _T.ROTATE_270,
    7: _T.TRANSVERSE,
    8: _T.ROTATE_90,
}


def unpack(path: Path) -> tuple[Picture, float]:
    """The picture, and the original's pixels to each of its own."""
    try:
        # Pillow warns of huge pictures, which are refused here, and of odd metadata, which does no harm.
        # Given a path, it maps an uncompressed TIFF into memory, and scrambles one that is rotated.
        with warnings.catch_warnings(action="ignore"), path.open("rb") as file:
            return _unpack(file)
    except Image.DecompressionBombError:
        raise VisionError(f"Cannot read {path}: {TOO_LARGE}.") from None
    except MemoryError:
        raise VisionError(f"There is too little memory to open {path}: save a smaller copy.") from None
    except UnidentifiedImageError:
        raise VisionError(f"{path} is not a JPEG, HEIC, PNG, WebP, TIFF or BMP picture.") from None
    except IsADirectoryError:
        raise VisionError(f"{path} holds no photo. Folders inside it are not searched.") from None
    except Exception as error:  # each decoder has errors of its own for a damaged file
        reason = " ".join(str(getattr(error, "strerror", None) or error).split()).rstrip(".")
        raise VisionError(f"Cannot read {path}: {reason}.") from error


def _unpack(file: IO[bytes]) -> tuple[Picture, float]:
    # By its first bytes, as a HEIC is often renamed to .jpg in the hope that this converts it.
    is_heic = file.read(12)[4:] in HEIC_BRANDS
    file.seek(0)
    small, size = _heic(file) if is_heic else _other(file)
    return np.asarray(small)[..., ::-1].copy(), max(size) / max(small.size)


def _heic(file: IO[bytes]) -> tuple[Image.Image, tuple[int, int]]:
    import pillow_heif  # here, as it is slow to load on a small Pi

    heif = pillow_heif.open_heif(file)
    _check_size(heif.size, MOST_HEIC_PIXELS)
    pixels = np.asarray(heif)  # upright already
    size = pixels.shape[1], pixels.shape[0]
    return _shrunk(size, lambda top, bottom: Image.fromarray(pixels[top:bottom])), size


def _other(file: IO[bytes]) -> tuple[Image.Image, tuple[int, int]]:
    with Image.open(file, formats=list(COPIES)) as image:
        size = image.size
        _check_size(size, MOST_MEMORY / max(_bytes_a_pixel(image), 1))
        if max(size) > WORKING_SIDE:
            image.draft(
                None, (size[0] * WORKING_SIDE // max(size) + 1, size[1] * WORKING_SIDE // max(size) + 1)
            )
        image.load()
        white = _white(image)
        small = _shrunk(
            image.size, lambda top, end: _eight_bit(image.crop((0, top, image.width, end)), white)
        )
        turn = _UPRIGHT.get(_orientation(image))
        return small if turn is None else small.transpose(turn), size


def _check_size(size: tuple[int, int], most: float) -> None:
    if size[0] * size[1] > MOST_PIXELS:
        raise ValueError(TOO_LARGE)
    if size[0] * size[1] > most:
        raise ValueError(
            f"in this format, more than {int(most) // 10**6} megapixels take too much memory, "
            "so save it as a plain JPEG"
        )
    if max(size) > LONGEST_SIDE:
        raise ValueError(f"it is more than {LONGEST_SIDE:,} pixels long")


def _bytes_a_pixel(image: Image.Image) -> float:
    if image.info.get("progressive"):  # all of its coefficients are held, at two bytes each
        samples = [across * down for _, across, down, _ in getattr(image, "layer", ())]
        return float(2 * sum(samples) / max(samples))
    depth = 1 if image.mode in ("1", "L", "P") else 2 if image.mode.startswith("I;16") else 4
    return depth * COPIES.get(image.format or "", 0)


def _orientation(image: Image.Image) -> object:
    if image.format == "TIFF":  # which loads upright
        return None
    try:
        return image.getexif().get(ExifTags.Base.Orientation)
    except Exception:  # cameras write all manner of broken tags, and none is worth the photo
        return None


def _white(image: Image.Image) -> float | None:
    """The brightest value of a deep grey picture, which `convert` would clip and not scale."""
    if image.mode[0] not in "IF":
        return None
    rows = max(1, BAND // image.width)
    bands = (image.crop((0, top, image.width, top + rows)) for top in range(0, image.height, rows))
    return max(1e-6, *(float(np.asarray(band).max()) for band in bands))


def _eight_bit(band: Image.Image, white: float | None) -> Image.Image:
    if white is None:
        return band
    return Image.fromarray(cv2.convertScaleAbs(np.asarray(band, np.float32), alpha=255 / white))


def _shrunk(size: tuple[int, int], band: Callable[[int, int], Image.Image]) -> Image.Image:
    """RGB, on black where it was transparent. Band by band, so that the whole is never copied."""
    width, height = size
    scale = min(1.0, WORKING_SIDE / max(size))
    factor = int(1 / scale)
    narrow = Image.new("RGB", (max(1, round(width * scale)), height // factor or 1))
    rows = factor * max(1, BAND // (width * factor))
    for top in range(0, height, rows):
        piece = band(top, min(top + rows, height)).convert("RGBA")
        flat = Image.alpha_composite(Image.new("RGBA", piece.size, "black"), piece).convert("RGB")
        flat = flat.reduce((1, factor))
        narrow.paste(flat.resize((narrow.width, flat.height)), (0, top // factor))
    return narrow.resize((narrow.width, max(1, round(height * scale))))
