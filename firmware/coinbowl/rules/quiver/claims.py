"""An archer's claim on a kind of coin, whose landings are then their shots."""

from coinbowl.rules.claims import Claim, ClaimCommand, Claims, CoinRenamed
from coinbowl.rules.fields import Name, same_name, tidy
from coinbowl.rules.house import HouseRules, require
from coinbowl.rules.play import Play, follows_up
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import AdjustQuiver, Quivers, ammunition_named, archers, put_quiver
from coinbowl.rules.roster import Roster
from coinbowl.rules.state import Fact, State


class CoinClaimed(Fact, tag="coin_claimed"):
    bookkeeping = True

    claim: Claim

    def apply(self, state: State) -> State:
        archer = self.claim.character  # who is one from now on, even with no arrows yet
        state = put_quiver(state, archer, state[Quivers][archer])
        return state.change(Claims, all=(*state[Claims].but_for(self.claim.coin), self.claim))


class ClaimCoin(ClaimCommand, tag="claim_coin"):
    """From now on, a landing of that taught coin is a shot by that archer, with no press."""

    ammunition: Name | None = None

    def run(self, play: Play) -> None:
        require(play, "quiver")
        archer = play[Roster].named(self.character)
        kind = ammunition_named(play.state, archer.id, self.ammunition)
        if (claim := Claim(tidy(self.coin), archer.id, kind.id)) in play[Claims].all:
            raise Refused(f"“{claim.coin}” is already {archer.name}’s.")
        play.record(CoinClaimed(claim))


@follows_up
def _rename_lucky_coins(play: Play) -> None:
    if isinstance(renamed := play.facts[0], CoinRenamed) and play[HouseRules].plays("quiver"):
        for archer in archers(play.state):
            lucky = play[Quivers][archer.id].lucky_kind
            if lucky != renamed.name and same_name(lucky, renamed.coin):
                AdjustQuiver(archer.name, lucky_kind=renamed.name).run(play)
