"""A report as a file: a ZIP of the clips, with a summary and contact sheets for people to look at."""

import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from coinbowl_vision.bag import checked
from coinbowl_vision.cameras.posted import WIDEST
from coinbowl_vision.cameras.video import MOST_PIXELS, SHORTEST_SIDE
from coinbowl_vision.coins.knowledge import Knowledge
from coinbowl_vision.coins.looks import AnyLook, DieLook, Look
from coinbowl_vision.errors import VisionError
from coinbowl_vision.evidence.clips import Clip, Evidence, Said, Seen
from coinbowl_vision.evidence.playback import contact_sheet
from coinbowl_vision.outline import Outline

FORMAT = 1
SUMMARY, PICTURES = "report.json", "pictures.msgpack"
LARGEST_REPORT = 64_000_000  # bytes. A full purse and all the clips that a table can hold take 50 million
LARGEST_SUMMARY = 2_000_000
MOST_CLIPS, MOST_STILLS, MOST_PATCHES, MOST_LOOKS = 50, 1000, 5000, 4000  # a table keeps far fewer

Part = TypeVar("Part")


class _Header(Struct):
    coinbowl_report: int  # the format


class _Told(Struct):
    """A clip in words. Only people read it: a replay has the same from the clip itself."""

    why: tuple[str, ...]
    outline: Outline | None
    seen: tuple[Seen, ...]
    said: tuple[tuple[float, Said], ...]
    times: list[float]


class _Summary(_Header):
    table: dict[str, Any]
    clips: list[Any]


class _Purse(Struct):
    """Its looks are given by number, as most clips share them."""

    looks: list[int]
    dice: list[int]
    rest: Knowledge


class _Pictures(Struct):
    looks: Annotated[list[Look], Meta(max_length=MOST_LOOKS)]
    dice: Annotated[list[DieLook], Meta(max_length=MOST_LOOKS)]
    clips: Annotated[list[tuple[Clip, _Purse]], Meta(max_length=MOST_CLIPS)]


@dataclass(frozen=True)
class Report:
    """Clips, and whatever the table had to say of itself."""

    table: Mapping[str, Any]
    evidence: Sequence[Evidence]


def write(report: Report, target: IO[bytes]) -> None:
    looks: dict[Look, int] = {}
    dice: dict[DieLook, int] = {}
    clips = [
        (
            clip,
            _Purse(
                _numbered(known.looks, looks), _numbered(known.dice, dice), replace(known, looks=(), dice=())
            ),
        )
        for clip, known in report.evidence
    ]
    told = [
        _Told(
            clip.why,
            clip.stills[-1].outline,
            clip.seen,
            clip.said,
            [round(one.time, 3) for one in clip.stills],
        )
        for clip, _ in report.evidence
    ]
    summary = msgspec.json.encode(_Summary(FORMAT, dict(report.table), told), enc_hook=float)
    with zipfile.ZipFile(target, "w") as archive:
        for number, (clip, _) in enumerate(report.evidence, 1):
            archive.writestr(f"clip-{number}.jpg", contact_sheet(clip))
        archive.writestr(SUMMARY, msgspec.json.format(summary), zipfile.ZIP_DEFLATED)
        archive.writestr(
            PICTURES, msgspec.msgpack.encode(_Pictures(list(looks), list(dice), clips), enc_hook=float)
        )


def read(path: Path) -> Report:
    try:
        if path.stat().st_size > LARGEST_REPORT:
            raise VisionError(f"{path} is over {LARGEST_REPORT // 10**6} MB, which no report is.")
        with zipfile.ZipFile(path) as archive:
            if SUMMARY not in archive.namelist():
                raise VisionError(f"{path} is not a coinbowl report.")
            summary = _member(archive, SUMMARY, LARGEST_SUMMARY)
            if msgspec.json.decode(summary, type=_Header).coinbowl_report > FORMAT:
                raise VisionError(f"{path} comes from a newer coinbowl: upgrade this one to replay it.")
            pictures = msgspec.msgpack.decode(_member(archive, PICTURES, LARGEST_REPORT), type=_Pictures)
        return Report(msgspec.json.decode(summary, type=_Summary).table, _evidence(pictures))
    except zipfile.BadZipFile as error:
        raise VisionError(f"{path} is not a coinbowl report, or it is damaged.") from error
    except OSError as error:
        raise VisionError(f"Cannot read {path}: {error.strerror or error}.") from error
    # Besides bad contents, zipfile raises these for a member that is cut, encrypted or strangely packed.
    except (msgspec.DecodeError, ValueError, LookupError, EOFError, RuntimeError, zlib.error) as error:
        raise VisionError(f"{path} is a damaged report.") from error


def _numbered(looks: Sequence[AnyLook], numbers: dict[AnyLook, int]) -> list[int]:
    """A lesson's tag names a campaign, and a date would tell when the group plays."""
    return [numbers.setdefault(replace(look, lesson="", when=0), len(numbers)) for look in looks]


def _member(archive: zipfile.ZipFile, name: str, largest: int) -> bytes:
    member = archive.getinfo(name)
    if member.file_size > largest or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(name)
    with archive.open(member) as file:
        return file.read(largest)


def _evidence(pictures: _Pictures) -> list[Evidence]:
    if any(look.setup and not 1 < look.radius < 1e4 for look in pictures.looks):
        raise ValueError("a coin of no size")
    dice, evidence = list(map(checked, pictures.dice)), []
    for clip, purse in pictures.clips:
        _check(clip)
        looks = tuple(pictures.looks[number] for number in purse.looks)
        evidence.append((clip, replace(purse.rest, looks=looks, dice=tuple(dice[n] for n in purse.dice))))
    return evidence


def _check(clip: Clip) -> None:
    patches = len(clip.backdrop) + sum(len(still.patches) for still in clip.stills)
    if len(clip.stills) > MOST_STILLS or patches > MOST_PATCHES:
        raise ValueError("a clip that is too long")
    for still in clip.stills:
        short, long = sorted(still.size)
        corners = still.outline.corners if still.outline else [(0, 0)] * 3
        if short < SHORTEST_SIDE or long > WIDEST * short or short * long > MOST_PIXELS:
            raise ValueError("a frame that no camera gives")
        counts = (4,) if still.outline and still.outline.round else range(3, 65)
        if len(corners) not in counts or not all(abs(share) < 9 for corner in corners for share in corner):
            raise ValueError("an outline that no dish has")
