"""The coins that the table has been taught."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from coinbowl_vision.coins.cache import DesignCache
from coinbowl_vision.coins.designs import outvoted
from coinbowl_vision.coins.disc import FACES, Disc, Face
from coinbowl_vision.coins.exports import pack, unpack
from coinbowl_vision.coins.gauge import Gauge
from coinbowl_vision.coins.looks import Look
from coinbowl_vision.coins.matching import BAR
from coinbowl_vision.coins.names import folded, printable, tidy_name
from coinbowl_vision.coins.pockets import Pocket
from coinbowl_vision.coins.reader import TABLE_COIN, Reader, Reading
from coinbowl_vision.coins.store import Store
from coinbowl_vision.errors import VisionError

MOST_KINDS = 40
MOST_LOOKS = 16  # of one face of one kind
OTHER_FACE: dict[Face, Face] = {"heads": "tails", "tails": "heads"}


@dataclass(frozen=True)
class Kind:
    """A taught coin, as it is listed."""

    name: str
    heads: int  # looks
    tails: int
    alike: bool  # its faces can hardly be told apart


@dataclass(frozen=True)
class Lesson:
    """The kind that a look joined, and anything that its teacher should know."""

    kind: str
    warning: str | None = None


class _Contents:
    """The purse at one moment."""

    def __init__(self, pockets: Mapping[str, Pocket], gauge: Gauge) -> None:
        self.pockets, self.gauge = pockets, gauge
        self.views = frozenset(look.view for pocket in pockets.values() for look in pocket.looks) - {""}
        self._reader: Reader | None = None

    def reader(self) -> Reader:
        if self._reader is None:
            designs = [design for pocket in self.pockets.values() for design in pocket.designs]
            self._reader = Reader([design for design in designs if not outvoted(design, designs)], self.gauge)
        return self._reader


class Purse:
    """Teach from any thread. Readers take no lock: each change is built aside, saved, and then swapped in."""

    def __init__(self, folder: Path) -> None:
        self._store, self._cache = Store(folder), DesignCache(folder / "cache")
        self._lock, self._merging = threading.Lock(), threading.Lock()
        self._now = _Contents(self._sorted(self._store.looks, {}), Gauge())

    @property
    def warning(self) -> str | None:
        """Set if the file was found damaged or missing, until the next change mends it."""
        return self._store.warning

    @property
    def reader(self) -> Reader:
        """A new one after each change. The first may take a while, if the cache is gone."""
        return self._now.reader()

    def read(self, disc: Disc) -> Reading:
        return self.reader.read(disc)

    def kinds(self, *, quick: bool = False) -> tuple[Kind, ...]:
        """With `quick` it studies no look, so a kind that is not in the cache is not yet called alike."""
        return tuple(
            Kind(name, own.count("heads"), own.count("tails"), own.known_alike if quick else own.alike)
            for name, own in sorted(self._now.pockets.items())
        )

    def views(self) -> frozenset[str]:
        """The views that looks were taught through."""
        return self._now.views

    def lookalikes(self, kind: str) -> tuple[str, ...]:
        """The kinds that share a design with this one, and that size and colour do not tell from it here."""
        return self.reader.lookalikes(_as_known(kind, self._now.pockets))

    def portrait(self, kind: str, face: Face) -> bytes | None:
        """A JPEG of the face's commonest design."""
        designs = pocket.showing(face) if (pocket := self._now.pockets.get(kind)) else []
        return max(designs, key=lambda design: len(design.looks)).looks[0].picture if designs else None

    def name_for(self, kind: str) -> str:
        """The name that looks of this kind would be kept under. It refuses a bad name, or a kind too many."""
        pockets = self._now.pockets
        name = kind if kind in pockets else _as_known(tidy_name(kind), pockets)
        _check_room(pockets, [name])
        return name

    def teach(
        self, disc: Disc, face: Face, *, kind: str | None = None, lesson: str = "", view: str = ""
    ) -> Lesson:
        """Learn that the disc shows this face. With no kind, as in play, the purse chooses one.

        Teaching a coin that had rivals under its true kind also shows its size and colour here.
        """
        return self.teach_all([(disc, face)], kind=kind, lesson=lesson, view=view)[0]

    def teach_all(
        self,
        examples: Iterable[tuple[Disc, Face]],
        *,
        kind: str | None = None,
        lesson: str = "",
        view: str = "",
    ) -> list[Lesson]:
        """As `teach`, for several discs that are saved together or not at all."""
        with self._lock:
            name = None if kind is None else self.name_for(kind)
            taught = [self._consider(disc, face, name) for disc, face in examples]
            looks = [*self._store.looks, *(replace(look, lesson=lesson, view=view) for look, _ in taught)]
            names = {look.kind for look, _ in taught}
            _check_room(self._now.pockets, names)
            pockets = self._sorted(looks, self._now.pockets)
            for own in names:
                for face in FACES:
                    pockets[own] = pockets[own].thinned(face, MOST_LOOKS)
                pockets[own].study()
            kept = {look for pocket in pockets.values() for look in pocket.looks}
            self._keep([look for look in looks if look in kept], pockets)
        return [Lesson(look.kind, warning) for look, warning in taught]

    def unlearn(self, lesson: str) -> None:
        """Take back the looks with this tag."""
        if lesson:
            self._correct(lambda look: None if look.lesson == lesson else look)

    def change_view(self, old: str, new: str, *, swap: bool) -> None:
        """Retag the looks of one view. With `swap` that view was wrong, and they show the other face."""

        def changed(look: Look) -> Look:
            return replace(look, view=new, face=OTHER_FACE[look.face] if swap else look.face)

        if old:
            self._correct(lambda look: changed(look) if look.view == old else look)
        if not swap:
            self.camera_moved()

    def camera_moved(self) -> None:
        """Trust no size or colour until a coin has been measured again."""
        with self._lock:
            self._now = _Contents(self._now.pockets, Gauge())

    def rename(self, old: str, new: str) -> None:
        with self._lock:
            old, new = self._known(old), tidy_name(new)
            if folded(new) in map(folded, self._now.pockets.keys() - {old}):
                raise VisionError(f"There is already a coin called “{new}”.")
            self._edit(lambda look: replace(look, kind=new) if look.kind == old else look)

    def forget(self, name: str) -> None:
        with self._lock:
            name = self._known(name)
            self._edit(lambda look: None if look.kind == name else look)

    def back_up(self) -> None:
        """Bring the backup up to date. Only what has changed is written."""
        self._store.back_up()

    def export(self) -> bytes:
        return pack(self._store.looks)

    def merge(self, data: bytes) -> None:
        """Add an export's looks where there is room. None of this purse's own is pushed out."""
        arrivals = unpack(data)
        with self._merging:
            # The long work is done on a draft, with the lock free, as the game may teach meanwhile.
            looks = self._store.looks
            merged = _merged(looks, arrivals)
            for look in merged[len(looks) :]:
                look.disc()
            draft = self._sorted(merged, self._now.pockets)
            for pocket in draft.values():
                pocket.study()
            with self._lock:
                merged = _merged(self._store.looks, arrivals)
                self._keep(merged, self._sorted(merged, self._now.pockets, draft))

    def _consider(self, disc: Disc, face: Face, kind: str | None) -> tuple[Look, str | None]:
        matches, flaw = self.reader.matches(disc), disc.flaw
        warning = flaw and f"A picture of the coin is {flaw}, so the table may ask more: add a clearer one."
        if matches and matches[0][1].score > BAR:
            best, match = matches[0]
            if best.face != face and len(best.looks) > 1 and best.owns(match):
                known = f"“{printable(best.kind)}”"
                warning = f"That was taught as {face}, but it looks just like the {best.face} of {known}."
                if kind is None:  # a player names the face that is up, and the purse does not know the mount
                    warning = f"That answer contradicts what is known of {known}: undo it if it was a slip."
        said = Reading(kind) if kind else self.read(disc)
        look = Look(said.kind or TABLE_COIN, face, disc.jpeg(), in_play=kind is None)
        if disc.radius and not said.rivals:  # the size of a coin whose kind is a guess would mislead
            look = replace(look, radius=float(disc.radius), setup=self._now.gauge.setup)
        return look, warning

    def _known(self, name: str) -> str:
        if (known := _as_known(name, self._now.pockets)) not in self._now.pockets:
            raise VisionError(f"No coin is called “{printable(name)}”.")
        return known

    def _correct(self, change: Callable[[Look], Look | None]) -> None:
        with self._lock:
            self._edit(change)

    def _edit(self, change: Callable[[Look], Look | None]) -> None:
        looks = [new for look in self._store.looks if (new := change(look))]
        before = self._now.pockets
        if looks != self._store.looks:
            pockets = self._sorted(looks, before)
            self._keep(looks, pockets, corrects=True)
            self._now.gauge.keep_only([name for name in pockets if pockets[name] is before.get(name)])

    def _keep(self, looks: list[Look], pockets: dict[str, Pocket], *, corrects: bool = False) -> None:
        looks = list(dict.fromkeys(looks))
        if looks != self._store.looks:
            self._store.save(looks, corrects=corrects)
            self._now = _Contents(pockets, self._now.gauge)
            if not self._merging.locked():
                self._cache.keep_only(pocket.cache_path for pocket in pockets.values())

    def _sorted(self, looks: Sequence[Look], *earlier: Mapping[str, Pocket]) -> dict[str, Pocket]:
        """A pocket for each kind: an earlier one with just these looks, or else one that builds on it."""
        by_kind: dict[str, list[Look]] = {}
        for look in dict.fromkeys(looks):
            by_kind.setdefault(look.kind, []).append(look)
        pockets = {}
        for name, own in by_kind.items():
            known = [before[name] for before in earlier if name in before]
            same = (pocket for pocket in known if pocket.looks == tuple(own))
            pockets[name] = next(same, None) or Pocket(own, self._cache, known[0] if known else None)
        return pockets


def _as_known(name: str, names: Iterable[str]) -> str:
    """A phone's keyboard chooses its own capitals and accents. An old name may be typed as it is printed."""
    alike = [known for known in names if folded(name) in (folded(known), folded(printable(known)))]
    return name if name in alike or not alike else alike[0]


def _check_room(known: Iterable[str], new: Iterable[str]) -> None:
    if len({*known, *new}) > max(MOST_KINDS, len({*known})):
        raise VisionError(f"The purse holds {MOST_KINDS} kinds of coin at most: forget one first.")


def _merged(looks: Sequence[Look], arrivals: Sequence[Look]) -> list[Look]:
    own = list(dict.fromkeys(look.kind for look in looks))
    names: dict[str, str] = {}
    for name in dict.fromkeys(look.kind for look in arrivals):
        names[name] = _as_known(name, dict.fromkeys([*own, *names.values()]))
        _check_room(own, names.values())
    merged = list(looks)
    have = {(look.kind, look.picture) for look in looks}
    counts = Counter((look.kind, look.face) for look in looks)
    for look in (replace(look, kind=names[look.kind]) for look in arrivals):
        if (look.kind, look.picture) not in have and counts[look.kind, look.face] < MOST_LOOKS:
            counts[look.kind, look.face] += 1
            merged.append(look)
    return list(dict.fromkeys(merged))
