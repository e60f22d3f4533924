"""A drawing that is saved or posted can fetch nothing, so it carries its own coins and type."""

from base64 import b64encode
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Literal

from coinbowl.views.recap import Recap

Face = Literal["heads", "tails"]


def _address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


@cache
def font() -> str:
    return _address("font/woff2", (files(__package__) / "static/vendor/young-serif.woff2").read_bytes())


def portraits(recap: Recap, portrait: Callable[[str, Face], bytes | None]) -> dict[tuple[Face, str], str]:
    """Of each face of each taught coin that was flipped."""
    flipped = sorted({(face, coin) for one in recap.luck for face, coin in one.flips if coin})
    pictures = {(face, coin): portrait(coin, face) for face, coin in flipped}
    return {flip: _address("image/jpeg", jpeg) for flip, jpeg in pictures.items() if jpeg}
