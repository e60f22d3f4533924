"""Pictures of coins and dice, made as small as a phone shows them."""

import io
from functools import lru_cache

from PIL import Image

SIDES = (64, 128)  # pixels: in a bowl, and in the tray


@lru_cache(maxsize=64)
def thumbnail(jpeg: bytes, side: int) -> bytes:
    picture = Image.open(io.BytesIO(jpeg))
    picture.thumbnail((side, side))
    picture.save(small := io.BytesIO(), "JPEG", quality=80, optimize=True)
    return small.getvalue()
