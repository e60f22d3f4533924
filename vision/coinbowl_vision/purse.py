"""The coins that the table has been taught."""

from dataclasses import dataclass
from pathlib import Path

from coinbowl_vision.disc import Disc, Face


@dataclass(frozen=True)
class Kind:
    name: str
    heads: int
    tails: int
    alike: bool


@dataclass(frozen=True)
class Lesson:
    kind: str
    warning: str | None = None


class Purse:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def teach(self, disc: Disc, face: Face, *, kind: str | None = None, lesson: str = "") -> Lesson:
        raise NotImplementedError

    def unlearn(self, lesson: str) -> None:
        raise NotImplementedError

    def kinds(self) -> tuple[Kind, ...]:
        return ()

    def portrait(self, kind: str, face: Face) -> bytes | None:
        raise NotImplementedError

    def rename(self, old: str, new: str) -> None:
        raise NotImplementedError

    def forget(self, name: str) -> None:
        raise NotImplementedError

    def export(self) -> bytes:
        raise NotImplementedError

    def merge(self, data: bytes) -> None:
        raise NotImplementedError
