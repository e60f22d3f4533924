"""The coins that the table has been taught."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from coinbowl_vision.coins import exports, teaching
from coinbowl_vision.coins.contents import Contents, pocketed
from coinbowl_vision.coins.disc import Disc, Face
from coinbowl_vision.coins.gauge import Gauge
from coinbowl_vision.coins.kept import MOST_KINDS, MOST_LOOKS, KeptLooks, turned
from coinbowl_vision.coins.knowledge import Knowledge
from coinbowl_vision.coins.looks import Look, Origin, ousting
from coinbowl_vision.coins.names import as_known, tidy_name
from coinbowl_vision.coins.reader import Reader, Reading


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


class Purse(KeptLooks):
    """Reads discs by the looks that are kept, and learns from new ones."""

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

    def knowledge(self) -> Knowledge:
        now = self._now
        return Knowledge(self.looks(), self.bag.looks, now.claimed, now.gauge.measured())

    def recall(self, knowledge: Knowledge) -> None:
        """Know just this, and nothing else. It is for a scratch purse, such as a replay has."""
        with self._lock:
            self._keep(list(knowledge.looks))
            self._dice.save(list(dict.fromkeys(knowledge.dice)), corrects=False)
            self._now = Contents(self._now.pockets, Gauge.resumed(knowledge.measured), knowledge.claimed)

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

    def overrule(self, kind: str, disc: Disc, face: Face, *, lesson: str = "") -> None:
        """A person who has seen both pictures says that this design is this face. `unlearn` takes it back."""
        with self._lock:
            wrong = teaching.overruled(self._now.pockets[self._known(kind)], disc, face)
            righted = [replace(turned(look), lesson=lesson or look.lesson, view="") for look in wrong]
            self._correct([*ousting(self._store.looks, set(wrong), lesson), *righted])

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
                reader.disown(disc, name)
                look = replace(look, radius=float(disc.radius), setup=reader.setup_of(disc, name))
            if (face, look.picture) not in have:
                new.append(look)
        self._keep([*self._store.looks, *new], spare=self._room_for(name), lesson=tags.lesson)
        return [Lesson(name, teaching.warning(reader, *one, in_play=tags.in_play)) for one in examples]
