"""Hunter's Mark."""

from collections.abc import Iterable, Mapping

from msgspec import field

from coinbowl.rules.clock import DAY, Clock
from coinbowl.rules.fields import Name, same_name, tidy
from coinbowl.rules.house import HouseRules, require
from coinbowl.rules.hunt import HuntRules, HuntSheet
from coinbowl.rules.hunt.regions import Regions
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.roster import Character, Roster
from coinbowl.rules.state import Fact, Part, State, Value


class Mark(Value):
    beast: str
    pursued: int  # by the campaign clock


class Marks(Part):
    """The beast that each hunter has marked."""

    by_hunter: Mapping[int, Mark] = field(default_factory=dict)


class OldNames(Part):
    """What the players call each creature that the GM has renamed, until they next meet it."""

    by_creature: Mapping[str, str] = field(default_factory=dict)


def known_as(state: State, creature: str) -> str:
    return state[OldNames].by_creature.get(creature, creature)


def meant_by(state: State, name: str) -> str:
    """The creature that players mean by a name."""
    renamed = state[OldNames].by_creature.items()
    return next((now for now, was in renamed if same_name(was, name) or same_name(now, name)), name)


def learn_name(state: State, creature: str) -> State:
    old_names = state[OldNames].by_creature
    return state.change(OldNames, by_creature={now: was for now, was in old_names.items() if now != creature})


def can_mark(hunter: Character) -> bool:
    return hunter.sheet[HuntSheet].hunters_mark and hunter.sheet[HuntSheet].hunt_as != "neither"


def marked_beast(state: State, hunter: int) -> str | None:
    mark = state[Marks].by_hunter.get(hunter)
    if mark is None or state[Roster][hunter].retired or not can_mark(state[Roster][hunter]):
        return None
    return (
        None
        if state[HouseRules][HuntRules].marks_lapse and state[Clock].now - mark.pursued >= DAY
        else mark.beast
    )


def extra_damage(hunter: Character) -> int:
    return max(1, hunter.sheet[HuntSheet].hunt // 2)


def mark_damage(state: State, hunters: Iterable[int], beast: str) -> int:
    """What the strongest mark on the beast adds, whichever of these hunters made it."""
    markers = (hunter for hunter in hunters if same_name(marked_beast(state, hunter) or "", beast))
    return max((extra_damage(state[Roster][hunter]) for hunter in markers), default=0)


class BeastMarked(Fact, tag="beast_marked"):
    """A hunter has set or renewed their mark."""

    character: int
    beast: str
    renewed: bool = False  # by pursuing it
    by_new_name: bool = False  # the GM has renamed it, and the hunter knows

    def apply(self, state: State) -> State:
        state = learn_name(state, self.beast) if self.by_new_name else state
        mark = Mark(self.beast, state[Clock].now)
        return state.change(Marks, by_hunter={**state[Marks].by_hunter, self.character: mark})


class MarkBeast(GameCommand, tag="mark_beast"):
    """Put a Hunter's Mark on a beast in sight. It replaces the old mark."""

    character: Name
    beast: Name

    def run(self, play: Play) -> None:
        require(play, "hunt")
        hunter, beast = play[Roster].named(self.character), meant_by(play.state, tidy(self.beast))
        if not can_mark(hunter):
            raise Refused(f"{hunter.name} needs Hunter’s Mark, and Hunt as a Nature or a Tendency.")
        if any((creature := region.creature(beast)) and creature.person for region in play[Regions].all):
            raise Refused("A Hunter’s Mark is for a beast, never a person.")
        by_new_name = not same_name(known_as(play.state, beast), self.beast)
        play.record(BeastMarked(hunter.id, beast, by_new_name=by_new_name))
