"""The commands that reach into more than one system."""

from coinbowl.rules.bowls import ShotCommand
from coinbowl.rules.fields import Name
from coinbowl.rules.golden_fields.fates import end_if_lost
from coinbowl.rules.golden_fields.kids import Kids
from coinbowl.rules.house import HouseRules
from coinbowl.rules.owed import Owed
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import Arrows, ArrowsGained, archer_named
from coinbowl.rules.quiver.shots import loose
from coinbowl.rules.roster import CharacterRetired, Roster, enrol
from coinbowl.rules.stalk.chase import ArrowLoosed, Stalking
from coinbowl.rules.stalk.shot import check_range, shift_sources
from coinbowl.rules.stalk.turns import roll_on


class AddCharacter(GameCommand, tag="add_character"):
    """Add a character. One with arrows is an archer."""

    name: Name
    arrows: Arrows = 0

    def run(self, play: Play) -> None:
        character = enrol(play, self.name)
        if self.arrows:
            play.record(ArrowsGained(character.id, self.arrows, "start"))


class Retire(GameCommand, tag="retire"):
    """Take a character out of play, with all that they carry. The chronicle keeps their deeds."""

    character: Name

    def run(self, play: Play) -> None:
        character = play[Roster].named(self.character)
        if any(owed.character == character.id for owed in play[Owed].queue):
            raise Refused(f"{character.name}’s coin is still in flight: flip it first.")
        if (chase := play[Stalking].open) and chase.hunter == character.id:
            raise Refused(f"{character.name} is on a stalk: finish it or abandon it first.")
        play.record(CharacterRetired(character.id))
        if character.id in play[Kids].by_character:
            end_if_lost(play)


class Shoot(ShotCommand, tag="shoot"):
    """Shoot one arrow, and owe its flip. With no `character`, the current archer shoots.

    A hunter who has the animal in sight shoots at it.
    """

    def run(self, play: Play) -> None:
        chase = play[Stalking].open if play[HouseRules].plays("stalk") else None
        counting = play[HouseRules].plays("quiver")
        if chase and not counting and self.character is None:
            archer = play[Roster][chase.hunter]
        else:
            archer = archer_named(play.state, self.character)
        at_animal = chase and chase.hunter == archer.id and chase.phase == "sight" and not chase.paused
        if counting or not at_animal:
            loose(
                play,
                archer,
                critical=self.critical,
                minimum_damage=self.minimum_damage,
                at_animal=bool(at_animal),
                ammunition=self.ammunition,
            )
        if chase and at_animal:
            check_range(chase)
            play.record(ArrowLoosed(sum(shift_sources(play.state, chase).values())))
            roll_on(play)
