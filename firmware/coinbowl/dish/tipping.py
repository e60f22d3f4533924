"""Set-up by tipping coins in: they are counted, and sorted by face."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from coinbowl.dish.mount import Face
from coinbowl.rules.bowls import Bowl
from coinbowl.rules.claims import Claim, claim_on
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import State
from coinbowl_vision import Coin, Disc, Floor, is_unnamed
from coinbowl_vision.coins.sorting import sort_by_face

MOST_SAMPLES = 40  # coins that are sorted
MOST_PILES = 6  # that are shown
LOOKS_A_PILE = 6
MOST_LIFTED = 2  # coins that are picked up to be put back, as when they overlap

Pile = tuple[Coin, ...]


@dataclass(frozen=True)
class Tipping:
    """One bowl's coins so far. Each that comes is counted, unless it is one that was lifted and put back."""

    bowl: Bowl
    strangers: frozenset[int]  # coins on the floor that are somebody else's
    counted: int = 0
    seen: frozenset[int] = frozenset()  # every coin that has been counted, or been taken for one that was
    lying: frozenset[int] = frozenset()  # at the last rest
    lifted: int = 0  # since the last that was counted
    thrown: frozenset[int] = frozenset()  # seen to fall in, and not to be laid down
    blinded: bool = False  # the coins that lay there will be seen as new ones
    samples: Pile = ()
    piles: tuple[Pile, ...] = ()  # the samples by design, largest first

    def seeing(self, floor: Floor) -> "Tipping":
        thrown = self.thrown | {one.coin.id for one in floor.landings if not (one.doubt or one.by_hand)}
        if floor.fault or floor.moving:
            return replace(self, thrown=thrown, blinded=self.blinded or bool(floor.fault))
        coins = [coin for coin in floor.coins if coin.id not in self.strangers]
        if self.blinded and not coins:  # the camera may not have found them again yet
            return self
        ids = frozenset(coin.id for coin in coins)
        new, lifted = (
            ids - self.seen,
            max(0, self.lifted + len(self.lying - ids) - len((ids & self.seen) - self.lying)),
        )
        put_back = self._put_back(new, thrown, lifted, stayed=bool(ids - new))
        return replace(
            self,
            counted=self.counted + len(new) - put_back,
            seen=self.seen | ids,
            lying=ids,
            lifted=lifted - put_back if ids and put_back == len(new) else 0,
            thrown=thrown,
            blinded=False,
            samples=(*self.samples, *(coin for coin in coins if coin.id in new))[:MOST_SAMPLES],
        )

    def _put_back(self, new: frozenset[int], thrown: frozenset[int], lifted: int, *, stayed: bool) -> int:
        """How many of the new coins are old ones again."""
        if self.blinded:
            return min(len(new), lifted)
        if not stayed or len(new) > lifted:
            return 0
        if len(self.piles) == 1:  # the table has asked for some to be turned over
            return len(new)
        return len(new - thrown) if lifted <= MOST_LIFTED else 0

    @property
    def known_as(self) -> str | None:
        """The taught kind that most of them are read as."""
        kinds = Counter(coin.kind for coin in self.samples if coin.kind and not is_unnamed(coin.kind))
        return next((kind for kind, count in kinds.most_common(1) if count > len(self.samples) / 2), None)

    def rival(self, state: State) -> Claim | None:
        """The claim that someone else, or another kind of ammunition, has on coins like these."""
        claim = claim_on(state, self.known_as)
        return claim if claim and claim.bowl != self.bowl else None

    def examples(self, heads: Collection[int]) -> list[tuple[Disc, Face]]:
        """Given a coin of each pile that is heads. The piles show faces seen, so the mount plays no part."""
        chosen = [pile for pile in self.piles if any(coin.id in heads for coin in pile)]
        if not chosen or len(chosen) == len(self.piles):
            raise Refused(
                "The table needs to see both faces: choose heads, and turn some coins over if need be."
            )
        return [
            (coin.disc, "heads" if pile in chosen else "tails")
            for pile in self.piles
            for coin in pile[:LOOKS_A_PILE]
        ]


def piles_of(samples: Pile) -> tuple[Pile, ...]:
    """Beside two good piles, a coin by itself is only a poor picture of one of them."""
    piles = [tuple(samples[n] for n in group) for group in sort_by_face([coin.disc for coin in samples])]
    good = [pile for pile in piles if pile[1:]]
    return tuple(good if good[1:] else piles)[:MOST_PILES]
