"""Whose coin is this?"""

from collections.abc import Sequence

from coinbowl.dish.lessons import Lessons
from coinbowl.dish.owed_flips import OwedFlips
from coinbowl.engine.game import Game
from coinbowl.rules.house import HouseRules
from coinbowl.rules.owed import Owed, OwedFlip, ShareOut
from coinbowl.rules.quiver import QuiverRules
from coinbowl.rules.quiver.bowl import Quivers
from coinbowl.rules.quiver.claims import Claim, claim_on, claims
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.quiver.search import Search
from coinbowl_vision import Landing


class Owners:
    """Finds a landing's flip. It changes nothing."""

    def __init__(self, game: Game, owed: OwedFlips, lessons: Lessons) -> None:
        self._game, self._owed, self._lessons = game, owed, lessons

    def lucky_for(self, landing: Landing) -> tuple[int, ...]:
        quivers = self._game.state[Quivers].by_archer
        return tuple(archer for archer, quiver in quivers.items() if quiver.lucky_kind == landing.coin.kind)

    def worth_gathering(self, landed: int) -> bool:
        """Whether the rest of the throw could change whose these coins are."""
        free = self._owed.free()
        several_archers = len({flip.character for flip in free}) > 1
        return bool(free) and (free[0].by_the_handful or (several_archers and landed < len(free)))

    def contested(self, landings: Sequence[Landing]) -> bool:
        """Whether it matters whose coin is which, and the order of the shots does not tell."""
        free, results = self._owed.free(), [self._lessons.result_of(landing) for landing in landings]
        owners = {flip.character for flip in free[: len(landings)]}
        differ = len(set(zip(results, map(self.lucky_for, landings), strict=True))) > 1
        sharing = bool(free) and self._game.waiting_for(ShareOut) is not None
        return sharing or self._owed.overtaken() or (len(owners) > 1 and (differ or None in results))

    def held_by_nudges(self, landings: Sequence[Landing]) -> list[OwedFlip]:
        """If a possible nudge holds one archer's flip while another's is free, a new coin may be either's."""
        free = self._owed.free()
        nudged = [flip for flip, held in self._held() if held.doubt == "nudge"]
        thrown = any(landing.doubt != "nudge" for landing in landings)
        return nudged if free and thrown and any(f.character != free[0].character for f in nudged) else []

    def next_flip(self, landing: Landing, owner: Claim | None = None) -> OwedFlip | None:
        """The oldest free flip, or an unsure one whose coin was picked up again, or never thrown at all."""
        replaced = [
            flip
            for flip, held in self._held()
            if landing.doubt != "nudge"
            and (held.doubt == "nudge" or not (held.doubt or self._lessons.lies_there(held)))
        ]
        flips = [*self._owed.free(), *replaced]
        if owner:
            own = (flip for flip in flips if flip.character == owner.character)
            flips = sorted(own, key=lambda flip: flip.ammunition != owner.ammunition)
        return next(iter(flips), None)

    def claimants(self, landing: Landing) -> tuple[list[Claim], bool]:
        """The claims that a coin may fall under, and whether it surely falls under the first."""
        state, coin = self._game.state, landing.coin
        if state[Combat].searching or self._game.waiting_for(Search):
            return [], False
        if coin.kind is None:
            return claims(state), False
        found = [claim_on(state, kind) for kind in (coin.kind, *coin.rivals)]
        owners = {claim and (claim.character, claim.ammunition) for claim in found}
        return list(filter(None, found)), None not in owners and len(owners) == 1

    def hands_are_free(self) -> bool:
        """Whether a coin that nobody owes is a shot by the current archer."""
        state = self._game.state
        busy = state[Owed].queue or state[Combat].searching or self._game.waiting
        return state[HouseRules].plays("quiver") and state[HouseRules][QuiverRules].hands_free and not busy

    def _held(self) -> list[tuple[OwedFlip, Landing]]:
        unsure = (flip for flip in self._game.state[Owed].queue if flip.id in self._owed.unsure)
        return [(flip, held) for flip in unsure if (held := self._lessons.coin_of(flip.id))]
