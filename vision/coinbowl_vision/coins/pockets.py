"""A kind's looks, and the designs that they show, which are worked out only when they are needed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from coinbowl_vision.coins.cache import DesignCache
from coinbowl_vision.coins.designs import Design, sort_looks, trusted, twin
from coinbowl_vision.coins.disc import FACES, Face
from coinbowl_vision.coins.looks import Look

Oddity = Literal["other face", "unlike", "poor"]


class Pocket:
    """All that is known of one kind. Its looks never change, so any thread may study it."""

    def __init__(self, looks: Sequence[Look], cache: DesignCache, earlier: "Pocket | None" = None) -> None:
        self.looks, self._cache = tuple(looks), cache
        self._earlier: Sequence[Design] = earlier._so_far() if earlier else ()
        self._studied: tuple[list[Design], bool] | None = None

    @cached_property
    def cache_path(self) -> Path:
        return self._cache.path(self.looks)

    @property
    def designs(self) -> list[Design]:
        return self.study()[0]

    @property
    def alike(self) -> bool:
        """Its faces can hardly be told apart."""
        return self.study()[1]

    @property
    def known_alike(self) -> bool:
        """The same at no cost: until it has been studied once, they are taken to differ."""
        return self._studied[1] if self._studied else self._cached_alike

    def oddities(self) -> dict[Look, Oddity]:
        """The looks that disagree with their fellows. It studies nothing, so until then there are none."""
        designs = self._studied[0] if self._studied else []
        agreed = {design.face for design in designs if len(design.looks) > 1}
        odd: dict[Look, Oddity] = {}
        for design in designs:
            if design.disputed:
                odd |= dict.fromkeys(design.looks, "other face")
            elif len(design.looks) == 1 and (design.poor[0] or design.face in agreed):
                odd[design.looks[0]] = "poor" if design.poor[0] else "unlike"
        return odd

    def showing(self, face: Face) -> list[Design]:
        return [design for design in self.designs if design.face == face]

    def count(self, face: Face) -> int:
        return sum(look.face == face for look in self.looks)

    def study(self) -> tuple[list[Design], bool]:
        # Not a cached_property, whose one lock would make each thread wait for another's kind.
        if self._studied is None:
            self._studied = self._cache.load(self.cache_path, self.looks) or self._work_out()
            self._earlier = ()
        return self._studied

    def spare(self, face: Face, most: int) -> set[Look]:
        """The commonest design gives up its poor and oldest looks, so that a rare one is not crowded out."""
        if self.count(face) <= most:
            return set()
        groups = [_poor_first(design) for design in self._sort(face)]
        excess = sum(map(len, groups)) - most
        return {max(groups, key=len).pop(0) for _ in range(excess)}

    @cached_property
    def _cached_alike(self) -> bool:
        return self._cache.alike(self.cache_path)

    def _so_far(self) -> Sequence[Design]:
        studied = self._studied or self._cache.load(self.cache_path, self.looks)
        return studied[0] if studied else self._earlier

    def _sort(self, face: Face) -> list[Design]:
        own = [look for look in self.looks if look.face == face]
        # Either face, as they may have been exchanged.
        sides = ([design for design in self._earlier if design.face == side] for side in FACES)
        begun = (side for side in sides if own and side and side[0].looks[0].picture == own[0].picture)
        return sort_looks(own, next(begun, ()))

    def _work_out(self) -> tuple[list[Design], bool]:
        designs = [design for face in FACES for design in self._sort(face)]
        designs = [replace(design, disputed=_is_disputed(design, designs)) for design in designs]
        believed = trusted(designs)
        heads, tails = ([design for design in believed if design.face == face] for face in FACES)
        alike = any(design.disputed for design in believed) and any(twin(design, tails) for design in heads)
        self._cache.save(self.cache_path, self.looks, designs, alike)
        return designs, alike


def _is_disputed(design: Design, designs: Sequence[Design]) -> bool:
    others = [
        other for other in designs if other.face != design.face and len(other.looks) >= len(design.looks)
    ]
    return twin(design, others) is not None


def _poor_first(design: Design) -> list[Look]:
    """But for the newest, which may show how the light is now."""
    *older, newest = zip(design.looks, design.poor, strict=True)
    return [look for look, _ in (*sorted(older, key=lambda one: not one[1]), newest)]
