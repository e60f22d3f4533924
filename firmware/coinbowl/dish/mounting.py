"""Keeps results true when the mount changes.

A player names the face that is up, so a look taught at the table rests on the mount's being set rightly.
Each such look is tagged with the mount that it was taught through. While any has another mount than the
setting, the table cannot know whether the camera moved or the setting was wrong, and reads no coin's result.
"""

from dataclasses import replace
from typing import TypeVar

from coinbowl.dish.mount import Face, Mount, through
from coinbowl.dish.throws import ThrownCoin, ThrownDie, Unthrown
from coinbowl_vision import Die, Purse
from coinbowl_vision.dice.opposites import teach_up, up_from_below
from coinbowl_vision.floor import DieKind

UNTAGGED = "unknown"  # the purse's tag for what the first release taught at the table

T = TypeVar("T", bound=ThrownCoin | ThrownDie | Unthrown)


class Mounting:
    """The mount in force, between the faces that the purse knows and the results that the game wants."""

    def __init__(self, purse: Purse, mount: Mount | None) -> None:
        self._purse = purse
        self.mount = mount  # None until someone has said

    @property
    def in_doubt(self) -> bool:
        return self.mount is not None and bool(self._purse.views() - {self.mount, UNTAGGED})

    def adopt_untagged(self) -> None:
        """Until the setting is changed, those looks give the results that they always gave."""
        if self.mount and UNTAGGED in self._purse.views():
            self._purse.change_view(UNTAGGED, self.mount, swap=False)

    def settle(self, *, moved: bool) -> None:
        """If the camera did not move, the old setting was wrong, and so is each face taught through it."""
        if self.mount:
            for view in self._purse.views() - {self.mount, UNTAGGED}:
                self._purse.change_view(view, self.mount, swap=not moved)

    def seen(self, up: Face) -> Face | None:
        """The face that the camera sees when this one is up, unless the mount is in doubt."""
        return through(self.mount, up) if self.mount and not self.in_doubt else None

    def read(self, thing: T) -> T:
        """With the result that is up, where the table need not ask for it."""
        if isinstance(thing, ThrownCoin):
            face = None if thing.landing.doubt == "hidden" else thing.landing.coin.face
            return replace(thing, result=face and self.seen(face))
        if isinstance(thing, ThrownDie) and self.mount == "below":
            up, known = up_from_below(thing.die, self._purse.bag)
            return replace(thing, result=up, guessed=up is not None and not known)
        if isinstance(thing, ThrownDie) and self.mount == "above":
            return replace(thing, result=thing.die.face, guessed=False)
        return thing

    def teach_die(self, die: Die, kind: DieKind, up: int, lesson: str) -> None:
        if self.mount == "above":
            self._purse.bag.teach(
                die.picture, kind, up, pips=die.pips and kind == "d6", lesson=lesson, view="above"
            )
        elif self.mount == "below" and kind == die.kind:
            teach_up(die, up, self._purse.bag, lesson=lesson, view="below")
