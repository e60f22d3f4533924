"""The GM's work on regions. Whatever knows a region or a creature by name follows it to a new one."""

from coinbowl.rules.fields import Name, same_name, tidy, tidy_lines
from coinbowl.rules.hunt.hunting import Hunting
from coinbowl.rules.hunt.marks import Marks, OldNames
from coinbowl.rules.hunt.party import Party, PartyFormed
from coinbowl.rules.hunt.regions import MOST_WEIGHT, Creature, Region, Regions, RegionWritten
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Fact, State

MOST_REGIONS = 50


class CreatureRenamed(Fact, tag="creature_renamed"):
    """Marks, omens and what the last hunt found go on meaning the same creature."""

    bookkeeping = True

    was: str
    name: str
    in_secret: bool = False  # the players go on using the name that they know

    def apply(self, state: State) -> State:
        def now(name: str) -> str:
            return self.name if same_name(name, self.was) else name

        if self.in_secret:
            old_names = dict(state[OldNames].by_creature)
            old_names[self.name] = old_names.pop(self.was, self.was)
            state = state.change(OldNames, by_creature=old_names)
        hunting = state[Hunting]
        marks = {hunter: mark.but(beast=now(mark.beast)) for hunter, mark in state[Marks].by_hunter.items()}
        return state.change(Marks, by_hunter=marks).change(
            Hunting,
            omens=tuple(omen.but(creature=now(omen.creature)) for omen in hunting.omens),
            followed=tuple(omen.but(creature=now(omen.creature)) for omen in hunting.followed),
            known=tuple(sorted(set(map(now, hunting.known)))),
            prey=hunting.prey and hunting.prey.but(name=now(hunting.prey.name)),
            met=hunting.met and now(hunting.met),
        )


class NameRegion(GameCommand, tag="name_region"):
    """Add an empty region or, given `region`, rename that one."""

    gm_only = True

    name: Name
    region: Name | None = None

    def run(self, play: Play) -> None:
        regions, name = play[Regions], tidy(self.name)
        old = regions.named(self.region) if self.region is not None else None
        if regions.find(name) not in (None, old):
            raise Refused(f"There is already a region called “{name}”.")
        if old is None and len(regions.all) >= MOST_REGIONS:
            raise Refused(f"A campaign has room for {MOST_REGIONS} regions.")
        play.record(RegionWritten(old.name, old.but(name=name)) if old else RegionWritten(None, Region(name)))
        if old and same_name(play[Party].region, old.name):
            play.record(PartyFormed(play[Party].but(region=name)))


class RemoveRegion(GameCommand, tag="remove_region"):
    """Remove a region."""

    gm_only = True

    region: Name

    def run(self, play: Play) -> None:
        play.record(RegionWritten(play[Regions].named(self.region).name, None))


class WriteCreature(GameCommand, tag="write_creature"):
    """Add `creature` to a region, put it in the place of the one called `was`, or just remove that one."""

    gm_only = True

    region: Name
    creature: Creature | None = None
    was: Name | None = None

    def run(self, play: Play) -> None:
        region = play[Regions].named(self.region)
        old, new = region.creature(self.was or ""), self.creature
        if old is None and (self.was or new is None):
            raise Refused(f"{region.name} has no creature called “{self.was or ''}”.")
        if new:
            omens = tuple(tidy_lines(omen, "An omen") for omen in new.omens if omen.strip())
            new = new.but(name=tidy(new.name), omens=omens)
            if not omens:
                raise Refused(f"{new.name} needs at least one omen.")
            if region.creature(new.name) not in (None, old):
                raise Refused(f"{region.name} already has {new.name}.")
        listed = [new if creature is old else creature for creature in region.creatures]
        creatures = tuple(filter(None, [*listed, None if old else new]))
        if (total := sum(creature.weight for creature in creatures)) > MOST_WEIGHT:
            raise Refused(f"A region’s weights add up to {MOST_WEIGHT} at most, and these make {total}.")
        play.record(RegionWritten(region.name, region.but(creatures=creatures)))
        if old and new and old.name != new.name and _is_the_one_meant(play.state, region, old):
            play.record(CreatureRenamed(old.name, new.name, in_secret=_is_known(play.state, old)))


def _is_the_one_meant(state: State, region: Region, creature: Creature) -> bool:
    """Where several regions have a creature of one name, a mark or an omen means the party's."""
    namesakes = [other.name for other in state[Regions].all if other.creature(creature.name)]
    return not set(namesakes) - {region.name} or state[Party].region == region.name


def _is_known(state: State, creature: Creature) -> bool:
    marked = (mark.beast for mark in state[Marks].by_hunter.values())
    return any(same_name(name, creature.name) for name in (*state[Hunting].known, *marked))
