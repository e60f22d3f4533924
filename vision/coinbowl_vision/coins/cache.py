"""Designs that have been worked out before, so that the purse opens quickly. Any file here may be deleted."""

import hashlib
import threading
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from coinbowl_vision.coins.designs import Design
from coinbowl_vision.coins.looks import Look
from coinbowl_vision.coins.matching import Template
from coinbowl_vision.coins.relief import FINE, HARMONICS, Pose

METHOD = (
    "cache",
    "designs",
    "disc",
    "matching",
    "pockets",
    "relief",
)  # the modules that decide what is cached
ALIKE, APART = b"=", b"/"


class _Design(msgspec.Struct, array_like=True):
    looks: list[int]
    fine: bytes
    rough: bytes
    weight: float
    tints: list[list[float]]
    poor: tuple[bool, ...]
    poses: bytes
    joins: tuple[float, ...]
    disputed: bool


class DesignCache:
    """A file for each kind, named for its looks: whether its faces are alike, a checksum, and its designs."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def path(self, looks: Sequence[Look]) -> Path:
        facts = [(look.face, look.in_play, zlib.crc32(look.picture)) for look in looks]
        return self._folder / hashlib.sha256(_method() + msgspec.json.encode(facts)).hexdigest()[:32]

    def alike(self, path: Path) -> bool:
        with suppress(OSError), path.open("rb") as file:
            return file.read(1) == ALIKE
        return False

    def load(self, path: Path, looks: Sequence[Look]) -> tuple[list[Design], bool] | None:
        with suppress(OSError, msgspec.DecodeError):
            content = memoryview(path.read_bytes())
            if content[1:5] == _checksum(content[:1], content[5:]):
                stored = msgspec.msgpack.decode(content[5:], type=list[_Design])
                return [_unpacked(design, looks) for design in stored], content[:1] == ALIKE
        return None

    def save(self, path: Path, looks: Sequence[Look], designs: Sequence[Design], alike: bool) -> None:
        head = ALIKE if alike else APART
        body = msgspec.msgpack.encode([_packed(design, looks) for design in designs])
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            draft = path.with_suffix(f".{threading.get_native_id()}")
            draft.write_bytes(head + _checksum(head, body) + body)
            draft.replace(path)

    def keep_only(self, paths: Iterable[Path]) -> None:
        with suppress(OSError):
            for path in set(self._folder.iterdir()) - set(paths):
                path.unlink()


@cache
def _method() -> bytes:
    """Changes with the code, so that an upgrade never reads with another version's designs."""
    sources = (Path(__file__).with_name(f"{module}.py").read_bytes() for module in METHOD)
    return hashlib.sha256(b"".join(sources)).digest()


def _checksum(head: bytes | memoryview, body: bytes | memoryview) -> bytes:
    return zlib.crc32(body, zlib.crc32(head)).to_bytes(4)


def _packed(design: Design, looks: Sequence[Look]) -> _Design:
    template = design.template
    fine, rough = (part.astype(np.complex64).tobytes() for part in (template.fine, template.rough))
    numbers, tints = [looks.index(look) for look in design.looks], [tint.tolist() for tint in design.tints]
    return _Design(
        numbers,
        fine,
        rough,
        template.weight,
        tints,
        design.poor,
        np.array(design.poses, complex).tobytes(),
        design.joins,
        design.disputed,
    )


def _unpacked(stored: _Design, looks: Sequence[Look]) -> Design:
    fine = np.frombuffer(stored.fine, np.complex64).reshape(FINE.shape)
    rough = np.frombuffer(stored.rough, np.complex64).reshape(len(HARMONICS), -1)
    own, tints = tuple(looks[number] for number in stored.looks), tuple(np.array(stored.tints))
    poses = tuple(Pose(*row) for row in np.frombuffer(stored.poses, complex).reshape(-1, 3).tolist())
    return Design(
        own, Template(fine, rough, stored.weight), tints, stored.poor, poses, stored.joins, stored.disputed
    )
