"""What a kid can try."""

from coinbowl.rules.fields import Id, Name, folded, tidy
from coinbowl.rules.golden_fields import KidsRules
from coinbowl.rules.golden_fields.checks import Attempt, Checks, Move, roll_check, score_of, strike_deal
from coinbowl.rules.golden_fields.enemies import Encounter, KidActed, enemies_turn, has_escaped
from coinbowl.rules.golden_fields.gear import Slot, gear_in, placed
from coinbowl.rules.golden_fields.kids import Kid, Knack, Weapon, able_kid, kid_named
from coinbowl.rules.golden_fields.outcomes import FinishCheck
from coinbowl.rules.house import HouseRules
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.roster import name_of


class KidCheck(GameCommand, kw_only=True):
    """`deal` declares one before the roll. A reroll needs no declaring: a failed check offers it."""

    character: Name
    deal: bool = False

    @property
    def subject(self) -> tuple[str, str]:
        return "a kid's check", folded(self.character)

    def check(self, play: Play, kid: Kid, move: Move, knack: Knack, what: str = "", target: int = 0) -> None:
        form, score = play[HouseRules][KidsRules].deal, score_of(play.state, kid, knack)
        attempt = Attempt(play[Checks].made, kid.character, move, knack, score, what, target)
        if play[Encounter].open:
            attempt = attempt.but(encounter=play[Encounter].number, round=play[Encounter].round)
        dealt = self.deal and form != "reroll" and strike_deal(play, attempt)
        checked = roll_check(play, attempt, form if dealt else None)
        play.then(FinishCheck(attempt, checked.roll, may_deal=form == "reroll"))


def _present(play: Play, name: str) -> Kid:
    if has_escaped(play.state, kid := able_kid(play, name)):
        raise Refused(f"{name_of(play.state, kid.character)} has run away, and is out of this encounter.")
    return kid


def _act(play: Play, name: str) -> Kid:
    """In an encounter, each kid has one action a round."""
    kid, encounter = _present(play, name), play[Encounter]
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
        wanted = placed(kid, gear_in(kid, "backpack", self.slot).name, "hands")  # refuses full hands
        self.check(play, kid, "root_around", "wits", wanted.name, self.slot)


class Strike(KidCheck, tag="strike", kw_only=True):
    """Hit an enemy with a stick, or throw a rock at it: the one named, or else the first that stands."""

    weapon: Weapon
    enemy: Id | None = None

    def run(self, play: Play) -> None:
        kid, enemy = _act(play, self.character), play[Encounter].find(self.enemy)
        if not enemy.hp:
            raise Refused(f"{enemy.name} is already beaten.")
        if play[Encounter].lost:
            raise Refused("That encounter is over: the GM can bring the enemy in again.")
        if self.weapon in kid.lacks:
            raise Refused(f"{name_of(play.state, kid.character)} has no {self.weapon}: find another first.")
        self.check(
            play, kid, self.weapon, "tough" if self.weapon == "stick" else "wits", enemy.name, enemy.id
        )


class Defend(KidCheck, tag="defend", kw_only=True):
    """Ward off an attack, with the score that the GM names. It takes no action."""

    knack: Knack

    def run(self, play: Play) -> None:
        self.check(play, _present(play, self.character), "defend", self.knack)


class Trick(KidCheck, tag="trick", kw_only=True):
    """Play a trick. It always works, and a passed Wits check makes it work better."""

    trick: Name = ""

    def run(self, play: Play) -> None:
        self.check(play, _act(play, self.character), "trick", "wits", self.trick.strip() and tidy(self.trick))


class RunAway(KidCheck, tag="run_away", kw_only=True):
    """Run away, on Nimble. A kid who gets away has left the encounter."""

    def run(self, play: Play) -> None:
        self.check(play, _act(play, self.character), "run_away", "nimble")


class Revive(KidCheck, tag="revive", kw_only=True):
    """Bring a Tuckered Out ally back with 1 Stamina, on Spirit."""

    ally: Name

    def run(self, play: Play) -> None:
        kid, ally = _act(play, self.character), kid_named(play, self.ally)
        name = name_of(play.state, ally.character)
        if not ally.tuckered_out:
            raise Refused(f"{name} is {'not Tuckered Out' if ally.able else ally.fate}.")
        self.check(play, kid, "revive", "spirit", name, ally.character)


class Rescue(KidCheck, tag="rescue", kw_only=True):
    """Free a captured or cursed ally, with the score that the GM names."""

    ally: Name
    knack: Knack

    def run(self, play: Play) -> None:
        kid, ally = _act(play, self.character), kid_named(play, self.ally)
        name = name_of(play.state, ally.character)
        if not ally.held:
            raise Refused(f"{name} is neither captured nor cursed.")
        self.check(play, kid, "rescue", self.knack, name, ally.character)
