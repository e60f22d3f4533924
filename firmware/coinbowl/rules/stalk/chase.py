"""The state of a stalk, and every fact that changes it."""

from typing import Literal

from coinbowl.rules.stalk import Point
from coinbowl.rules.stalk.hexes import Hex
from coinbowl.rules.stalk.maps import Maps
from coinbowl.rules.stalk.terrain import Map
from coinbowl.rules.state import Fact, Part, State, Value

RAISED_FOR = 3  # hexes or turns, for a raised chance; hexes, for a bed
MOST_CHANCE = 4
FINISHED_WITHIN = 2  # hexes
UNNAMED = "animal"  # the prey of a stalk that was stored before any had a name
FIRST_PREY = "red stag"

# What must happen next: a tracking roll, the roll for a move, the move, the hunter's choice, the shot's dice.
Phase = Literal["track", "stride", "move", "sight", "loosed"]
Ending = Literal["killed", "down", "finished", "abandoned"]
Lasting = Literal["scared", "dawdling", "limping", "alarm"]
Table = Literal["before", "after"]


class Sign(Value):
    at: Hex
    towards: Point


class Strike(Value):
    """A shot's dice, the shift spent on them, and the total that came of it."""

    d4: int
    d8: int
    pool: int
    total: int


class Chase(Value):
    """One stalk: its hunter, its map, and how far it has got."""

    hunter: int
    map: Map
    walked: tuple[Hex, ...]
    roamed: tuple[Hex, ...]  # the animal's hexes: the GM's secret
    prey: str = UNNAMED  # as it follows “the”
    phase: Phase = "track"
    paused: bool = False
    ending: Ending | None = None
    table: Table = "before"
    proximity: int = 0
    tracked: tuple[Table, int] | None = None  # the last tracking roll, until anything else happens
    stride: int = 0
    signs: tuple[Sign, ...] = ()
    lead: Point | None = None  # the sign found since the hunter last moved
    raised: tuple[int, ...] = ()  # the hexes left to each rise in the chance
    lasting: tuple[tuple[Lasting, int], ...] = ()  # with the turns left
    bed: int | None = None  # the Proximity that a bed has given so far
    seen: bool = False
    sent: Point | None = None
    lamed: Point | None = None
    shift: int = 0
    finishable: bool = False
    aims: int = 0
    aimed: bool = False
    pool: int = 0
    strike: Strike | None = None
    hit_well: bool = False  # with 8 or less
    trails_kept: bool = False
    just_struck: bool = False  # the hunter has done nothing since `strike`
    met: str = ""  # the creature of an encounter: for the GM to reveal

    @property
    def at(self) -> Hex:
        return self.walked[-1]

    @property
    def animal(self) -> Hex:
        return self.roamed[-1]

    @property
    def in_sight(self) -> bool:
        return self.phase in ("sight", "loosed")

    @property
    def hexes_apart(self) -> int:
        return self.at.distance(self.animal)

    @property
    def can_finish(self) -> bool:
        return self.finishable and self.hexes_apart <= FINISHED_WITHIN

    @property
    def heading(self) -> Point:
        return self.walked[-2].point(self.at) if len(self.walked) > 1 else "north"

    @property
    def chance(self) -> int:
        alarms = sum(what == "alarm" for what, _ in self.lasting)
        return min(MOST_CHANCE, 1 + len(self.raised) + alarms)

    def turns_of(self, kind: Lasting) -> list[int]:
        return [turns for what, turns in self.lasting if what == kind]


class Stalking(Part):
    """The stalk that is under way, or the last one."""

    chase: Chase | None = None  # it stays when it has ended, until the next

    @property
    def open(self) -> Chase | None:
        return None if self.chase is None or self.chase.ending else self.chase

    @property
    def next_prey(self) -> str:
        return self.chase.prey if self.chase and self.chase.prey != UNNAMED else FIRST_PREY


class StalkBegun(Fact, tag="stalk_begun"):
    hunter: int
    map: Map
    at: Hex
    animal: Hex
    prey: str = UNNAMED

    def apply(self, state: State) -> State:
        chase = Chase(self.hunter, self.map, (self.at,), (self.animal,), self.prey)
        return state.change(Stalking, chase=chase).change(Maps, last=self.map.name, stalked_on=self.map.name)


class ChaseFact(Fact):
    def changed(self, chase: Chase) -> Chase:
        return chase

    def apply(self, state: State) -> State:
        if (chase := state[Stalking].chase) is None:
            raise LookupError("no stalk has begun")
        return state.change(Stalking, chase=self.changed(chase))


class StrideRolled(ChaseFact, tag="stride_rolled"):
    hexes: int

    def changed(self, chase: Chase) -> Chase:
        return chase.but(phase="move", stride=self.hexes)


class HunterMoved(ChaseFact, tag="hunter_moved"):
    """The hunter has walked or crept along a path."""

    path: tuple[Hex, ...]
    creeping: bool = False

    def changed(self, chase: Chase) -> Chase:
        raised = tuple(left - len(self.path) for left in chase.raised if left > len(self.path))
        phase = chase.phase if self.creeping else "track"
        moved = chase.but(walked=chase.walked + self.path, raised=raised, phase=phase, stride=0)
        return moved.but(lead=None, tracked=None, just_struck=False)


class AnimalMoved(ChaseFact, tag="animal_moved"):
    path: tuple[Hex, ...]
    in_sight: bool = False

    def changed(self, chase: Chase) -> Chase:
        return chase.but(roamed=chase.roamed + self.path)


class AnimalSent(ChaseFact, tag="animal_sent"):
    towards: Point

    def changed(self, chase: Chase) -> Chase:
        return chase.but(sent=self.towards)


class TurnPassed(ChaseFact, tag="turn_passed"):
    def changed(self, chase: Chase) -> Chase:
        return chase.but(sent=None, lasting=tuple((what, n - 1) for what, n in chase.lasting if n > 1))


class LastingBegun(ChaseFact, tag="lasting_begun"):
    what: Lasting
    turns: int

    def changed(self, chase: Chase) -> Chase:
        return chase.but(lasting=(*chase.lasting, (self.what, self.turns)))


class StalkPaused(ChaseFact, tag="stalk_paused"):
    """An encounter begins, or is over."""

    paused: bool
    creature: str = ""

    def changed(self, chase: Chase) -> Chase:
        return chase.but(paused=self.paused, met=self.creature)


class Tracked(ChaseFact, tag="tracked"):
    """A roll on a tracking table."""

    table: Table
    die: int
    total: int

    def changed(self, chase: Chase) -> Chase:
        return chase.but(phase="stride", tracked=(self.table, self.total))


class ProximityChanged(ChaseFact, tag="proximity_changed"):
    proximity: int

    def changed(self, chase: Chase) -> Chase:
        return chase.but(proximity=self.proximity)


class ChanceRaised(ChaseFact, tag="chance_raised"):
    hexes: int

    def changed(self, chase: Chase) -> Chase:
        return chase.but(raised=(*chase.raised, self.hexes))


class BedCounted(ChaseFact, tag="bed_counted"):
    bonus: int | None

    def changed(self, chase: Chase) -> Chase:
        return chase.but(bed=self.bonus)


class SignFound(ChaseFact, tag="sign_found"):
    towards: Point
    glimpse: bool = False

    def changed(self, chase: Chase) -> Chase:
        return chase.but(signs=(*chase.signs, Sign(chase.at, self.towards)), lead=self.towards)


class AnimalSeen(ChaseFact, tag="animal_seen"):
    """The animal is in sight, and where."""

    at: Hex
    hexes: int
    towards: Point
    shift: int = 0
    finishable: bool = False

    def changed(self, chase: Chase) -> Chase:
        seen = chase.but(phase="sight", seen=True, shift=self.shift, finishable=self.finishable)
        return seen.but(roamed=(*chase.roamed, self.at))


class AnimalLamed(ChaseFact, tag="animal_lamed"):
    towards: Point

    def changed(self, chase: Chase) -> Chase:
        return chase.but(lamed=self.towards)


class AnimalFled(ChaseFact, tag="animal_fled"):
    """It runs out of the hunter's sight."""

    towards: Point

    def changed(self, chase: Chase) -> Chase:
        signs = (*chase.signs, Sign(chase.animal, self.towards))
        lost = chase.but(phase="stride", shift=0, aimed=False, finishable=False, tracked=None)
        return lost.but(signs=signs, lead=chase.at.point(chase.animal))


class CreepFailed(ChaseFact, tag="creep_failed"):
    def changed(self, chase: Chase) -> Chase:
        return chase.but(just_struck=False)


class Aimed(ChaseFact, tag="aimed"):
    def changed(self, chase: Chase) -> Chase:
        return chase.but(aimed=True, aims=chase.aims + 1, just_struck=False)


class ArrowLoosed(ChaseFact, tag="arrow_loosed"):
    """The hunter has shot at the animal."""

    pool: int

    def changed(self, chase: Chase) -> Chase:
        return chase.but(phase="loosed", pool=self.pool, aimed=False, tracked=None, just_struck=False)


class ArrowStruck(ChaseFact, tag="arrow_struck"):
    strike: Strike

    def changed(self, chase: Chase) -> Chase:
        hit_well = chase.hit_well or 6 <= self.strike.total <= 8
        return chase.but(
            phase="sight", table="after", strike=self.strike, hit_well=hit_well, just_struck=True
        )


class Grazed(ChaseFact, tag="grazed"):
    row: int


class ChaseAdjusted(ChaseFact, tag="chase_adjusted"):
    proximity: int
    shift: int

    def changed(self, chase: Chase) -> Chase:
        return chase.but(proximity=self.proximity, shift=self.shift)


class StalkEnded(ChaseFact, tag="stalk_ended"):
    """The stalk is over, and how."""

    ending: Ending

    def changed(self, chase: Chase) -> Chase:
        by_the_shot = self.ending in ("killed", "down")
        return chase.but(ending=self.ending, paused=False, just_struck=by_the_shot)


class TrailsKept(ChaseFact, tag="trails_kept"):
    def changed(self, chase: Chase) -> Chase:
        return chase.but(trails_kept=True)
