"""The coins that the table has been taught."""

import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from coinbowl_vision.coins.designs import Design, outvoted, sort_looks, twin
from coinbowl_vision.coins.disc import FACES, Disc, Face
from coinbowl_vision.coins.looks import Look, tidy_name
from coinbowl_vision.coins.matching import BAR
from coinbowl_vision.coins.reader import Reader, Reading
from coinbowl_vision.coins.store import Store, pack, unpack
from coinbowl_vision.errors import VisionError

MOST_KINDS = 40
MOST_LOOKS = 16  # of one face of one kind
TABLE_COIN = "Table coin"  # the kind of whatever is learnt in play and matches no other


@dataclass(frozen=True)
class Kind:
    name: str
    heads: int  # looks
    tails: int
    alike: bool  # its faces can hardly be told apart


@dataclass(frozen=True)
class Lesson:
    kind: str
    warning: str | None = None


@dataclass(frozen=True)
class _Pocket:
    """All that is known of one kind."""

    looks: tuple[Look, ...] = ()
    designs: tuple[Design, ...] = ()
    alike: bool = False

    def showing(self, face: Face) -> list[Design]:
        return [design for design in self.designs if design.face == face]

    def count(self, face: Face) -> int:
        return sum(look.face == face for look in self.looks)


class Purse:
    """Teach from any thread. Readers take no lock: each change is built aside, saved, and then swapped in."""

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder)
        self._lock = threading.Lock()
        self._pockets: dict[str, _Pocket] = {}
        self._adopt(self._sorted(self._store.load()))

    @property
    def warning(self) -> str | None:
        """Set if the file was found damaged, until the next change sets that file aside."""
        if not self._store.damaged:
            return None
        return f"{self._store.path} is damaged, so some coins may need teaching again."

    def read(self, disc: Disc) -> Reading:
        return self.reader.read(disc)

    def kinds(self) -> tuple[Kind, ...]:
        return tuple(
            Kind(name, pocket.count("heads"), pocket.count("tails"), pocket.alike)
            for name, pocket in sorted(self._pockets.items())
        )

    def portrait(self, kind: str, face: Face) -> bytes | None:
        """A JPEG of the face's commonest design."""
        designs = self._pockets.get(kind, _Pocket()).showing(face)
        return max(designs, key=lambda design: len(design.looks)).looks[0].picture if designs else None

    def teach(self, disc: Disc, face: Face, *, kind: str | None = None, lesson: str = "") -> Lesson:
        """Learn that the disc shows this face. With no kind, as in play, the purse chooses one."""
        return self.teach_all([(disc, face)], kind=kind, lesson=lesson)[0]

    def teach_all(
        self, examples: Iterable[tuple[Disc, Face]], *, kind: str | None = None, lesson: str = ""
    ) -> list[Lesson]:
        """As `teach`, for several discs that are saved together or not at all."""
        with self._lock:
            name = None if kind is None else self._as_known(tidy_name(kind))
            taught = [(disc, face, self._consider(disc, face, name)) for disc, face in examples]
            new = [Look(said.kind, face, disc.jpeg(), kind is None, lesson) for disc, face, said in taught]
            self._keep([*self._looks(), *new])
        return [said for _, _, said in taught]

    def unlearn(self, lesson: str) -> None:
        """Take back the looks with this tag."""
        with self._lock:
            if lesson:
                self._keep([look for look in self._looks() if look.lesson != lesson])

    def rename(self, old: str, new: str) -> None:
        with self._lock:
            old, new = self._known(old), tidy_name(new)
            if self._as_known(new) in self._pockets.keys() - {old}:
                raise VisionError(f"There is already a coin called “{new}”.")
            self._keep([replace(look, kind=new) if look.kind == old else look for look in self._looks()])

    def forget(self, name: str) -> None:
        with self._lock:
            name = self._known(name)
            self._keep([look for look in self._looks() if look.kind != name])

    def export(self) -> bytes:
        return pack(self._looks())

    def merge(self, data: bytes) -> None:
        """Add an export's looks where there is room. None of this purse's own is pushed out."""
        arrivals = unpack(data)
        with self._lock:
            looks = self._looks()
            have = {((look.kind, look.face), look.picture) for look in looks}
            counts = Counter((look.kind, look.face) for look in looks)
            for look in arrivals:
                side = look.kind, look.face
                if (side, look.picture) not in have and counts[side] < MOST_LOOKS:
                    have.add((side, look.picture))
                    counts[side] += 1
                    looks.append(look)
            self._keep(looks)

    def _consider(self, disc: Disc, face: Face, kind: str | None) -> Lesson:
        matches = self.reader.matches(disc)
        best, match = matches[0] if matches else (None, None)
        if best is None or match is None or match.score < BAR:
            return Lesson(kind or TABLE_COIN)
        warning = None
        if best.face != face and len(best.looks) > 1 and best.owns(match):
            warning = f"That was taught as {face}, but it looks just like the {best.face} of “{best.kind}”."
            if kind is None:  # a player names the face that is up, and the purse does not know the mount
                warning = f"That answer contradicts what is known of “{best.kind}”: undo it if it was a slip."
        return Lesson(kind or self.read(disc).kind or TABLE_COIN, warning)

    def _known(self, name: str) -> str:
        if (known := self._as_known(name.strip())) not in self._pockets:
            raise VisionError(f"No coin is called “{name}”.")
        return known

    def _as_known(self, name: str) -> str:
        """A phone's keyboard chooses its own capitals."""
        alike = (known for known in self._pockets if known.casefold() == name.casefold())
        return name if name in self._pockets else next(alike, name)

    def _looks(self) -> list[Look]:
        return [look for pocket in self._pockets.values() for look in pocket.looks]

    def _keep(self, looks: Sequence[Look]) -> None:
        if len({look.kind for look in looks}) > MOST_KINDS:
            raise VisionError(f"The purse holds {MOST_KINDS} kinds of coin at most: forget one first.")
        pockets = self._sorted(looks)
        before, after = self._looks(), [look for pocket in pockets.values() for look in pocket.looks]
        drop, add = set(before) - set(after), set(after) - set(before)
        if drop or add:
            self._store.change(list(drop), [look for look in after if look in add])
            self._adopt(pockets)

    def _sorted(self, looks: Sequence[Look]) -> dict[str, _Pocket]:
        by_kind: dict[str, list[Look]] = {}
        for look in dict.fromkeys(looks):
            by_kind.setdefault(look.kind, []).append(look)
        return {name: _refill(self._pockets.get(name, _Pocket()), own) for name, own in by_kind.items()}

    def _adopt(self, pockets: dict[str, _Pocket]) -> None:
        designs = [design for pocket in pockets.values() for design in pocket.designs]
        self.reader = Reader([design for design in designs if not outvoted(design, designs)])
        self._pockets = pockets


def _refill(pocket: _Pocket, looks: Sequence[Look]) -> _Pocket:
    if tuple(looks) == pocket.looks:
        return pocket
    kept: list[Look] = []
    designs: list[Design] = []
    for face in FACES:
        own = [look for look in looks if look.face == face]
        showing = sort_looks(own, pocket.showing(face))
        if len(own) > MOST_LOOKS:
            own = _thin(own, showing)
            showing = sort_looks(own)
        kept += own
        designs += showing
    trusted = [design for design in designs if not outvoted(design, designs)]
    heads, tails = ([design for design in trusted if design.face == face] for face in FACES)
    return _Pocket(tuple(kept), tuple(designs), any(twin(design, tails) for design in heads))


def _thin(looks: Sequence[Look], designs: Sequence[Design]) -> list[Look]:
    """Let the commonest design give up its oldest looks, so that a rare design is not crowded out."""
    groups = [list(design.looks) for design in designs]
    spare = {max(groups, key=len).pop(0) for _ in range(len(looks) - MOST_LOOKS)}
    return [look for look in looks if look not in spare]
