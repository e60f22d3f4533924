"""Vision's speed, as ratios within one run on one core, and how soon it stops asking.

    python benchmarks/vision.py PHOTOS [reading] [watching] [learning] [--plot FILE]

PHOTOS holds `faces/COIN/{teach,test}/{heads,tails}/*.jpg`, and `videos/NAME.mp4` beside a `NAME.json`
that names the video's coin. A COIN with several designs for one face ends in `-mixed`.
"""

import argparse
import compileall
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import accumulate, cycle, islice
from pathlib import Path
from statistics import fmean

import cv2
import numpy as np

import coinbowl
import coinbowl_vision
from coinbowl_vision import Coin, Disc, Face, Purse, open_photo, photos_in
from coinbowl_vision.circle import Circle
from coinbowl_vision.coins.disc import FACES
from coinbowl_vision.pictures import Picture, cut, grey

ROUNDS = 3  # each timing is the best of so many, taken in turn with its rival's
FLIPS = 50
DECODE = """
import cv2, sys
video = cv2.VideoCapture(sys.argv[1])
while video.read()[0]: pass
"""


def found(folder: Path, role: str) -> list[tuple[Picture, Coin, Face]]:
    """Each photo, its largest coin, and the face that it shows."""
    photos = [(open_photo(path), face) for face in FACES for path in photos_in(folder / role / face)]
    return [(photo.pixels, coins[0], face) for photo, face in photos if (coins := photo.coins())]


def discs(folder: Path, role: str) -> list[tuple[Disc, Face]]:
    return [(coin.disc, face) for _, coin, face in found(folder, role)]


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def race(*jobs: Callable[[], object]) -> list[float]:
    """Each job's least CPU time, with that of any process it runs, in seconds."""

    def now() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    def cost(job: Callable[[], object]) -> float:
        start = now()
        job()
        return now() - start

    return np.min([[cost(job) for job in jobs] for _ in range(ROUNDS)], axis=0).tolist()


class Sift:
    """The baseline: the face of the taught look with the most matches that RANSAC keeps."""

    def __init__(self, taught: list[tuple[Picture, Coin, Face]]) -> None:
        self._sift = cv2.SIFT_create(contrastThreshold=0.02)
        self._clahe = cv2.createCLAHE(2.0, (8, 8))
        self._mask = cv2.circle(np.zeros((224, 224), np.uint8), (112, 112), 108, 255, cv2.FILLED)
        self._looks = [(self._features(picture, coin), face) for picture, coin, face in taught]

    def read(self, picture: Picture, coin: Coin) -> Face:
        features = self._features(picture, coin)
        return max(self._looks, key=lambda look: self._inliers(features, look[0]))[1]

    def _features(self, picture: Picture, coin: Coin) -> tuple:
        square = grey(cut(picture, coin.x, coin.y, coin.radius, 224))
        return self._sift.detectAndCompute(self._clahe.apply(square), self._mask)

    def _inliers(self, ours: tuple, theirs: tuple) -> int:
        if min(len(ours[0]), len(theirs[0])) < 3:
            return 0
        pairs = cv2.BFMatcher().knnMatch(ours[1], theirs[1], k=2)
        good = [best for best, second in pairs if best.distance < 0.9 * second.distance]
        if len(good) < 3:
            return 0
        here = np.float32([ours[0][match.queryIdx].pt for match in good])
        there = np.float32([theirs[0][match.trainIdx].pt for match in good])
        return int(cv2.estimateAffinePartial2D(here, there, method=cv2.RANSAC)[1].sum())


def other_kinds(coins: list[Path]) -> Iterator[list[tuple[Disc, Face]]]:
    """Real kinds, then their mirror images and enlarged middles, which are new designs to a reader."""
    for change in (
        lambda p: p,
        lambda p: cv2.flip(p, 1),
        lambda p: cv2.resize(p[24:-24, 24:-24], p.shape[:2]),
    ):
        for coin in coins:
            yield [(Disc(change(disc.pixels)), face) for disc, face in discs(coin, "teach")]


def reading(photos: Path) -> None:
    coins = sorted((photos / "faces").iterdir())
    costs = []
    with scratch() as folder:
        crowded = Purse(folder)
        for number, looks in enumerate(islice(other_kinds(coins), 30)):
            crowded.teach_all(looks, kind=str(number))
        for coin in coins:
            if not coin.name.endswith("-mixed"):
                costs.append(_read_costs(coin, crowded))
    sift, alone, among = (1000 * fmean(column) for column in zip(*costs, strict=True))
    print(
        f"One face against ten looks: {alone:.2f} ms. SIFT: {sift:.1f} ms, {sift / alone:.1f} times as long."
    )
    print(f"With {len(crowded.kinds())} kinds taught: {among:.2f} ms, {among / alone:.2f} times as long.")


def _read_costs(coin: Path, crowded: Purse) -> list[float]:
    """Seconds for a face, from a picture and a circle, by SIFT, a purse of one kind and a crowded purse."""
    taught, tests = found(coin, "teach"), found(coin, "test")
    tests = random.Random(0).sample(tests, min(10, len(tests)))
    sift = Sift(taught)
    with scratch() as folder:
        alone = Purse(folder)
        alone.teach_all([(seen.disc, face) for _, seen, face in taught], kind=coin.name)

    def ours(purse: Purse) -> Callable[[], object]:
        return lambda: [
            purse.read(Disc.cut(picture, Circle(seen.x, seen.y, seen.radius))) for picture, seen, _ in tests
        ]

    costs = race(lambda: [sift.read(picture, seen) for picture, seen, _ in tests], ours(alone), ours(crowded))
    return [cost / len(tests) for cost in costs]


def watching(photos: Path) -> None:
    """Whole commands, start-up included, on the videos that name a coin."""
    for package in coinbowl, coinbowl_vision:  # as installing them does
        compileall.compile_dir(package.__path__[0], quiet=1)
    totals = np.zeros(2)
    for video in sorted((photos / "videos").glob("*.mp4")):
        if coin := json.loads(video.with_suffix(".json").read_text())["coin"]:
            decode, watch = costs = _watch_costs(video, photos / "faces" / coin)
            totals += costs
            print(f"{video.stem:22} decode {decode:.2f} s, watch {watch:.2f} s: {watch / decode:.2f} times")
    print(f"Watching costs {totals[1] / totals[0]:.2f} times as much as decoding.")


def _watch_costs(video: Path, coin: Path) -> list[float]:
    with scratch() as data:
        Purse(data / "coins").teach_all(discs(coin, "teach"), kind=coin.name)
        watch = [Path(sys.executable).with_name("coinbowl"), "watch", video, "--data", data]
        watch += ["--mount", "below"]
        return race(
            lambda: subprocess.run([sys.executable, "-c", DECODE, video], check=True),
            lambda: subprocess.run(watch, check=True, capture_output=True),
        )


def learning(photos: Path) -> dict[str, list[bool]]:
    """Play each coin's photos from nothing taught, answering each ask. Gives which flips were asks."""
    asks = {}
    for coin in sorted((photos / "faces").iterdir()):
        seen, toss = discs(coin, "teach") + discs(coin, "test"), random.Random(0)
        # A fair coin picks the face, and each face's photos come in order. None comes twice.
        piles = {face: [disc for disc, shown in seen if shown == face] for face in FACES}
        asks[coin.name], wrong = [], 0
        with scratch() as folder:
            purse = Purse(folder)
            for _ in range(min(FLIPS, len(seen))):
                face = toss.choice([face for face in FACES if piles[face]])
                disc = piles[face].pop(0)
                said = purse.read(disc).face
                asks[coin.name].append(said is None)
                wrong += said not in (face, None)
                if said is None:
                    purse.teach(disc, face)
        print(f"{coin.name:22} {sum(asks[coin.name])} asks in {len(asks[coin.name])} flips, {wrong} wrong")
    return asks


def plot(asks: dict[str, list[bool]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((8, 4), layout="constrained")
    axes = figure.subplots()
    for (name, asked), lift in zip(asks.items(), cycle(np.linspace(-0.2, 0.2, len(asks)))):
        so_far = np.array([0, *accumulate(asked)]) + lift  # apart, so that equal lines all show
        axes.plot(so_far, "--" if name.endswith("-mixed") else "-", drawstyle="steps-post", label=name)
    axes.set(xlabel="flips", ylabel="asks so far", title="Learning in play, from nothing taught")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside right center", frameon=False)
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("photos", type=Path)
    parser.add_argument("parts", nargs="*", default=["reading", "watching", "learning"])
    parser.add_argument("--plot", type=Path, help="where to draw asks against flips")
    arguments = parser.parse_args()
    if not (arguments.photos / "faces").is_dir():
        parser.error(f"{arguments.photos} has no folder called faces")
    if len(cores := os.sched_getaffinity(0)) > 1:  # start again, as the libraries have counted the cores
        os.sched_setaffinity(0, {max(cores)})
        os.execv(sys.executable, sys.orig_argv)
    if "reading" in arguments.parts:
        reading(arguments.photos)
    if "watching" in arguments.parts:
        watching(arguments.photos)
    if "learning" in arguments.parts:
        asks = learning(arguments.photos)
        if arguments.plot:
            plot(asks, arguments.plot)


if __name__ == "__main__":
    main()
