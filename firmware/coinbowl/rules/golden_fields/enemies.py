"""An encounter: its enemies, their stuns and feats, and whose turn it is."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from coinbowl.rules.fields import Id, Line, Name, Points, tidy, tidy_lines
from coinbowl.rules.golden_fields.kids import Kid, Weapon, kids
from coinbowl.rules.house import require
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Fact, Part, State, Value

MOST_ENEMIES = 30
HitDice = Annotated[int, Meta(ge=1, le=20)]


class Enemy(Value):
    """What the kids are up against. Its weakness is the GM's secret."""

    id: int
    name: str
    hd: int
    hp: int
    weakness: str = ""  # the GM's secret
    struck: tuple[Weapon, ...] = ()  # the ways that can stun it no more
    stunned: bool = False


class Encounter(Part):
    """Its enemies stay listed when it is won or lost, until they are cleared away."""

    enemies: tuple[Enemy, ...] = ()
    next_id: int = 1
    round: int = 1
    acted: tuple[int, ...] = ()
    kids_done: bool = False  # those who had not acted have passed
    escaped: tuple[int, ...] = ()  # the kids who have run away
    lost: bool = False  # no kid was left standing in it
    number: int = 1  # of the campaign's encounters

    @property
    def standing(self) -> list[Enemy]:
        return [enemy for enemy in self.enemies if enemy.hp]

    @property
    def open(self) -> bool:
        return bool(self.standing) and not self.lost

    def find(self, number: int | None) -> Enemy:
        """The enemy with that id, or else the first that still stands."""
        for enemy in self.standing if number is None else self.enemies:
            if number in (None, enemy.id):
                return enemy
        raise Refused("There is no such enemy in the encounter.")


def kids_in_it(state: State) -> list[Kid]:
    return [kid for kid in kids(state) if kid.character not in state[Encounter].escaped]


def has_escaped(state: State, kid: Kid) -> bool:
    return state[Encounter].open and kid.character in state[Encounter].escaped


def enemies_turn(state: State) -> bool:
    encounter = state[Encounter]
    waiting = [kid for kid in kids_in_it(state) if kid.able and kid.character not in encounter.acted]
    return encounter.open and (encounter.kids_done or not waiting)


def feat_odds(hd: int) -> Fraction:
    return 1 - Fraction(5, 6) ** hd


def _put(state: State, enemy: Enemy) -> State:
    enemies = {one.id: one for one in (*state[Encounter].enemies, enemy)}
    return state.change(
        Encounter, enemies=tuple(enemies.values()), next_id=max(enemy.id + 1, state[Encounter].next_id)
    )


class EnemyWritten(Fact, tag="enemy_written"):
    enemy: Enemy

    def apply(self, state: State) -> State:
        return _put(state, self.enemy)


class EnemyStruck(Fact, tag="enemy_struck"):
    """A kid's blow has landed."""

    enemy: Enemy  # as the blow leaves it
    damage: int
    stuns: bool

    def apply(self, state: State) -> State:
        return _put(state, self.enemy)


class FeatTried(Fact, tag="feat_tried"):
    enemy: str
    managed: bool


class KidActed(Fact, tag="kid_acted"):
    """A kid has used their action for this round."""

    character: int

    def apply(self, state: State) -> State:
        return state.change(Encounter, acted=(*state[Encounter].acted, self.character))


class KidEscaped(Fact, tag="kid_escaped"):
    """A kid has run away, and is out of the encounter."""

    character: int

    def apply(self, state: State) -> State:
        return state.change(Encounter, escaped=(*state[Encounter].escaped, self.character))


class EncounterLost(Fact, tag="encounter_lost"):
    """No kid is left to carry on."""

    def apply(self, state: State) -> State:
        return state.change(Encounter, lost=True)


class KidsDone(Fact, tag="kids_done"):
    """The kids' half of the round is over."""

    def apply(self, state: State) -> State:
        return state.change(Encounter, kids_done=True)


class RoundBegun(Fact, tag="round_begun"):
    """A new round of the encounter."""

    round: int

    def apply(self, state: State) -> State:
        enemies = tuple(enemy.but(stunned=False) for enemy in state[Encounter].enemies)
        return state.change(Encounter, enemies=enemies, round=self.round, acted=(), kids_done=False)


class EncounterEnded(Fact, tag="encounter_ended"):
    def apply(self, state: State) -> State:
        state = state.change(Encounter, number=state[Encounter].number + 1)
        return state.change(Encounter, enemies=(), round=1, acted=(), kids_done=False, escaped=(), lost=False)


class AddEnemy(GameCommand, tag="add_enemy"):
    """Bring an enemy into the encounter, or open one with it. An ordinary adult has 10 HP."""

    gm_only = True

    name: Name
    hd: HitDice = 1
    hp: Annotated[int, Meta(ge=1, le=999)] = 10
    weakness: Line = ""

    def run(self, play: Play) -> None:
        require(play, "golden_fields")
        if play[Encounter].enemies and not play[Encounter].open:
            play.record(EncounterEnded())
        if len(play[Encounter].enemies) >= MOST_ENEMIES:
            raise Refused(f"An encounter has room for {MOST_ENEMIES} enemies.")
        enemy = Enemy(play[Encounter].next_id, tidy(self.name), self.hd, self.hp, _weakness(self.weakness))
        play.record(EnemyWritten(enemy))


def _weakness(text: str) -> str:
    return text.strip() and tidy_lines(text, "A weakness")


class AdjustEnemy(GameCommand, tag="adjust_enemy"):
    """Change an enemy. What is left out stays as it is."""

    gm_only = True

    enemy: Id
    hd: HitDice | None = None
    hp: Points | None = None
    weakness: Line | None = None

    def run(self, play: Play) -> None:
        old = play[Encounter].find(self.enemy)
        weakness = old.weakness if self.weakness is None else _weakness(self.weakness)
        new = old.but(hd=self.hd or old.hd, hp=old.hp if self.hp is None else self.hp, weakness=weakness)
        if new == old:
            raise Refused(f"{old.name} is already like that.")
        play.record(EnemyWritten(new))


class TryFeat(GameCommand, tag="try_feat"):
    """Learn whether an enemy is strong enough for a feat: one d6 for each HD, and any 6 means yes."""

    enemy: Id | None = None

    def run(self, play: Play) -> None:
        enemy = play[Encounter].find(self.enemy)
        play.record(FeatTried(enemy.name, 6 in play.roll("feat", f"{enemy.name}’s feat", *[6] * enemy.hd)))


class EndEncounter(GameCommand, tag="end_encounter"):
    """End the encounter, and clear its enemies away."""

    def run(self, play: Play) -> None:
        if not play[Encounter].enemies:
            raise Refused("There is no encounter to end.")
        play.record(EncounterEnded())
