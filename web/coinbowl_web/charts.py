"""The chronicle's chart, laid out for SVG."""

from collections.abc import Sequence
from typing import NamedTuple

from coinbowl.views.chronicle import Series

LEFT, RIGHT, TOP, BOTTOM = 30, 312, 8, 122
DASHES = ("none", "7 3", "2 3", "9 3 2 3")  # so that colour is not all that tells two archers apart


class Curve(NamedTuple):
    series: Series
    points: str
    dashes: str


class Plot(NamedTuple):
    curves: list[Curve]
    levels: list[tuple[int, float]]  # a number of arrows, and its height


def plot(chart: Sequence[Series]) -> Plot:
    most = -(-max((max(series.arrows) for series in chart), default=0) // 10) * 10 or 10

    def height(arrows: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * arrows / most, 1)

    def points(arrows: Sequence[int]) -> str:
        stride = (RIGHT - LEFT) / max(1, *(len(series.arrows) - 1 for series in chart))
        return " ".join(f"{RIGHT - n * stride:.1f},{height(count)}" for n, count in enumerate(arrows[::-1]))

    curves = [Curve(series, points(series.arrows), DASHES[n % len(DASHES)]) for n, series in enumerate(chart)]
    return Plot(curves, [(level, height(level)) for level in (0, most // 2, most)])
