"""What one tap on the Coins page did to the purse, and how to put it back."""

from collections.abc import Iterable
from dataclasses import dataclass

from coinbowl.rules.claims import Claim
from coinbowl.rules.questions import Refused
from coinbowl_vision import Purse
from coinbowl_vision.coins.knowledge import Knowledge
from coinbowl_vision.coins.looks import Look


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
        changed = set(self.before.looks) ^ set(self.after.looks)
        if names := _kinds(changed) & (_kinds(self.after.looks) ^ _kinds(purse.looks())):
            raise Refused(f"“{min(names)}” has been renamed, forgotten or taught since: undo that first.")
        if self.swapped:
            purse.swap_faces(self.swapped)
        else:
            purse.put_back(self.before.looks, self.after.looks)
            purse.bag.put_back(self.before.dice, self.after.dice)


def _kinds(looks: Iterable[Look]) -> set[str]:
    return {look.kind for look in looks}
