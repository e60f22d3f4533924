"""A coin's portrait, made small for a bowl on a phone."""

import io
from functools import lru_cache

from PIL import Image

SIDE = 64  # pixels


@lru_cache(maxsize=64)
def thumbnail(jpeg: bytes) -> bytes:
    picture = Image.open(io.BytesIO(jpeg))
    picture.thumbnail((SIDE, SIDE))
    picture.save(small := io.BytesIO(), "JPEG", quality=80, optimize=True)
    return small.getvalue()
