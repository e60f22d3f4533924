"""How the watcher does in bad rooms: each scored film is spoilt in each way, singly and in pairs.

    python -m benchmarks.rooms FILM... [--faces PHOTOS/faces] [--pairs 45] [--only bands bands+slow]

`NAME.json` lies beside `NAME.mp4`, and is as `slow_pi.py` describes.

    right    told, with its result
    asked    told, but unsure or in doubt
    said     not told, but the table said that it could not see, or passed it over, for a true reason
    twin     taken for an old coin of its kind and face, which was told in its stead
    missed   not told, in silence or for a false reason
    wrong    told with another result
    phantom  told as sure, though nothing was thrown
    idle     a question, or a thing that could not be named, though nothing was thrown
    advice   a complaint that the room gave no cause for
"""

import argparse
import json
import math
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from pathlib import Path

import cv2

from benchmarks.slow_pi import result_of, teach
from benchmarks.spoiling import SPOILERS, BareFloor, Stalls
from coinbowl_vision import Floor, Purse
from coinbowl_vision.cameras.video import frames
from coinbowl_vision.pictures import Picture, shrink
from coinbowl_vision.watcher import Watcher

VERDICTS = ("right", "asked", "said", "twin", "missed", "wrong", "phantom", "idle", "advice")
LATEST = 7.0  # seconds after its rest that a thing may be told: a stall and its aftermath
OTHER_FACE = {"heads": "tails", "tails": "heads"}


@dataclass(eq=False)
class Report:
    """One thing that the watcher told, at its place in the unspoilt film."""

    time: float
    thing: str
    place: tuple[float, float]
    result: str | int | None  # None is a question
    kind: str | None = None
    why: str | None = None  # it was passed over
    face: str | None = None  # that was read, though the coin is in doubt


class Room:
    """One watcher, which sees a film through some spoilers."""

    def __init__(self, names: Sequence[str], seed: str, purse: Purse, mount: str, scale: float = 1) -> None:
        self.name, self._mount, self._scale = "+".join(names) or "clean", mount, scale
        self._spoilers = [SPOILERS[name](random.Random(f"{seed} {self.name} {name}")) for name in names]
        self._purse, self.watcher = purse, Watcher(purse)
        self.watcher.dice = True
        self.reports: list[Report] = []
        self.complaints: list[tuple[float, str]] = []

    def stalls_at(self, time: float) -> bool:
        return any(isinstance(spoiler, Stalls) and spoiler.drops(time) for spoiler in self._spoilers)

    def show(self, time: float, frame: Picture) -> None:
        if any(spoiler.drops(time) for spoiler in self._spoilers) or not self.watcher.wants(time):
            return
        for spoiler in self._spoilers:
            if isinstance(spoiler, BareFloor) and time == 0:
                first = Watcher(self._purse)
                first.dice = True
                spoiler.things = first.see(frame, time).places()
            frame = spoiler.spoil(frame, time)
        floor = self.watcher.see(frame, time)
        if floor.complaint:
            self.complaints.append((time, floor.complaint))
        for report in self._reports(floor, time):
            x, y = report.place
            if any(spoiler.turned(time) for spoiler in self._spoilers):
                x, y = frame.shape[1] - x, frame.shape[0] - y
            report.place = x / self._scale, y / self._scale
            self.reports.append(report)

    def _reports(self, floor: Floor, time: float) -> Iterator[Report]:
        for landing in floor.landings:
            coin, why = landing.coin, "laid" if landing.by_hand else None
            face = OTHER_FACE[coin.face] if self._mount == "below" and coin.face else coin.face
            yield Report(
                time, "coin", (coin.x, coin.y), None if landing.doubt else face, coin.kind, why, face
            )
        for throw in floor.throws:
            for die in throw.dice:
                number = result_of(die, self._mount)
                yield Report(time, "die", (die.x, die.y), None if throw.doubt else number)
        for one in floor.passed:
            yield Report(time, one.thing, (one.x, one.y), None, why=one.why)

    def judge(self, truth: dict) -> Iterator[tuple[str, object]]:
        """Each verdict, with what it is about."""
        left = [one for one in self.reports if one.thing != "die" or "throws" in truth]
        yield from self._judge_coins(truth.get("landings", []), left)
        yield from self._judge_dice(truth.get("throws", []), left)
        for report in left:
            if report.why in (None, "unnamed"):
                yield "idle" if report.result is None else "phantom", report
        for complaint in {complaint for _, complaint in self.complaints} - self._excuses:
            yield "advice", next(one for one in self.complaints if one[1] == complaint)

    @property
    def _excuses(self) -> set[str]:
        return {"faint", *(excuse for spoiler in self._spoilers for excuse in spoiler.excuses)}

    def _unseen(self, start: float, end: float) -> str:
        said = any(start < time < end and complaint in self._excuses for time, complaint in self.complaints)
        return "said" if said else "missed"

    def _judge_coins(self, landings: list[dict], left: list[Report]) -> Iterator[tuple[str, object]]:
        for true in sorted(landings, key=lambda true: (true.get("may_miss", False), true["rest"])):
            later = [other for other in landings if _down(other) > true["rest"]]
            near = [
                one for one in left if _may_be(one, true) and not any(_is_of(one, other) for other in later)
            ]
            report = min(near, key=partial(_unlikeliness, true), default=None)
            left[:] = [one for one in left if one is not report and not (one in near and one.why)]
            if true.get("by_hand"):
                continue
            if report and not report.why:
                right = report.result == true["result"] and true.get("coin") in (None, report.kind)
                yield (
                    "asked" if report.result is None else "right" if right else "wrong",
                    (true["rest"], report),
                )
            elif report and report.why == "unnamed":
                yield "said", (true["rest"], report)
            elif twin := next((one for one in left if _is_twin(one, true, report, landings)), None):
                left.remove(twin)
                yield "twin", (true["rest"], twin)
            elif not true.get("may_miss"):
                yield (
                    self._unseen(_down(true), true["rest"] + LATEST),
                    (true["rest"], (true["x"], true["y"]), report),
                )

    def _judge_dice(self, throws: list[dict], left: list[Report]) -> Iterator[tuple[str, object]]:
        """The truth has no places, so the faces of each throw are matched as sets."""
        for throw, following in zip(throws, [*throws[1:], {"from": math.inf}], strict=False):
            start, end = throw["from"], following["from"]
            wanted = Counter(throw["faces"])
            timely = [one for one in left if start <= one.time < end and one.thing != "coin"]
            told = [one for one in timely if one.why in (None, "unnamed")]
            for report in sorted(
                told, key=lambda one: (bool(one.why), one.result not in wanted, one.result is None)
            ):
                if not wanted.total():
                    break
                verdict = (
                    "right" if wanted[report.result] else "wrong" if report.result is not None else "asked"
                )
                wanted -= Counter([report.result if verdict == "right" else next(wanted.elements())])
                left.remove(report)
                yield "said" if report.why else verdict, (start, report)
            for face in wanted.elements():
                yield self._unseen(start, start + LATEST), (start, face, [one.why for one in timely])


def _down(landing: dict) -> float:
    return landing.get("down", landing["rest"] - 1.5)


def _may_be(report: Report, landing: dict) -> bool:
    places = [(landing["x"], landing["y"]), *landing.get("passed", [])]
    return (
        report.thing != "die"
        and _down(landing) < report.time < landing["rest"] + LATEST
        and any(math.dist(report.place, place) < 0.6 * landing["radius"] for place in places)
    )


def _unlikeliness(landing: dict, report: Report) -> tuple[bool, float, float]:
    way = math.dist(report.place, (landing["x"], landing["y"]))
    return bool(report.why), abs(report.time - landing["rest"]), way


def _is_of(report: Report, landing: dict) -> bool:
    """It was told just where this one came to rest."""
    return _may_be(report, landing | {"passed": []})


def _is_twin(report: Report, landing: dict, passed: Report | None, landings: list[dict]) -> bool:
    """In that throw, a coin with its face was told where nothing landed. So the tally is the same."""
    same = (report.face, report.kind) == (landing["result"], landing.get("coin"))
    unread = report.face is None and passed is not None and passed.why == "struck"
    in_the_throw = report.thing == "coin" and not report.why and abs(report.time - landing["rest"]) < 2.5
    return (same or unread) and in_the_throw and not any(_is_of(report, other) for other in landings)


def watch(film: Iterable[tuple[float, Picture]], rooms: Sequence[Room]) -> None:
    """All at once, so that the film is decoded once. Its last frame stays until any stall is over."""
    for time, frame in film:
        for room in rooms:
            room.show(time, frame)
    for room in rooms:
        later = seen_until = time
        while later - seen_until < 1:
            later += 0.1
            seen_until = later if room.stalls_at(later) else seen_until
            room.show(later, frame)


def rooms_for(arguments: argparse.Namespace, film: Path) -> list[tuple[str, ...]]:
    if arguments.only:
        return [() if name == "clean" else tuple(name.split("+")) for name in arguments.only]
    pairs = list(combinations(SPOILERS, 2))
    chosen = random.Random(f"{arguments.seed} {film.stem}").sample(pairs, min(arguments.pairs, len(pairs)))
    return [(), *((name,) for name in SPOILERS), *chosen]


def score(film: Path, arguments: argparse.Namespace) -> dict[str, list[tuple[str, object]]]:
    truth = json.loads(film.with_suffix(".json").read_text())
    scale = min(1, arguments.side / min(next(frames(film))[1].shape[:2]))
    with tempfile.TemporaryDirectory() as folder:
        purse = Purse(Path(folder))
        for coin in filter(None, truth.get("coins") or [truth.get("coin")]):
            teach(purse, arguments.faces / coin)
        seed = f"{arguments.seed} {film.stem}"
        rooms = [Room(names, seed, purse, truth["mount"], scale) for names in rooms_for(arguments, film)]
        watch(((time, shrink(frame, scale)) for time, frame in frames(film)), rooms)
    return {room.name: list(room.judge(truth)) for room in rooms}


def row(name: str, counts: Counter[str] | None = None) -> str:
    return f"{name:22}" + "".join(
        f"{verdict if counts is None else counts[verdict]:>8}" for verdict in VERDICTS
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("films", type=Path, nargs="+")
    parser.add_argument("--faces", type=Path, default=Path("faces"), help="the photos to teach coins from")
    parser.add_argument("--pairs", type=int, default=45, help="how many pairs of spoilers for each film")
    parser.add_argument(
        "--only", nargs="+", help=f"rooms such as clean or bands+slow, from: {' '.join(SPOILERS)}"
    )
    parser.add_argument("--seed", type=int, default=0, help="another gives other strengths and times")
    parser.add_argument("--side", type=int, default=540, help="larger films are shrunk to this shorter side")
    parser.add_argument("-v", "--verbose", action="store_true", help="name each fault")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for film in arguments.films:
        for name, verdicts in score(film, arguments).items():
            totals[name].update(verdict for verdict, _ in verdicts)
            for verdict, about in verdicts if arguments.verbose else ():
                if verdict not in ("right", "asked"):
                    print(f"{film.stem} {name}: {verdict} {about}", flush=True)
    print(row("room"))
    for name in sorted(totals, key=lambda name: name.count("+")):
        print(row(name, totals[name]))
    print(row("all", sum(totals.values(), Counter())))


if __name__ == "__main__":
    main()
