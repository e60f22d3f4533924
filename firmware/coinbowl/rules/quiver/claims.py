"""Claims: which kind of coin is whose shot."""

from coinbowl.rules.fields import Name, same_name, tidy
from coinbowl.rules.house import HouseRules, require
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import ORDINARY, Quivers, ammunition_named, has_perk, put_quiver
from coinbowl.rules.roster import Roster
from coinbowl.rules.state import Fact, Part, State, Value


class Claim(Value):
    """A landing of this taught coin is a shot of this archer's, with this ammunition."""

    coin: str
    character: int
    ammunition: int = ORDINARY


class Claims(Part):
    """At most one for each coin."""

    all: tuple[Claim, ...] = ()

    def but_for(self, coin: str) -> tuple[Claim, ...]:
        return tuple(claim for claim in self.all if not same_name(claim.coin, coin))


def claims(state: State) -> list[Claim]:
    """Those in force. An archer whose coins shoot by themselves has a claim on their lucky coin too."""
    playing = state[HouseRules].plays("quiver")
    made = [claim for claim in state[Claims].all if playing and not state[Roster][claim.character].retired]
    lucky = (
        Claim(coin, archer)
        for archer in dict.fromkeys(claim.character for claim in made)
        if (coin := state[Quivers][archer].lucky_kind) and has_perk(state, archer, "lucky_arrow")
    )
    return [*made, *(new for new in lucky if not any(same_name(new.coin, old.coin) for old in made))]


def claim_on(state: State, coin: str) -> Claim | None:
    return next((claim for claim in claims(state) if same_name(claim.coin, coin)), None)


class CoinClaimed(Fact, tag="coin_claimed"):
    bookkeeping = True

    claim: Claim

    def apply(self, state: State) -> State:
        archer = self.claim.character  # who is one from now on, even with no arrows yet
        state = put_quiver(state, archer, state[Quivers][archer])
        return state.change(Claims, all=(*state[Claims].but_for(self.claim.coin), self.claim))


class CoinReleased(Fact, tag="coin_released"):
    """A coin is nobody's again."""

    bookkeeping = True

    claim: Claim

    def apply(self, state: State) -> State:
        return state.change(Claims, all=state[Claims].but_for(self.claim.coin))


class ClaimCoin(GameCommand, tag="claim_coin"):
    """From now on, a landing of that taught coin is a shot by that archer, with no press."""

    character: Name
    coin: Name
    ammunition: Name | None = None

    def run(self, play: Play) -> None:
        require(play, "quiver")
        archer = play[Roster].named(self.character)
        kind = ammunition_named(play.state, archer.id, self.ammunition)
        if (claim := Claim(tidy(self.coin), archer.id, kind.id)) in play[Claims].all:
            raise Refused(f"“{claim.coin}” is already {archer.name}’s.")
        play.record(CoinClaimed(claim))


class ReleaseCoin(GameCommand, tag="release_coin"):
    """End the claim on a coin, so that it needs a press again."""

    coin: Name

    def run(self, play: Play) -> None:
        claim = next((claim for claim in play[Claims].all if same_name(claim.coin, self.coin)), None)
        if claim is None:
            raise Refused(f"Nobody has claimed “{self.coin}”.")
        play.record(CoinReleased(claim))
