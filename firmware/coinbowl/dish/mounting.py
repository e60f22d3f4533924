"""Keeps results true when the mount changes.

A player names the face that is up, so a look taught at the table rests on the mount's being set rightly.
Each such look is tagged with the mount that it was taught through. While any has another mount than the
setting, the table cannot know whether the camera moved or the setting was wrong, and reads no result.
"""

from collections.abc import Iterable

from coinbowl.dish.mount import Face, Mount, through
from coinbowl_vision import Disc, Landing, Lesson, Purse

UNTAGGED = "unknown"  # the purse's tag for what the first release taught at the table


class Mounting:
    """The mount in force, between the faces that the purse knows and the results that the game wants."""

    def __init__(self, purse: Purse, mount: Mount) -> None:
        self._purse = purse
        self.mount = mount

    @property
    def in_doubt(self) -> bool:
        return bool(self._purse.views() - {self.mount, UNTAGGED})

    def adopt_untagged(self) -> None:
        """Until the setting is changed, those looks give the results that they always gave."""
        if UNTAGGED in self._purse.views():
            self._purse.change_view(UNTAGGED, self.mount, swap=False)

    def settle(self, *, moved: bool) -> None:
        """If the camera did not move, the old setting was wrong, and so is each face taught through it."""
        for view in self._purse.views() - {self.mount, UNTAGGED}:
            self._purse.change_view(view, self.mount, swap=not moved)

    def result_of(self, landing: Landing) -> Face | None:
        """The face that is up, or None where the table must ask."""
        face = landing.coin.face
        return through(self.mount, face) if face and not landing.doubt and not self.in_doubt else None

    def teach(self, shown: Iterable[tuple[Disc, Face]], lesson: str, kind: str | None = None) -> list[Lesson]:
        """Learn each disc from the face that was up. While the mount is in doubt, that teaches nothing."""
        if self.in_doubt:
            return []
        seen = [(disc, through(self.mount, up)) for disc, up in shown]
        return self._purse.teach_all(seen, kind=kind, lesson=lesson, view=self.mount)
