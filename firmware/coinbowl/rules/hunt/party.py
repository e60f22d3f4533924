"""Who hunts, where, and with what pool. It is remembered, so that one press is enough."""

from typing import Annotated, Literal

from msgspec import Meta

from coinbowl.rules.fields import Name
from coinbowl.rules.house import require
from coinbowl.rules.hunt import HuntSheet
from coinbowl.rules.hunt.dice import MOST_DICE
from coinbowl.rules.hunt.regions import Region, Regions
from coinbowl.rules.load.packs import encumbrance
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.roster import MOST_CHARACTERS, Character, Roster
from coinbowl.rules.state import Fact, Part, State, Value

Wit = Literal["intuition", "knowledge"]
Tested = Literal["better", Wit]


class Party(Part):
    """Who hunts, where, and with what edges."""

    leader: int | None = None
    others: tuple[int, ...] = ()
    edges: int = 0
    region: str = ""
    tested: Tested = "better"
    for_mark: int | None = None  # the hunter whose marked beast the hunt is for


class Pool(Value):
    """The party, checked against the sheets as they are now."""

    hunters: tuple[Character, ...]  # the leader first
    region: Region
    tested: Wit
    encumbrance: int
    edges: int

    @property
    def scouts(self) -> int:
        return sum(hunter.sheet[HuntSheet].scout for hunter in self.hunters)

    @property
    def dice(self) -> int:
        return 3 + len(self.hunters) - 1 + self.edges + self.scouts

    @property
    def score(self) -> int:
        return int(getattr(self.hunters[0].sheet, self.tested)) - self.encumbrance


def pool(state: State) -> Pool:
    party, roster = state[Party], state[Roster]
    if party.leader is None or roster[party.leader].retired:
        raise Refused("There is no hunting party yet: choose a leader on the phone’s Hunt page.")
    leader, others = (
        roster[party.leader],
        [roster[other] for other in party.others if not roster[other].retired],
    )
    if leader.sheet[HuntSheet].hunt_as != "nature":
        raise Refused(f"{leader.name} cannot lead a hunt without Hunt as a Nature.")
    for hunter in others:
        if hunter.sheet[HuntSheet].hunt_as == "neither":
            raise Refused(f"{hunter.name} cannot join a hunt without Hunt as a Nature or a Tendency.")
    better: Wit = (
        "knowledge" if leader.sheet[HuntSheet].knowledge > leader.sheet[HuntSheet].intuition else "intuition"
    )
    tested = better if party.tested == "better" else party.tested
    region = state[Regions].named(party.region)
    found = Pool((leader, *others), region, tested, encumbrance(state, leader.id), party.edges)
    if found.dice > MOST_DICE:
        raise Refused(f"A hunt rolls {MOST_DICE} dice at most, and this one would roll {found.dice}.")
    return found


class PartyFormed(Fact, tag="party_formed"):
    """The hunting party has changed."""

    bookkeeping = True

    party: Party

    def apply(self, state: State) -> State:
        return state.change(Party, **{name: getattr(self.party, name) for name in Party.__struct_fields__})


class FormParty(GameCommand, tag="form_party"):
    """Say who hunts, and where. `for_mark` names the hunter whose marked beast the hunt is for."""

    leader: Name
    region: Name
    others: Annotated[tuple[Name, ...], Meta(max_length=MOST_CHARACTERS)] = ()
    edges: Annotated[int, Meta(ge=0, le=MOST_DICE - 3)] = 0
    tested: Tested = "better"
    for_mark: Name | None = None

    def run(self, play: Play) -> None:
        require(play, "hunt")
        roster = play[Roster]
        leader = roster.named(self.leader).id
        others = tuple(sorted({roster.named(name).id for name in self.others} - {leader}))
        marker = None if self.for_mark is None else roster.named(self.for_mark)
        if marker and marker.id not in (leader, *others):
            raise Refused(f"{marker.name} is not in the party, so the hunt cannot be for their mark.")
        region = play[Regions].named(self.region).name
        play.record(
            PartyFormed(Party(leader, others, self.edges, region, self.tested, marker.id if marker else None))
        )
        pool(play.state)  # refuses a party that could not hunt
