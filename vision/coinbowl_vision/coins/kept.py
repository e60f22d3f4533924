"""The looks that are kept, and every way of mending them."""

import dataclasses
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from coinbowl_vision.bag import Bag
from coinbowl_vision.coins.cache import DesignCache
from coinbowl_vision.coins.contents import Contents, pocketed
from coinbowl_vision.coins.disc import FACES, Face
from coinbowl_vision.coins.gauge import Gauge
from coinbowl_vision.coins.looks import DieLook, Look, as_before, ousting, without_lesson
from coinbowl_vision.coins.names import as_known, folded, is_unnamed, next_unnamed, printable, tidy_name
from coinbowl_vision.coins.pockets import Oddity, Pocket
from coinbowl_vision.coins.store import Store
from coinbowl_vision.errors import VisionError

MOST_KINDS = 40
MOST_LOOKS = 16  # of one face of one kind
OTHER_FACE: dict[Face, Face] = {"heads": "tails", "tails": "heads"}


class KeptLooks:
    """Any thread may change it. Readers take no lock: a change is built aside, saved and swapped in."""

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

    def looks(self) -> tuple[Look, ...]:
        """Oldest first. It is the same tuple until something changes."""
        return self._store.in_use

    def oddities(self) -> dict[Look, Oddity]:
        return {look: odd for own in self._now.pockets.values() for look, odd in own.oddities().items()}

    def views(self) -> frozenset[str]:
        """The views that looks were taught through."""
        coins, dice = (look.view for look in self.looks()), (look.view for look in self.bag.looks)
        return frozenset({*coins, *dice} - {""})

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

    def set_claimed(self, kinds: Iterable[str]) -> None:
        """The kinds that belong to someone. An unnamed one then neither yields to a rival nor makes room."""
        with self._lock:
            claimed = frozenset(as_known(kind, self._now.pockets) for kind in kinds)
            if claimed != self._now.claimed:
                self._now = dataclasses.replace(self._now, claimed=claimed)

    def camera_moved(self) -> None:
        """Trust no size or colour until a coin has been measured again."""
        with self._lock:
            self._now = dataclasses.replace(self._now, gauge=Gauge())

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
                    lambda look: replace(turned(look) if swap else look, view=new),
                )
                self.bag.change_view(old, new, wrong=swap)
        if not swap:
            self.camera_moved()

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

    def swap_faces(self, kind: str) -> None:
        with self._lock:
            self._edit(self._of(kind), turned)

    def drop_look(self, kind: str, look_id: str) -> None:
        with self._lock:
            self._edit(self._of(kind, look_id), lambda look: None)

    def turn_look(self, kind: str, look_id: str) -> None:
        """It shows the other face. A person has seen the picture, so that no longer rests on the mount."""
        with self._lock:
            self._edit(self._of(kind, look_id), lambda look: replace(turned(look), view=""))

    def move_look(self, kind: str, look_id: str, to: str | None) -> None:
        """It belongs to another kind, or to a new one of its own."""
        with self._lock:
            name = self._known(to) if to else self._new_name()
            self._check_room([name])
            self._edit(self._of(kind, look_id), lambda look: replace(look, kind=name))

    def put_back(self, before: Sequence[Look], after: Sequence[Look]) -> None:
        """Take back the change that made the one list of looks into the other."""
        with self._lock:
            self._correct(as_before(self._store.looks, before, after))

    def back_up(self) -> None:
        """Bring the backup up to date. Only what has changed is written."""
        self._store.back_up()
        self._dice.back_up()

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


def turned(look: Look) -> Look:
    return replace(look, face=OTHER_FACE[look.face])


def _full() -> VisionError:
    return VisionError(f"The purse holds {MOST_KINDS} kinds of coin at most: forget one first.")
