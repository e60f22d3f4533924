"""What one tap on the Coins page did to the purse, and how to put it back."""

from collections.abc import Iterable
from dataclasses import dataclass

from coinbowl.rules.claims import Claim
from coinbowl.rules.questions import Refused
from coinbowl_vision import Disc, Purse
from coinbowl_vision.coins.knowledge import Knowledge
from coinbowl_vision.coins.looks import DieLook, Look


@dataclass(frozen=True)
class Change:
    """Only the looks that were changed are put back, so whatever has been learnt since is kept."""

    words: str
    version: int  # of the game
    before: Knowledge
    after: Knowledge
    swapped: str | None = None  # the kind whose faces changed places
    released: Claim | None = None  # on a kind that joined another

    def put_back(self, purse: Purse) -> None:
        old = _without(self.before.looks, self.after.looks)
        new = {look.id: look for look in _without(self.after.looks, self.before.looks)}
        if names := _kinds([*old, *new.values()]) & (_kinds(self.after.looks) ^ _kinds(purse.looks())):
            raise Refused(f"“{min(names)}” has been renamed, forgotten or taught since: undo that first.")
        if self.swapped:
            purse.swap_faces(self.swapped)
            return
        for look in (look for look in old if look.id in new):
            _change_back(purse, new[look.id], look)
        for look in (look for look in old if look.id not in new):  # last, when their faces have room again
            _teach_again(purse, look)
        for die in (die for die in self.before.dice if die not in self.after.dice):
            _teach_die_again(purse, die)


def _kinds(looks: Iterable[Look]) -> set[str]:
    return {look.kind for look in looks}


def _without(looks: tuple[Look, ...], others: tuple[Look, ...]) -> list[Look]:
    same = set(others)
    return [look for look in looks if look not in same]


def _change_back(purse: Purse, new: Look, old: Look) -> None:
    if not any((look.kind, look.id) == (new.kind, new.id) for look in purse.looks()):
        return  # the answer that taught it has been taken back
    if new.face != old.face:
        purse.turn_look(new.kind, new.id)
    if new.kind == old.kind:
        return
    kinds = _kinds(purse.looks())
    purse.move_look(new.kind, new.id, old.kind if old.kind in kinds else None)
    for made in _kinds(purse.looks()) - kinds:
        purse.rename(made, old.kind)


@dataclass(frozen=True, eq=False)
class _KeptDisc(Disc):
    """Compressing it again would make another picture, with another id."""

    picture: bytes = b""

    def jpeg(self) -> bytes:
        return self.picture


def _teach_again(purse: Purse, look: Look) -> None:
    disc = _KeptDisc(look.disc().pixels, picture=look.picture)
    purse.teach(disc, look.face, kind=look.kind, lesson=look.lesson, view=look.view, origin=look.origin)


def _teach_die_again(purse: Purse, die: DieLook) -> None:
    purse.bag.teach(
        die.picture,
        die.kind,
        die.face,
        pips=die.pips,
        up=die.up,
        lesson=die.lesson,
        view=die.view,
        origin=die.origin,
    )
