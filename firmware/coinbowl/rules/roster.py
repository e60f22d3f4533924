"""The characters, and the numbers on their sheets."""

from typing import TYPE_CHECKING

import msgspec

from coinbowl.rules.clock import Clock, DayBroke
from coinbowl.rules.fields import Name, changes, patch_type, same_name, tidy
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Fact, Part, State, Value
from coinbowl.rules.systems import SYSTEMS, Joined, fields_of, joined

MOST_CHARACTERS = 40


if TYPE_CHECKING:
    Sheet = Joined
    SheetPatch = Value
else:
    _fields = joined(field for system in SYSTEMS for field in fields_of(system.sheet))
    Sheet = msgspec.defstruct("Sheet", _fields, bases=(Joined,), module=__name__)
    SheetPatch = patch_type(Sheet)


class Character(Value):
    """Someone in the party, archer or not."""

    id: int
    name: str
    sheet: Sheet = Sheet()
    retired: bool = False


class Roster(Part):
    """A character's id is their place in `everyone`. The retired stay, so that old facts still resolve."""

    everyone: tuple[Character, ...] = ()

    def __getitem__(self, character: int) -> Character:
        return self.everyone[character]

    @property
    def playing(self) -> list[Character]:
        return [character for character in self.everyone if not character.retired]

    def named(self, name: str) -> Character:
        # Its very spelling comes first: two names from before the rule may now count as one.
        for character in sorted(self.playing, key=lambda character: character.name != name):
            if same_name(character.name, name):
                return character
        raise Refused(f"There is no character called “{name}”.")

    def free_name(self, name: str, *, but_for: int | None = None) -> str:
        name = tidy(name)
        for character in self.playing:
            if same_name(character.name, name) and character.id != but_for:
                raise Refused(f"There is already a character called “{character.name}”.")
        return name


def name_of(state: State, character: int) -> str:
    return state[Roster][character].name


def _change(state: State, character: int, **new: object) -> State:
    everyone = tuple(c.but(**new) if c.id == character else c for c in state[Roster].everyone)
    return state.change(Roster, everyone=everyone)


def change_sheet(state: State, character: int, **new: object) -> State:
    return _change(state, character, sheet=state[Roster][character].sheet.but(**new))


class CharacterAdded(Fact, tag="character_added"):
    """A new character joins."""

    name: str

    def apply(self, state: State) -> State:
        everyone = state[Roster].everyone
        return state.change(Roster, everyone=(*everyone, Character(len(everyone), self.name)))


class CharacterRenamed(Fact, tag="character_renamed"):
    character: int
    name: str

    def apply(self, state: State) -> State:
        return _change(state, self.character, name=self.name)


class CharacterRetired(Fact, tag="character_retired"):
    """A character leaves play."""

    character: int

    def apply(self, state: State) -> State:
        return _change(state, self.character, retired=True)


class SheetChanged(Fact, tag="sheet_changed"):
    bookkeeping = True

    character: int
    sheet: SheetPatch

    def apply(self, state: State) -> State:
        return change_sheet(state, self.character, **changes(self.sheet))


def enrol(play: Play, name: str) -> Character:
    if len(play[Roster].playing) >= MOST_CHARACTERS:
        raise Refused(f"A campaign has room for {MOST_CHARACTERS} characters: retire one first.")
    play.record(CharacterAdded(play[Roster].free_name(name)))
    if len(play[Roster].everyone) == 1 and not play[Clock].now:
        play.record(DayBroke())
    return play[Roster].everyone[-1]


class PlayBegun(Fact, tag="play_begun"):
    """Set-up is over, on every phone."""

    bookkeeping = True


class BeginPlay(GameCommand, tag="begin_play"):
    """Say that everyone is at the table, which ends the set-up on every phone."""

    def run(self, play: Play) -> None:
        play.record(PlayBegun())


class EditCharacter(GameCommand, tag="edit_character"):
    """Rename a character, or change numbers on the sheet. What is left out stays as it is."""

    character: Name
    name: Name | None = None
    sheet: SheetPatch = SheetPatch()

    def run(self, play: Play) -> None:
        who = play[Roster].named(self.character)
        if self.name is not None and (name := play[Roster].free_name(self.name, but_for=who.id)) != who.name:
            play.record(CharacterRenamed(who.id, name))
        new = {key: value for key, value in changes(self.sheet).items() if value != getattr(who.sheet, key)}
        if new:
            play.record(SheetChanged(who.id, SheetPatch(**new)))
        if not play.facts:
            raise Refused(f"{who.name}’s sheet is already like that.")
