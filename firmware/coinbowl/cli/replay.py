"""`coinbowl replay`: watch a report's clips again, on any machine."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click
import msgspec

from coinbowl.cli.watch import in_words, lines
from coinbowl.doctor.report import About
from coinbowl.storage.trouble import Trouble
from coinbowl.views.report import said_in_words
from coinbowl_vision import Floor, Said, VisionError
from coinbowl_vision.coins.names import printable
from coinbowl_vision.evidence import playback, report
from coinbowl_vision.evidence.clips import Clip, Seen, seen_on

SAME_PLACE = 0.05  # of the picture's shorter side
SAME_TIME = 2.0  # seconds

Line = dict[str, Any]


@dataclass(frozen=True)
class Difference:
    """A way in which the replay parts from what a player said, or from what the table saw."""

    time: float
    words: str
    wrong: bool  # it is more than a question that the table would ask, or a fault that has been mended


@click.command("replay")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each landing.")
def command(file: Path, as_json: bool) -> None:
    """Read a saved report's clips again, and say where that differs from what the players said.

    It uses the coins in the report, and needs no data folder.
    """
    clips = differing = 0
    for clips, (clip, told, differences) in enumerate(replayed(file), 1):
        click.echo(f"Clip {clips}: {printable('; '.join(clip.why)) or 'one of the newest'}.", err=True)
        for fields in told:
            click.echo(json.dumps({**fields, "clip": clips}) if as_json else in_words(fields))
        for one in (one for one in clip.seen if one.doubt == "unnamed"):
            click.echo(f"The table could not make out something at {one.x:.0f},{one.y:.0f}.", err=True)
        for difference in differences:
            differing += 1
            click.echo(f"{difference.time:7.2f} s  {printable(difference.words)}", err=True)
    click.echo(f"Clips: {clips}. Differences: {differing}.", err=True)


def replayed(file: Path) -> Iterator[tuple[Clip, list[Line], list[Difference]]]:
    """Each clip, the lines that `watch --dice` would print for it, and how they differ from its record."""
    try:
        opened = report.read(file)
        if (mount := msgspec.convert(opened.table, About).mount) is None:
            click.echo("Nobody had said where the camera looks from, so these are the faces seen.", err=True)
        for clip, floors in playback.replay(opened.evidence):
            start = opened.evidence[0][0].stills[0].time
            told: list[Line] = [fields for _, floor in floors for fields in lines(floor, mount or "above")]
            differences = [*_from_said(clip, told), *_from_seen(clip, floors)]
            yield (
                clip,
                [{**fields, "time": round(fields["time"] - start, 3)} for fields in told],
                [replace(one, time=one.time - start) for one in differences],
            )
    except msgspec.ValidationError as error:
        raise Trouble(f"{file} is a damaged report.") from error
    except VisionError as error:
        raise Trouble(str(error)) from error


def _from_said(clip: Clip, told: Sequence[Line]) -> Iterator[Difference]:
    left = list(told)
    for time, said in sorted(
        clip.said, key=lambda pair: pair[1].x is None
    ):  # those with a place choose first
        fitting = (one for one in left if _fits(clip, time, said, one))
        line = min(
            fitting,
            key=lambda one: (one["result"] != said.result and said.x is None, abs(one["time"] - time)),
            default=None,
        )
        if line:
            left.remove(line)
        if said.result == "no shot":  # it may have been a real flip or none, so any reading agrees
            continue
        result, kind = (line["result"], line.get("die") or line["coin"]) if line else ("nothing", None)
        words = f"A player said {said_in_words(said)}, and the replay"
        if result == "unsure":
            yield Difference(time, f"{words} is unsure.", wrong=False)
        elif result != said.result:
            yield Difference(
                time, f"{words} {f'reads {result}' if line else 'sees nothing land'}.", wrong=True
            )
        elif line and said.kind not in (None, kind, *line.get("rivals", ())):
            words = f"A player said that it was “{said.kind}”, and the replay reads “{kind}”."
            yield Difference(time, words, wrong=True)


def _fits(clip: Clip, time: float, said: Said, line: Line) -> bool:
    if said.x is None or said.y is None:
        return isinstance(said.result, int) == ("die" in line)
    return abs(line["time"] - time) < SAME_TIME and _near(clip, (said.x, said.y), (line["x"], line["y"]))


def _from_seen(clip: Clip, floors: Sequence[tuple[float, Floor]]) -> Iterator[Difference]:
    """What nobody corrected is taken to have been right."""
    things = ("coin", "die") if clip.dice else ("coin",)
    left = [one for time, floor in floors for one in seen_on(floor, time) if one.thing in things]
    spoken_of = [(at, (it.x, it.y)) for at, it in clip.said if it.x is not None and it.y is not None]
    for then in (one for one in clip.seen if one.thing in things):
        fitting = (one for one in left if one.thing == then.thing and abs(one.time - then.time) < SAME_TIME)
        now = next((one for one in fitting if _near(clip, (one.x, one.y), (then.x, then.y))), None)
        if now:
            left.remove(now)
        if now is None or _reading(now) != _reading(then):
            places = (place for at, place in spoken_of if abs(at - then.time) < SAME_TIME)
            corrected = any(_near(clip, place, (then.x, then.y)) for place in places)
            words = f"The table saw {_reading(then)}, and the replay {_reading(now) if now else 'nothing'}."
            yield Difference(
                then.time, words, wrong=not corrected and then.face is not None and not then.doubt
            )
    for now in left:
        words = f"The table saw nothing land at {now.x:.0f},{now.y:.0f}, and the replay {_reading(now)}."
        yield Difference(now.time, words, wrong=not clip.said and now.face is not None and not now.doubt)


def _reading(seen: Seen) -> str:
    if seen.face is None or seen.doubt:
        return f"an unsure {seen.thing}"
    return (
        f"the {seen.face} of “{seen.kind}”" if seen.thing == "coin" else f"a {seen.kind} showing {seen.face}"
    )


def _near(clip: Clip, one: tuple[float, float], other: tuple[float, float]) -> bool:
    return math.dist(one, other) < SAME_PLACE * min(clip.stills[-1].size)
