"""The commands that reach into more than one system."""

from coinbowl.rules.fields import Name
from coinbowl.rules.owed import Owed
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import Arrows, ArrowsGained, archer_named
from coinbowl.rules.quiver.shots import loose
from coinbowl.rules.roster import CharacterRetired, Roster, enrol


class AddCharacter(GameCommand, tag="add_character"):
    """Add a character. One with arrows is an archer."""

    name: Name
    arrows: Arrows = 0

    def run(self, play: Play) -> None:
        character = enrol(play, self.name)
        if self.arrows:
            play.record(ArrowsGained(character.id, self.arrows, "start"))


class Retire(GameCommand, tag="retire"):
    """Take a character out of play. The chronicle keeps their deeds."""

    character: Name

    def run(self, play: Play) -> None:
        character = play[Roster].named(self.character)
        if any(owed.character == character.id for owed in play[Owed].queue):
            raise Refused(f"{character.name}’s coin is still in flight: flip it first.")
        play.record(CharacterRetired(character.id))


class Shoot(GameCommand, tag="shoot"):
    """Shoot one arrow, and owe its flip. With no `character`, the current archer shoots."""

    character: Name | None = None
    critical: bool = False
    minimum_damage: bool = False

    def run(self, play: Play) -> None:
        archer = archer_named(play.state, self.character)
        loose(play, archer, critical=self.critical, minimum_damage=self.minimum_damage)


class ConfirmShot(GameCommand, tag="confirm_shot"):
    """Ask whether a coin that may only have been nudged was a shot by the current archer."""

    def run(self, play: Play) -> None:
        archer = archer_named(play.state, None)
        prompt = f"A coin moved. Was that a shot by {archer.name}?"
        if play.confirm("was_shot", prompt, "A shot", "Only a nudge", by=archer.id):
            Shoot(archer.name).run(play)
