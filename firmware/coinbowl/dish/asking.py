"""What the table asks about coins, where it would otherwise have to guess."""

from collections.abc import Sequence

from coinbowl.dish.mount import Face
from coinbowl.dish.owed_flips import OwedFlips
from coinbowl.engine.commands import Cancel
from coinbowl.engine.feed import Feed
from coinbowl.engine.game import Game
from coinbowl.rules.happenings import Happening
from coinbowl.rules.owed import Landed, OwedFlip, ShareOut
from coinbowl.rules.quiver.claims import Claim
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.quiver.mending import WhoseShot
from coinbowl.rules.quiver.shots import ChooseCoin
from coinbowl.rules.roster import name_of
from coinbowl_vision import Landing


class Asking:
    """Puts each such question, and takes it back when it turns out to be needless."""

    def __init__(self, game: Game, owed: OwedFlips, feed: Feed) -> None:
        self._game, self._owed, self._feed = game, owed, feed

    def which_face(self, flip: OwedFlip) -> None:
        name = name_of(self._game.state, flip.character)
        self._feed.add(Happening("unsure", f"{name}, I can’t tell: heads or tails?", name))

    def still_waiting(self, flip: OwedFlip) -> None:
        name = name_of(self._game.state, flip.character)
        self._feed.add(Happening("overdue", f"{name}, flip your coin.", name))

    def each_face(self, flips: Sequence[OwedFlip]) -> None:
        """Several archers' coins are down, and one cannot be read."""
        for flip in flips:
            self._owed.mark(flip.id, "unsure")
        self._feed.say(
            "The camera cannot tell whose coin is which face: each archer, give your own.", "unsure"
        )

    def whose_is_which(self, coins: Sequence[Landed], flips: Sequence[OwedFlip]) -> None:
        if (sharing := self._game.waiting_for(ShareOut)) and isinstance(
            asked := sharing.pending.command, ShareOut
        ):
            self._game.do(Cancel(sharing.id))
            coins, flips = [*asked.coins, *coins], self._owed.free()
        self._game.do(ShareOut(tuple(coins[: len(flips)]), tuple(flip.id for flip in flips)), defaults=True)

    def whose_shot(self, landing: Landing, claims: Sequence[Claim], result: Face | None) -> None:
        coins = tuple(claim.coin for claim in claims)
        self._game.do(WhoseShot(landing.coin.id, coins, result, nudged=landing.doubt == "nudge"))

    def which_counts(self, flip: int, second: Face | None) -> bool:
        """A second coin has landed for one shot. Says whether that leaves anything to ask."""
        combat = self._game.state[Combat]
        shot = None if combat.searching else combat.shot(flip)
        if shot is None or shot.result == second or self._game.waiting_for(ChooseCoin):
            return False
        self._game.do(ChooseCoin(flip))
        return True

    def both_count(self) -> None:
        """The second coin has turned out to have a shot of its own."""
        if asked := self._game.waiting_for(ChooseCoin):
            self._game.do(Cancel(asked.id))

    def throw_again(self, thrown: int, owed: Sequence[OwedFlip]) -> None:
        name = name_of(self._game.state, owed[0].character)
        self._feed.say(f"{thrown} coins landed, and {name} owes {len(owed)}: throw them again.", "refused")
