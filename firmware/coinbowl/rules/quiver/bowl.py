"""Where each archer's coins are, and how arrows are gained, given and counted."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, field

from coinbowl.rules.fields import Name, Points
from coinbowl.rules.house import HouseRules, require
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver import QuiverRules
from coinbowl.rules.roster import Character, Roster, name_of
from coinbowl.rules.state import Fact, Part, State, Value

MOST_ARROWS = 200
Arrows = Annotated[int, Meta(ge=0, le=MOST_ARROWS)]
SomeArrows = Annotated[int, Meta(ge=1, le=MOST_ARROWS)]

Place = Literal["bowl", "in_flight", "kept", "lost"]
Perk = Literal["careful_eye", "still_usable", "lucky_bastard", "one_last_shot", "combat_craft", "lucky_arrow"]
# `held` is in the bowl or in flight: nobody knows which until the coin lands.
Lucky = Literal["held", "kept", "lost"]


class Quiver(Value):
    bowl: int = 0
    in_flight: int = 0
    kept: int = 0
    lost: int = 0
    had: int = 0  # all gained, less all given away: the four places add up to this
    recovered: int = 0
    progress: int = 0  # arrows recovered and not yet spent on a perk
    perks: tuple[Perk, ...] = ()
    lucky: Lucky | None = None
    lucky_kind: str = ""  # the taught coin that the camera knows as the lucky one

    def move(self, source: Place, place: Place, count: int = 1) -> "Quiver":
        taken = self.but(**{source: getattr(self, source) - count})
        return taken.but(**{place: getattr(taken, place) + count})

    def gain(self, count: int) -> "Quiver":
        return self.but(bowl=self.bowl + count, had=self.had + count)

    @property
    def ordinary_kept(self) -> int:
        return self.kept - (self.lucky == "kept")


class Quivers(Part):
    by_archer: Mapping[int, Quiver] = field(default_factory=dict)
    chosen: int | None = None

    def __getitem__(self, archer: int) -> Quiver:
        return self.by_archer.get(archer) or Quiver()


def put_quiver(state: State, archer: int, quiver: Quiver) -> State:
    # The lucky coin is one of the archer's coins: when its place is emptied, it has gone with the rest.
    room = {"held": quiver.bowl + quiver.in_flight, "kept": quiver.kept}.get(quiver.lucky or "")
    if room == 0:
        quiver = quiver.but(lucky="lost")
    return state.change(Quivers, by_archer={**state[Quivers].by_archer, archer: quiver})


def archers(state: State) -> list[Character]:
    return [character for character in state[Roster].playing if character.id in state[Quivers].by_archer]


def current_archer(state: State) -> Character | None:
    everyone = archers(state)
    return next((a for a in everyone if a.id == state[Quivers].chosen), everyone[0] if everyone else None)


def archer_named(state: State, name: str | None) -> Character:
    archer = current_archer(state) if name is None else state[Roster].named(name)
    if archer is None:
        raise Refused("Every bowl is empty: add a character with some arrows first.")
    return archer


def has_perk(state: State, archer: int, perk: Perk) -> bool:
    return state[HouseRules][QuiverRules].perks and perk in state[Quivers][archer].perks


class ArrowsGained(Fact, tag="arrows_gained"):
    character: int
    count: int
    how: Literal["start", "bought", "found", "gift", "careful_eye", "one_last_shot"]

    def apply(self, state: State) -> State:
        return put_quiver(state, self.character, state[Quivers][self.character].gain(self.count))


class ArrowsGiven(Fact, tag="arrows_given"):
    character: int
    count: int
    to: int | None

    def apply(self, state: State) -> State:
        return put_quiver(state, self.character, state[Quivers][self.character].gain(-self.count))


class QuiverAdjusted(Fact, tag="quiver_adjusted"):
    character: int
    bowl: int
    kept: int
    lost: int
    progress: int
    perks: tuple[Perk, ...]
    lucky: Lucky | None
    lucky_kind: str

    def apply(self, state: State) -> State:
        quiver = state[Quivers][self.character].but(**{name: getattr(self, name) for name in _ADJUSTABLE})
        had = quiver.bowl + quiver.in_flight + quiver.kept + quiver.lost
        return put_quiver(state, self.character, quiver.but(had=had))


_ADJUSTABLE = ("bowl", "kept", "lost", "progress", "perks", "lucky", "lucky_kind")


class ArcherChosen(Fact, tag="archer_chosen"):
    character: int

    def apply(self, state: State) -> State:
        return state.change(Quivers, chosen=self.character)


def _check_room(state: State, archer: int, more: int) -> None:
    quiver = state[Quivers][archer]
    if more > 0 and (total := quiver.bowl + quiver.in_flight + quiver.kept + more) > MOST_ARROWS:
        name = name_of(state, archer)
        raise Refused(f"A quiver holds {MOST_ARROWS} arrows, and {name} would have {total}.")


class GainArrows(GameCommand, tag="gain_arrows"):
    """Put arrows that were bought or found into a character's bowl."""

    character: Name
    count: SomeArrows
    how: Literal["bought", "found"] = "bought"

    def run(self, play: Play) -> None:
        require(play, "quiver")
        archer = play[Roster].named(self.character)
        _check_room(play.state, archer.id, self.count)
        play.record(ArrowsGained(archer.id, self.count, self.how))


class GiveArrows(GameCommand, tag="give_arrows"):
    """Give arrows from the bowl to another character or, with no `to`, away."""

    character: Name
    count: SomeArrows
    to: Name | None = None

    def run(self, play: Play) -> None:
        require(play, "quiver")
        giver = play[Roster].named(self.character)
        if (bowl := play[Quivers][giver.id].bowl) < self.count:
            raise Refused(f"{giver.name} has only {bowl} in the bowl.")
        if self.to is None:
            play.record(ArrowsGiven(giver.id, self.count, None))
            return
        taker = play[Roster].named(self.to)
        if taker == giver:
            raise Refused(f"{giver.name} already has those arrows.")
        _check_room(play.state, taker.id, self.count)
        play.record(ArrowsGiven(giver.id, self.count, taker.id), ArrowsGained(taker.id, self.count, "gift"))


class AdjustQuiver(GameCommand, tag="adjust_quiver"):
    """Correct any number of a quiver. What is left out stays as it is."""

    character: Name
    bowl: Arrows | None = None
    kept: Arrows | None = None
    lost: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None
    progress: Points | None = None
    perks: Annotated[tuple[Perk, ...], Meta(max_length=6)] | None = None
    lucky: Lucky | None = None
    lucky_kind: Name | None = None

    def run(self, play: Play) -> None:
        require(play, "quiver")
        archer = play[Roster].named(self.character)
        old = play[Quivers][archer.id]
        new = old.but(**{name: value for name in _ADJUSTABLE if (value := getattr(self, name)) is not None})
        perks = tuple(dict.fromkeys(new.perks))
        new = new.but(perks=perks, lucky=(new.lucky or "held") if "lucky_arrow" in perks else None)
        if new == old:
            raise Refused(f"{archer.name}’s quiver is already like that.")
        _check_room(play.state, archer.id, new.bowl + new.kept - old.bowl - old.kept)
        play.record(QuiverAdjusted(archer.id, *(getattr(new, name) for name in _ADJUSTABLE)))


class NextArcher(GameCommand, tag="next_archer"):
    """Make the next archer, or the one named, the current one: the one whom the panel shoots for."""

    character: Name | None = None

    def run(self, play: Play) -> None:
        require(play, "quiver")
        everyone, chosen = archers(play.state), archer_named(play.state, self.character)
        if chosen not in everyone:
            raise Refused(f"{chosen.name} has no quiver.")
        if self.character is None:
            if len(everyone) == 1:
                raise Refused(f"{chosen.name} is the only archer.")
            chosen = everyone[(everyone.index(chosen) + 1) % len(everyone)]
        play.record(ArcherChosen(chosen.id))
