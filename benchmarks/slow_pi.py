"""How late, and how right, the watcher is on a slow machine whose camera does not wait.

    python benchmarks/slow_pi.py PHOTOS [--times 6 15] [--only NAME] [--films FOLDER]

Each video in `PHOTOS/throws` is replayed with each frame's CPU time counted so many times, and the frames
that come meanwhile are dropped. Dice are always looked for, as they are at a table.

`NAME.json`, beside `NAME.mp4`, has the `mount`, the `coins` to teach from `PHOTOS/faces/COIN/teach/FACE`, and
the `landings`. Each of those has the times at which it was `down` and at `rest`, its `x`, `y` and `radius`,
the places that it `passed`, its `coin` and `result`, and whether the watcher `may_ask` about it or `may_miss`
it. A film of dice has `throws` instead, each with the times that it is `from` and at `rest`, and the `faces`
that end up: 4 for a d6, and "d20:17" for the others.
"""

import argparse
import json
import math
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median

import cv2

from coinbowl.dish.mount import through
from coinbowl.runtime.memory import be_thrifty
from coinbowl_vision import Purse, Recorder, open_photo, photos_in
from coinbowl_vision.cameras.video import frames
from coinbowl_vision.coins.disc import FACES
from coinbowl_vision.dice.kinds import usually_up
from coinbowl_vision.floor import Die, Floor, Landing, Throw
from coinbowl_vision.pictures import Picture
from coinbowl_vision.watcher import Watcher

MACHINES = {6: "a Pi 4", 15: "a Zero 2 W"}  # a planning guess at how many times slower than one x86 core
VERDICTS = ("right", "asked", "excused", "wrong", "missed", "phantom", "phantom ask")


class TimedWatcher(Watcher):
    spent = 0.0

    def see(self, frame: Picture, now: float, *, unbroken: bool = True) -> Floor:
        start = time.thread_time()
        floor = super().see(frame, now, unbroken=unbroken)
        self.spent += time.thread_time() - start
        return floor


class SlowMachine:
    """Takes the newest frame as soon as it has done with the last."""

    def __init__(self, purse: Purse, times: float, record: bool = False) -> None:
        self._watcher, self._times = TimedWatcher(purse), times
        self._recorder = Recorder(purse) if record else None
        self._spent = 0.0
        self._watcher.dice = True
        self._free_at = 0.0
        self.reports: list[tuple[float, Landing]] = []
        self.throws: list[tuple[float, Throw]] = []

    @property
    def recording(self) -> float:
        """What the recorder has added, as a share of the watcher's own cost."""
        return self._spent / self._watcher.spent - 1

    def offer(self, frame: Picture, taken: float, next_taken: float) -> None:
        if next_taken <= self._free_at:
            return
        start = time.thread_time()  # the process's would count the video's decoder
        if self._recorder:
            floor = self._recorder.watch(self._watcher, frame, taken, taken)
        else:
            floor = self._watcher.see(frame, taken)
        self._spent += (spent := time.thread_time() - start)
        self._free_at = max(self._free_at, taken) + self._times * spent
        self.reports += [(self._free_at, landing) for landing in floor.landings]
        self.throws += [(self._free_at, throw) for throw in floor.throws]


def teach(purse: Purse, coin: Path) -> None:
    photos = [(open_photo(path), face) for face in FACES for path in photos_in(coin / "teach" / face)]
    purse.teach_all([(photo.coins()[0].disc, face) for photo, face in photos], kind=coin.name)


def judge(truth: dict, reports: list[tuple[float, Landing]]) -> Iterator[tuple[str, float | None]]:
    """A verdict on each true landing, with its delay, and on each report that is left over."""
    reports = list(reports)
    for true in sorted(truth["landings"], key=lambda true: true["may_miss"]):
        places = [(true["x"], true["y"]), *true["passed"]]
        near = [
            (at, landing)
            for at, landing in reports
            if true["down"] < at < true["rest"] + 3
            and any(
                math.dist((landing.coin.x, landing.coin.y), place) < 0.6 * true["radius"] for place in places
            )
        ]
        if not near:
            yield "excused" if true["may_miss"] else "missed", None
            continue
        at, landing = report = min(near, key=lambda report: abs(report[0] - true["rest"]))
        reports.remove(report)
        coin, delay = landing.coin, max(0, at - true["rest"])
        if landing.doubt or not coin.face:
            yield "excused" if true["may_ask"] else "asked", delay
        else:
            said = through(truth["mount"], coin.face), coin.kind
            yield "right" if said == (true["result"], true["coin"]) else "wrong", delay
    for _, landing in reports:
        yield "phantom ask" if landing.doubt or not landing.coin.face else "phantom", None


def result_of(die: Die, mount: str) -> int | str | None:
    """As a film's truth gives it."""
    number = usually_up(die) if mount == "below" else die.face
    return number if number is None or die.kind == "d6" else f"{die.kind}:{number}"


def judge_dice(truth: dict, throws: list[tuple[float, Throw]]) -> Iterator[tuple[str, float | None]]:
    """The truth has no places, so the faces of each throw are matched as sets."""
    for true, following in pairwise([*truth["throws"], {"from": math.inf}]):
        wanted = Counter(true["faces"])
        told = [
            (None if throw.doubt else result_of(die, truth["mount"]), max(0, at - true.get("rest", at)))
            for at, throw in throws
            for die in throw.dice
            if true["from"] <= throw.time < following["from"]
        ]
        for result, delay in sorted(told, key=lambda one: (one[0] not in wanted, one[0] is None)):
            if not wanted.total():
                yield "phantom ask" if result is None else "phantom", None
                continue
            verdict = "right" if wanted[result] else "asked" if result is None else "wrong"
            wanted -= Counter([result if verdict == "right" else next(wanted.elements())])
            yield verdict, delay
        yield from [("missed", None)] * wanted.total()


def main() -> None:
    from threadpoolctl import threadpool_limits  # tests use this file where only the product is installed

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--times", type=int, nargs="+", default=list(MACHINES), help="how many times slower")
    parser.add_argument("--only", default="", help="videos whose names start so")
    parser.add_argument("--films", type=Path, help="another folder of videos")
    parser.add_argument(
        "--record", action="store_true", help="also keep clips for a report, as the table does"
    )
    arguments = parser.parse_args()
    films = arguments.films or arguments.photos / "throws"
    videos = sorted(films.glob(f"{arguments.only}*.mp4"))
    if not videos:
        parser.error(f"{films} has no such video")
    cv2.setNumThreads(1)  # so that all the work is done on the thread that is timed
    threadpool_limits(1)
    be_thrifty()  # as the table is
    verdicts: dict[int, list[tuple[str, float | None]]] = {times: [] for times in arguments.times}
    for video in videos:
        truth = json.loads(video.with_suffix(".json").read_text())
        with tempfile.TemporaryDirectory() as folder:
            purse = Purse(Path(folder))
            for coin in truth.get("coins", []):
                teach(purse, arguments.photos / "faces" / coin)
            machines = {times: SlowMachine(purse, times, arguments.record) for times in verdicts}
            for (taken, frame), (next_taken, _) in pairwise(frames(video)):
                for machine in machines.values():
                    machine.offer(frame, taken, next_taken)
        for times, machine in machines.items():
            found = list(
                judge_dice(truth, machine.throws) if "throws" in truth else judge(truth, machine.reports)
            )
            verdicts[times] += found
            added = f"; recording added {machine.recording:.0%}" if arguments.record else ""
            print(f"{video.stem:18} {times:2} times: {summary(found)}{added}")
    for times, found in verdicts.items():
        print(f"{times} times slower, as {MACHINES.get(times, 'asked')}: {summary(found)}")


def summary(verdicts: list[tuple[str, float | None]]) -> str:
    counts = Counter(verdict for verdict, _ in verdicts)
    delays = [delay for _, delay in verdicts if delay is not None] or [math.nan]
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS)
    return f"{tally}; median delay {median(delays):.2f} s, longest {max(delays):.2f} s"


if __name__ == "__main__":
    main()
