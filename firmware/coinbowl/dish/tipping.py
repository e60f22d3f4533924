"""Set-up by tipping coins in: they are counted, sorted by face, learnt and claimed."""

from collections import Counter
from dataclasses import dataclass, replace

from coinbowl.dish.commands import NameHeads
from coinbowl.dish.kit import Kit
from coinbowl.dish.mount import Face
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import Quivers
from coinbowl.rules.quiver.claims import Claim, claim_on
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import State
from coinbowl_vision import Coin, Disc, Floor, is_unnamed
from coinbowl_vision.coins.sorting import sort_by_face

MOST_SAMPLES = 40  # coins that are sorted
MOST_PILES = 6  # that are shown
LOOKS_A_PILE = 6

Pile = tuple[Coin, ...]


@dataclass(frozen=True)
class Tipping:
    """One archer's coins so far. A handful is over when coins lie there, and none is of that handful."""

    character: int
    ammunition: int
    strangers: frozenset[int]  # coins that lay there already, and are somebody else's
    earlier: int = 0  # in the handfuls before this one
    handful: frozenset[int] = frozenset()  # every coin that has been seen in this one
    most: int = 0  # of them at once. A coin that is turned over is seen as a new one
    in_view: bool = False
    samples: Pile = ()
    piles: tuple[Pile, ...] = ()  # the samples by design, largest first

    @property
    def counted(self) -> int:
        return self.earlier + self.most

    def seeing(self, floor: Floor) -> "Tipping":
        if floor.fault:  # the coins that lie there will be seen as new ones
            return replace(self, handful=frozenset(), most=0, in_view=False) if self.in_view else self
        coins = [coin for coin in floor.coins if coin.id not in self.strangers]
        if floor.moving or not coins:
            return replace(self, in_view=bool(coins))
        ids = {coin.id for coin in coins}
        now = (
            replace(self, earlier=self.counted, handful=frozenset(), most=0)
            if ids.isdisjoint(self.handful)
            else self
        )
        samples = (*self.samples, *(coin for coin in coins if coin.id not in self.handful))[:MOST_SAMPLES]
        return replace(
            now, handful=now.handful | ids, most=max(now.most, len(ids)), in_view=True, samples=samples
        )

    @property
    def known_as(self) -> str | None:
        """The taught kind that most of them are read as."""
        kinds = Counter(coin.kind for coin in self.samples if coin.kind and not is_unnamed(coin.kind))
        return next((kind for kind, count in kinds.most_common(1) if count > len(self.samples) / 2), None)

    def rival(self, state: State) -> Claim | None:
        """The claim that someone else, or another kind of ammunition, has on coins like these."""
        claim = claim_on(state, self.known_as or "")
        return (
            claim
            if claim and (claim.character, claim.ammunition) != (self.character, self.ammunition)
            else None
        )


def piles_of(samples: Pile) -> tuple[Pile, ...]:
    """Beside two good piles, a coin by itself is only a poor picture of one of them."""
    piles = [tuple(samples[n] for n in group) for group in sort_by_face([coin.disc for coin in samples])]
    good = [pile for pile in piles if pile[1:]]
    return tuple(good if good[1:] else piles)[:MOST_PILES]


def learn(tipping: Tipping, command: NameHeads, state: State, kit: Kit, lesson: str) -> str:
    """Teach both faces, and give the kind's name. The piles show faces seen, so the mount plays no part."""
    heads = [pile for pile in tipping.piles if any(coin.id in command.piles for coin in pile)]
    if not heads or len(heads) == len(tipping.piles):
        raise Refused("The table needs to see both faces: choose heads, and turn some coins over if need be.")
    examples: list[tuple[Disc, Face]] = [
        (coin.disc, "heads" if pile in heads else "tails")
        for pile in tipping.piles
        for coin in pile[:LOOKS_A_PILE]
    ]
    kind = tipping.known_as if not tipping.rival(state) else None
    return kit.purse.teach_all(examples, kind=kind or _new_name(tipping, state, kit), lesson=lesson)[0].kind


def _new_name(tipping: Tipping, state: State, kit: Kit) -> str:
    """One that no other coin has, since a claim on it must cover these coins alone."""
    what = state[Quivers][tipping.character][tipping.ammunition].name if tipping.ammunition else "coins"
    name, taken = (
        f"{name_of(state, tipping.character)[:18]}’s {what[:16]}",
        {k.name.casefold() for k in kit.purse.kinds(quick=True)},
    )
    return next(new for new in (name, *(f"{name} {n}" for n in range(2, 99))) if new.casefold() not in taken)
