"""What the table has been told of its dice. They need no lesson, but each answer makes it ask less."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress

from msgspec.structs import replace

from coinbowl_vision.coins.looks import LARGEST_PICTURE, DieLook, Origin, as_before, ousting, without_lesson
from coinbowl_vision.coins.store import Store
from coinbowl_vision.dice.kinds import NUMBERS
from coinbowl_vision.errors import VisionError
from coinbowl_vision.floor import DieKind
from coinbowl_vision.jpegs import open_jpeg

MOST_LOOKS = 12  # of one face of one kind, whoever's die it is
LONGEST_SIDE = 512  # pixels


class Bag:
    """The purse's other half. It shares the purse's lock, lessons, backups and exports."""

    def __init__(
        self, store: Store[DieLook], lock: AbstractContextManager[object], clock: Callable[[], float]
    ) -> None:
        self._store, self._lock, self._clock = store, lock, clock

    @property
    def looks(self) -> tuple[DieLook, ...]:
        """Oldest first. It is the same tuple until something changes."""
        return self._store.in_use

    def teach(
        self,
        picture: bytes,
        kind: DieKind,
        face: int,
        *,
        pips: bool = False,
        up: int | None = None,
        lesson: str = "",
        view: str = "",
        origin: Origin = "play",
    ) -> None:
        """Learn that this JPEG shows that face. It replaces what was said of the same picture before."""
        new = checked(DieLook(kind, face, picture, pips, up, lesson, view, origin, self._clock()))
        with self._lock:
            earlier = [look for look in self.looks if look.picture == picture]
            fellows = [look for look in self._showing(kind, face) if look not in earlier]
            spare = {*earlier, *fellows[: -(MOST_LOOKS - 1)]}
            self._keep(ousting([*self._store.looks, new], spare, lesson), corrects=bool(earlier))

    def drop(self, look_id: str) -> None:
        with self._lock:
            old = self._find(look_id)
            self._keep([look for look in self._store.looks if look != old])

    def renumber(self, look_id: str, kind: DieKind, face: int) -> None:
        """A person has seen the picture and named it, so it no longer rests on the mount."""
        with self._lock:
            old = self._find(look_id)
            new = checked(replace(old, kind=kind, face=face, up=None, view=""))
            self._keep([new if look == old else look for look in self._store.looks])

    def put_back(self, before: Sequence[DieLook], after: Sequence[DieLook]) -> None:
        with self._lock:
            self._keep(as_before(self._store.looks, before, after))

    def unlearn(self, lesson: str) -> None:
        with self._lock:
            self._keep(without_lesson(self._store.looks, lesson))

    def change_view(self, old: str, new: str, *, wrong: bool) -> None:
        """A face that was known through a wrong view is forgotten, as not every die has the same opposite."""
        with self._lock:
            kept = (look for look in self._store.looks if not (wrong and look.view == old))
            self._keep([replace(look, view=new) if look.view == old else look for look in kept])

    def merge(self, arrivals: Sequence[DieLook]) -> None:
        """Add those that are new, where there is room."""
        with self._lock:
            have = {look.picture for look in self.looks}
            room = {
                (k, face): MOST_LOOKS - len(self._showing(k, face)) for k in NUMBERS for face in NUMBERS[k]
            }
            looks = list(self._store.looks)
            for look in arrivals:
                if look.picture not in have and room.get((look.kind, look.face), 1) > 0:
                    looks.append(checked(look))
                    have.add(look.picture)
                    room[look.kind, look.face] -= 1
            self._keep(looks, corrects=False)

    def _showing(self, kind: DieKind, face: int) -> list[DieLook]:
        return [look for look in self.looks if (look.kind, look.face) == (kind, face)]

    def _find(self, look_id: str) -> DieLook:
        if found := next((look for look in self.looks if look.id == look_id), None):
            return found
        raise VisionError("That look is no longer kept.")

    def _keep(self, looks: list[DieLook], *, corrects: bool = True) -> None:
        if looks != self._store.looks:
            self._store.save(looks, corrects=corrects)


def checked(look: DieLook) -> DieLook:
    for number in (look.face, look.up):
        if number is not None and number not in NUMBERS[look.kind]:
            raise VisionError(f"A {look.kind} has no {number}.")
    with suppress(OSError, SyntaxError, ValueError), open_jpeg(look.picture) as image:
        if max(image.size) <= LONGEST_SIDE and len(look.picture) <= LARGEST_PICTURE:
            image.load()
            return look
    raise VisionError(f"A picture of a {look.kind} is damaged.")
