"""What a kid can do."""

from coinbowl.rules.fields import Id, Name, tidy
from coinbowl.rules.golden_fields import KidsRules
from coinbowl.rules.golden_fields.checks import KidCheck
from coinbowl.rules.golden_fields.enemies import Encounter, EnemyStruck, KidActed, enemies_turn
from coinbowl.rules.golden_fields.gear import ROOM, GearMoved, Slot, gear_at, gear_in, placed
from coinbowl.rules.golden_fields.kids import (
    ConditionSet,
    FateMet,
    Kid,
    KidFact,
    Knack,
    StaminaChanged,
    Weapon,
    able_kid,
    kid_named,
)
from coinbowl.rules.house import HouseRules
from coinbowl.rules.play import Play
from coinbowl.rules.questions import GM, Option, Refused
from coinbowl.rules.roster import name_of

CONDITIONS = ("Knocked down", "Grabbed", "Scared")


class NothingFound(KidFact, tag="nothing_found"):
    slot: int


def _act(play: Play, name: str) -> Kid:
    """In an encounter, each kid has one action a round."""
    kid, encounter = able_kid(play, name), play[Encounter]
    if enemies_turn(play.state):
        raise Refused("It is the enemies’ turn: begin the next round when they have acted.")
    if encounter.open and kid.character in encounter.acted:
        raise Refused(f"{name_of(play.state, kid.character)} has already acted this round.")
    if encounter.open:
        play.record(KidActed(kid.character))
    return kid


class Check(KidCheck, tag="check", kw_only=True):
    """A plain check, which takes no action."""

    knack: Knack

    def run(self, play: Play) -> None:
        self.check(play, able_kid(play, self.character), "check", self.knack)


class RootAround(KidCheck, tag="root_around", kw_only=True):
    """Dig in the backpack for what is in one slot. On a fail, a d10 picks the slot."""

    slot: Slot

    def run(self, play: Play) -> None:
        kid = _act(play, self.character)
        wanted = gear_in(kid, "backpack", self.slot)
        in_hand = placed(kid, wanted.name, "hands")
        passed = self.check(play, kid, "root_around", "wits", wanted.name)
        slot = self.slot if passed else play.die("slot", "The slot", ROOM["backpack"], by=kid.character)
        if found := gear_at(kid, "backpack", slot):
            play.record(GearMoved(kid.character, found, in_hand.but(name=found.name)))
        else:
            play.record(NothingFound(kid.character, slot))


class Strike(KidCheck, tag="strike", kw_only=True):
    """Hit an enemy with a stick, or throw a rock at it: the one named, or else the first that stands."""

    weapon: Weapon
    enemy: Id | None = None

    def run(self, play: Play) -> None:
        kid, enemy = _act(play, self.character), play[Encounter].find(self.enemy)
        if not enemy.hp:
            raise Refused(f"{enemy.name} is already beaten.")
        if self.weapon in kid.lacks:
            raise Refused(f"{name_of(play.state, kid.character)} has no {self.weapon}: find another first.")
        if self.check(play, kid, self.weapon, "tough" if self.weapon == "stick" else "wits", enemy.name):
            damage = (
                0
                if play[HouseRules][KidsRules].harmless_stuns
                else play.die("damage", "Damage", 3, by=kid.character)
            )
            if stuns := self.weapon not in enemy.struck:
                enemy = enemy.but(stunned=True, struck=(*enemy.struck, self.weapon))
            play.record(EnemyStruck(enemy.but(hp=max(0, enemy.hp - damage)), damage, stuns))


class Defend(KidCheck, tag="defend", kw_only=True):
    """Ward off an attack, with the score that the GM names. It takes no action."""

    knack: Knack

    def run(self, play: Play) -> None:
        kid = able_kid(play, self.character)
        name = name_of(play.state, kid.character)
        if self.check(play, kid, "defend", self.knack):
            return
        options = [Option("stamina", "Stamina"), *(Option(condition, condition) for condition in CONDITIONS)]
        if (cost := play.choose("cost", f"What does it cost {name}?", options, by=GM)) != "stamina":
            play.record(ConditionSet(kid.character, cost))
            return
        lost = play.amount("stamina", f"How much Stamina does {name} lose?", 1, 20, default=1, by=GM)
        left = kid_named(play, name).stamina - lost  # a deal may have cost some already
        play.record(StaminaChanged(kid.character, left))
        if left <= 0:
            options = [Option("captured", "Captured"), Option("cursed", "Cursed"), Option("free", "Not yet")]
            fate = play.choose("fate", f"{name} is Tuckered Out. Does the enemy take them?", options, by=GM)
            if fate != "free":
                play.record(FateMet(kid.character, "captured" if fate == "captured" else "cursed"))


class Trick(KidCheck, tag="trick", kw_only=True):
    """Play a trick. It always works, and a passed Wits check makes it work better."""

    trick: Name = ""

    def run(self, play: Play) -> None:
        self.check(play, _act(play, self.character), "trick", "wits", self.trick.strip() and tidy(self.trick))


class RunAway(KidCheck, tag="run_away", kw_only=True):
    """Run away, on Nimble."""

    def run(self, play: Play) -> None:
        self.check(play, _act(play, self.character), "run_away", "nimble")


class Revive(KidCheck, tag="revive", kw_only=True):
    """Bring a Tuckered Out ally back with 1 Stamina, on Spirit."""

    ally: Name

    def run(self, play: Play) -> None:
        kid, ally = _act(play, self.character), kid_named(play, self.ally)
        name = name_of(play.state, ally.character)
        if ally.fate != "free" or ally.able:
            raise Refused(f"{name} is {'not Tuckered Out' if ally.able else ally.fate}.")
        if self.check(play, kid, "revive", "spirit", name):
            play.record(StaminaChanged(ally.character, 1))


class Rescue(KidCheck, tag="rescue", kw_only=True):
    """Free a captured or cursed ally, with the score that the GM names."""

    ally: Name
    knack: Knack

    def run(self, play: Play) -> None:
        kid, ally = _act(play, self.character), kid_named(play, self.ally)
        name = name_of(play.state, ally.character)
        if ally.fate not in ("captured", "cursed"):
            raise Refused(f"{name} is neither captured nor cursed.")
        if self.check(play, kid, "rescue", self.knack, name):
            play.record(FateMet(ally.character, "free"))
