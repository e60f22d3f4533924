"""Where each archer's coins are, and how arrows are gained, given and counted."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from coinbowl.rules.fields import Name, Points, same_name
from coinbowl.rules.house import HouseRules, require
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver import Method, QuiverRules
from coinbowl.rules.roster import Character, Roster, name_of
from coinbowl.rules.state import Fact, Part, State, Value

MOST_ARROWS = 200  # of each kind
MOST_KINDS = 8
Arrows = Annotated[int, Meta(ge=0, le=MOST_ARROWS)]
SomeArrows = Annotated[int, Meta(ge=1, le=MOST_ARROWS)]

Place = Literal["bowl", "in_flight", "kept", "lost"]
Perk = Literal["careful_eye", "still_usable", "lucky_bastard", "one_last_shot", "combat_craft", "lucky_arrow"]
# `held` is in the bowl or in flight: nobody knows which until the coin lands.
Lucky = Literal["held", "kept", "lost"]


OwnSearch = Literal[Method, "none"]
ORDINARY = 0  # the id of the arrows that every archer starts with
PLACES: tuple[Place, ...] = get_args(Place)


class Ammunition(Value):
    """One kind of an archer's coins: a bowl of its own."""

    id: int
    name: str
    search: OwnSearch | None = None  # None for the campaign's
    bowl: int = 0
    in_flight: int = 0
    kept: int = 0
    lost: int = 0

    @property
    def left(self) -> int:
        return self.bowl + self.in_flight + self.kept


class Quiver(Value):
    """An archer's coins. The four places are totals: the ordinary arrows are what `others` leave."""

    bowl: int = 0
    in_flight: int = 0
    kept: int = 0
    lost: int = 0
    had: int = 0  # all gained, less all given away: the four places add up to this
    recovered: int = 0
    progress: int = 0  # arrows recovered and not yet spent on a perk
    perks: tuple[Perk, ...] = ()
    lucky: Lucky | None = None  # it is one of the ordinary arrows
    lucky_kind: str = ""  # the taught coin that the camera knows as the lucky one
    others: tuple[Ammunition, ...] = ()

    def __getitem__(self, ammunition: int) -> Ammunition:
        if ammunition != ORDINARY:
            return {other.id: other for other in self.others}[ammunition]
        counts = (getattr(self, p) - sum(getattr(other, p) for other in self.others) for p in PLACES)
        return Ammunition(ORDINARY, "arrows", None, *counts)

    @property
    def kinds(self) -> tuple[Ammunition, ...]:
        """Someone who has only ever had bolts has no arrows to list."""
        ordinary = self[ORDINARY]
        return (ordinary, *self.others) if ordinary.left or ordinary.lost or not self.others else self.others

    def add(self, ammunition: int, more: Mapping[Place, int]) -> "Quiver":
        def grown(counts: Value) -> dict[str, int]:
            return {place: getattr(counts, place) + count for place, count in more.items()}

        others = tuple(o.but(**grown(o)) if o.id == ammunition else o for o in self.others)
        return self.but(**grown(self), had=self.had + sum(more.values()), others=others)

    def move(self, source: Place, place: Place, count: int = 1, ammunition: int = ORDINARY) -> "Quiver":
        return self if source == place else self.add(ammunition, {source: -count, place: count})

    def gain(self, count: int, ammunition: int = ORDINARY) -> "Quiver":
        return self.add(ammunition, {"bowl": count})

    def plain_kept(self, ammunition: int) -> int:
        """The kept coins of one kind, apart from the lucky one."""
        return self[ammunition].kept - (ammunition == ORDINARY and self.lucky == "kept")


class Quivers(Part):
    """Every archer's quiver, and the archer whom the panel shoots for."""

    by_archer: Mapping[int, Quiver] = field(default_factory=dict)
    chosen: int | None = None

    def __getitem__(self, archer: int) -> Quiver:
        return self.by_archer.get(archer) or Quiver()


def put_quiver(state: State, archer: int, quiver: Quiver) -> State:
    # The lucky coin is one of the archer's coins: when its place is emptied, it has gone with the rest.
    if quiver.lucky in ("held", "kept"):
        arrows = quiver[ORDINARY]
        if not (arrows.kept if quiver.lucky == "kept" else arrows.bowl + arrows.in_flight):
            quiver = quiver.but(lucky="lost")
    return state.change(Quivers, by_archer={**state[Quivers].by_archer, archer: quiver})


def ammunition_named(state: State, archer: int, name: str | None) -> Ammunition:
    """That kind, or else the archer's first."""
    quiver = state[Quivers][archer]
    for kind in (*quiver.kinds, quiver[ORDINARY]):
        if name is None or same_name(kind.name, name):
            return kind
    raise Refused(f"{name_of(state, archer)} has no ammunition called “{name}”.")


def whose(state: State, archer: int, ammunition: int) -> str:
    """“Wren’s”, with the kind where she has several."""
    quiver, name = state[Quivers][archer], name_of(state, archer)
    return f"{name}’s {quiver[ammunition].name}" if quiver.kinds[1:] else f"{name}’s"


def search_of(state: State, kind: Ammunition) -> OwnSearch:
    return kind.search or state[HouseRules][QuiverRules].search


def perks_are_on(state: State) -> bool:
    rules = state[HouseRules][QuiverRules]
    return rules.perks and rules.search != "half"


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
    return perks_are_on(state) and perk in state[Quivers][archer].perks


class ArrowsGained(Fact, tag="arrows_gained"):
    """Coins have been added to a bowl."""

    character: int
    count: int
    how: Literal["start", "bought", "found", "gift", "careful_eye", "one_last_shot"]
    ammunition: int = ORDINARY

    def apply(self, state: State) -> State:
        return put_quiver(
            state, self.character, state[Quivers][self.character].gain(self.count, self.ammunition)
        )


class ArrowsGiven(Fact, tag="arrows_given"):
    character: int
    count: int
    to: int | None
    ammunition: int = ORDINARY

    def apply(self, state: State) -> State:
        return put_quiver(
            state, self.character, state[Quivers][self.character].gain(-self.count, self.ammunition)
        )


class AmmunitionWritten(Fact, tag="ammunition_written"):
    """A kind is added, or given another name or search."""

    character: int
    ammunition: int
    name: str
    search: OwnSearch | None

    def apply(self, state: State) -> State:
        quiver = state[Quivers][self.character]
        kinds = {other.id: other for other in quiver.others}
        kind = kinds.get(self.ammunition, Ammunition(self.ammunition, ""))
        kinds[self.ammunition] = kind.but(name=self.name, search=self.search)
        return put_quiver(state, self.character, quiver.but(others=tuple(kinds.values())))


class QuiverAdjusted(Fact, tag="quiver_adjusted"):
    """The three counts are the new totals, and `ammunition` is the kind that makes up the difference."""

    character: int
    bowl: int
    kept: int
    lost: int
    progress: int
    perks: tuple[Perk, ...]
    lucky: Lucky | None
    lucky_kind: str
    ammunition: int = ORDINARY

    def apply(self, state: State) -> State:
        old = state[Quivers][self.character]
        quiver = old.add(self.ammunition, {p: getattr(self, p) - getattr(old, p) for p in _COUNTS})
        return put_quiver(state, self.character, quiver.but(**{n: getattr(self, n) for n in _ADJUSTABLE}))


_COUNTS: tuple[Place, ...] = ("bowl", "kept", "lost")
_ADJUSTABLE = (*_COUNTS, "progress", "perks", "lucky", "lucky_kind")


class ArcherChosen(Fact, tag="archer_chosen"):
    """Whose shot a plain SHOOT now is."""

    character: int

    def apply(self, state: State) -> State:
        return state.change(Quivers, chosen=self.character)


def _check_room(state: State, archer: int, ammunition: int, more: int) -> None:
    if more > 0 and (total := state[Quivers][archer][ammunition].left + more) > MOST_ARROWS:
        name = name_of(state, archer)
        raise Refused(f"A quiver holds {MOST_ARROWS} arrows, and {name} would have {total}.")


def stock(play: Play, archer: int, name: str, search: OwnSearch | None) -> int:
    """The id of the archer's ammunition of that name, which is added if they have none."""
    quiver = play[Quivers][archer]
    if known := next((k for k in (quiver[ORDINARY], *quiver.others) if same_name(k.name, name)), None):
        return known.id
    if len(quiver.others) >= MOST_KINDS:
        raise Refused(f"An archer has room for {MOST_KINDS} more kinds of ammunition, beside arrows.")
    new = 1 + max((other.id for other in quiver.others), default=ORDINARY)
    play.record(AmmunitionWritten(archer, new, name, search))
    return new


class GainArrows(GameCommand, tag="gain_arrows"):
    """Put arrows that were bought or found into a character's bowl."""

    character: Name
    count: SomeArrows
    how: Literal["bought", "found", "start"] = "bought"
    ammunition: Name | None = None

    def run(self, play: Play) -> None:
        require(play, "quiver")
        archer = play[Roster].named(self.character)
        kind = ammunition_named(play.state, archer.id, self.ammunition)
        _check_room(play.state, archer.id, kind.id, self.count)
        play.record(ArrowsGained(archer.id, self.count, self.how, kind.id))


class GiveArrows(GameCommand, tag="give_arrows"):
    """Give arrows from the bowl to another character or, with no `to`, away."""

    character: Name
    count: SomeArrows
    to: Name | None = None
    ammunition: Name | None = None

    def run(self, play: Play) -> None:
        require(play, "quiver")
        giver = play[Roster].named(self.character)
        kind = ammunition_named(play.state, giver.id, self.ammunition)
        if kind.bowl < self.count:
            raise Refused(f"{giver.name} has only {kind.bowl} in the bowl.")
        if self.to is None:
            play.record(ArrowsGiven(giver.id, self.count, None, kind.id))
            return
        taker = play[Roster].named(self.to)
        if taker == giver:
            raise Refused(f"{giver.name} already has those arrows.")
        play.record(ArrowsGiven(giver.id, self.count, taker.id, kind.id))
        theirs = stock(play, taker.id, kind.name, kind.search)
        _check_room(play.state, taker.id, theirs, self.count)
        play.record(ArrowsGained(taker.id, self.count, "gift", theirs))


class AdjustQuiver(GameCommand, tag="adjust_quiver"):
    """Correct any number of a quiver. What is left out stays as it is.

    `bowl`, `kept` and `lost` are those of the `ammunition` named, or else the totals.
    """

    character: Name
    bowl: Arrows | None = None
    kept: Arrows | None = None
    lost: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None
    progress: Points | None = None
    perks: Annotated[tuple[Perk, ...], Meta(max_length=6)] | None = None
    lucky: Lucky | None = None
    lucky_kind: Name | None = None
    ammunition: Name | None = None

    def run(self, play: Play) -> None:
        require(play, "quiver")
        archer = play[Roster].named(self.character)
        old, kind = play[Quivers][archer.id], ammunition_named(play.state, archer.id, self.ammunition)
        told = {name: value for name in _ADJUSTABLE if (value := getattr(self, name)) is not None}
        meant = old if self.ammunition is None else kind
        more = {place: told.pop(place) - getattr(meant, place) for place in _COUNTS if place in told}
        new = old.add(kind.id, more).but(**told)
        perks = tuple(dict.fromkeys(new.perks))
        new = new.but(perks=perks, lucky=(new.lucky or "held") if "lucky_arrow" in perks else None)
        if new == old:
            raise Refused(f"{archer.name}’s quiver is already like that.")
        if min(getattr(new[kind.id], place) for place in _COUNTS) < 0:
            raise Refused(f"{archer.name}’s other ammunition alone comes to more than that: name the kind.")
        _check_room(play.state, archer.id, kind.id, new[kind.id].left - kind.left)
        play.record(
            QuiverAdjusted(archer.id, ammunition=kind.id, **{n: getattr(new, n) for n in _ADJUSTABLE})
        )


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
