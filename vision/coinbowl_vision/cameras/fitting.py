"""Choose a camera's exposure and focus by the coins that it sees, and remember them."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
from msgspec.structs import replace

from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.disc import FLAT, Disc
from coinbowl_vision.coins.rims import CRISP, Rim, find_rims, outermost, trace
from coinbowl_vision.coins.search import LARGEST, SMALLEST, WHOLE
from coinbowl_vision.pictures import Picture

log = logging.getLogger(__name__)

Positive = Annotated[float, msgspec.Meta(gt=0)]
BRIGHT = 180  # the grey level wanted for a coin's highlights, with room left for a shinier coin
LONGEST_EXPOSURE = 20_000  # microseconds; any longer and a sliding coin is a smear
MOST_GAIN = 16.0
DIOPTRES = tuple(3 + 0.75 * step for step in range(17))  # from 33 cm to 7 cm, in steps of the depth of field


class Fit(msgspec.Struct, frozen=True):
    """The exposure, colour and focus that a Pi camera has settled on."""

    model: str
    exposure: Positive  # microseconds
    gain: Positive
    colour_gains: tuple[Positive, Positive]
    dioptres: Positive | None = None  # None for a lens that is turned by hand

    def brighter(self, times: float) -> "Fit":
        light = self.exposure * self.gain * times
        # Whole periods of 50 Hz mains flicker, where there is room for one.
        exposure = min(light // 10_000 * 10_000, LONGEST_EXPOSURE) or max(light, 100)
        return replace(self, exposure=exposure, gain=min(max(light / exposure, 1.0), MOST_GAIN))


def round_things(frame: Picture) -> list[Rim]:
    """Before a fit, a coin may be a blur, a white disc or a silhouette. Those with a design come first."""
    side = min(frame.shape[:2])
    rims = outermost(find_rims(frame, SMALLEST * side, LARGEST * side, WHOLE))
    return sorted(rims, key=lambda rim: -Disc.cut(frame, rim).detail)


def shows_coin(frame: Picture, place: Rim) -> bool:
    rim = trace(frame, place)
    return rim.whole > WHOLE and rim.crisp > CRISP and Disc.cut(frame, rim).detail > FLAT


def fit_to(coin: Circle, fit: Fit, view: Callable[[Fit], Picture]) -> Fit:
    """The best settings for this coin. `view` gives a frame taken with the settings that it is handed.

    A camera's own meter sees mostly ceiling, and would turn the coins into silhouettes or white discs.
    """
    fit = _exposed(coin, fit, view)
    if fit.dioptres is None:
        return fit
    trials = [replace(fit, dioptres=dioptres) for dioptres in DIOPTRES]
    sharpest = max(trials, key=lambda trial: Disc.cut(view(trial), coin).detail)
    return _exposed(coin, sharpest, view)  # a blur had dulled its highlights


def _exposed(coin: Circle, fit: Fit, view: Callable[[Fit], Picture]) -> Fit:
    for _ in range(6):
        level = float(np.quantile(Disc.cut(view(fit), coin).shades, 0.95))
        if abs(level - BRIGHT) < 20:
            break
        # Grey levels go roughly as the square root of the light. A burnt-out picture hides by how much.
        fit = fit.brighter(0.4 if level > 250 else min((BRIGHT / max(level, 1)) ** 2, 4))
    return fit


def recall(memory: Path, model: str) -> Fit | None:
    """Settings that are missing, damaged or for another camera are simply found again."""
    try:
        fit = msgspec.json.decode(memory.read_bytes(), type=Fit)
    except (OSError, ValueError, msgspec.DecodeError):
        return None
    return fit if fit.model == model else None


def store(memory: Path, fit: Fit) -> None:
    draft = memory.with_name(memory.name + ".new")
    try:
        memory.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(msgspec.json.encode(fit))
        draft.replace(memory)
    except OSError as error:
        log.warning("The camera's settings were not saved, and will be found again next time: %s", error)
