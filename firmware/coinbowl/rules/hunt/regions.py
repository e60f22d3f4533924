"""Regions: the creatures that live in a wilderness, how common each is, and the signs that it leaves."""

from typing import Annotated

from msgspec import Meta

from coinbowl.rules.fields import Line, Name, same_name
from coinbowl.rules.play import Play
from coinbowl.rules.questions import GM, Refused
from coinbowl.rules.state import Fact, Part, State, Value

MOST_WEIGHT = 100  # of a whole region, so that one real die can roll on it
REAL_DICE = (4, 6, 8, 10, 12, 20, 100)


class Creature(Value):
    """One row of a region's table, with the omens that it leaves."""

    name: Name
    weight: Annotated[int, Meta(ge=1, le=MOST_WEIGHT)]
    omens: Annotated[tuple[Line, ...], Meta(max_length=20)]
    mighty: bool = False
    person: bool = False


class Region(Value):
    """A place to hunt, and what lives there."""

    name: str
    creatures: tuple[Creature, ...] = ()

    @property
    def entries(self) -> list[Creature]:
        """Its encounter table, on which each creature stands as often as its weight."""
        return [creature for creature in self.creatures for _ in range(creature.weight)]

    def creature(self, name: str) -> Creature | None:
        return next((creature for creature in self.creatures if same_name(creature.name, name)), None)


SHIPPED = (
    Region(
        "The Tanglewood",
        (
            Creature(
                "Red deer", 4, ("Neat slots pressed into the leaf mould", "Bark frayed at chest height")
            ),
            Creature("Wild boar", 3, ("Turf turned over as if by a plough", "Black bristles in dried mud")),
            Creature("Grey wolves", 2, ("Many paws, each set in the one before", "A cracked shin bone")),
            Creature("Poachers", 2, ("A wire snare, newly set", "Ashes hidden under moss"), person=True),
            Creature("The moss bear", 1, ("Claw marks higher than a rider", "A hive, bitten in two"), True),
        ),
    ),
    Region(
        "Sallow Fen",
        (
            Creature("Greylag geese", 4, ("Down caught along the reeds", "A bank grazed short and slick")),
            Creature("Marsh elk", 3, ("Deep holes, slowly filling", "Lilies torn up by the root")),
            Creature("Giant leeches", 2, ("An otter, whole but weightless", "Ripples against the wind")),
            Creature("Eel catchers", 2, ("A wicker trap on a pole", "Stilt marks in the mud"), person=True),
            Creature(
                "The fen wyrm", 1, ("A furrow as wide as a punt", "Frogs gone silent all at once"), True
            ),
        ),
    ),
    Region(
        "The Shivering Fells",
        (
            Creature("Mountain hare", 4, ("A warm hollow in the heather", "Twigs nipped off on the slant")),
            Creature(
                "Ibex", 3, ("Pebbles still trickling down the scree", "A rock licked smooth for its salt")
            ),
            Creature("Snow lynx", 2, ("Round prints with no claws", "A kill, scraped over with snow")),
            Creature("Cattle thieves", 2, ("Shod hooves among unshod", "A cut halter"), person=True),
            Creature("The storm roc", 1, ("A feather as long as an oar", "A ram’s skull on a spire"), True),
        ),
    ),
)


class Regions(Part):
    """The campaign's regions."""

    all: tuple[Region, ...] = SHIPPED

    def find(self, name: str) -> Region | None:
        return next((region for region in self.all if same_name(region.name, name)), None)

    def named(self, name: str) -> Region:
        if (region := self.find(name)) is None:
            raise Refused(f"There is no region called “{name}”: a hunt needs a wilderness.")
        return region


class RegionWritten(Fact, tag="region_written"):
    """`region` takes the place of the one called `was`. Either may be missing."""

    bookkeeping = True

    was: str | None
    region: Region | None

    def apply(self, state: State) -> State:
        regions = [self.region if region.name == self.was else region for region in state[Regions].all]
        return state.change(Regions, all=tuple(filter(None, [*regions, None if self.was else self.region])))


def roll_creature(play: Play, region: Region) -> Creature:
    entries = region.entries
    if len(region.creatures) == 1:
        return entries[0]
    sides = next(sides for sides in REAL_DICE if sides >= len(entries))
    fair = sides - sides % len(entries)  # faces past this would favour the first creatures
    prompt = "The region’s table"
    while (face := play.die("creature", prompt, sides, by=GM)) > fair:
        prompt = "Past the table’s end: roll again"
    return entries[(face - 1) % len(entries)]
