"""Claims: which kind of coin is whose, and the steps that go with a change to the purse."""

from coinbowl.rules.bowls import Bowl, ShotCommand, keeper
from coinbowl.rules.fields import Name, same_name
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Fact, Part, State, Value


class Claim(Value):
    """A landing of this taught coin stands for a command of this character's."""

    coin: str
    character: int
    ammunition: int = 0

    @property
    def bowl(self) -> Bowl:
        return Bowl(self.character, self.ammunition)

    def command(self, state: State) -> ShotCommand:
        return keeper().shoot(state, self.bowl)


class Claims(Part):
    """At most one for each coin."""

    all: tuple[Claim, ...] = ()

    def on(self, coin: str) -> Claim | None:
        return next((claim for claim in self.all if same_name(claim.coin, coin)), None)

    def but_for(self, coin: str) -> tuple[Claim, ...]:
        return tuple(claim for claim in self.all if not same_name(claim.coin, coin))


def claims(state: State) -> list[Claim]:
    """Those in force. Someone whose coins shoot by themselves has a claim on their lucky coin too."""
    playing = {bowl.character for bowl in keeper().bowls(state)} if state[Claims].all else set()
    made = Claims(tuple(claim for claim in state[Claims].all if claim.character in playing))
    owners = {claim.character for claim in made.all}
    lucky = keeper().lucky_coins(state).items()
    return [*made.all, *(Claim(coin, who) for who, coin in lucky if who in owners and not made.on(coin))]


def claim_on(state: State, coin: str | None) -> Claim | None:
    return Claims(tuple(claims(state))).on(coin) if coin else None


class ClaimCommand(GameCommand):
    """The base of the command that makes a claim."""

    character: Name
    coin: Name


class CoinReleased(Fact, tag="coin_released"):
    """A coin is nobody's again."""

    bookkeeping = True

    claim: Claim

    def apply(self, state: State) -> State:
        return state.change(Claims, all=state[Claims].but_for(self.claim.coin))


class ReleaseCoin(GameCommand, tag="release_coin"):
    """End the claim on a coin, so that it needs a press again."""

    coin: Name

    def run(self, play: Play) -> None:
        if (claim := play[Claims].on(self.coin)) is None:
            raise Refused(f"Nobody has claimed “{self.coin}”.")
        play.record(CoinReleased(claim))


class PurseChanged(Fact):
    """The base of the facts that go with a change to the purse, which an undo must take back with them."""

    bookkeeping = True

    coin: str


class CoinTaught(PurseChanged, tag="coin_taught"):
    lesson: str


class CoinForgotten(PurseChanged, tag="coin_forgotten"):
    lesson: str  # under which the purse keeps its looks aside

    def apply(self, state: State) -> State:
        return state.change(Claims, all=state[Claims].but_for(self.coin))


class CoinRenamed(PurseChanged, tag="coin_renamed"):
    name: str

    def apply(self, state: State) -> State:
        if (claim := state[Claims].on(self.coin)) is None:
            return state
        others = Claims(state[Claims].but_for(self.coin)).but_for(self.name)
        return state.change(Claims, all=(*others, claim.but(coin=self.name)))
