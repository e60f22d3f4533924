"""The coins that the table has been taught."""

import dataclasses
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from coinbowl_vision.bag import Bag
from coinbowl_vision.coins import exports, teaching
from coinbowl_vision.coins.cache import DesignCache
from coinbowl_vision.coins.contents import Contents, pocketed
from coinbowl_vision.coins.disc import FACES, Disc, Face
from coinbowl_vision.coins.gauge import Gauge
from coinbowl_vision.coins.knowledge import Knowledge
from coinbowl_vision.coins.looks import DieLook, Look, Origin, ousting, without_lesson
from coinbowl_vision.coins.names import as_known, folded, is_unnamed, next_unnamed, printable, tidy_name
from coinbowl_vision.coins.pockets import Oddity, Pocket
from coinbowl_vision.coins.reader import Reader, Reading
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


class Purse:
    """Teach from any thread. Readers take no lock: each change is built aside, saved, and then swapped in."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self._store, self._dice = Store(folder / "purse.sqlite", Look), Store(folder / "bag.sqlite", DieLook)
        self._cache = DesignCache(folder / "cache")
        self.clock = clock  # which dates each look
        self._lock, self._merging = threading.RLock(), threading.Lock()
        self._now = Contents(pocketed(self._store.looks, self._cache), Gauge())
        self.bag = Bag(self._dice, self._lock, lambda: self.clock())

    @property
    def warning(self) -> str | None:
        """Set if a file was found damaged or missing, until the next change mends it."""
        return self._store.warning or self._dice.warning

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

    def looks(self) -> tuple[Look, ...]:
        """Oldest first. It is the same tuple until something changes."""
        return self._store.in_use

    def oddities(self) -> dict[Look, Oddity]:
        return {look: odd for own in self._now.pockets.values() for look, odd in own.oddities().items()}

    def knowledge(self) -> Knowledge:
        now = self._now
        return Knowledge(self.looks(), self.bag.looks, now.claimed, now.gauge.measured())

    def recall(self, knowledge: Knowledge) -> None:
        """Know just this, and nothing else. It is for a scratch purse, such as a replay has."""
        with self._lock:
            self._keep(list(knowledge.looks))
            self._dice.save(list(dict.fromkeys(knowledge.dice)), corrects=False)
            self._now = Contents(self._now.pockets, Gauge.resumed(knowledge.measured), knowledge.claimed)

    def views(self) -> frozenset[str]:
        """The views that looks were taught through."""
        coins, dice = (look.view for look in self.looks()), (look.view for look in self.bag.looks)
        return frozenset({*coins, *dice} - {""})

    def lookalikes(self, kind: str) -> tuple[str, ...]:
        """The kinds that share a design with this one, and that size and colour do not tell from it here."""
        return self.reader.lookalikes(as_known(kind, self._now.pockets))

    def portrait(self, kind: str, face: Face) -> bytes | None:
        """A JPEG of the face's commonest design."""
        designs = pocket.showing(face) if (pocket := self._now.pockets.get(kind)) else []
        return max(designs, key=lambda design: len(design.looks)).best.picture if designs else None

    def contradiction(self, disc: Disc, face: Face, kind: str | None = None) -> teaching.Contradiction | None:
        """The known look that speaks against teaching this, if there is one."""
        return teaching.contradiction(self.reader, disc, face, kind and as_known(kind, self._now.pockets))

    def other_half(self, disc: Disc, face: Face, among: Iterable[str]) -> str | None:
        """The one of these kinds that lacks this face, and has this disc's size and colour.

        That is no proof by itself. It is enough if a person has said whose coin the disc is.
        """
        now = self._now
        kinds = {as_known(kind, now.pockets) for kind in among} & now.pockets.keys()
        halves = (now.pockets[kind] for kind in kinds if not now.pockets[kind].count(face))
        fitting = [own for own in halves if teaching.same_metal(own.designs, disc, now.gauge.setup)]
        return fitting[0].looks[0].kind if len(fitting) == 1 else None

    def name_for(self, kind: str) -> str:
        """The name that looks of this kind would be kept under. It refuses a bad name, or a kind too many."""
        pockets = self._now.pockets
        name = kind if kind in pockets else as_known(tidy_name(kind), pockets)
        self._room_for(name)
        return name

    def set_claimed(self, kinds: Iterable[str]) -> None:
        """The kinds that belong to someone. An unnamed one then neither yields to a rival nor makes room."""
        with self._lock:
            claimed = frozenset(as_known(kind, self._now.pockets) for kind in kinds)
            if claimed != self._now.claimed:
                self._now = dataclasses.replace(self._now, claimed=claimed)

    @contextmanager
    def together(self) -> Iterator[None]:
        """If the block raises, all that it changed is put back. Other threads' changes wait for its end."""
        with self._lock, self._store.on_trial(), self._dice.on_trial():
            before = self._now
            try:
                yield
            except BaseException:
                self._now = before
                raise

    def teach(
        self,
        disc: Disc,
        face: Face,
        *,
        kind: str | None = None,
        lesson: str = "",
        view: str = "",
        origin: Origin | None = None,
    ) -> Lesson:
        """Learn that the disc shows this face. With no kind, it joins the one it matches, or starts its own.

        Teaching a coin that had rivals under its true kind also shows its size and colour here.
        """
        return self.teach_all([(disc, face)], kind=kind, lesson=lesson, view=view, origin=origin)[0]

    def teach_all(
        self,
        examples: Iterable[tuple[Disc, Face]],
        *,
        kind: str | None = None,
        lesson: str = "",
        view: str = "",
        origin: Origin | None = None,
    ) -> list[Lesson]:
        """As `teach`, for several discs that are saved together or not at all."""
        origin = origin or ("play" if kind is None else "lesson")
        tags = Look("", "heads", b"", origin == "play", lesson, view, origin=origin, when=self.clock())
        with self.together():
            if kind is not None:
                return self._add(list(examples), Reading(self.name_for(kind)), tags)
            return [self._add([one], teaching.kind_of(self.reader, *one), tags)[0] for one in examples]

    def unlearn(self, lesson: str) -> None:
        """Take back the looks of coins and dice with this tag, and bring back any that made room for them."""
        if lesson:
            with self.together():
                self._correct(without_lesson(self._store.looks, lesson))
                self.bag.unlearn(lesson)

    def change_view(self, old: str, new: str, *, swap: bool) -> None:
        """Retag the looks of one view. With `swap` that view was wrong, and they show the other face."""
        if old:
            with self.together():
                self._edit(
                    lambda look: look.view == old,
                    lambda look: replace(_turned(look) if swap else look, view=new),
                )
                self.bag.change_view(old, new, wrong=swap)
        if not swap:
            self.camera_moved()

    def camera_moved(self) -> None:
        """Trust no size or colour until a coin has been measured again."""
        with self._lock:
            self._now = dataclasses.replace(self._now, gauge=Gauge())

    def rename(self, old: str, new: str) -> None:
        with self._lock:
            old, new = self._known(old), tidy_name(new)
            if folded(new) in map(folded, self._now.pockets.keys() - {old}):
                raise VisionError(f"There is already a coin called “{new}”.")
            self._edit(self._of(old), lambda look: replace(look, kind=new))

    def join(self, kind: str, into: str) -> None:
        """The two are one coin, which goes by the second's name."""
        with self._lock:
            into = self._known(into)
            self._edit(self._of(kind), lambda look: replace(look, kind=into))

    def forget(self, kind: str, *, lesson: str = "") -> None:
        """With a tag, `unlearn` brings the kind back."""
        with self._lock:
            if lesson:
                self._correct(
                    ousting(self._store.looks, set(self._now.pockets[self._known(kind)].looks), lesson)
                )
            else:
                self._edit(self._of(kind), lambda look: None)

    def overrule(self, kind: str, disc: Disc, face: Face, *, lesson: str = "") -> None:
        """A person who has seen both pictures says that this design is this face. `unlearn` takes it back."""
        with self._lock:
            wrong = teaching.overruled(self._now.pockets[self._known(kind)], disc, face)
            turned = [replace(_turned(look), lesson=lesson or look.lesson, view="") for look in wrong]
            self._correct([*ousting(self._store.looks, set(wrong), lesson), *turned])

    def swap_faces(self, kind: str) -> None:
        with self._lock:
            self._edit(self._of(kind), _turned)

    def drop_look(self, kind: str, look_id: str) -> None:
        with self._lock:
            self._edit(self._of(kind, look_id), lambda look: None)

    def turn_look(self, kind: str, look_id: str) -> None:
        """It shows the other face. A person has seen the picture, so that no longer rests on the mount."""
        with self._lock:
            self._edit(self._of(kind, look_id), lambda look: replace(_turned(look), view=""))

    def move_look(self, kind: str, look_id: str, to: str | None) -> None:
        """It belongs to another kind, or to a new one of its own."""
        with self._lock:
            name = self._known(to) if to else self._new_name()
            self._check_room([name])
            self._edit(self._of(kind, look_id), lambda look: replace(look, kind=name))

    def back_up(self) -> None:
        """Bring the backup up to date. Only what has changed is written."""
        self._store.back_up()
        self._dice.back_up()

    def export(self) -> bytes:
        return exports.pack(self.looks(), self.bag.looks)

    def merge(self, data: bytes) -> None:
        """Add an export's looks where there is room. None of this purse's own is pushed out."""
        arrivals, dice = exports.unpack(data, self.clock())
        with self._merging:
            # The long work is done on a draft, with the lock free, as the game may teach meanwhile.
            new = self._admitted(arrivals)
            for look in new:
                look.disc()
            draft = pocketed([*self._store.looks, *new], self._cache, self._now.pockets)
            for pocket in draft.values():
                pocket.study()
            with self.together():
                self.bag.merge(dice)
                self._keep([*self._store.looks, *self._admitted(arrivals)], draft=draft)

    def _admitted(self, arrivals: Sequence[Look]) -> list[Look]:
        looks = self.looks()
        names = exports.names_here(looks, arrivals, max(MOST_KINDS, len(self._now.pockets)))
        self._check_room(names.values())
        return exports.with_room(
            looks, [replace(look, kind=names[look.kind]) for look in arrivals], MOST_LOOKS
        )

    def _add(self, examples: Sequence[tuple[Disc, Face]], said: Reading, tags: Look) -> list[Lesson]:
        name, reader = said.kind or self._new_name(), self.reader
        have = {
            (old.face, old.picture) for old in self.looks() if (old.kind, old.lesson) == (name, tags.lesson)
        }
        new = []
        for disc, face in examples:
            look = replace(tags, kind=name, face=face, picture=disc.jpeg())
            if disc.radius and not said.rivals:  # the size of a coin whose kind is a guess would mislead
                look = replace(look, radius=float(disc.radius), setup=reader.setup_for(disc))
            if (face, look.picture) not in have:
                new.append(look)
        self._keep([*self._store.looks, *new], spare=self._room_for(name), lesson=tags.lesson)
        return [Lesson(name, teaching.warning(reader, *one, in_play=tags.in_play)) for one in examples]

    def _new_name(self) -> str:
        return next_unnamed({*self._now.claimed, *(look.kind for look in self._store.looks)})

    def _room_for(self, name: str) -> Sequence[Look]:
        """In a full purse, the stalest kind that nobody has named or claimed makes room. Gives its looks."""
        now = self._now
        if name in now.pockets or len(now.pockets) < MOST_KINDS:
            return ()
        newest_first = dict.fromkeys(look.kind for look in reversed(self.looks()))
        if strays := [kind for kind in newest_first if is_unnamed(kind) and kind not in now.claimed]:
            return now.pockets[strays[-1]].looks
        raise _full()

    def _check_room(self, names: Iterable[str]) -> None:
        if len({*self._now.pockets, *names}) > max(MOST_KINDS, len(self._now.pockets)):
            raise _full()

    def _known(self, name: str) -> str:
        if (known := as_known(name, self._now.pockets)) not in self._now.pockets:
            raise VisionError(f"No coin is called “{printable(name)}”.")
        return known

    def _of(self, kind: str, look_id: str | None = None) -> Callable[[Look], bool]:
        """Picks out a kind's looks, or one of them."""
        name = self._known(kind)
        if look_id is not None and all(look.id != look_id for look in self._now.pockets[name].looks):
            raise VisionError("That look is no longer kept.")
        return lambda look: look.kind == name and look_id in (None, look.id)

    def _edit(self, chosen: Callable[[Look], bool], change: Callable[[Look], Look | None]) -> None:
        self._correct([new for look in self._store.looks if (new := change(look) if chosen(look) else look)])

    def _correct(self, looks: list[Look]) -> None:
        before = self._now.pockets
        self._keep(looks, corrects=True)
        self._now.gauge.keep_only(
            [name for name, own in self._now.pockets.items() if own is before.get(name)]
        )

    def _keep(
        self,
        looks: list[Look],
        *,
        spare: Collection[Look] = (),
        lesson: str = "",
        corrects: bool = False,
        draft: Mapping[str, Pocket] = {},
    ) -> None:
        """Save these looks, less the spare ones and those that a face has no room for."""
        if looks == self._store.looks:
            return
        pockets, spare = pocketed(looks, self._cache, self._now.pockets, draft), set(spare)
        for name in [name for name in pockets if pockets[name] is not self._now.pockets.get(name)]:
            spare.update(look for face in FACES for look in pockets[name].spare(face, MOST_LOOKS))
        looks = ousting(list(dict.fromkeys(looks)), spare, lesson)
        pockets = pocketed(looks, self._cache, self._now.pockets, pockets)
        for name in pockets:
            if not corrects and pockets[name] is not self._now.pockets.get(name):
                pockets[name].study()  # here, so that the camera's thread need not
        self._store.save(looks, corrects=corrects)
        self._now = dataclasses.replace(self._now, pockets=pockets)
        if not self._merging.locked():
            self._cache.keep_only(pocket.cache_path for pocket in pockets.values())


def _turned(look: Look) -> Look:
    return replace(look, face=OTHER_FACE[look.face])


def _full() -> VisionError:
    return VisionError(f"The purse holds {MOST_KINDS} kinds of coin at most: forget one first.")
