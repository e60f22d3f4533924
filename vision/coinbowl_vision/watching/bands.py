"""Take out the bands that a flickering lamp draws, as the sensor's rows are read one after another.

A band brightens or darkens a whole row by one ratio, and is somewhere else in the next frame. So each row is
compared with its own recent past. The work is done on slopes from row to row, in logarithms, where an arm
across the picture shows only at its edges.
"""

import math

import cv2
import numpy as np

from coinbowl_vision.pictures import Array, Picture, blur, grey, middle, ranked
from coinbowl_vision.watching.light import BLACK, WASHED_OUT, gain, no_darker_where_washed_out
from coinbowl_vision.watching.turns import turned

SAMPLES = 48  # along each row
ROWS = 240  # at which bands are looked for
OFTEN, SELDOM = 0.3, 2.5  # seconds between looks for them
GONE_AFTER = 5  # looks in a row that find none
MEMORY = 0.04  # the share of the past that each frame replaces
LEAK = 0.2  # the share of the bands that goes with it, so that an error about them fades
TOO_DEEP = math.log(4)  # from the darkest band to the brightest
FAINTEST = 0.006  # the usual change of a row's brightness, below which bands do no harm
AGREED = 0.72  # the share of the picture that must change as its rows do
AGREED_IN_STEP = 0.5  # the same in a noisy picture, whose rows change at an even pace:
IN_STEP = 10  # so many times as strongly as at the usual other pace
DARKEST, BRIGHTEST = math.log(14), math.log(WASHED_OUT)  # grey levels, beyond which a band hardly shows
FEWEST_SAMPLES = 4  # between those, for the rest of their row to be left out
FEWEST = 5  # bands in a picture, for their pattern to be told from the table's own


class Bands:
    """Looks for bands now and then, and takes them out of every frame while there are any."""

    def __init__(self) -> None:
        self._ways = _Rows(0), _Rows(1)  # a phone may lie either way
        self._last: Picture | None = None
        self._evened: Picture | None = None
        self._looked_at: Picture | None = None  # it shows slow bands, and may be from before there were any
        self._looked, self._wait = -math.inf, OFTEN

    def begin_in(self, frame: Picture, now: float, *, troubled: bool) -> bool:
        """Whether bands are found now, and were not before. A `troubled` view is searched more often."""
        last, self._last = self._last, frame
        if last is None or last.shape != frame.shape:
            self._ways, self._looked, self._wait = (_Rows(0), _Rows(1)), -math.inf, OFTEN
            self._looked_at = None
            return False
        if 0 <= now - self._looked < (OFTEN if troubled else self._wait):
            return False
        earlier = [last] if self._looked_at is None else [self._looked_at, last]
        begun = sum(rows.begin_in(frame, earlier) for rows in self._ways) > 0
        self._looked_at = frame
        self._looked, self._wait = now, OFTEN if begun else min(1.5 * self._wait, SELDOM)
        return begun

    @property
    def too_deep(self) -> bool:
        """Too little shows in the dark ones to be brought back."""
        return any(rows.too_deep for rows in self._ways)

    def taken_from(self, frame: Picture) -> Picture:
        across, down = self._ways
        evened, last = down.evened(across.evened(frame)), self._evened
        if evened is not frame and last is not None and last.shape == frame.shape:
            # What a band washes out is most likely just as it was.
            before = cv2.convertScaleAbs(last, alpha=gain(evened[..., 1], last[..., 1]))
            evened = no_darker_where_washed_out(evened, before, washed=frame)
        self._evened = evened
        return evened


class _Rows:
    """The picture's rows, or after a quarter turn its columns."""

    def __init__(self, quarters: int) -> None:
        self._quarters = quarters
        self._usual: Array | None = None  # their strip without bands, while there are any
        self._depth, self._misses = 0.0, 0
        self.too_deep = False

    def begin_in(self, frame: Picture, earlier: list[Picture]) -> bool:
        quarters, usual = self._quarters, self._usual
        strip = _strip(frame, quarters, ROWS)
        last = next((one for one in earlier if _are_banded(strip - _strip(one, quarters, ROWS))), None)
        if last is None:
            self._misses += self._depth < 2 * FAINTEST  # or they are there, and only hard to be sure of
            self._usual = usual if self._misses < GONE_AFTER else None
            return False
        before = _strip(last, quarters) if usual is None else usual
        self._usual, self._misses = _unbanded(before, _profile(_strip(frame, quarters), before)), 0
        return usual is None

    def evened(self, frame: Picture) -> Picture:
        if self._usual is None:
            self.too_deep = False
            return frame
        strip = _strip(frame, self._quarters)
        upside_down = self._usual[::-1, ::-1]  # as when a flat phone turns its picture round
        if _unlikeness(strip, upside_down) < 0.7 * _unlikeness(strip, self._usual):
            self._usual = upside_down.copy()
        bands = _profile(strip, self._usual)
        self._depth = middle(abs(bands - cv2.blur(bands[:, None], (1, len(bands) // 6))[:, 0]))
        self.too_deep = bool(self._depth > TOO_DEEP / 4 and np.ptp(ranked(bands, 0.1, 0.9)) > TOO_DEEP)
        change = strip - bands[:, None] - self._usual
        np.maximum(change, 0, out=change, where=strip > BRIGHTEST)  # it may have been any brighter
        self._usual += MEMORY * (change + LEAK * bands[:, None])
        gains = np.exp(-bands).reshape((1, -1) if self._quarters else (-1, 1))
        unit = min(100, 255 / float(gains.max()))
        steps = cv2.cvtColor(cv2.convertScaleAbs(gains, alpha=unit), cv2.COLOR_GRAY2BGR)
        return cv2.multiply(
            frame, cv2.resize(steps, frame.shape[1::-1], interpolation=cv2.INTER_NEAREST), scale=1 / unit
        )


def _strip(frame: Picture, quarters: int, rows: int = 0) -> Array:
    """The logarithms of a few samples along each row, or along each column after a quarter turn."""
    size = SAMPLES, rows or frame.shape[quarters]
    shades = turned(grey(cv2.resize(frame, size[::-1] if quarters else size)), quarters)
    return cv2.log(shades.astype(np.float32) + BLACK / 4)


def _unlikeness(strip: Array, other: Array) -> float:
    """Along the rows, which bands do not change."""
    return float(abs(np.diff(strip[::4] - other[::4])).mean())


def _profile(strip: Array, usual: Array) -> Array:
    """What each row has in common all along it, beside its usual self."""
    ratios, reach = strip - usual, max(1, len(strip) // 480) | 1
    telling = _telling(strip, usual, reach)
    slopes = np.diff(cv2.blur(ratios, (1, reach)), axis=0, prepend=ratios[:1])
    slope = _medians(slopes, telling)
    errors = slopes - slope[:, None]
    leeway = 5 * middle(abs(errors[::7])) + 0.01
    profile = np.cumsum(slope + errors.clip(-leeway, leeway).mean(axis=1, where=telling))
    profile += _broad_error(ratios - profile[:, None], telling)
    return np.asarray(profile - profile.mean())


def _broad_error(left: Array, telling: Array) -> Array:
    """The slopes' small errors add up. Broadly, a row's own median is right, unless a hand is across it."""
    errors = _medians(left, telling)[:, None]  # a column, as OpenCV 5 takes a plain vector for a row
    trust = (abs(left - errors) < 0.05).mean(
        axis=1, where=telling, keepdims=True, dtype=np.float32
    ) ** 4 + 1e-4
    broad = [
        blur(cv2.resize(one, (1, 40), interpolation=cv2.INTER_AREA), 2) for one in (trust * errors, trust)
    ]
    return cv2.resize(broad[0] / broad[1], (1, len(left)))[:, 0]


def _telling(strip: Array, usual: Array, reach: int) -> Array:
    """A row may be mostly the black round a dish, or a ceiling that is washed out."""
    shown = (np.minimum(strip, usual) > DARKEST) & (np.maximum(strip, usual) < BRIGHTEST)
    telling = cv2.erode(shown.view(np.uint8), np.ones((reach + 2, 1), np.uint8)) > 0
    return np.asarray(telling | (telling.sum(axis=1, keepdims=True) < FEWEST_SAMPLES))


def _medians(values: Array, chosen: Array) -> Array:
    """Of the chosen values of each row."""
    ranks = np.sort(np.where(chosen, values, np.inf), axis=1)
    counts, rows = chosen.sum(axis=1), np.arange(len(values))
    return np.asarray((ranks[rows, (counts - 1) // 2] + ranks[rows, counts // 2]) / 2)


def _are_banded(ratios: Array) -> bool:
    """Most rows differ from those near them, and in the same way all along."""
    pieces = cv2.resize(ratios, (SAMPLES // 4, ROWS), interpolation=cv2.INTER_AREA)
    waves = cv2.blur(pieces, (1, 3)) - cv2.blur(pieces, (1, ROWS // 3 | 1))
    rows = np.sort(waves, axis=1)[:, SAMPLES // 8, None]
    strong = abs(rows[:, 0]) > FAINTEST
    if strong.mean() < 0.45:
        return False
    agreed = np.mean(abs(waves - rows)[strong] < 0.6 * abs(rows[strong]))
    spectrum = abs(np.fft.rfft(rows[:, 0] * np.hanning(ROWS)))[FEWEST:]
    in_step = spectrum.argmax() > 2 and spectrum.max() > IN_STEP * spectrum.mean()  # and no broad swell
    return bool(agreed > (AGREED_IN_STEP if in_step else AGREED))


def _unbanded(strip: Array, change: Array) -> Array:
    """The bands' change shows their pace. Whatever repeats at that pace is taken from the strip."""
    rows, finer = np.arange(len(strip)), 16
    counts = np.arange(FEWEST * finer, len(rows) * finer // 4) / finer
    spectrum = abs(np.fft.rfft(change * np.hanning(len(rows)), finer * len(rows)))[FEWEST * finer :]
    peaks = spectrum[: len(counts)] * np.sqrt(counts)
    if not peaks.argmax() or peaks.max() < 6 * peaks.mean():
        return strip
    count = counts[peaks.argmax()]
    angles = np.outer(rows, np.arange(1, 4)) * (math.tau * count / len(rows))
    waves = np.hstack([np.sin(angles), np.cos(angles)])
    slopes, shapes = np.median(np.diff(strip, axis=0), axis=1), np.diff(waves, axis=0)
    smooth = abs(slopes) <= 3 * np.quantile(abs(slopes), 0.85)  # not the tray's own edges
    bands = waves @ np.linalg.lstsq(shapes[smooth], slopes[smooth], rcond=None)[0]
    return np.asarray(strip - bands[:, None].astype(np.float32))
